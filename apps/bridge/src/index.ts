export { bridgeCommands } from "./cli/commands.ts";

export const loadProbe = async () => (await import("./runtimes/probing.ts")).probe;
