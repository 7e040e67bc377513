import type { Env } from "@opal/core";

/** Git sets these variables to tell a hook which repository and index it is running for. */
const GIT_HOOK_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|AUTHOR_DATE)$/;

/**
 * Removes git's hook variables, because a bridge or an agent started by a hook outlives it and may work in other
 * repositories.
 */
export function withoutGitHookVariables(env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !GIT_HOOK_VARIABLE.test(name)));
}
