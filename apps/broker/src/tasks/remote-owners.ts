import { existsSync } from "node:fs";
import { haltFile, startDaemon } from "@opal/client";
import { configPath, expandHome, OpalError, type PermissionPolicy, projectRoot } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import { sameProject } from "../directory/repositories.ts";

/** What `config.toml` allows the agents of a linked machine. */
const consentFor = ({ config }: Broker, hostName: string | undefined) =>
  Object.entries(config().hosts).find(([name]) => name === hostName)?.[1];

/** The folders in which an agent of a linked machine may have tasks done. The list is empty for a local agent. */
export function foldersOpenTo(broker: Broker, { hostId }: AgentRecord): string[] {
  const folders = hostId ? consentFor(broker, broker.store.hosts.byId(hostId)?.name)?.delegate_in : undefined;
  return (folders ?? []).map((folder) => expandHome(folder, process.env)).filter((folder) => existsSync(folder));
}

/** Returns the folder in which an owner's tasks run, and the highest permissions that they may get. */
export function taskPlacement(broker: Broker, owner: AgentRecord): { cwd: string; ceiling: PermissionPolicy } {
  const { store, home } = broker;
  const host = owner.hostId && store.hosts.byId(owner.hostId);
  if (!host) return { cwd: owner.cwd, ceiling: "allow" };
  const consent = consentFor(broker, host.name);
  const cwd = foldersOpenTo(broker, owner).find((folder) => sameProject({ project: projectRoot(folder) }, owner));
  if (consent && cwd) return { cwd, ceiling: consent.permissions };
  throw new OpalError("consent_required", `No clone of your repository is open to tasks from ${host.name}.`, {
    hint: `That machine's human can open one in ${configPath(home)}: [hosts.${JSON.stringify(host.name)}] delegate_in = ["~/the/clone"]`,
  });
}

/** Starts the bridge for an owner on a linked host. A local owner's client starts the bridge itself. */
export function startBridgeForRemoteOwner({ home }: Broker, { hostId }: AgentRecord): void {
  if (hostId && !existsSync(haltFile(home))) startDaemon("bridge", process.env).catch(console.error);
}
