import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, installedFile, opalHome } from "@opal/core";

/** The answers that this build's MCP server has given to the requests with which a host opens a session. */
export class Recording {
  readonly #path: string;
  readonly #build: string;
  #answers: Record<string, object> = {};

  constructor(env: Env) {
    const script = installedFile("opal.js");
    this.#path = join(opalHome(env), "run", "mcp-greeting.json");
    this.#build = `${script} ${statSync(script, { throwIfNoEntry: false })?.ctimeMs}`;
    try {
      const { build, answers } = JSON.parse(readFileSync(this.#path, "utf8"));
      if (build === this.#build) this.#answers = { ...answers };
    } catch {
      // Without a recording that can be read, the server itself answers.
    }
  }

  answerTo(request: string): object | undefined {
    return this.#answers[request];
  }

  add(request: string, answer: object): void {
    this.#answers[request] = answer;
    const draft = `${this.#path}.${process.pid}`;
    try {
      writeFileSync(draft, JSON.stringify({ build: this.#build, answers: this.#answers }), { mode: 0o600 });
      renameSync(draft, this.#path);
    } catch {
      // The recording only saves time, so a home that is missing or cannot be written is no reason to fail.
    }
  }
}
