/** The key in a call's `_meta` that marks the call as the widget's. A model cannot set `_meta`. */
export const FROM_WIDGET = "opal/widget";

/** An error's message without the "MCP error CODE: " prefix that the SDK adds at each hop. */
export const mcpMessage = (error: Error) => String(error.message ?? error).replace(/^(MCP error -\d+: )+/, "");
