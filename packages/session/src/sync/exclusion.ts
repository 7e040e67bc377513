// This is a module of its own, so that a sync with nothing to do loads neither zod nor the TOML parser.
import { type Env, isExcluded, loadConfig, opalHome } from "@opal/core";

export const isExcludedFolder = (folder: string, env: Env) => isExcluded(loadConfig(opalHome(env)), folder);
