// The prompts for a task's child, which is the agent that does the task.
import type { Assignment } from "@opal/client";

const RESTART =
  "[Opal] You were restarted, and your last turn may have been cut off. Check what is done already, and finish the mission. In case you no longer have it, here it is again.";

/**
 * Lists the earlier missions that the child may not remember: those after its last completed round, or all if its
 * conversation is gone.
 */
function earlierMissions({ earlierMissions = [] }: Assignment, hasConversation: boolean): string[] {
  const remembered = hasConversation ? earlierMissions.findLastIndex(({ completed }) => completed) : -1;
  const missions = earlierMissions
    .slice(remembered + 1)
    .map(({ text, completed }) => `- ${completed ? "Completed" : "Not completed"}: ${JSON.stringify(text)}`);
  if (!missions.length) return [];
  return [`In case you do not have them, the earlier missions of this task were:\n${missions.join("\n")}`, "Now:"];
}

function aboutWorktree({ plan, port }: Assignment, folder: string): string {
  const start = plan?.baseRef ? `, started from ${JSON.stringify(plan.baseRef)},` : "";
  const changes = plan?.withChanges
    ? "with their uncommitted changes as a commit"
    : "without their uncommitted changes";
  return [
    `Work only in ${folder}, a git worktree of your own${start} ${changes}.`,
    "Paths in earlier turns may be of their checkout.",
    "Of their ignored files, only agents' settings and those named in .worktreeinclude are copied; never commit these.",
    ...(plan?.setup ? ["The project's set-up command has been run there."] : []),
    ...(port ? [`If you start a server, use port ${port} ($OPAL_PORT).`] : []),
  ].join(" ");
}

/** The prompt that gives the child its mission. `folder` is where it works. */
export function briefing(task: Assignment, folder: string, hasConversation: boolean): string {
  // The question of `opal ask` reaches the agent as it does when a person asks.
  if (task.inquiry) return task.mission;
  const place = task.worktree ? ` ${aboutWorktree(task, folder)}` : "";
  const opening = `[Opal] ${task.owner.name} has delegated this task to you. Your final message is its result.${place}`;
  return [opening, ...earlierMissions(task, hasConversation), task.mission].join("\n\n");
}

/** The prompt after a restart repeats everything, because Opal cannot tell how much of the conversation was stored. */
export const briefingAfterRestart = (task: Assignment, folder: string) =>
  `${RESTART}\n\n${briefing(task, folder, false)}`;
