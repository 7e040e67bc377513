import type { GrepTool, JsonObject, Replacement, Tool } from "@opal/session/for-vendors";
import { grepCommand, toolsOfChange } from "@opal/session/for-vendors";

interface Call {
  name: string;
  args: JsonObject;
  /** The display name and the description make up the call's heading in the terminal. */
  displayName: string;
  description: string;
}

function call(name: string, displayName: string, description: string, args: JsonObject): Call {
  return { name, args, displayName, description };
}

const shell = (command: string, dir_path?: string) =>
  call("run_shell_command", "Shell", command, { command, dir_path });

function replace(file_path: string, { before, after, everywhere }: Replacement): Call {
  return call("replace", "Edit", file_path, {
    file_path,
    instruction: "Replace the text.",
    old_string: before,
    new_string: after,
    allow_multiple: everywhere || undefined,
  });
}

function grep(tool: GrepTool): Call {
  if (tool.output === "counts" || tool.multiline || tool.fileType || tool.skip) return shell(grepCommand(tool));
  return call("grep_search", "SearchText", tool.pattern, {
    pattern: tool.pattern,
    dir_path: tool.path,
    include_pattern: tool.glob,
    names_only: tool.output === "files" || undefined,
    case_sensitive: !tool.ignoreCase || undefined,
    before: tool.linesBefore,
    after: tool.linesAfter,
    total_max_matches: tool.limit,
  });
}

/** The API takes 64 characters, of which the first is a letter or an underscore. */
const validName = (name: string) => name.replace(/^(?![a-zA-Z_])/, "_").slice(0, 64);

/** Returns the calls with which Gemini does the same as `tool`. Each of its edits changes one place in one file. */
export function callsOfTool(tool: Tool): Call[] {
  switch (tool.kind) {
    case "shell":
      return [shell(tool.command, tool.cwd)];
    case "read": {
      const { path, firstLine, lineCount } = tool;
      const end_line = lineCount && (firstLine ?? 1) + lineCount - 1;
      return [call("read_file", "ReadFile", path, { file_path: path, start_line: firstLine, end_line })];
    }
    case "glob":
      return [call("glob", "FindFiles", tool.pattern, { pattern: tool.pattern, dir_path: tool.folder })];
    case "grep":
      return [grep(tool)];
    case "write":
      return [call("write_file", "WriteFile", tool.path, { file_path: tool.path, content: tool.content })];
    case "edit":
      return tool.replacements.map((replacement) => replace(tool.path, replacement));
    case "patch":
      return tool.changes.flatMap(toolsOfChange).flatMap(callsOfTool);
    case "search":
      return [call("google_web_search", "GoogleSearch", tool.query, { query: tool.query })];
    case "fetch":
      return [call("web_fetch", "WebFetch", tool.url, { prompt: `${tool.url} ${tool.question ?? ""}`.trim() })];
    case "mcp":
      return [
        call(validName(`mcp_${tool.server}_${tool.name}`), `${tool.name} (${tool.server} MCP Server)`, "", tool.input),
      ];
    case "plan": {
      const todos = tool.steps.map(({ text, status }) => ({ description: text, status }));
      return [call("write_todos", "WriteTodos", "", { todos })];
    }
    case "question": {
      const questions = tool.questions.map(({ text, header = "Question", options, multiple }) => ({
        question: text,
        header,
        ...(options.length ? { type: "choice", options, multiSelect: multiple } : { type: "text" }),
      }));
      return [call("ask_user", "Ask User", "", { questions })];
    }
    case "agent":
      return [
        call("invoke_agent", "Invoke Subagent", tool.title ?? "", { agent_name: "generalist", prompt: tool.prompt }),
      ];
    case "unknown":
      return [
        call(validName(tool.name), tool.name, "", typeof tool.input === "string" ? { input: tool.input } : tool.input),
      ];
  }
}
