// Turns Opal's permission policies into Codex's settings.
import { onlyReads, type RequestedCall, type StartOptions } from "@opal/agent-client/for-vendors";
import { clip, type RpcPeer } from "@opal/core";
import { accessForCommits } from "./git-access.ts";
import { askingAboutEveryCommand, editsOnlyInside, sandboxFailure } from "./no-sandbox.ts";
import type { EffectiveConfig, Requirements, ToolApprovals } from "./protocol.ts";
import { RULES_STAY_INSIDE, withoutStandingApprovals } from "./standing-approvals.ts";

export interface Access {
  /** Parameters for opening the thread. */
  thread: { config?: object; [parameter: string]: unknown };
  /** Parameters for each turn that Opal starts. */
  turn?: object;
  /**
   * The sandbox that the thread is left with, once it is open and whenever a turn has started. Codex saves a thread's
   * latest settings, and a plain `codex resume` would fail on the name of Opal's profile, or inherit full access.
   * A plain sandbox drops a profile's name and its read-only paths, and keeps its denied path.
   */
  savedSandbox?: object;
  /** Whether Codex's request is one that the policy allows without asking anybody. */
  needsNoAsking?(call: RequestedCall): boolean | Promise<boolean>;
  /** The policy turns remembered approvals off, so none is offered. */
  ignoresRemembered?: boolean;
  notice?: string;
}

interface Context {
  peer: RpcPeer;
  options: StartOptions;
  config: EffectiveConfig;
  /** The MCP servers that Opal adds, by name. */
  servers: Record<string, ToolApprovals>;
}

const READ_ONLY = { type: "readOnly", networkAccess: false };
const WORKSPACE_WRITE = { type: "workspaceWrite", writableRoots: [], networkAccess: false };
const FULL_ACCESS = { type: "dangerFullAccess" };

function withProfile(name: string, base: string, paths: object, config: object) {
  const profile = { extends: base, filesystem: { ...paths, ...RULES_STAY_INSIDE } };
  return { permissions: name, config: { ...config, default_permissions: name, permissions: { [name]: profile } } };
}

async function readOnly({ peer, options, config, servers }: Context): Promise<Access> {
  const strict = await withoutStandingApprovals(peer, options.cwd, config, servers);
  return {
    thread: { approvalPolicy: "never", ...withProfile("opal-read-only", ":read-only", {}, strict) },
    savedSandbox: READ_ONLY,
  };
}

/** The user's own choices are named instead of left out, because a resumed thread would keep those it last ran with. */
function ask({ peer, config }: Context): Access {
  const { approval_policy: approvalPolicy, default_permissions: permissions, sandbox_mode: sandbox } = config;
  const approvals = {
    approvalPolicy: approvalPolicy ?? "on-request",
    approvalsReviewer: config.approvals_reviewer ?? "user",
  };
  if (permissions) return { thread: { ...approvals, permissions } };
  if (sandbox) return { thread: { ...approvals, sandbox } };
  // A Codex that may never ask could do nothing in the read-only sandbox, so it keeps its default for the folder.
  if (approvalPolicy === "never") return { thread: approvals };
  return {
    thread: { ...approvals, sandbox: "read-only" },
    // Where the sandbox cannot start, the model has to ask even in order to read. Codex proposes no rule to remember
    // for a command that one of the user's rules says to ask about.
    needsNoAsking: ({ command, scopes = [] }) =>
      !approvalPolicy && scopes.includes("always") && onlyReads(command) && sandboxFailure(peer).then(Boolean),
  };
}

async function workspace({ peer, options, config, servers }: Context): Promise<Access> {
  const [strict, gitPaths, failure] = await Promise.all([
    withoutStandingApprovals(peer, options.cwd, config, servers),
    accessForCommits(options),
    sandboxFailure(peer),
  ]);
  if (failure === undefined) {
    const profile = withProfile("opal-workspace", ":workspace", gitPaths, strict);
    return {
      thread: { approvalPolicy: "on-request", ...profile },
      turn: { permissions: profile.permissions },
      savedSandbox: WORKSPACE_WRITE,
      ignoresRemembered: true,
    };
  }
  const exception = config.features?.hooks === false ? ", except those that your rules for Codex allow" : "";
  return {
    // Under `untrusted`, Codex asks about every command and every patch.
    thread: {
      approvalPolicy: "untrusted",
      sandbox: "read-only",
      config: { ...strict, hooks: askingAboutEveryCommand(strict.hooks) },
    },
    turn: { sandboxPolicy: FULL_ACCESS },
    savedSandbox: READ_ONLY,
    ignoresRemembered: true,
    needsNoAsking: (call) => editsOnlyInside(options.cwd, call),
    notice:
      `Codex's sandbox cannot start here (${clip(failure, 300)}). ` +
      `Codex edits files in its folder without asking, and asks about commands${exception}.`,
  };
}

async function allow({ peer }: Context): Promise<Access> {
  const thread = { approvalPolicy: "on-request", sandbox: "workspace-write" };
  const { requirements } = await peer.request<Requirements>("configRequirements/read", undefined);
  // Where an organisation insists on the sandbox, the model asks to leave it, and Opal's policy says yes.
  if (requirements?.allowedSandboxModes?.includes("danger-full-access") === false) return { thread };
  return { thread, turn: { sandboxPolicy: FULL_ACCESS }, savedSandbox: WORKSPACE_WRITE };
}

export async function accessFor(peer: RpcPeer, options: StartOptions, servers: Context["servers"]): Promise<Access> {
  const { cwd, permissions, sandbox } = options;
  // `read-only` and `workspace` are promises about the sandbox, so a caller's choice of sandbox cannot loosen them.
  if (sandbox && (permissions === "ask" || permissions === "allow")) {
    return { thread: { approvalPolicy: "on-request", sandbox: sandbox === "none" ? "danger-full-access" : sandbox } };
  }
  const { config } = await peer.request<{ config: EffectiveConfig }>("config/read", { cwd });
  return { "read-only": readOnly, ask, workspace, allow }[permissions]({ peer, options, config, servers });
}
