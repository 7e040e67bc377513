import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { commandTokenFile, tokenFile } from "@opal/client";
import { OpalError } from "@opal/core";
import writeFileAtomic from "write-file-atomic";

/**
 * What a token for one agent allows. It includes the agent's start time, because the broker can reuse a closed agent's
 * id.
 */
export interface AgentGrant {
  agentId: string;
  createdAt: number;
  expiresAt: number;
}

/** Who holds a token: the `opal` command, an application, or a page that was given one agent. */
export type Holder = { kind: "command" } | { kind: "application" } | ({ kind: "page" } & AgentGrant);

const digest = (text: string) => createHash("sha256").update(text).digest();

/** A token outlives the daemon, so that clients keep working across a restart. */
function loadToken(path: string): string {
  if (!existsSync(path)) writeFileAtomic.sync(path, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600 });
  const token = readFileSync(path, "utf8").trim();
  if (token.length >= 16) return token;
  throw new OpalError("invalid_config", `${path} holds no usable token.`, {
    hint: "Remove the file to get a new one.",
  });
}

export type Tokens = ReturnType<typeof loadTokens>;

/** An agent's tokens are signed, not stored: they survive a restart, and a new main token revokes them all. */
export function loadTokens(home: string) {
  const main = loadToken(tokenFile(home));
  const command = loadToken(commandTokenFile(home));
  const [mainDigest, commandDigest] = [digest(main), digest(command)];
  // The user may have chosen a weak main token. Adding the random command token keeps a signature from helping to guess
  // it.
  const key = `${command} ${main}`;

  function mint({ agentId, createdAt, expiresAt }: AgentGrant): string {
    const claims = `${agentId}.${createdAt}.${expiresAt}`;
    return `${claims}.${createHmac("sha256", key).update(claims).digest("base64url")}`;
  }

  function holderOf(token: string): Holder | undefined {
    const given = digest(token);
    if (timingSafeEqual(given, mainDigest)) return { kind: "application" };
    if (timingSafeEqual(given, commandDigest)) return { kind: "command" };
    const [agentId = "", createdAt, expiresAt] = token.split(".");
    const grant = { agentId, createdAt: Number(createdAt), expiresAt: Number(expiresAt) };
    return timingSafeEqual(given, digest(mint(grant))) ? { kind: "page", ...grant } : undefined;
  }

  return { mint, holderOf };
}
