/** How late a deadline may be noticed after the machine has slept or its clock was set. */
const CLOCK_CHECK_MS = 2000;

/**
 * Calls `ring` once the wall clock has reached `at`, and returns the function that cancels that.
 * One plain timer would not do, because timers stand still while a laptop sleeps.
 */
export function setDeadline(at: number, now: () => number, ring: () => void): () => void {
  const wait = () => setTimeout(check, Math.min(Math.max(0, at - now()), CLOCK_CHECK_MS));
  let timer = wait();
  function check(): void {
    if (now() >= at) ring();
    else timer = wait();
  }
  return () => clearTimeout(timer);
}
