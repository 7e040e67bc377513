import { App, applyDocumentTheme, applyHostFonts, applyHostStyleVariables } from "@modelcontextprotocol/ext-apps";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { FROM_WIDGET, mcpMessage } from "../app/wire.ts";
import { AppError } from "../definition/errors.ts";
import type { DisplayMode } from "../definition/index.ts";
import { LiveState, type StateView } from "./live-state.ts";
import type { InputOf, ResultOf, StateOf, ToolOf } from "./types.ts";

export type { InputOf, ResultOf, StateOf, StateView, ToolOf };
export { AppError };

type Json = Record<string, unknown>;

export interface BridgeOptions {
  name: string;
  version: string;
  defaultDisplayMode?: DisplayMode;
  /** Called with the input and the result of the tool that opened the widget. */
  onContext?(context: Json): void;
  /** If the app is embedded in a larger server, the name of the tool that takes every call as `{action, input}`. */
  through?: string;
}

export interface HostView {
  theme: "light" | "dark" | undefined;
  displayMode: string;
  /** False if the host lists its display modes, and full screen is not among them. */
  canFullscreen: boolean;
}

export interface AgentBridge<Definition = unknown> {
  /** The official SDK's client. */
  readonly app: App;
  readonly projectDir: string | undefined;
  /** The state as last seen. It is kept current while there is a subscriber. */
  readonly view: StateView<StateOf<Definition>>;
  readonly host: HostView;
  /** Connects to the host, and resolves to its capabilities. The other methods connect automatically. */
  connect(): Promise<ReturnType<App["getHostCapabilities"]>>;
  /**
   * Calls a tool, and rejects with an `AppError`. After a change or a conflict, `view` is current when the call
   * settles.
   */
  callTool<Name extends ToolOf<Definition>>(
    name: Name,
    input?: InputOf<Definition, Name>,
  ): Promise<ResultOf<Definition, Name>>;
  /** Calls the listener now and after each change, whoever made it. Returns a function that unsubscribes. */
  subscribe(listener: (view: StateView<StateOf<Definition>>) => void): () => void;
  subscribeToHost(listener: (host: HostView) => void): () => void;
  /** Sends a message to the conversation, as the user. */
  sendMessage(text: string): Promise<void>;
  requestFullscreen(): Promise<{ mode: string }>;
}

/** How long to wait for the host to say which project and display mode the widget was opened for. */
const OPENING_TIMEOUT_MS = 1000;

function errorOf({ content }: CallToolResult): AppError {
  const text = content.find((block) => block.type === "text")?.text ?? "The tool failed.";
  // A text that is not the kit's JSON error comes from the host itself.
  if (!text.startsWith('{"error":{')) return new AppError("HOST_ERROR", text);
  const { code, message, ...details } = JSON.parse(text).error;
  return new AppError(code, message, details);
}

/** Connects a widget, in any framework or none, to its app's tools and state and to the conversation. */
export function createAgentBridge<Definition = unknown>(options: BridgeOptions): AgentBridge<Definition> {
  const { name, version, defaultDisplayMode = "fullscreen", onContext, through } = options;
  const app = new App({ name, version }, { availableDisplayModes: ["inline", "fullscreen"] });
  const live = new LiveState<StateOf<Definition>>((request, signal) => call("get_app_state", request, signal) as never);
  const hostListeners = new Set<(host: HostView) => void>();
  let host: HostView = { theme: undefined, displayMode: "inline", canFullscreen: false };
  let [projectDir, displayMode]: [string | undefined, unknown] = [undefined, defaultDisplayMode];
  let connecting: ReturnType<AgentBridge["connect"]> | undefined;

  function applyOpeningContext(context: Json | undefined): void {
    if (!context) return;
    displayMode = context.displayMode ?? displayMode;
    if (typeof context.projectDir === "string" && context.projectDir !== projectDir) {
      projectDir = context.projectDir;
      void live.refresh();
    }
    onContext?.(context);
  }

  /**
   * Applies the host's theme and display mode. A host may grant a mode without updating its context, so the current
   * mode is the one that it named last, in either way.
   */
  function applyHostContext(mode = host.displayMode): void {
    const { theme, styles, availableDisplayModes } = app.getHostContext() ?? {};
    if (theme) applyDocumentTheme(theme);
    if (styles?.variables) applyHostStyleVariables(styles.variables);
    if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
    host = { theme, displayMode: mode, canFullscreen: availableDisplayModes?.includes("fullscreen") ?? true };
    for (const listener of hostListeners) listener(host);
  }

  async function goFullscreen() {
    if (!host.canFullscreen) return { mode: host.displayMode };
    const granted = await app.requestDisplayMode({ mode: "fullscreen" });
    applyHostContext(granted.mode);
    return granted;
  }

  async function open() {
    const opened = new Promise<void>((resolve) => {
      app.addEventListener("toolresult", ({ structuredContent }) => resolve(applyOpeningContext(structuredContent)));
      setTimeout(resolve, OPENING_TIMEOUT_MS);
    });
    app.addEventListener("toolinput", (input) => applyOpeningContext(input.arguments));
    app.addEventListener("hostcontextchanged", (changed) => applyHostContext(changed.displayMode));
    app.onteardown ??= () => {
      live.end();
      return {};
    };
    await app.connect();
    applyHostContext(app.getHostContext()?.displayMode);
    applyOpeningContext((window as { openai?: { toolOutput?: Json } }).openai?.toolOutput);
    await opened;
    // The host may refuse full screen, which is not an error.
    if (displayMode === "fullscreen") await goFullscreen().catch(() => {});
    return app.getHostCapabilities();
  }

  function connect() {
    connecting ??= open();
    return connecting;
  }

  async function call(tool: string, given: object, signal?: AbortSignal): Promise<Json> {
    await connect();
    const input = { ...(tool !== "list_app_actions" && { projectDir }), ...given };
    const params = through ? { name: through, arguments: { action: tool, input } } : { name: tool, arguments: input };
    const result = await app
      .callServerTool({ ...params, _meta: { [FROM_WIDGET]: true } }, { signal })
      .catch((error) => Promise.reject(new AppError("HOST_ERROR", mcpMessage(error))));
    if (result.isError) throw errorOf(result);
    return result.structuredContent ?? {};
  }

  return {
    app,
    connect,
    get projectDir() {
      return projectDir;
    },
    get view() {
      return live.view;
    },
    get host() {
      return host;
    },
    async callTool(tool, input) {
      const result = await call(tool, input ?? {}).catch(async (error) => {
        if (error.code === "VERSION_CONFLICT") await live.refresh();
        throw error;
      });
      if (result.mutationId && !result.dryRun) await live.refresh();
      return result as never;
    },
    subscribe: (listener) => live.subscribe(listener),
    subscribeToHost(listener) {
      hostListeners.add(listener);
      return () => hostListeners.delete(listener);
    },
    async sendMessage(text) {
      await connect();
      const { isError } = await app.sendMessage({ role: "user", content: [{ type: "text", text }] });
      if (isError) throw new AppError("HOST_ERROR", "The host did not take the message.");
    },
    requestFullscreen: () => connect().then(goFullscreen),
  };
}
