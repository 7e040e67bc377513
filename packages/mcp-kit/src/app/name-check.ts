import { OpalError } from "@opal/core";
import type { App } from "./app.ts";

const DEFAULT_TOOLS = [
  "render_agent_app",
  "get_app_capabilities",
  "get_app_state",
  "list_app_actions",
  "execute_app_action",
  "apply_app_operations",
  "get_app_events",
];

/** The input fields that the kit adds to every action's tool. */
const CONTROL_FIELDS = ["projectDir", "dryRun", "expectedVersion"];
/** The fields that the kit adds to a result. An action's output must not use these names. */
const RESULT_FIELDS = [
  "ok",
  "action",
  "dryRun",
  "mutationId",
  "beforeVersion",
  "afterVersion",
  "previewState",
  "statePath",
];

function* faults({ id, version, actions }: App): Iterable<string> {
  if (!/^[a-z\d][\w.-]{0,63}$/i.test(id)) yield `The id "${id}" must be 1 to 64 letters, digits or . _ -`;
  // A host such as Codex uses the version as a folder's name.
  if (version && !/^\w[\w.+-]*$/.test(version)) yield `The version "${version}" must be letters, digits or . _ + -`;
  if (!actions.length) yield "The app has no actions";
  for (const [index, { name, inputSchema, outputSchema }] of actions.entries()) {
    if (!/^[a-z][a-z\d_]{1,63}$/.test(name)) {
      yield `The action "${name}" must have 2 to 64 lowercase letters, digits or underscores, a letter first`;
    }
    if (DEFAULT_TOOLS.includes(name)) yield `The action ${name} has the name of a default tool`;
    if (actions.findIndex((other) => other.name === name) < index) yield `There are two actions called ${name}`;
    for (const field of CONTROL_FIELDS.filter((each) => inputSchema.properties?.[each])) {
      yield `The input of ${name} has the field ${field}, which the kit uses`;
    }
    for (const field of RESULT_FIELDS.filter((each) => outputSchema?.properties?.[each])) {
      yield `The output of ${name} has the field ${field}, which the kit uses`;
    }
  }
}

/** Refuses an app whose names collide with the kit's or each other, or that a host would not accept. */
export function checkNames(app: App): App {
  const found = [...faults(app)];
  if (found.length) throw new OpalError("invalid_config", `${found.join(". ")}.`);
  return app;
}
