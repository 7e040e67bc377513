import { spawnSync } from "node:child_process";
import { processesWith } from "@opal/platform";

/** The live processes whose HOME is this throwaway one, which only those started in it can have. */
export function residents(home: string): { pid: number; command: string }[] {
  return processesWith("HOME", home).map(({ pid }) => {
    const { stdout } = spawnSync("ps", ["-o", "command=", "-p", String(pid)], { encoding: "utf8" });
    return { pid, command: stdout?.trim().slice(0, 200) ?? "" };
  });
}
