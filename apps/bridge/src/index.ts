export { bridgeCommands } from "./cli/commands.ts";

export const loadProbe = async () => (await import("./runtimes/probing.ts")).probe;
export const loadWorktreeProof = () => import("./tasks/worktree-proof.ts");
