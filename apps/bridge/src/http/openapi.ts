import { bridgeOperations, bridgeRoutes, type Route } from "@opal/client";
import { errorBody, errorStatus, type Operation, opalEvent, VERSION } from "@opal/core";
import { z } from "zod";

const PATH_FIELD = /:(\w+)/g;

const schemaPath = (name: string) => `#/components/schemas/${name}`;
const json = (schema: object) => ({ "application/json": { schema } });
const routeOf = ({ name }: Operation) => bridgeRoutes[name as keyof typeof bridgeRoutes];

const STREAM = {
  "text/event-stream": {
    schema: {
      type: "string",
      description:
        "Sent if the Accept header asks for it. Each message has an `Event` as its data and that event's `seq` as its id. " +
        "A message named `truncated`, with `{firstCursor}`, says that earlier events are no longer kept. " +
        "The stream ends when the agent is closed, or when an agent's token expires.",
    },
  },
};

const LAST_EVENT_ID = {
  name: "Last-Event-ID",
  in: "header",
  description: "Overrides `cursor` in a stream",
  schema: { type: "integer", minimum: 0 },
};

const SECURITY_SCHEMES = {
  mainToken: { type: "http", scheme: "bearer", description: "`opal bridge status --json` names its file" },
  agentToken: { type: "http", scheme: "bearer", description: "A short-lived token from `createToken`" },
  agentTokenInUrl: { type: "apiKey", in: "query", name: "token", description: "The same, for `EventSource`" },
};

/** One response for each status that an error can have, with the codes that have it. */
function errorResponses() {
  const codes = Object.entries(errorStatus);
  return Object.fromEntries(
    codes.map(([, status]) => {
      const description = codes.flatMap(([code, other]) => (other === status ? [`\`${code}\``] : [])).join(", ");
      return [status, { description, content: json({ $ref: schemaPath("Error") }) }];
    }),
  );
}

/** Names every result, so that a generated client has one type for an agent and one for an event. */
function resultSchemas(operations: Operation[]) {
  const registry = z.registry<{ id: string }>();
  registry.add(z.object({ error: errorBody }), { id: "Error" });
  registry.add(opalEvent, { id: "Event" }).add(bridgeOperations.getAgent.output, { id: "Agent" });
  for (const { name, output } of operations) {
    if (!registry.has(output))
      registry.add(output, { id: `${name.replace(/./, (first) => first.toUpperCase())}Result` });
  }
  const { schemas } = z.toJSONSchema(registry, {
    uri: schemaPath,
    // Allow unknown fields, so that a generated client accepts the fields that later versions add.
    override: ({ jsonSchema }) => jsonSchema.additionalProperties === false && delete jsonSchema.additionalProperties,
  });
  return {
    schemas: Object.fromEntries(Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [name, schema])),
    resultOf: ({ output }: Operation) => ({ $ref: schemaPath(registry.get(output)?.id ?? "") }),
  };
}

function request({ input }: Operation, { method, path }: Route) {
  const { $schema, properties = {}, required = [], ...rest } = z.toJSONSchema(input, { io: "input" });
  const inPath = [...path.matchAll(PATH_FIELD)].map(([, name]) => name);
  const inBody = (name: string) => method === "POST" && !inPath.includes(name);
  const fields = Object.entries(properties);
  const parameters: object[] = fields
    .filter(([name]) => !inBody(name))
    .map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? "path" : "query",
      required: required.includes(name),
      schema,
    }));
  if (method !== "POST") return { parameters };
  const body = {
    ...rest,
    properties: Object.fromEntries(fields.filter(([name]) => inBody(name))),
    required: required.filter(inBody),
  };
  return { parameters, requestBody: { required: body.required.length > 0, content: json(body) } };
}

function describe(operation: Operation, result: object, errors: object) {
  const route = routeOf(operation);
  const streams = route === bridgeRoutes.readEvents;
  const { parameters, ...body } = request(operation, route);
  const schemes = ["mainToken", ...(route.agentToken ? ["agentToken"] : []), ...(streams ? ["agentTokenInUrl"] : [])];
  return {
    operationId: operation.name,
    summary: operation.summary,
    security: schemes.map((scheme) => ({ [scheme]: [] })),
    parameters: streams ? [...parameters, LAST_EVENT_ID] : parameters,
    ...body,
    responses: {
      [route.status ?? 200]: { description: "Done", content: { ...json(result), ...(streams && STREAM) } },
      ...errors,
    },
  };
}

export function openApiDocument(operations: Operation[], url: string): object {
  const { schemas, resultOf } = resultSchemas(operations);
  const responses = errorResponses();
  const errors = Object.fromEntries(
    Object.keys(responses).map((status) => [status, { $ref: `#/components/responses/${status}` }]),
  );
  const paths: Record<string, object> = {};
  for (const operation of operations) {
    const { method, path } = routeOf(operation);
    const template = path.replace(PATH_FIELD, "{$1}");
    paths[template] = { ...paths[template], [method.toLowerCase()]: describe(operation, resultOf(operation), errors) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Opal bridge", version: VERSION, description: "Coding agents that stay alive between prompts." },
    servers: [{ url }],
    paths,
    components: { schemas, responses, securitySchemes: SECURITY_SCHEMES },
  };
}
