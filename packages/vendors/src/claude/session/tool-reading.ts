import {
  asCount,
  asObject,
  asObjects,
  asString,
  type GrepTool,
  isObject,
  type JsonObject,
  mcpTool,
  planStep,
  questionTool,
  type Replacement,
  type Tool,
} from "@opal/session/for-vendors";

function editOf(path: string, edits: JsonObject[]): Tool | undefined {
  const replacements: Replacement[] = [];
  for (const { old_string: before, new_string: after, replace_all } of edits) {
    if (typeof before !== "string" || typeof after !== "string") return undefined;
    replacements.push({ before, after, everywhere: replace_all === true });
  }
  const [first] = replacements;
  if (!first) return undefined;
  // Replacing nothing is how Edit creates a file.
  return !first.before && edits.length === 1
    ? { kind: "write", path, content: first.after }
    : { kind: "edit", path, replacements };
}

function grepOf(pattern: string, input: JsonObject): GrepTool {
  const around = input["-C"] ?? input.context;
  return {
    kind: "grep",
    pattern,
    output: input.output_mode === "content" ? "lines" : input.output_mode === "count" ? "counts" : "files",
    path: asString(input.path),
    glob: asString(input.glob ?? input.include),
    fileType: asString(input.type),
    ignoreCase: input["-i"] === true,
    multiline: input.multiline === true,
    linesBefore: asCount(input["-B"] ?? around),
    linesAfter: asCount(input["-A"] ?? around),
    skip: asCount(input.offset),
    limit: asCount(input.head_limit),
  };
}

function knownTool(name: string, input: JsonObject): Tool | undefined {
  const path = asString(input.file_path);
  const pattern = asString(input.pattern);
  switch (name) {
    case "Bash":
      return typeof input.command === "string" ? { kind: "shell", command: input.command } : undefined;
    case "Read":
      if (!path || input.pages) return undefined;
      return { kind: "read", path, firstLine: asCount(input.offset), lineCount: asCount(input.limit) };
    case "Glob":
      return pattern ? { kind: "glob", pattern, folder: asString(input.path) } : undefined;
    case "Grep":
      return pattern ? grepOf(pattern, input) : undefined;
    case "Write":
      return path && typeof input.content === "string" ? { kind: "write", path, content: input.content } : undefined;
    case "Edit":
      return path ? editOf(path, [input]) : undefined;
    case "MultiEdit":
      return path ? editOf(path, asObjects(input.edits)) : undefined;
    case "WebSearch":
    case "web_search":
      return typeof input.query === "string" ? { kind: "search", query: input.query } : undefined;
    case "WebFetch":
      return typeof input.url === "string"
        ? { kind: "fetch", url: input.url, question: asString(input.prompt) }
        : undefined;
    case "TodoWrite":
      if (!Array.isArray(input.todos)) return undefined;
      return {
        kind: "plan",
        steps: asObjects(input.todos).map((todo) => planStep(asString(todo.content) ?? "", todo.status)),
      };
    case "AskUserQuestion":
      return questionTool(input);
    case "Agent":
    case "Task":
      if (typeof input.prompt !== "string") return undefined;
      return { kind: "agent", prompt: input.prompt, title: asString(input.description) };
    default:
      return mcpTool(name, input);
  }
}

/** A call whose arguments do not fit its tool is kept unchanged, as a call of an unknown tool. */
export function toolOfCall(name: string, input: unknown): Tool {
  const known = isObject(input) ? knownTool(name, input) : undefined;
  return known ?? { kind: "unknown", name, input: asString(input) ?? asObject(input) };
}
