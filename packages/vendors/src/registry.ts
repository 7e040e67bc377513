import { claude } from "./claude/vendor.ts";
import { codex } from "./codex/vendor.ts";
import { cursor } from "./cursor/vendor.ts";
import { gemini } from "./gemini/vendor.ts";
import type { Vendor } from "./vendor.ts";
import { vibe } from "./vibe/vendor.ts";

export const vendors: ReadonlyMap<string, Vendor> = new Map(Object.entries({ claude, codex, gemini, vibe, cursor }));
