import { readFileSync, rmSync } from "node:fs";
import { type Config, describeIssues, OpalError } from "@opal/core";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { installationFile } from "./paths.ts";

/** What T3 support needs of the broker, beside its socket. */
export interface BrokerServices {
  home: string;
  config(): Config;
  now(): number;
  /** Sends a notice from Opal itself. */
  tell(agentId: string, text: string): Promise<void>;
}

const delivery = z.object({
  /** T3's `commandId` and `messageId`. It is on disk before T3 sees it, so a second dispatch has no effect. */
  id: z.string(),
  text: z.string(),
  mail: z.array(z.object({ seq: z.int(), id: z.string(), senderId: z.string(), kind: z.string() })),
});

const member = z.object({ credential: z.string(), cwd: z.string(), delivery: delivery.optional() });
const server = z.object({ pid: z.int(), startedAt: z.string(), origin: z.string(), upSince: z.number() });

const state = z.object({
  version: z.literal(1),
  home: z.string(),
  program: z.string(),
  environmentId: z.string(),
  session: z.object({ sessionId: z.string(), token: z.string() }),
  /** Each server overwrites the record of the one before it, so those that still run are remembered here. */
  servers: z.array(server),
  /** By T3's thread id. */
  members: z.record(z.string(), member),
});

export type Delivery = z.infer<typeof delivery>;
export type Member = z.infer<typeof member>;
export type Server = z.infer<typeof server>;
export type State = z.infer<typeof state>;
export type Place = Pick<State, "home" | "program">;

/** The state of T3 support that outlasts the broker. Change `state`, then call `save`. */
export class Installation {
  readonly state: State;
  readonly #path: string;

  constructor(opalHome: string, initial: State) {
    this.#path = installationFile(opalHome);
    this.state = initial;
  }

  static read(opalHome: string): Installation {
    const path = installationFile(opalHome);
    try {
      return new Installation(opalHome, state.parse(JSON.parse(readFileSync(path, "utf8"))));
    } catch (cause) {
      // Leave out the JSON parser's message, because it quotes the file, which holds a token.
      const why = cause instanceof z.ZodError ? describeIssues(cause) : "it cannot be read as JSON";
      throw new OpalError("invalid_config", `${path} cannot be used: ${why}.`, {
        hint: "Delete it, revoke the session labelled Opal in T3 Code, and run `opal t3 install`.",
      });
    }
  }

  async save(): Promise<void> {
    await writeFileAtomic(this.#path, JSON.stringify(this.state), { mode: 0o600 }).catch((cause) => {
      throw new OpalError("storage_failed", `${this.#path} cannot be written: ${OpalError.from(cause).message}`, {
        hint: "Check that the disk has room, and that the folder is yours.",
      });
    });
  }

  delete(): void {
    rmSync(this.#path, { force: true });
  }
}
