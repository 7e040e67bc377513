import { OpalError } from "@opal/core";

export interface Result {
  /** Whether the call succeeded. The default is true. */
  ok?: boolean;
  status: string;
  [field: string]: unknown;
}

export function envelope(result: Result, timestamp: number) {
  return { result: { ok: true, ...result, timestamp } };
}

/** Turns an error into a result. The hint is appended to `error`, because clients show only that field. */
export function failure(cause: unknown, phase: string, status = "error"): Result {
  const { code, message, hint } = OpalError.from(cause);
  if (code === "internal") console.error(cause);
  return { ok: false, status, phase, code, error: hint ? `${message.replace(/\.?$/, ".")} ${hint}` : message };
}
