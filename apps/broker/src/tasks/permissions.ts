// Decides which permissions an agent's child gets, and records the human's consent.
import { brokerOperations } from "@opal/client";
import { type PermissionPolicy, permissionPolicy, projectRoot } from "@opal/core";
import type { AgentRecord } from "@opal/store";
import { type Broker, implement } from "../context.ts";
import { tasksOf } from "./records.ts";
import { taskPlacement } from "./remote-owners.ts";

const lesser = (a: PermissionPolicy, b: PermissionPolicy) =>
  permissionPolicy.options.indexOf(a) < permissionPolicy.options.indexOf(b) ? a : b;

/** The most that a local agent may give a child that works in `cwd`. */
function localCeiling(broker: Broker, { permissions, project }: AgentRecord, cwd: string): PermissionPolicy {
  if (permissions === "read-only" || permissions === "allow") return permissions;
  // `workspace` opens the child's folder to writing, so an agent can only give it inside its own project.
  const mayGiveWorkspace = permissions === "workspace" || tasksOf(broker).hasConsent(project, "workspace");
  return mayGiveWorkspace && projectRoot(cwd) === project ? "workspace" : "ask";
}

/** Lowers `wanted` to what the owner may give a child in `cwd`. A terminal's agent counts as `ask`. */
export function childPermissions(
  broker: Broker,
  owner: AgentRecord,
  cwd: string,
  wanted: PermissionPolicy,
): PermissionPolicy {
  if (owner.kind === "human") return wanted;
  if (!owner.hostId) return lesser(wanted, localCeiling(broker, owner, cwd));
  const own = owner.kind === "remote_human" ? "allow" : (owner.permissions ?? "ask");
  return lesser(wanted, lesser(own, taskPlacement(broker, owner).ceiling));
}

export const consent = implement(
  brokerOperations.consent,
  async (broker, { projectRoot: folder, given, permissions }) => {
    broker.peer.requireHuman("give or withdraw consent");
    const project = projectRoot(folder);
    const tasks = tasksOf(broker);
    await broker.store.write(() => tasks.setConsent(project, permissions ?? "history", given));
    return {
      project,
      given,
      history: tasks.hasConsent(project, "history"),
      permissions: tasks.hasConsent(project, "workspace") ? ("workspace" as const) : ("ask" as const),
    };
  },
);
