import { join } from "node:path";
import type { Env } from "@opal/core";
import { asCount, asObjects, objectInFile } from "@opal/session/for-vendors";
import { codexHome } from "../home.ts";
import { codexSettings } from "./home.ts";

/**
 * OpenAI's API refuses a request of more than 16,384 items. The remainder is for Codex's own items and for the next
 * turn.
 */
export const CONTEXT_ITEMS = 15_000;

/** The smallest context window among the models that come with Codex. */
const DEFAULT_WINDOW = 272_000;
/** Codex compacts when this much of the window is full. */
const USABLE = 0.9;
/** The tokens that Codex's own prompt and tools take. */
const OVERHEAD = 15_000;

export function contextTokens(env: Env): number {
  const settings = codexSettings(env);
  const { models } = objectInFile(join(codexHome(env), "models_cache.json"));
  const model = asObjects(models).find(({ slug }) => slug === settings.model);
  const wanted = asCount(settings.model_context_window) ?? asCount(model?.context_window) ?? DEFAULT_WINDOW;
  const window = Math.min(wanted, asCount(model?.max_context_window) ?? Infinity);
  const limit = Math.min(window * USABLE, asCount(settings.model_auto_compact_token_limit) ?? Infinity);
  return Math.max(limit - OVERHEAD, limit / 2);
}
