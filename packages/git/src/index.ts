export { Git } from "./git.ts";
export { withoutGitHookVariables } from "./hook-variables.ts";
export { land, planLanding, resumeLanding } from "./landing.ts";
export { internalCommit, isAncestor, mergeTrees } from "./tree-merge.ts";
export { announceCommit, commitAsUser } from "./user-commit.ts";
export { commitWork } from "./worktree-commit.ts";
export {
  commitsNotIn,
  deleteWorktree,
  gitFolderOf,
  submodulesWithCommits,
  unfinishedOperation,
  unsavedWork,
} from "./worktree-proof.ts";
export { snapshotTree } from "./worktree-snapshot.ts";
