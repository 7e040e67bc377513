import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { readWidget } from "../connection.ts";
import { externalUrls } from "./external-urls.ts";

/** A probe throws this when the app does not claim the feature that the probe tests. */
export class Skipped extends Error {}

interface Capabilities {
  actions: { name: string; readOnly: boolean; inputSchema: { required?: string[] } }[];
  supports: Record<string, boolean>;
}

/**
 * The probes, by name. Each returns what it found or throws what is wrong. No probe changes the app's state, which may
 * belong to a live service.
 */
export function probesOf(client: Client, protocolErrors: Error[]): Record<string, () => Promise<string>> {
  async function tryCall(name: string, input = {}) {
    const { isError, content, structuredContent } = (await client.callTool({
      name,
      arguments: input,
    })) as CallToolResult;
    const error = isError && content[0]?.type === "text" ? JSON.parse(content[0].text).error : undefined;
    return { data: structuredContent ?? {}, error: error as { code: string; message: string } | undefined };
  }
  async function call<Result>(name: string, input = {}): Promise<Result> {
    const { data, error } = await tryCall(name, input);
    if (error) throw new Error(`${name} failed with ${error.code}: ${error.message}`);
    return data as Result;
  }
  const capabilities = () => call<Capabilities>("get_app_capabilities");
  const readsWithoutInput = async () =>
    (await capabilities()).actions.filter(({ readOnly, inputSchema }) => readOnly && !inputSchema.required?.length);

  return {
    // This probe runs first, because the client checks results against output schemas only after it has listed the
    // tools.
    async tools() {
      const [{ tools }, { actions }] = await Promise.all([client.listTools(), capabilities()]);
      const unlisted = actions.filter((action) => !tools.some(({ name }) => name === action.name));
      if (unlisted.length)
        throw new Error(`getCapabilities names ${unlisted.map(({ name }) => name)}, which no tool has`);
      const contradictory = tools.filter(({ annotations }) => annotations?.readOnlyHint && annotations.destructiveHint);
      if (contradictory.length)
        throw new Error(`${contradictory.map(({ name }) => name)} is marked both read-only and destructive`);
      return `${tools.length} tools, ${actions.length} of them actions`;
    },
    async widget() {
      const { html } = await readWidget(client);
      const outside = externalUrls(html);
      if (outside.length)
        throw new Error(`The widget loads ${outside.join(", ")}, which hosts block. Import it instead`);
      return `one file of ${Math.ceil(Buffer.byteLength(html) / 1000)} kB`;
    },
    async state() {
      await call("render_agent_app");
      const { state } = await call<{ state?: { version?: unknown } }>("get_app_state");
      if (!state) throw new Error("get_app_state gave no state");
      return state.version === undefined ? "read" : `read at version ${state.version}`;
    },
    async reads() {
      const names = (await readsWithoutInput()).map(({ name }) => name);
      if (!names.length) throw new Skipped("The app has no read-only action that works without input");
      for (const name of names) await call(name);
      return `ran ${names.join(", ")}`;
    },
    async versions() {
      if (!(await capabilities()).supports.optimisticConcurrency) throw new Skipped("The app checks no versions");
      const { version } = (await call<{ state: { version: number } }>("get_app_state")).state;
      if (!Number.isInteger(version)) throw new Error("The app says that it checks versions, but its state has none");
      const [read] = await readsWithoutInput();
      if (!read) throw new Skipped("The app has no read-only action without input to try a version on");
      const { error } = await tryCall(read.name, { expectedVersion: version + 1_000_000 });
      if (error?.code === "VERSION_CONFLICT") return "a wrong expectedVersion is refused";
      throw new Error(
        `With a wrong expectedVersion, ${read.name} gave ${error?.code ?? "a result"}, not VERSION_CONFLICT`,
      );
    },
    async audit() {
      if (!(await capabilities()).supports.auditEvents) throw new Skipped("The app keeps no audit");
      return `${(await call<{ events: unknown[] }>("get_app_events")).events.length} events read`;
    },
    async stdout() {
      if (protocolErrors[0])
        throw new Error(
          `The app writes to standard output, which is reserved for the protocol: ${protocolErrors[0].message}`,
        );
      return "only the protocol";
    },
  };
}
