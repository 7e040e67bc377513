import type { GrepTool, JsonObject, Replacement, Tool } from "@opal/session/for-vendors";
import { operand, toolsOfChange } from "@opal/session/for-vendors";

interface Call {
  name: string;
  input: JsonObject;
}

function edit(file_path: string, { before, after, everywhere }: Replacement): Call {
  return {
    name: "Edit",
    input: { file_path, old_string: before, new_string: after, ...(everywhere && { replace_all: true }) },
  };
}

function grepInput(tool: GrepTool): JsonObject {
  return {
    pattern: tool.pattern,
    path: tool.path,
    output_mode: { lines: "content", files: "files_with_matches", counts: "count" }[tool.output],
    glob: tool.glob,
    type: tool.fileType,
    "-i": tool.ignoreCase || undefined,
    "-B": tool.linesBefore,
    "-A": tool.linesAfter,
    multiline: tool.multiline || undefined,
    offset: tool.skip,
    head_limit: tool.limit,
  };
}

/**
 * Returns the calls with which Claude Code does the same as `tool`. Each of its edits changes one place in one file.
 */
export function callsOfTool(tool: Tool): Call[] {
  switch (tool.kind) {
    case "shell":
      return [
        { name: "Bash", input: { command: tool.cwd ? `cd ${operand(tool.cwd)} && ${tool.command}` : tool.command } },
      ];
    case "read":
      return [{ name: "Read", input: { file_path: tool.path, offset: tool.firstLine, limit: tool.lineCount } }];
    case "glob":
      return [{ name: "Glob", input: { pattern: tool.pattern, path: tool.folder } }];
    case "grep":
      return [{ name: "Grep", input: grepInput(tool) }];
    case "write":
      return [{ name: "Write", input: { file_path: tool.path, content: tool.content } }];
    case "edit":
      return tool.replacements.map((replacement) => edit(tool.path, replacement));
    case "patch":
      return tool.changes.flatMap(toolsOfChange).flatMap(callsOfTool);
    case "search":
      return [{ name: "WebSearch", input: { query: tool.query } }];
    case "fetch":
      return [{ name: "WebFetch", input: { url: tool.url, prompt: tool.question ?? "Read the page." } }];
    case "mcp":
      return [{ name: `mcp__${tool.server}__${tool.name}`, input: tool.input }];
    case "plan": {
      const todos = tool.steps.map(({ text, status }) => ({ content: text, status, activeForm: text }));
      return [{ name: "TodoWrite", input: { todos } }];
    }
    case "question": {
      const questions = tool.questions.map(({ text, header = "Question", options, multiple = false }) => ({
        question: text,
        header,
        options,
        multiSelect: multiple,
      }));
      return [{ name: "AskUserQuestion", input: { questions } }];
    }
    case "agent":
      return [{ name: "Agent", input: { description: tool.title ?? "Subagent", prompt: tool.prompt } }];
    case "unknown":
      return [{ name: tool.name, input: typeof tool.input === "string" ? { input: tool.input } : tool.input }];
  }
}
