import { copyFileSync, fstatSync, statSync, truncateSync } from "node:fs";

const MAX_LOG_BYTES = 2 * 2 ** 20;

/** Adds a timestamp to every line that the daemon logs. If the log goes to `path`, a full log is moved to `path.1`. */
export function keepLog(path: string): void {
  const write = console.error;
  const logsToFile = statSync(path, { throwIfNoEntry: false })?.ino === fstatSync(2).ino;
  console.error = (...values: unknown[]) => {
    try {
      if (logsToFile && fstatSync(2).size > MAX_LOG_BYTES) {
        // The log is copied and emptied, because after a rename standard error would still write to the old file.
        copyFileSync(path, `${path}.1`);
        truncateSync(path);
      }
    } catch {
      // The rotation failed, probably because the disk is full, so this line could not be written either.
      return;
    }
    write("%s", new Date().toISOString(), ...values);
  };
}
