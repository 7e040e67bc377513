import type { VendorBasics } from "../vendor.ts";

/** Opal reads and imports Hermes's sessions, but has no driver for it, so Hermes is not a provider. */
export const hermes: VendorBasics = {
  title: "Hermes",
  order: 6,
  command: ["hermes"],
};
