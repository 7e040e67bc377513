import { AppBridge, type McpUiHostContext, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { CallToolRequest, CallToolResult } from "@modelcontextprotocol/sdk/types.js";

interface HostOptions {
  url: string;
  /** The result of the tool that opens the widget. */
  opening: CallToolResult;
  callTool(params: CallToolRequest["params"], signal: AbortSignal): Promise<CallToolResult>;
  onMessage(text: string): void;
}

/** Shows a widget in a sandboxed frame, as an MCP host would, in the browser's own theme. */
export async function hostWidget(frame: HTMLIFrameElement, { url, opening, callTool, onMessage }: HostOptions) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const context = (): McpUiHostContext => ({
    theme: dark.matches ? "dark" : "light",
    displayMode: "fullscreen",
    availableDisplayModes: ["fullscreen"],
    platform: "web",
  });
  const bridge = new AppBridge(
    null,
    { name: "opal", version: "1" },
    { serverTools: {}, message: { text: {} } },
    { hostContext: context() },
  );
  bridge.oncalltool = (params, { signal }) => callTool(params, signal);
  bridge.onrequestdisplaymode = async () => ({ mode: "fullscreen" });
  bridge.onmessage = async ({ content }) => {
    onMessage(content.map((block) => (block.type === "text" ? block.text : "")).join("\n"));
    return {};
  };
  // This event fires again whenever the frame reloads.
  bridge.addEventListener("initialized", async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(opening);
  });
  dark.addEventListener("change", () => bridge.setHostContext(context()));

  // A widget from another origin may keep that origin. Its modules need it to load, and it gives no access to this
  // page.
  const isCrossOrigin = new URL(url, location.href).origin !== location.origin;
  frame.setAttribute("sandbox", `allow-scripts allow-forms${isCrossOrigin ? " allow-same-origin" : ""}`);
  const view = frame.contentWindow as Window;
  await bridge.connect(new PostMessageTransport(view, view));
  frame.src = url;
}
