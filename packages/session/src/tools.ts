import { asObjects, asString, type JsonObject } from "./json.ts";

export interface Replacement {
  before: string;
  after: string;
  everywhere?: boolean;
}

/** Lines of a diff, each starting with a space, `-` or `+`. */
export type Hunk = string[];

export type FileChange =
  | { action: "add"; path: string; content: string }
  | { action: "delete"; path: string }
  | { action: "update"; path: string; moveTo?: string; hunks: Hunk[] };

export interface ReadTool {
  kind: "read";
  path: string;
  /** Lines are counted from 1. */
  firstLine?: number | undefined;
  lineCount?: number | undefined;
}

export interface GlobTool {
  kind: "glob";
  pattern: string;
  folder?: string | undefined;
}

export interface GrepTool {
  kind: "grep";
  pattern: string;
  output: "lines" | "files" | "counts";
  path?: string | undefined;
  glob?: string | undefined;
  fileType?: string | undefined;
  ignoreCase?: boolean | undefined;
  multiline?: boolean | undefined;
  linesBefore?: number | undefined;
  linesAfter?: number | undefined;
  skip?: number | undefined;
  limit?: number | undefined;
}

export interface PlanStep {
  text: string;
  status: "pending" | "in_progress" | "completed";
}

export interface Question {
  id?: string | undefined;
  text: string;
  /** A label of a word or two. */
  header?: string | undefined;
  options: { label: string; description: string }[];
  multiple?: boolean | undefined;
}

/** A tool call by what it does. Each format maps its own tools to these and back, and knows no other format. */
export type Tool =
  /** `cwd` is set only where the command ran outside the session's own folder. */
  | { kind: "shell"; command: string; cwd?: string | undefined }
  | ReadTool
  | GlobTool
  | GrepTool
  | { kind: "write"; path: string; content: string }
  | { kind: "edit"; path: string; replacements: Replacement[] }
  | { kind: "patch"; changes: FileChange[] }
  | { kind: "search"; query: string }
  | { kind: "fetch"; url: string; question?: string | undefined }
  | { kind: "mcp"; server: string; name: string; input: JsonObject }
  | { kind: "plan"; steps: PlanStep[] }
  | { kind: "question"; questions: Question[] }
  /** Starts a subagent. */
  | { kind: "agent"; prompt: string; title?: string | undefined }
  | { kind: "unknown"; name: string; input: JsonObject | string };

export function planStep(text: string, status: unknown): PlanStep {
  return { text, status: status === "in_progress" || status === "completed" ? status : "pending" };
}

/** Reads the form of questions to the user that the agents share. */
export function questionTool(input: JsonObject): Tool | undefined {
  const questions = asObjects(input.questions).map(({ id, question, header, options, multiSelect }) => ({
    id: asString(id),
    text: asString(question) ?? "",
    header: asString(header),
    options: asObjects(options).map((each) => ({
      label: asString(each.label) ?? "",
      description: asString(each.description) ?? "",
    })),
    multiple: multiSelect === true,
  }));
  return questions.length && questions.every(({ text }) => text) ? { kind: "question", questions } : undefined;
}

/** Reads `mcp__SERVER__TOOL`, the name that agents give to an MCP server's tool. */
export function mcpTool(qualifiedName: string, input: JsonObject): Tool | undefined {
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(qualifiedName) ?? [];
  return server && name ? { kind: "mcp", server, name, input } : undefined;
}
