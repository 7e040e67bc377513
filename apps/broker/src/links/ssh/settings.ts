import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { expandHome, OpalError, userHome } from "@opal/core";
import { execa } from "execa";
import type { Address } from "../addresses.ts";

export type Settings = Awaited<ReturnType<typeof settingsFor>>;

/** Runs one of OpenSSH's programs. */
export async function openssh(program: "ssh" | "ssh-keygen", args: string[]) {
  const result = await execa(program, args, { reject: false, stdin: "ignore", timeout: 10_000 });
  if (result.code !== "ENOENT") return result;
  throw new OpalError(
    "provider_missing",
    `${program} is not on the PATH, and Opal reads your SSH settings through it.`,
    {
      hint: "Install OpenSSH's client.",
    },
  );
}

/** What `ssh` would use for that address. OpenSSH itself reads its files, so `Include` and `Match` hold too. */
export async function settingsFor({ host: alias, port, user }: Pick<Address, "host" | "port" | "user">) {
  const home = userHome(process.env);
  const accountHome = userInfo().homedir;
  const file = join(home, ".ssh/config");
  // OpenSSH takes the home from the account. Opal follows HOME everywhere.
  const config = home === accountHome ? [] : ["-F", existsSync(file) ? file : "/dev/null"];
  const given = [...(port ? ["-p", String(port)] : []), ...(user ? ["-l", user] : [])];
  const { stdout, stderr, failed } = await openssh("ssh", ["-G", ...config, ...given, "--", alias]);
  if (failed)
    throw new OpalError("invalid_config", `Your SSH settings cannot be read: ${stderr.replace(/\s+/g, " ")}`, {
      hint: `Correct them until \`ssh -G ${alias}\` works.`,
    });

  const all = (key: string) =>
    stdout.split("\n").flatMap((line) => (line.startsWith(`${key} `) ? line.slice(key.length + 1) : []));
  const one = (key: string) => all(key).find((value) => value !== "none");
  const target = { host: one("hostname") ?? alias, port: Number(one("port")), user: one("user") ?? "" };
  const tokens: Record<string, string | number> = {
    h: target.host,
    p: target.port,
    r: target.user,
    n: alias,
    d: home,
    u: userInfo().username,
    "%": "%",
  };
  const expand = (text: string) => text.replace(/%(.)/g, (token, letter) => String(tokens[letter] ?? token));
  const path = (text: string) =>
    expandHome(
      expand(text.startsWith(`${accountHome}/.ssh/`) ? home + text.slice(accountHome.length) : text),
      process.env,
    );
  const [agent, proxyCommand] = [all("identityagent")[0], one("proxycommand")];
  return {
    ...target,
    alias,
    keyAlias: one("hostkeyalias"),
    jumps: one("proxyjump")?.split(",") ?? [],
    proxyCommand: proxyCommand && expand(proxyCommand),
    identityFiles: all("identityfile")
      .map(path)
      .flatMap((file) => [file, `${file}.pub`].find(existsSync) ?? []),
    identitiesOnly: one("identitiesonly") === "yes",
    /** Undefined stands for the user's usual agent. */
    agent: agent === "none" ? null : agent && !agent.endsWith("SSH_AUTH_SOCK") ? path(agent) : undefined,
    knownHostsFiles: [...all("userknownhostsfile"), ...all("globalknownhostsfile")]
      .flatMap((paths) => paths.split(/ (?=[/~])/))
      .map(path)
      .filter(existsSync),
  };
}
