import { randomUUID } from "node:crypto";
import { clip } from "@opal/core";
import { AppError } from "../definition/errors.ts";
import type { CallContext } from "../tool.ts";
import type { ActionInfo, Call, Change } from "./app.ts";
import { Secrets } from "./secrets.ts";

const TOKEN_LIFETIME_MS = 300_000;
const MAX_SHOWN_INPUT_LENGTH = 300;

/** Holds back the calls that need the user's consent. */
export class Confirmations {
  readonly #actions: ActionInfo[];
  /** Maps each unused token to the one call that it confirms. */
  readonly #unusedTokens = new Map<string, string>();

  constructor(actions: ActionInfo[]) {
    this.#actions = actions.filter(({ requiresConfirmation }) => requiresConfirmation);
  }

  /** The text that the user has to agree to, or undefined if the change needs no consent. */
  question({ operations, dryRun }: Change): string | undefined {
    const lines = operations.flatMap(({ action, input }) =>
      this.#actions
        .filter(({ name }) => name === action)
        .map(({ title, inputSchema }) => {
          return `${title}: ${clip(JSON.stringify(new Secrets().remove(input, inputSchema)), MAX_SHOWN_INPUT_LENGTH)}`;
        }),
    );
    return lines.length && !dryRun ? lines.join("\n") : undefined;
  }

  /**
   * Returns once the change is confirmed, and throws otherwise. If the host can ask the user, an agent gets no token,
   * so it cannot confirm on its own.
   */
  async require(call: Call, change: Change, token: string | undefined, ask: CallContext["ask"]): Promise<void> {
    const question = this.question(change);
    if (ask && call.actor.kind === "agent") {
      if (await ask(`Allow this?\n${question}`)) return;
      throw new AppError("CONFIRMATION_DECLINED", "The user did not agree, or was not asked. Nothing was changed.", {
        hint: "A host that runs without approvals declines by itself. The user can do this in the widget.",
      });
    }
    const subject = JSON.stringify([call.projectDir, call.actor.kind, change.operations]);
    if (token && this.#unusedTokens.get(token) === subject) return void this.#unusedTokens.delete(token);

    const confirmationToken = randomUUID();
    this.#unusedTokens.set(confirmationToken, subject);
    setTimeout(() => this.#unusedTokens.delete(confirmationToken), TOKEN_LIFETIME_MS).unref();
    throw new AppError("CONFIRMATION_REQUIRED", `This needs the user's consent. ${question}`, {
      hint: "Ask the user. If they agree, repeat the call with this confirmationToken.",
      confirmationToken,
    });
  }
}
