// The options of an order that shape its plan. The command loads this file too, so it must stay free of the broker.
import type { brokerOperations } from "@opal/client";
import type { InputOf } from "@opal/core";

export type PlanOptions = Pick<
  InputOf<typeof brokerOperations.delegate>,
  "worktree" | "base" | "withChanges" | "setup" | "check" | "review" | "rounds"
>;

/** Whether the order asks for a worktree, or for something that needs one. */
export const needsWorktree = ({ worktree, base, withChanges, setup, review }: PlanOptions) =>
  Boolean(worktree || base || withChanges || setup || review);
