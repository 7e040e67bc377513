// This constant has its own file, so that `session smoke` can use it without loading the hooks' code.

/** The session hooks do nothing for an agent that has this environment variable set. */
export const HOOKS_OFF = "OPAL_NO_SESSION_HOOK";
