import { IDENTITY_VARIABLE } from "@opal/agent-client";
import { type Env, type Identity, type InputOf, opalHome } from "@opal/core";
import { additionsFor } from "./additions.ts";
import { BrokerLink } from "./link.ts";
import type { BrokerOperations } from "./operations.ts";

type Profile = InputOf<BrokerOperations["attach"]>;
type Report = InputOf<BrokerOperations["report"]>;

export const newCredential = () => Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString("base64url");

/**
 * Keeps one agent present at the broker, on behalf of the process that runs it. After `close` the agent is offline, and
 * its credential stays valid.
 */
export class AgentHost extends BrokerLink {
  /** What the agent's processes need in their environment to act as the agent. */
  readonly variables: Record<string, string>;
  readonly #latest: { identity?: Identity; report: Report };

  /** `onMail` is called when there may be mail: on a notice, and after every attachment. */
  constructor(env: Env, profile: Profile, onMail: () => void = () => {}) {
    const latest: { identity?: Identity; report: Report } = { report: { state: "online" } };
    super(env, {
      async greet(call) {
        latest.identity = await call("attach", profile);
        // Repeat the report if it changed meanwhile, because no other call gets through until the greeting ends.
        for (let told: Report | undefined; told !== latest.report; await call("report", told)) told = latest.report;
      },
      onWake: onMail,
    });
    this.#latest = latest;
    this.variables = { OPAL_HOME: opalHome(env), [IDENTITY_VARIABLE]: profile.credential };
  }

  /** The MCP server that gives the agent Opal's tools. It needs `variables`. */
  get mcpServer() {
    const { name, command, args } = additionsFor("").server;
    return { name, command, args };
  }

  /** Attaches now, starting the broker if need be. The agent stays attached from then on. */
  async attach(): Promise<Identity> {
    await this.open();
    return this.#latest.identity as Identity;
  }

  /** Reports the agent's state. It never fails, because the latest report is repeated after every attachment. */
  async report(change: Partial<Report>): Promise<void> {
    this.#latest.report = { ...this.#latest.report, ...change };
    await this.call("report", this.#latest.report).catch(() => {});
  }
}
