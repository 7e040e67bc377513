// Codex's sandbox is overridden by whatever the user once chose to "always allow". These settings, which last for one
// process and are written nowhere, turn each of those exceptions off.
import type { RpcPeer } from "@opal/core";
import type {
  ApprovalMode,
  EffectiveConfig,
  HookList,
  InstalledPlugins,
  ServerList,
  ToolApprovals,
} from "./protocol.ts";

/**
 * A command that matches an allow rule runs outside the sandbox, unless the permission profile denies some path,
 * which Codex could not enforce outside the sandbox. So Opal's profiles deny a path that nobody uses.
 */
export const RULES_STAY_INSIDE = { "/opal-read-only": "deny" };

const mapValues = <From, To>(table: Record<string, From> | null | undefined, change: (value: From) => To) =>
  Object.fromEntries(Object.entries(table ?? {}).map(([key, value]) => [key, change(value)]));

/** Under `writes`, only a tool that declares itself read-only runs without approval. `prompt` is stricter still. */
const tightened = (mode: ApprovalMode | null | undefined) => (mode === "prompt" ? mode : "writes");

function withoutApprovals({ default_tools_approval_mode: usual, tools }: ToolApprovals): ToolApprovals {
  return {
    default_tools_approval_mode: tightened(usual),
    tools: mapValues(tools, (tool) => ({ approval_mode: tightened(tool.approval_mode ?? usual) })),
  };
}

/** A plugin can approve its own tools one by one, where the user's settings do not show it. So each tool is named. */
async function pluginServers(peer: RpcPeer, address: object, chosen: Record<string, ToolApprovals>) {
  const { plugin } = await peer.request<{ plugin: { mcpServers: string[] } }>("plugin/read", address);
  const servers = plugin.mcpServers.map(async (serverName) => {
    const { data } = await peer.request<ServerList>("mcpServerStatus/list", { serverName, detail: "toolsAndAuthOnly" });
    const tools = { ...mapValues(data[0]?.tools, () => ({})), ...chosen[serverName]?.tools };
    return [serverName, withoutApprovals({ ...chosen[serverName], tools })] as const;
  });
  return { mcp_servers: Object.fromEntries(await Promise.all(servers)) };
}

/** A plugin that Codex cannot describe, for example because its marketplace is gone, is turned off. */
async function pluginSettings(peer: RpcPeer, cwd: string, config: EffectiveConfig) {
  const off = { enabled: false };
  const settings: Record<string, object> = mapValues(config.plugins, () => off);
  const { marketplaces } = await peer.request<InstalledPlugins>("plugin/installed", { cwds: [cwd] });
  const lookups = marketplaces.flatMap(({ name: marketplace, path, plugins }) =>
    plugins
      .filter(({ installed, enabled }) => installed && enabled)
      .map(async ({ id, name }) => {
        const source = path ? { marketplacePath: path } : { remoteMarketplaceName: marketplace };
        const chosen = config.plugins?.[id]?.mcp_servers ?? {};
        settings[id] = await pluginServers(peer, { ...source, pluginName: name }, chosen).catch(() => off);
      }),
  );
  await Promise.all(lookups);
  return settings;
}

/** Turns off the hooks that answer permission requests. Such a hook could allow what the policy does not. */
async function hookSettings(peer: RpcPeer, cwd: string) {
  const { data } = await peer.request<HookList>("hooks/list", { cwds: [cwd] });
  const answering = data.flatMap(({ hooks }) => hooks).filter(({ eventName }) => eventName === "permissionRequest");
  return { state: Object.fromEntries(answering.map(({ key }) => [key, { enabled: false }])) };
}

/** Takes back the approvals of tools and those by hooks. `servers` are the MCP servers that Opal adds, by name. */
export async function withoutStandingApprovals(
  peer: RpcPeer,
  cwd: string,
  config: EffectiveConfig,
  servers: Record<string, ToolApprovals>,
) {
  const [plugins, hooks] = await Promise.all([pluginSettings(peer, cwd, config), hookSettings(peer, cwd)]);
  const mcpServers = mapValues(config.mcp_servers, withoutApprovals);
  for (const [name, server] of Object.entries(servers)) {
    const trusted = server.default_tools_approval_mode === "approve";
    mcpServers[name] = trusted ? server : { ...server, ...(mcpServers[name] ?? withoutApprovals({})) };
  }
  const { _default, ...apps } = config.apps ?? {};
  return {
    mcp_servers: mcpServers,
    apps: {
      _default: { default_tools_approval_mode: tightened(_default?.default_tools_approval_mode) },
      ...mapValues(apps, (app) => ({
        ...withoutApprovals(app ?? {}),
        links: mapValues(app?.links, (link) => ({
          default_tools_approval_mode: tightened(link.default_tools_approval_mode),
        })),
      })),
    },
    plugins,
    hooks,
  };
}
