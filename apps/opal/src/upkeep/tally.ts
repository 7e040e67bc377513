import { OpalError } from "@opal/core";

export interface Item {
  kind: "settings" | "link" | "t3" | "daemon" | "worktree" | "branch" | "data" | "file" | "package";
  name: string;
}

/** Records what an uninstall removed, or would remove on a dry run. A step that fails is listed, and the rest go on. */
export class Tally {
  readonly removed: Item[] = [];
  readonly remaining: (Item & { reason: string })[] = [];
  failed = false;
  readonly dryRun: boolean;

  constructor(dryRun: boolean) {
    this.dryRun = dryRun;
  }

  keep(kind: Item["kind"], name: string, reason: string): void {
    this.remaining.push({ kind, name, reason });
  }

  async attempt(kind: Item["kind"], name: string, step: () => unknown): Promise<void> {
    try {
      await step();
    } catch (error) {
      this.failed = true;
      this.keep(kind, name, OpalError.from(error).message);
    }
  }

  remove(kind: Item["kind"], name: string, step: () => unknown): Promise<void> {
    return this.attempt(kind, name, async () => {
      if (!this.dryRun) await step();
      if (!this.removed.some((item) => item.kind === kind && item.name === name)) this.removed.push({ kind, name });
    });
  }
}
