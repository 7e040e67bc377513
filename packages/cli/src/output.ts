import { printable } from "@opal/core";
import type { Command } from "commander";

export interface JsonFlag {
  json?: boolean;
}

/** Adds a subcommand that prints a result, and gives it the `--json` option. */
export function jsonCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option("--json", "print the result as one JSON value");
}

/** Prints a command's result: as JSON for programs, or through `render` for people. */
export async function print<Result>(
  { json }: JsonFlag,
  result: Result,
  render: (result: Result) => string | Promise<string>,
): Promise<void> {
  const text = json ? JSON.stringify(result) : printable(await render(result));
  if (text) process.stdout.write(`${text}\n`);
}

/** Prints a remark to standard error, where it stays out of the command's result. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export async function table(head: string[], rows: string[][]): Promise<string> {
  const { default: Table } = await import("cli-table3");
  const lines = ["top", "bottom", "left", "right", "mid"].flatMap((edge) =>
    ["", "-mid", "-left", "-right"].map((part) => [edge + part, ""]),
  );
  const layout = new Table({
    head,
    chars: { ...Object.fromEntries(lines), middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  layout.push(...rows.map((row) => row.map((cell) => printable(cell.replace(/\s+/g, " ")))));
  return layout.toString().replace(/ +$/gm, "");
}
