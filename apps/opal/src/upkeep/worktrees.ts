import { OpalError } from "@opal/core";
import { deleteWorktree, unsavedWork } from "@opal/git";

/** Describes the work that would be lost if a task's worktree were deleted, if there is any. */
export async function workIn(worktree: string): Promise<string | undefined> {
  const holds = await unsavedWork(worktree, process.env);
  return holds.length ? `it holds ${holds.join("; ")}` : undefined;
}

/** Deletes the worktree whatever it holds, and returns the error if that fails. The branch stays. */
export async function removeWorktree(worktree: string): Promise<string | undefined> {
  try {
    return void (await deleteWorktree(worktree, process.env));
  } catch (error) {
    return OpalError.from(error).message;
  }
}
