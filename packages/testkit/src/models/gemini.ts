import type { Dialect, HistoryItem, Part } from "./script.ts";

interface WirePart {
  text?: string;
  thought?: boolean;
  inlineData?: object;
  functionCall?: { id?: string; name: string; args: unknown };
  functionResponse?: { id?: string; name: string; response: { output?: unknown } };
}

interface Body {
  contents: { role: "user" | "model"; parts: WirePart[] }[];
  generationConfig?: { responseJsonSchema?: { required?: string[] } };
}

function historyOf(
  role: "user" | "model",
  { text, inlineData, functionCall, functionResponse }: WirePart,
): HistoryItem[] {
  if (inlineData) return [{ type: "image" }];
  if (functionCall)
    return [{ type: "call", id: functionCall.id ?? "", name: functionCall.name, input: functionCall.args }];
  if (functionResponse) {
    const { id = "", response } = functionResponse;
    return [
      { type: "result", id, text: typeof response.output === "string" ? response.output : JSON.stringify(response) },
    ];
  }
  if (text === undefined) return [];
  if (role === "model") return [{ type: "assistant", text }];
  return [{ type: text.startsWith("<session_context>") ? "system" : "user", text }];
}

function wireParts(part: Part): WirePart[] {
  const functionCall = (name: string, args: unknown) => [{ functionCall: { name, args } }];
  switch (part.type) {
    case "say":
      return [{ text: part.text }];
    case "think":
      return [{ text: part.text, thought: true }];
    case "shell":
      return functionCall("run_shell_command", { command: part.command });
    case "write":
      return functionCall("write_file", { file_path: part.path, content: part.content });
    case "mcp":
      return functionCall(`mcp_${part.server}_${part.tool}`, part.input);
    case "call":
      return functionCall(part.name, part.input);
    default:
      return [];
  }
}

/** Google's Gemini API. */
export const geminiDialect: Dialect<Body> = {
  route: /:(streamGenerateContent|generateContent)/,
  // By default Gemini CLI has a small model rate each prompt, and picks the answering model by that rating.
  unstreamed({ generationConfig }, url) {
    if (url.includes(":streamGenerateContent")) return undefined;
    if (!generationConfig?.responseJsonSchema?.required?.includes("complexity_score"))
      throw new Error(`Only the rating of a prompt is scripted for ${url}.`);
    const text = JSON.stringify({ complexity_reasoning: "Scripted.", complexity_score: 90 });
    return { candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }] };
  },
  history: ({ contents }) => contents.flatMap(({ role, parts }) => parts.flatMap((part) => historyOf(role, part))),
  events: (parts, complete) =>
    parts.flatMap(wireParts).map((part, index, all) => {
      const last = complete && index === all.length - 1;
      return {
        candidates: [{ content: { role: "model", parts: [part] }, ...(last && { finishReason: "STOP" }) }],
        usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
      };
    }),
};
