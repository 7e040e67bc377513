import pLimit from "p-limit";

/** Returns a function that runs jobs one at a time, in order. A job that fails does not hold up the next. */
export const serially = () => pLimit(1);

/** How long to wait after so many failures in a row. */
export const backOff = (failures: number) => Math.min(100 * 2 ** failures, 30_000);
