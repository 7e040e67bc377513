import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type AnyAuthMethod, type IdentityCallback, OpenSSHAgent, type ParsedKey, utils } from "ssh2";
import { openssh, type Settings } from "./settings.ts";

export const fingerprintOf = (blob: Buffer) =>
  `SHA256:${createHash("sha256").update(blob).digest("base64").replace(/=+$/, "")}`;

/** An SSH agent that offers only the keys that `choose` returns. */
class FilteringAgent extends OpenSSHAgent {
  readonly #choose: (keys: ParsedKey[]) => ParsedKey[];

  constructor(socket: string, choose: (keys: ParsedKey[]) => ParsedKey[]) {
    super(socket);
    this.#choose = choose;
  }

  override getIdentities(done: IdentityCallback<ParsedKey>): void {
    super.getIdentities((error, keys) => done(error, keys && this.#choose(keys as ParsedKey[])));
  }
}

/**
 * Reads an identity file. A key with a passphrase, or a public key, gives only a fingerprint, since only the SSH agent
 * can use it.
 */
async function readIdentity(file: string): Promise<{ key?: ParsedKey; fingerprint: string | undefined }> {
  const key = await readFile(file)
    .then((bytes) => utils.parseKey(bytes))
    .catch(() => undefined);
  if (key && !(key instanceof Error) && key.isPrivateKey())
    return { key, fingerprint: fingerprintOf(key.getPublicSSH()) };
  const { stdout } = await openssh("ssh-keygen", ["-l", "-E", "sha256", "-f", file]);
  return { fingerprint: /SHA256:\S+/.exec(stdout)?.[0] };
}

/** The keys to log in with. A server allows only a few tries, so those that the settings name go first, and none twice. */
export async function methodsFor(
  { user: username, identityFiles, identitiesOnly, agent: named }: Settings,
  agentSocket: string | undefined,
): Promise<AnyAuthMethod[]> {
  const identities = await Promise.all(identityFiles.map(readIdentity));
  const offered = new Set<string>();
  function isNew(key: ParsedKey): boolean {
    const fingerprint = fingerprintOf(key.getPublicSSH());
    return !offered.has(fingerprint) && Boolean(offered.add(fingerprint));
  }
  const isNamed = (key: ParsedKey) =>
    identities.some(({ fingerprint }) => fingerprint === fingerprintOf(key.getPublicSSH()));
  const choose = (keys: ParsedKey[]) => [...keys.filter(isNamed), ...(identitiesOnly ? [] : keys)].filter(isNew);
  // Try both sockets, because the one that the link was added with is gone after the user's next login.
  const sockets = new Set(named === undefined ? [agentSocket, process.env.SSH_AUTH_SOCK] : [named]);
  return [
    ...identities.flatMap(({ key }) => (key && isNew(key) ? { type: "publickey" as const, username, key } : [])),
    ...[...sockets].flatMap((socket) =>
      socket && existsSync(socket)
        ? { type: "agent" as const, username, agent: new FilteringAgent(socket, choose) }
        : [],
    ),
  ];
}
