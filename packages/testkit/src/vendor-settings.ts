// A world runs the vendors at their defaults. These functions make the choices that a user could have made.
// Call them before the agent starts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import type { World } from "./world.ts";

type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table => typeof value === "object" && !!value && !Array.isArray(value);

function merged(table: Table, changes: Table): Table {
  const result = { ...table };
  for (const [key, value] of Object.entries(changes)) {
    const present = table[key];
    result[key] = isTable(present) && isTable(value) ? merged(present, value) : value;
  }
  return result;
}

const read = (world: World, name: string) => readFileSync(join(world.home, name), "utf8");

/** Merges settings into the user's `config.toml` for Codex. The file's comments are lost. */
export function configureCodex(world: World, settings: Table): void {
  world.write(".codex/config.toml", stringify(merged(parse(read(world, ".codex/config.toml")), settings)));
}

/** Gives Codex its one bundled model that calls tools directly. The others write JavaScript that calls them. */
export function useDirectToolCalls(world: World): void {
  // The notice keeps the terminal UI from opening on an offer of a newer model.
  configureCodex(world, { model: "gpt-5.5", notice: { model_migrations: { "gpt-5.5": "gpt-6-sol" } } });
}

/** Makes Claude Code and Codex give up at the first failure of their model. By default they retry for minutes. */
export function turnOffRetries(world: World): void {
  Object.assign(world.env, { CLAUDE_CODE_MAX_RETRIES: "0" });
  configureCodex(world, {
    features: { unbounded_connection_retries: false },
    model_providers: { scripted: { request_max_retries: 0, stream_max_retries: 0 } },
  });
}

const TRUST = {
  claude(world: World): void {
    const state = JSON.parse(read(world, ".claude.json"));
    // A Claude Code that is running writes this file too, so it is left alone once it holds the answer.
    if (state.projects?.[world.project]?.hasTrustDialogAccepted) return;
    const trust = { projects: { [world.project]: { hasTrustDialogAccepted: true } } };
    world.write(".claude.json", JSON.stringify(merged(state, trust)));
  },
  codex(world: World): void {
    // The entry is appended, so that a file that Opal has edited keeps its comments and its layout.
    const config = read(world, ".codex/config.toml");
    const entry = stringify({ projects: { [world.project]: { trust_level: "trusted" } } });
    if (!config.includes(entry.trim())) world.write(".codex/config.toml", `${config}\n${entry}\n`);
  },
  gemini(world: World): void {
    world.write(".gemini/trustedFolders.json", JSON.stringify({ [world.project]: "TRUST_FOLDER" }));
  },
};

/**
 * Answers yes to the question whether the project is trusted, for the named agents or for all. A terminal UI opens on
 * that question, and Gemini CLI neither starts MCP servers nor runs `-p` in a folder that it does not trust.
 */
export function trustProject(world: World, agents = Object.keys(TRUST)): void {
  for (const [agent, trust] of Object.entries(TRUST)) if (agents.includes(agent)) trust(world);
}
