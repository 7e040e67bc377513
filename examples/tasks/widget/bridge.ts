import { createAgentBridge } from "opal-agents/widget";
import type app from "../app.ts";

// This imports only the app's types, so none of the app's code reaches the widget.
export const bridge = createAgentBridge<typeof app>({ name: "Tasks", version: "0.1.0" });
