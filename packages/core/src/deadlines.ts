/** How late a deadline may be noticed after the machine has slept or its clock was set. */
const CLOCK_CHECK_MS = 2000;

/**
 * Calls `onDeadline` once the wall clock has reached `at`, and returns a function that cancels the call. It checks the
 * clock repeatedly, because a single timer would stand still while a laptop sleeps.
 */
export function setDeadline(at: number, now: () => number, onDeadline: () => void): () => void {
  const wait = () => setTimeout(check, Math.min(Math.max(0, at - now()), CLOCK_CHECK_MS));
  let timer = wait();
  function check(): void {
    if (now() >= at) onDeadline();
    else timer = wait();
  }
  return () => clearTimeout(timer);
}
