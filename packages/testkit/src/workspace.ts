import { fileURLToPath } from "node:url";
import { processesWith, signalProcess } from "@opal/platform";
import type { World } from "./world.ts";

/** Where the workspace installs the pinned CLIs. */
export const VENDOR_BIN = fileURLToPath(new URL("../../../test-clis/node_modules/.bin", import.meta.url));

/** Ends whatever was started in the world, and removes it. */
export function destroy(world: World): void {
  world.disconnect();
  // Repeat until no process is left, because a daemon may be starting another process as it is killed.
  for (let left = processesWith("HOME", world.home); left.length; left = processesWith("HOME", world.home)) {
    for (const process of left) signalProcess(process, "SIGKILL");
  }
  world.close();
}
