import { OpalError } from "@opal/core";
import type { ServerHostKeyAlgorithm } from "ssh2";
import { fingerprintOf } from "./keys.ts";
import { openssh, type Settings } from "./settings.ts";

const ALGORITHMS: [algorithm: ServerHostKeyAlgorithm, keyType: string][] = [
  ["ssh-ed25519", "ssh-ed25519"],
  ["ecdsa-sha2-nistp256", "ecdsa-sha2-nistp256"],
  ["ecdsa-sha2-nistp384", "ecdsa-sha2-nistp384"],
  ["ecdsa-sha2-nistp521", "ecdsa-sha2-nistp521"],
  ["rsa-sha2-512", "ssh-rsa"],
  ["rsa-sha2-256", "ssh-rsa"],
];

/** Looks a host up in `known_hosts` files. `ssh-keygen` does the matching, so hashed names and patterns work too. */
async function lookUp(name: string, files: string[]) {
  const outputs = await Promise.all(files.map((file) => openssh("ssh-keygen", ["-F", name, "-f", file])));
  return outputs.flatMap(({ stdout }) =>
    [...stdout.matchAll(/^[ \t]*(@revoked[ \t]+)?[^#@\s]\S*[ \t]+(\S+)[ \t]+(\S+)/gm)].map(
      ([, revoked, type, key]) => ({ revoked, type, key }),
    ),
  );
}

/** What `known_hosts` says of a host. Opal never adds to it. */
export async function hostKeysOf({ host, port, alias, keyAlias, knownHostsFiles }: Settings) {
  const name = keyAlias ?? (port === 22 ? host : `[${host}]:${port}`);
  const listed = await lookUp(name, knownHostsFiles);
  // As in OpenSSH, a key that is known without the port counts.
  const keys = listed.length || keyAlias ? listed : await lookUp(host, knownHostsFiles);
  const isKnown = ([, type]: (typeof ALGORITHMS)[number]) =>
    Number(keys.some((key) => !key.revoked && key.type === type));
  return {
    /** The algorithms of the known keys come first, or the server might present a key that is not known. */
    algorithms: ALGORITHMS.toSorted((a, b) => isKnown(b) - isKnown(a)).map(([algorithm]) => algorithm),

    errorFor(shown: Buffer): OpalError | undefined {
      const same = keys.filter(({ key }) => key === shown.toString("base64"));
      const subject = `The host key of ${name}, ${fingerprintOf(shown)},`;
      if (same.some(({ revoked }) => revoked)) return new OpalError("forbidden", `${subject} has been revoked.`);
      if (same.length) return undefined;
      if (listed.some(({ revoked }) => !revoked)) {
        return new OpalError("forbidden", `${subject} has changed.`, {
          hint: `Someone may be intercepting the connection. If the change is yours, run \`ssh ${alias}\`, which says how to replace the key.`,
        });
      }
      return new OpalError("forbidden", `${subject} is not in known_hosts.`, {
        hint: `Connect once with \`ssh ${alias}\`, check the key, and accept it.`,
      });
    },
  };
}
