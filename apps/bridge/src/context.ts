import type { AgentSettings } from "@opal/client";
import type { Config, Env } from "@opal/core";
import type { BridgeStore } from "@opal/store";

/** The state and services that all parts of the bridge share. */
export interface Bridge {
  home: string;
  env: Env;
  store: BridgeStore<AgentSettings>;
  now(): number;
  /** Returns the current settings under `[bridge]` in config.toml, or the last valid ones while the file is broken. */
  limits(): Config["bridge"];
}
