import { type ErrorCode, OpalError } from "@opal/core";
import { fromJson, PROTOCOL } from "./protocol.ts";

export const TIMEOUT_MS = 30_000;

const CODES: Record<number, ErrorCode> = { 401: "unauthorized", 403: "forbidden", 404: "not_found" };

interface Options {
  method?: "POST";
  token?: string;
  signal?: AbortSignal | undefined;
}

/** One call of T3's HTTP API. */
export async function request(origin: string, path: string, { method, token, signal }: Options): Promise<unknown> {
  // The timeout is read again below, which keeps it alive. In Node 20, `AbortSignal.any` alone lets it be collected
  // before it fires.
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const { ok, status, text } = await fetch(origin + path, {
    method,
    headers: { "x-t3-orchestration-protocol": String(PROTOCOL), ...(token && { authorization: `Bearer ${token}` }) },
    redirect: "error",
    signal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]),
  })
    .then(async (response) => ({ ok: response.ok, status: response.status, text: await response.text() }))
    .catch((error) => {
      const why = timeout.aborted ? `${TIMEOUT_MS / 1000} s have passed` : OpalError.from(error.cause ?? error).message;
      throw new OpalError("unavailable", `T3 Code does not answer at ${origin}: ${why}`, { hint: "Restart it." });
    });
  if (ok) return fromJson(text);
  const code = CODES[status] ?? "unavailable";
  throw new OpalError(code, `T3 Code answered ${path} with HTTP ${status}.`, {
    hint:
      code === "unauthorized"
        ? "T3 Code refuses Opal's token. Run `opal t3 install --program FILE` with the `t3` of the server's own version."
        : "See T3 Code's log.",
  });
}
