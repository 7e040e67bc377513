export const PROTOCOL_VERSION = 1;
export const MAX_BODY_BYTES = 256 * 1024;
/** This limit leaves room for a body in which every character needs an escape. */
export const MAX_REQUEST_BYTES = 2 * 2 ** 20;
/** The largest session file that may cross a link. */
export const MAX_FILE_BYTES = 256 * 2 ** 20;
export const MAX_WAIT_MS = 24 * 3600 * 1000;

/** What the broker sends unasked: a hosted agent has mail, or the broker is being stopped on purpose. */
export type Notice = "mail" | "stopping";
