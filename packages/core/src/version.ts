import { compareVersions } from "compare-versions";
import manifest from "../../../package.json" with { type: "json" };

export const VERSION: string = manifest.version;
export const OLDEST_NODE: string = manifest.engines.node.replace(">=", "");

/** Compares as semantic versions do, so a release is newer than its release candidates. */
export const isNewer = (version: string, than: string) => compareVersions(version, than) > 0;
