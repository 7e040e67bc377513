import { createHash } from "node:crypto";
import { AgentHost } from "@opal/client";
import { T3_PROVIDER } from "../directory/listing.ts";
import { turnIdOf } from "./activity.ts";
import type { Connection } from "./connection.ts";
import type { BrokerServices, Delivery, Installation, Member } from "./installation.ts";
import type { Shell } from "./protocol.ts";
import { type Outcome, outcomeOf, runOf } from "./turns.ts";

const suffixOf = (threadId: string) => `-${createHash("sha256").update(threadId).digest("hex").slice(0, 6)}`;

/**
 * Names a conversation after its title. The suffix keeps equal titles apart, and avoids taking an offline agent's name.
 */
export function nameOf({ id, title }: Shell): string {
  const words =
    title
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const slug = [...[T3_PROVIDER, ...words].join("-")].slice(0, 33).join("");
  return slug.replace(/-$/, "") + suffixOf(id);
}

/** Whether the name came from a title, and not from the agent's own choice. */
export const followsTitle = (name: string, threadId: string) => name.endsWith(suffixOf(threadId));

export function hostOf({ home }: BrokerServices, { credential, cwd }: Member, name?: string, onMail?: () => void) {
  return new AgentHost({ OPAL_HOME: home }, { credential, cwd, name, kind: "terminal", provider: T3_PROVIDER }, onMail);
}

export function settle(host: AgentHost, { mail }: Delivery, turnId: string, outcome?: Outcome) {
  return host.call("settle", { seqs: mail.map(({ seq }) => seq), turnId, outcome });
}

/** Takes a conversation out of the directory. An answer that it has given still goes out; other requests fail. */
export async function retire(
  services: BrokerServices,
  installation: Installation,
  threadId: string,
  connection: Connection | undefined,
): Promise<void> {
  const { members } = installation.state;
  const member = members[threadId];
  if (!member) return;
  const { delivery } = member;
  const thread = delivery && (await connection?.read(threadId).catch(() => undefined))?.projection;
  const run = thread && runOf(thread, delivery.id);
  const host = hostOf(services, member);
  try {
    await host.attach();
    if (run) await settle(host, delivery, turnIdOf(run), outcomeOf(thread, run));
    await host.call("detach", { retire: true });
  } finally {
    host.close();
  }
  delete members[threadId];
  await installation.save();
}
