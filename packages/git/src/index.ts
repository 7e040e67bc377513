export { Git } from "./git.ts";
export { withoutGitHookVariables } from "./hook-variables.ts";
export { commitWork } from "./worktree-commit.ts";
export {
  commitsNotIn,
  deleteWorktree,
  gitFolderOf,
  submodulesWithCommits,
  unfinishedOperation,
  unsavedWork,
} from "./worktree-proof.ts";
