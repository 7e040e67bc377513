export { type Evidence, gatherEvidence, withoutAgentVariables } from "./ancestry.ts";
export {
  findProgram,
  findProvider,
  launcherOf,
  type Provider,
  runtimeFolder,
  vendorOf,
  withNodeOnPath,
} from "./providers.ts";
export { vendors } from "./registry.ts";
export type { Distribution, VendorHome } from "./vendor.ts";
export const loadOneShot = async () => (await import("./one-shot.ts")).oneShot;
