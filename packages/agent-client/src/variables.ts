/** This environment variable holds the credential of the agent that a process runs under. */
export const IDENTITY_VARIABLE = "OPAL_IDENTITY";

/** This environment variable marks the processes that must end with an agent. */
export const TREE_VARIABLE = "OPAL_PROCESS_TREE";
