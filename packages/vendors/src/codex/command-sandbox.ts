import type { StartOptions } from "@opal/agent-client/for-vendors";

/**
 * With the network simply off, Codex forbids most calls on any socket. Node then prints nothing to its caller, its
 * `execSync` fails, and no test can start a server. So the network is on, behind a proxy that allows no address. On
 * Linux that gives the command a loopback of its own.
 */
const PROFILE = 'permissions.opal-check={extends=":workspace",network={enabled=true}}';

/** A client that heeds the proxy's variables would not find a server that the command itself has started. */
const DIRECT_LOOPBACK = ["NO_PROXY", "no_proxy"].map((name) => `${name}=localhost,127.0.0.1,::1`);

export function commandSandbox({ command }: Pick<StartOptions, "command">): string[] {
  const options = ["--enable", "network_proxy", "--config", PROFILE, "--permission-profile", "opal-check"];
  return [...command, "sandbox", ...options, "--", "/usr/bin/env", ...DIRECT_LOOPBACK];
}
