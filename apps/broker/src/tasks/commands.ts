import {
  type Command,
  type Commands,
  type JsonFlag,
  jsonCommand,
  list,
  Option,
  print,
  table,
  textArgument,
  wholeNumber,
} from "@opal/cli";
import { callBroker, type Task } from "@opal/client";
import { clip, OpalError } from "@opal/core";
import { DEFAULT_PAIR } from "@opal/vendors";
import { noteUnavailable } from "../directory/commands.ts";
import { describeTask } from "./results.ts";

const DAY_SECONDS = 86_400;

/**
 * Checks a flag's range. The broker checks it too, but its error would name a field and unit that the user did not
 * type.
 */
function checkSeconds(flag: string, seconds: number | undefined, least: number): void {
  if (seconds !== undefined && (seconds < least || seconds > DAY_SECONDS))
    throw new OpalError("invalid_input", `${flag} must be from ${least} to ${DAY_SECONDS} seconds (24 hours).`);
}

const show = (flags: JsonFlag, task: Task) => print(flags, task, describeTask);
const withId = (command: Command) =>
  command.option("--id <id>", "your own id for this call; calling again with it has no second effect");

function addTaskCommands(group: Command): void {
  jsonCommand(group, "list", "List your tasks; the human's list has all").action(async (flags) => {
    await print(flags, await callBroker("taskList", {}), ({ tasks, unavailable }) => {
      noteUnavailable(unavailable);
      const rows = tasks.map(({ id, child, state, owner, provider, mission }) => [
        id,
        child,
        state.replace("_", " "),
        owner.name,
        provider,
        clip(mission.replace(/\s+/g, " "), 60),
      ]);
      return rows.length ? table(["ID", "CHILD", "STATE", "OWNER", "PROVIDER", "MISSION"], rows) : "There is no task.";
    });
  });
  jsonCommand(group, "status <task>", "Show a task, with its usage").action(async (taskId, flags) =>
    show(flags, await callBroker("taskStatus", { taskId })),
  );
  jsonCommand(
    group,
    "wait <task>",
    "Wait for a task's end or its question; exits with 1 unless it has completed or asks",
  )
    .option("--timeout <seconds>", "how long to wait", wholeNumber, 600)
    .action(async (taskId, flags) => {
      checkSeconds("--timeout", flags.timeout, 0);
      const task = await callBroker("taskStatus", { taskId, waitMs: flags.timeout * 1000 });
      if (task.state !== "completed" && task.state !== "awaiting_answer") process.exitCode = 1;
      await show(flags, task);
    });
  withId(
    jsonCommand(
      group,
      "continue <task> [mission...]",
      "Give a task that has ended more to do, in the same conversation",
    ),
  ).action(async (taskId, words, flags) =>
    show(flags, await callBroker("taskContinue", { taskId, id: flags.id, mission: await textArgument(words) })),
  );
  withId(jsonCommand(group, "respond <task> <answers...>", "Answer the child's questions, one argument each")).action(
    async (taskId, answers, flags) => show(flags, await callBroker("taskRespond", { taskId, id: flags.id, answers })),
  );
  jsonCommand(group, "cancel <task>", "End a task, and first those below it").action(async (taskId, flags) =>
    show(flags, await callBroker("taskCancel", { taskId, waitMs: 30_000 })),
  );
  jsonCommand(group, "ack <task>", "Record that you have its result").action(async (taskId, flags) =>
    show(flags, await callBroker("taskAck", { taskId })),
  );
}

export const taskCommands: Commands = (program) => {
  withId(
    jsonCommand(
      program,
      "delegate [mission...]",
      "As an agent: have a new agent do a task, and be woken with the result",
    ),
  )
    .option(
      "--to <provider>",
      `who is to do it, as ${DEFAULT_PAIR[1]} or ${DEFAULT_PAIR[1]}@HOST; by default, another vendor`,
    )
    .option("--model <model>", "the vendor's name of the model")
    .option("--read-only", "it may change nothing")
    .option("--worktree", "it works in a git worktree, on a branch of its own")
    .option("--with-session", "it starts from your own conversation")
    .option("--fallback <providers>", "who goes on if it meets a usage limit, separated by commas", list)
    .option(
      "--deadline <seconds>",
      "when it is ended, done or not: after an hour by default, a day at most",
      wholeNumber,
    )
    .action(async (words, { json, deadline, ...order }) => {
      checkSeconds("--deadline", deadline, 1);
      const mission = await textArgument(words);
      const task = await callBroker("delegate", { ...order, deadlineSeconds: deadline, mission });
      // Of a task on another machine, the human here sees nothing.
      const who = task.host ? `, as ${task.owner.name}` : "";
      await print({ json }, task, () => `${describeTask(task)}\nFor its result${who}: opal task wait ${task.child}`);
    });
  addTaskCommands(program.command("task").description("Follow and control delegated tasks"));
  jsonCommand(program, "consent", "Let this project's agents send their conversations to another vendor or machine")
    .addOption(
      new Option("--permissions <policy>", "instead, let them give their children this policy").choices(["workspace"]),
    )
    .option("--undo", "withdraw that")
    .action(async (flags) => {
      const { permissions, undo } = flags;
      const result = await callBroker("consent", { projectRoot: process.cwd(), given: !undo, permissions });
      await print(flags, result, (now) => {
        const history = `Agents in ${now.project} may ${now.history ? "" : "not "}send their conversations to another vendor or machine.`;
        if (now.permissions === "workspace")
          return `${history}\nTheir children may work under the policy workspace. To withdraw that: opal consent --permissions workspace --undo`;
        return permissions ? `${history}\nTheir children get no more permissions than they have themselves.` : history;
      });
    });
};
