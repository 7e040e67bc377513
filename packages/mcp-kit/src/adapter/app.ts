import { pathToFileURL } from "node:url";
import { OpalError } from "@opal/core";
import { Ajv, type ErrorObject } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { type App, type Json, type JsonSchema, once } from "../app/app.ts";
import { checkNames } from "../app/name-check.ts";
import { extensible } from "../app/schemas.ts";
import { publicSchema } from "../app/secrets.ts";
import { AppError } from "../definition/errors.ts";
import type { Adapter } from "./backend.ts";
import { type Config, readConfig } from "./config.ts";

const METHODS = ["getCapabilities", "getState", "executeAction", "applyOperations", "getEvents"] as const;

function describeAjvError({ instancePath, message, params }: ErrorObject): string {
  const detail = params.additionalProperty ?? params.allowedValues?.join(", ");
  const place = instancePath.slice(1).replaceAll("/", ".");
  return `${place && `${place}: `}${message}${detail ? ` (${detail})` : ""}`;
}

/**
 * Compiles an action's input schema. As in MCP, a schema is 2020-12 unless it says otherwise. `$schema` is removed,
 * because Ajv knows only one spelling of each dialect.
 */
function inputParser(action: string, { $schema, ...schema }: JsonSchema): (input: Json) => Json {
  const Dialect = /draft-0\d/.test(String($schema)) ? Ajv : Ajv2020;
  const ajv = addFormats.default(new Dialect({ strict: false, useDefaults: true, logger: false }));
  try {
    const validate = ajv.compile(schema);
    return (given) => {
      const input = structuredClone(given);
      if (validate(input)) return input as Json;
      throw new AppError("VALIDATION_ERROR", validate.errors?.map(describeAjvError).join("; ") ?? "");
    };
  } catch (cause) {
    throw new OpalError("invalid_config", `The inputSchema of ${action}: ${(cause as Error).message}`, { cause });
  }
}

async function loadAdapter(path: string, config: Config, pluginRoot: string): Promise<Adapter> {
  const fault = (message: string, cause?: unknown) => new OpalError("invalid_config", `${path}: ${message}`, { cause });
  const module = await import(pathToFileURL(path).href).catch((cause) => Promise.reject(fault(cause.message, cause)));
  if (typeof module.createApplicationAdapter !== "function") throw fault("it must export createApplicationAdapter");
  const adapter = await module.createApplicationAdapter({ config, pluginRoot });
  const missing = METHODS.filter((method) => typeof adapter?.[method] !== "function");
  if (missing.length) throw fault(`the adapter lacks ${missing.join(", ")}`);
  return adapter;
}

/** Loads an app in Agent Plugin Core's form: a configuration file and an adapter with five methods. */
export async function adapterApp(configPath: string): Promise<App> {
  const { config, pluginRoot, adapterPath } = readConfig(configPath);
  const { appId: id, displayName: name, description, version, widget, actions } = config;
  const parsers = new Map(actions.map((action) => [action.name, inputParser(action.name, action.inputSchema)]));
  const adapter = await loadAdapter(adapterPath, config, pluginRoot);
  return checkNames({
    id,
    name,
    description,
    version,
    widget,
    actions: actions.map((action) => ({
      ...action,
      inputSchema: extensible(action.inputSchema),
      outputSchema: action.outputSchema && extensible(publicSchema(action.outputSchema)),
    })),
    parse: (action, input) => parsers.get(action)?.(input) as Json,
    backend: once(async () => (await import("./backend.ts")).adapterBackend(config, adapter)),
  });
}
