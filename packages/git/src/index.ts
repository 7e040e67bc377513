export { removeCopiedFiles } from "./copied-file-removal.ts";
export { Git } from "./git.ts";
export { withoutGitHookVariables } from "./hook-variables.ts";
export { land, planLanding, resumeLanding } from "./landing.ts";
export { filesAt, noteCopiedFiles, noteFilesOfChild, noteInstalledFiles, providedIn } from "./provided-files.ts";
export { copySubmodules } from "./submodules.ts";
export { internalCommit, isAncestor, mergeTrees } from "./tree-merge.ts";
export { type CheckoutStatus, commitUncommittedWork, statusOf } from "./uncommitted-work.ts";
export { announceCommit, commitAsUser } from "./user-commit.ts";
export { commitWork } from "./worktree-commit.ts";
export {
  commitsNotIn,
  deleteWorktree,
  gitFolderOf,
  listed,
  submodulesWithCommits,
  unfinishedOperation,
  unsavedWork,
} from "./worktree-proof.ts";
export { snapshotTree } from "./worktree-snapshot.ts";
