import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { configPath, type Env, loadConfig, OpalError, opalHome, userHome } from "@opal/core";
import { z } from "zod";
import type { SessionFormat } from "./format.ts";
import { toolkit } from "./toolkit.ts";

const method = z.custom((value) => typeof value === "function", "must be a function");
const NAME = "must be a name of up to 40 lower-case letters, digits, - and _";

const shape = z.object(
  {
    agent: z.string(NAME).regex(/^[a-z0-9][a-z0-9_-]{0,39}$/, NAME),
    home: method,
    list: method,
    watched: method.optional(),
    stamp: method.optional(),
    names: method.optional(),
    detect: method,
    locate: method,
    preview: method,
    read: method,
    isArchived: method.optional(),
    holder: method,
    resumeCommand: method,
    promptCommand: method.optional(),
    deleteCommand: method.optional(),
    writer: z
      .object(
        {
          allocate: method,
          write: method,
          publish: method,
          rename: method.optional(),
          contextTokens: method.optional(),
          contextItems: z.number("must be a number").optional(),
        },
        "must be an object",
      )
      .optional(),
    importer: z.object({ via: z.string("must name an agent"), run: method }, "must be an object").optional(),
  },
  "must be a session format, or a function that returns one",
);

/** Loads the modules that `config.toml` names, each checked before any session is touched. */
export async function withConfiguredFormats(builtIn: readonly SessionFormat[], env: Env): Promise<SessionFormat[]> {
  const home = opalHome(env);
  const formats = [...builtIn];
  for (const named of loadConfig(home).session.formats) {
    const path = named.startsWith("~/") ? resolve(userHome(env), named.slice(2)) : resolve(home, named);
    const invalid = (problem: string, cause?: unknown) =>
      new OpalError("invalid_config", `The session format ${path} ${problem}.`, {
        hint: `Correct it, or take it out of session.formats in ${configPath(home)}. See docs/session-formats.md.`,
        cause,
      });
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw invalid("is not a file");

    let exported: unknown;
    try {
      ({ default: exported } = await import(pathToFileURL(path).href));
      if (typeof exported === "function") exported = await exported(toolkit);
    } catch (error) {
      throw invalid(`failed to load: ${OpalError.from(error).message}`, error);
    }
    const { error } = shape.safeParse(exported);
    if (error) {
      const problems = error.issues.map(({ path, message }) => `${path.join(".") || "its default export"} ${message}`);
      throw invalid(`is not valid: ${problems.join("; ")}`);
    }

    // Use the module's own object and not zod's copy, since its methods may need their `this`.
    const format = exported as SessionFormat;
    if (formats.some(({ agent }) => agent === format.agent))
      throw invalid(`takes the name "${format.agent}", which is in use`);
    const via = format.importer?.via;
    if (via !== undefined && !formats.some(({ agent, writer }) => agent === via && writer)) {
      throw invalid(`imports by way of "${via}", whose sessions Opal cannot write`);
    }
    formats.push(format);
  }
  return formats;
}
