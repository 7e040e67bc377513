import type { LinkRecord } from "@opal/store";
import type { Broker } from "../context.ts";
import type { Network } from "./network.ts";

/** One attempt to connect a link. */
export interface Attempt {
  broker: Broker;
  network: Network;
  link: LinkRecord;
  /** Whether the user has just added the link. */
  fresh: boolean;
  /** This signal is aborted when the connection has ended or should end. */
  over: AbortSignal;
}

/** Connects a link. The result resolves once the link is up, and its `lost` resolves when the link goes down. */
export type Transport = (attempt: Attempt) => Promise<{ lost: Promise<unknown> }>;
