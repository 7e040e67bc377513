import { spawnSync } from "node:child_process";
import { processesWith } from "@opal/platform";

/** Lists the running processes that were started in a world, which are those whose HOME is its throwaway home. */
export function residents(home: string): { pid: number; command: string }[] {
  return processesWith("HOME", home).map(({ pid }) => {
    const { stdout } = spawnSync("ps", ["-o", "command=", "-p", String(pid)], { encoding: "utf8" });
    return { pid, command: stdout?.trim().slice(0, 200) ?? "" };
  });
}
