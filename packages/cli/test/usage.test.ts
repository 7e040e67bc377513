import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { addCompletion, jsonCommand, wholeNumber } from "../src/index.ts";
import { explainMistakes } from "../src/usage.ts";

function run(...args) {
  const program = new Command("tool").configureOutput({ outputError: () => {} });
  jsonCommand(program.command("task"), "show <agent>", "Show a task")
    .requiredOption("--limit <count>", "how many lines", wholeNumber)
    .action(() => {});
  addCompletion(program, async (placeholder) => (placeholder === "agent" ? ["ann", "bob"] : []));
  explainMistakes(program);
  return program.parseAsync(args, { from: "user" });
}

test("a subcommand typed without its group is answered with its whole path", async () => {
  await expect(run("show")).rejects.toMatchObject({ code: "invalid_usage", hint: "Did you mean `tool task show`?" });
});

test.for(["-1", "1.5", "1e3", ""])("the number %j is refused with the command's own usage", async (value) => {
  await expect(run("task", "show", "ann", `--limit=${value}`)).rejects.toMatchObject({
    code: "invalid_usage",
    message: expect.stringContaining("whole number"),
    hint: expect.stringContaining("tool task show --limit <count>"),
  });
});

test.for([
  [["ta"], ["task"]],
  [["task", "show", "--j"], ["--json"]],
  [["task", "show", "--limit", "3", "b"], ["bob"]],
  [["task", "show", "ann", ""], []],
])("completion after %j offers %j", async ([words, offers]) => {
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  await run("complete", "--", ...words);
  expect(printed.mock.calls.map(([line]) => line.split("\t")[0])).toEqual(offers);
});
