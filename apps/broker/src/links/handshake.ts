import { hostname } from "node:os";
import { OpalError, parseInput, VERSION } from "@opal/core";
import type { HostRecord } from "@opal/store";
import { z } from "zod";
import type { Broker } from "../context.ts";
import { announce } from "../mail/posting.ts";
import { credentials, greeting, joining, LINK_PROTOCOL } from "./protocol.ts";
import { forgetHost, mirrorHumanAndSystem } from "./remote-agents.ts";
import type { Session } from "./session.ts";

/** What a transport knows about the host at the other end of a stream. */
export interface JoinOptions {
  /** The URL of the link that the stream belongs to. */
  url?: string | undefined;
  /** The name for a new host. Without it, the host chooses its own. */
  name?: string | undefined;
  /** Whether the user has just chosen `name`, in which case a known host is renamed too. */
  renames?: boolean | undefined;
  /** The host's proof of identity, if the transport authenticates each host itself. */
  proof?: string | undefined;
  /** Whether a host that is not known may join. */
  fresh?: boolean | undefined;
}

type Claim = z.infer<typeof credentials>;

const version = z.object({ protocol: z.int(), version: z.string().regex(/^[\w.+-]{1,40}$/) });
const ownVersion = { protocol: LINK_PROTOCOL, version: VERSION };

function requireProtocol(input: unknown): void {
  const theirs = parseInput(version, input);
  if (theirs.protocol === LINK_PROTOCOL) return;
  // The message names both versions, because the user of either machine may read it.
  throw new OpalError(
    "version_mismatch",
    `Opal ${theirs.version} speaks link protocol ${theirs.protocol}, and Opal ${VERSION} speaks ${LINK_PROTOCOL}.`,
    { hint: "Install the same version on both machines, and run `opal broker stop` on each." },
  );
}

function ownCredentials({ store: { hosts } }: Broker, peerId: string): Claim {
  const name = hostname()
    .replace(/\..*/, "")
    .replace(/[^\w-]+/g, "-")
    .replace(/^[_-]+/, "")
    .slice(0, 50);
  return { id: hosts.ownId, proof: hosts.proofFor(peerId), name: name.toLowerCase() || "host" };
}

/** Returns the record to store for a joining host, and the host that it replaces. Throws if the host may not join. */
function checkClaim(
  { store: { hosts } }: Broker,
  claim: Claim,
  options: JoinOptions,
): { host: HostRecord; former?: HostRecord | undefined } {
  const { url = null, proof = claim.proof } = options;
  if (claim.id === hosts.ownId) {
    throw new OpalError("conflict", "Both ends are the same broker.", {
      hint: "Link another machine. If Opal's home was copied there, remove broker.db from the copy.",
    });
  }
  const known = hosts.byId(claim.id);
  if (known && (known.proof !== proof || (url && known.url && known.url !== url))) {
    throw new OpalError(
      "conflict",
      `A machine with that identity is linked already, in another way, as ${known.name}.`,
      {
        hint: `Two machines have one link. To replace it, run \`opal link remove ${known.name}\`.`,
      },
    );
  }
  if (known) {
    const name = (options.renames && options.name) || known.name;
    if ((hosts.byName(name) ?? known).id !== known.id)
      throw new OpalError("name_taken", `There is already a machine called ${name}.`, {
        hint: "Choose another --name.",
      });
    return { host: { ...known, name, url: url ?? known.url } };
  }
  if (!options.fresh) {
    throw new OpalError("forbidden", "One of the machines has removed this link, or has a new Opal home.", {
      hint: "Run `opal link add` again.",
    });
  }
  const former = hosts.list().find((each) => (options.proof ? each.proof === proof : url && each.url === url));
  const wanted = options.name ?? claim.name;
  let name = wanted;
  for (let count = 2; ![undefined, former?.id].includes(hosts.byName(name)?.id); count++) name = `${wanted}-${count}`;
  return { host: { id: claim.id, name, proof, url }, former };
}

async function registerHost(broker: Broker, claim: Claim, options: JoinOptions): Promise<HostRecord> {
  const { host, postings } = await broker.store.write(() => {
    const { host, former } = checkClaim(broker, claim, options);
    const postings = former ? forgetHost(broker, former) : [];
    broker.store.hosts.put(host);
    mirrorHumanAndSystem(broker, host);
    return { host, postings };
  });
  announce(broker, ...postings);
  return host;
}

/**
 * Performs the handshake for the side that opened the stream, which shows its proof only after it has seen the other's.
 */
export async function introduce(broker: Broker, session: Session, options: JoinOptions): Promise<HostRecord> {
  const reply = await session.request("hello", { ...ownVersion, id: broker.store.hosts.ownId });
  requireProtocol(reply);
  const claim = parseInput(credentials, reply);
  // Register the host first, because the other side starts sending as soon as it gets `join`.
  const host = await registerHost(broker, claim, options);
  await session.request("join", { ...ownCredentials(broker, claim.id), fresh: Boolean(options.fresh) });
  return host;
}

export function answerHello(broker: Broker, params: unknown) {
  requireProtocol(params);
  return { ...ownVersion, ...ownCredentials(broker, parseInput(greeting, params).id) };
}

export function answerJoin(broker: Broker, params: unknown, options: JoinOptions): Promise<HostRecord> {
  const { fresh, ...claim } = parseInput(joining, params);
  return registerHost(broker, claim, { fresh, ...options });
}
