import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, OpalError, systemCode } from "@opal/core";
import type { ProcessRef } from "@opal/platform";

/** What an agent or a task inherits from the command or agent that asked for it. */
export interface Surroundings {
  env: Env;
  /** The agent is closed when this process ends. */
  closeWith?: ProcessRef | undefined;
}

/**
 * Keeps each agent's or task's surroundings over a restart, in a private file. They hold secrets, so they stay
 * out of the databases, whose rows reach backups and linked machines. The bridge writes the agents' files and
 * the broker writes the tasks'.
 */
export class SurroundingsFiles {
  readonly #folder: string;

  constructor(home: string, kind: "agents" | "tasks") {
    this.#folder = join(home, "run", "surroundings", kind);
  }

  read(id: string): Surroundings | undefined {
    try {
      return JSON.parse(readFileSync(join(this.#folder, id), "utf8"));
    } catch (error) {
      if (systemCode(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  write(id: string, surroundings: Surroundings): void {
    const path = join(this.#folder, id);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(`${path}.new`, JSON.stringify(surroundings), { mode: 0o600, flush: true });
      renameSync(`${path}.new`, path);
    } catch (cause) {
      const message = `The caller's environment could not be stored: ${OpalError.from(cause).message}`;
      throw new OpalError("storage_failed", message, { cause });
    }
  }

  remove(id: string): void {
    rmSync(join(this.#folder, id), { force: true });
  }

  /** Removes the files of all other ids, such as those that a kill left behind. */
  keepOnly(ids: string[]): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    for (const id of readdirSync(this.#folder)) if (!ids.includes(id)) this.remove(id);
  }
}
