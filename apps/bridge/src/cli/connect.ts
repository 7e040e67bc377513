/** Connects to the bridge. The client loads lazily, because commands that only call the broker do not need HTTP. */
export const connect = async () => (await import("./connection.ts")).connectAsCommand();
