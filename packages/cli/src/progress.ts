const SHOW_AFTER_MS = 700;

/** Shows a progress bar on a terminal if the work takes a while. Call `end` before printing anything else. */
export async function progress(label: string): Promise<{ update(done: number, total: number): void; end(): void }> {
  if (!process.stderr.isTTY) return { update() {}, end() {} };
  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({ format: `${label} {bar} {percentage}%`, clearOnComplete: true, linewrap: true });
  const showAt = Date.now() + SHOW_AFTER_MS;
  return {
    update(done, total) {
      if (Date.now() < showAt) return;
      if (!bar.isActive) bar.start(100, 0);
      bar.update(Math.min(99, (100 * done) / total));
    },
    end: () => bar.stop(),
  };
}
