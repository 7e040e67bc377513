import type { z } from "zod";
import { type CallContext, type Tool, withoutNulls } from "../tool.ts";
import type { ActionInfo, App, Call, Json, JsonSchema } from "./app.ts";
import { Operations } from "./operations.ts";
import { type ProjectDefaults, projectOf } from "./projects.ts";
import { jsonSchema, validated } from "./schemas.ts";
import { controls, inputs, outputs } from "./tool-schemas.ts";
import { widgetLinks } from "./widget.ts";
import { FROM_WIDGET } from "./wire.ts";

const READS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const WRITES = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false };

/** Builds a tool's result. The data is repeated as text, because some hosts show their model only the text. */
const answer = (summary: string, data: Json) => ({
  content: [summary, JSON.stringify(data)].map((text) => ({ type: "text" as const, text })),
  structuredContent: data,
});

function outcome(what: string, result: Json) {
  const versions =
    result.afterVersion === undefined ? "" : ` Version ${result.beforeVersion} → ${result.afterVersion}.`;
  return answer(result.dryRun ? `Previewed ${what}; nothing was stored.` : `Ran ${what}.${versions}`, result);
}

/**
 * Makes an app's tools: the seven default ones, starting with the one that opens the widget, and one for each action.
 */
export function appTools(app: App, defaults: ProjectDefaults): [Tool, ...Tool[]] {
  const operations = new Operations(app);

  function callOf(projectDir: string | undefined, { meta, signal, host }: CallContext): Call {
    const session = typeof meta.threadId === "string" && { sessionId: meta.threadId };
    const actor = { kind: meta[FROM_WIDGET] ? "widget" : "agent", host, ...session } as const;
    return { projectDir: projectOf(projectDir, meta, defaults), actor, signal, meta };
  }

  const tool = <Input extends z.ZodObject>(
    [name, title, description]: [string, string, string],
    [input, output, annotations]: [Input, JsonSchema, Tool["annotations"]],
    run: (input: z.output<Input>, context: CallContext) => ReturnType<Tool["call"]>,
  ): Tool => ({
    name,
    title,
    description,
    annotations,
    inputSchema: { ...jsonSchema(input, "input"), type: "object" },
    outputSchema: { ...output, type: "object" },
    _meta: { "openai/widgetAccessible": true },
    call: async (given, context) => run(validated(input, withoutNulls(given)), context),
  });

  async function execute(
    { action, input, projectDir, ...rest }: z.output<typeof inputs.execute>,
    context: CallContext,
  ) {
    const request = { ...rest, operations: [{ action, input }], batch: false };
    return outcome(action, await operations.perform(callOf(projectDir, context), request, context.ask));
  }

  const controlFields = Object.entries(jsonSchema(controls, "input").properties ?? {});

  function actionTool({ name, title, description, inputSchema, outputSchema, ...flags }: ActionInfo): Tool {
    const addedControls = controlFields.filter(([field]) => !inputSchema.properties?.[field]);
    const listedControls = addedControls.filter(([field]) => {
      return field === "confirmationToken" ? flags.requiresConfirmation : field !== "mutationId" || !flags.readOnly;
    });
    const isControl = (field: string) => addedControls.some(([each]) => each === field);
    return {
      name,
      title,
      description,
      annotations: {
        ...READS,
        readOnlyHint: flags.readOnly,
        destructiveHint: flags.destructive,
        idempotentHint: flags.idempotent,
      },
      inputSchema: {
        ...inputSchema,
        type: "object",
        properties: { ...inputSchema.properties, ...Object.fromEntries(listedControls) },
      },
      outputSchema: {
        ...outputSchema,
        type: "object",
        properties: { ...outputSchema?.properties, ...outputs.execute.properties },
        required: [...(outputs.execute.required ?? []), ...(outputSchema?.required ?? [])],
        additionalProperties: true,
      },
      _meta: { "openai/widgetAccessible": true },
      async call(given, context) {
        const part = (control: boolean) =>
          Object.fromEntries(Object.entries(given).filter(([field]) => isControl(field) === control));
        return execute({ ...validated(controls, withoutNulls(part(true))), action: name, input: part(false) }, context);
      },
    };
  }

  const render = tool(
    ["render_agent_app", `Open ${app.name}`, `Show the user ${app.name} as a live widget. ${app.description}`],
    [inputs.render, outputs.render, READS],
    async ({ projectDir: given, displayMode = app.widget.defaultDisplayMode }, context) => {
      const { projectDir, state } = await operations.state(callOf(given, context));
      // A wrapped application may mean something else by `version`.
      const { version } = state as Json;
      const data = {
        version: 1,
        appId: app.id,
        displayName: app.name,
        projectDir,
        displayMode,
        stateVersion: Number.isInteger(version) ? version : undefined,
        actions: app.actions,
      };
      return { ...answer(`Opened ${app.name}.`, data), _meta: { ...widgetLinks(app), widgetData: data } };
    },
  );

  return [
    { ...render, _meta: widgetLinks(app) },
    tool(
      [
        "get_app_capabilities",
        "Get capabilities",
        "The app's actions, and whether it has previews, batches and an audit.",
      ],
      [inputs.project, outputs.capabilities, READS],
      async () => answer(`Capabilities of ${app.name}.`, await operations.capabilities()),
    ),
    tool(
      [
        "get_app_state",
        "Get state",
        "The app's current state. Pass its version as expectedVersion when you change it.",
      ],
      [inputs.state, outputs.state, READS],
      async ({ projectDir, knownEtag, waitMs }, context) =>
        answer(`State of ${app.name}.`, await operations.state(callOf(projectDir, context), knownEtag, waitMs)),
    ),
    tool(
      ["list_app_actions", "List actions", "Each action, with its input schema and what it may do."],
      [inputs.none, outputs.actions, READS],
      async () => answer(`Actions of ${app.name}.`, { actions: app.actions }),
    ),
    tool(
      ["execute_app_action", "Execute an action", "Run one action by name. Prefer the action's own tool."],
      [inputs.execute, outputs.execute, WRITES],
      execute,
    ),
    tool(
      ["apply_app_operations", "Apply operations", "Run up to 100 changing actions in order, all of them or none."],
      [inputs.apply, outputs.apply, WRITES],
      async ({ projectDir, ...request }, context) => {
        const result = await operations.perform(callOf(projectDir, context), { ...request, batch: true }, context.ask);
        return outcome(`a batch of ${request.operations.length}`, result);
      },
    ),
    tool(
      [
        "get_app_events",
        "Get audit events",
        "Committed changes, oldest first. Go on from nextSinceVersion while hasMore.",
      ],
      [inputs.events, outputs.events, READS],
      async ({ projectDir, sinceVersion, limit }, context) =>
        answer(`Audit of ${app.name}.`, await operations.events(callOf(projectDir, context), sinceVersion, limit)),
    ),
    ...app.actions.map(actionTool),
  ];
}
