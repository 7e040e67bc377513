import { clip, OpalError } from "@opal/core";
import { execa } from "execa";
import { join } from "shlex";
import { z } from "zod";
import { TIMEOUT_MS } from "./http.ts";
import type { Place, State } from "./installation.ts";
import { decode, fromJson } from "./protocol.ts";

const issued = z.object({ sessionId: z.string().regex(/^\w/), token: z.string().regex(/^[!-~]+$/) });

async function authSession({ home, program }: Place, ...args: string[]): Promise<string> {
  const line = ["auth", "session", ...args, "--base-dir", home];
  const result = await execa(program, line, { stdin: "ignore", timeout: TIMEOUT_MS, reject: false });
  if (!result.failed) return result.stdout;
  // The error never quotes the standard output, which may hold a token.
  const why = clip(result.stderr?.trim() || result.code || result.signal || `exit code ${result.exitCode}`, 500);
  throw new OpalError("install_failed", `\`${join([program, ...line])}\` failed: ${why}`, {
    hint: "Name T3 Code's command with `opal t3 install --program FILE`.",
  });
}

export async function issueToken(place: Place): Promise<State["session"]> {
  return decode(issued, fromJson(await authSession(place, "issue", "--label", "Opal", "--json")), "new token");
}

/** Revokes a token. Returns a warning for the user if the token may still be valid. */
export function revokeToken(place: Place, { sessionId }: State["session"]): Promise<string | undefined> {
  return authSession(place, "revoke", sessionId).then(
    () => undefined,
    (error) => `Opal's token could not be revoked, so revoke it yourself. ${OpalError.from(error).message}`,
  );
}
