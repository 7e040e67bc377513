import { bridgeOperations, bridgeRoutes } from "@opal/client";
import { errorStatus, type Implementation, OpalError, parseInput, setDeadline } from "@opal/core";
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from "fastify";
import type { RequestContext } from "../context.ts";
import { streamEvents } from "../events/reading.ts";
import { createToken } from "./agent-tokens.ts";
import { checkSettings } from "./consent.ts";
import { addGuard } from "./guard.ts";
import { loadTokens } from "./tokens.ts";

type Shared = Omit<RequestContext, "gone">;

const MAX_BODY_BYTES = 4 * 2 ** 20;

const notJson = () =>
  new OpalError("invalid_input", "The body must be a JSON object, sent as application/json.", {
    hint: "With curl, add -H 'Content-Type: application/json'.",
  });

function sendError(error: unknown, _request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode = 500, message } = error as FastifyError;
  let known = OpalError.from(error);
  if (statusCode === 413)
    known = new OpalError("too_large", `The body is over the limit of ${MAX_BODY_BYTES / 2 ** 20} MiB.`);
  else if (statusCode === 415) known = notJson();
  else if (statusCode < 500) known = new OpalError("invalid_input", message);
  if (known.code === "internal") console.error(error);
  reply.code(errorStatus[known.code]).send({ error: known.toJSON() });
}

function inputOf({ method, body = {}, query, params, holder }: FastifyRequest): object {
  const { token: _, ...search } = query as { token?: string };
  const fields = method === "POST" ? body : search;
  if (typeof fields !== "object" || !fields || Array.isArray(fields)) throw notJson();
  // By the time that a body has arrived, the name may be another agent's.
  return { ...fields, ...(params as object), ...(holder.kind === "page" && { agent: holder.agentId }) };
}

/** Aborts when the client has gone, or when its token expires. */
function departure({ now }: Shared, { holder }: FastifyRequest, { raw }: FastifyReply): AbortSignal {
  const gone = new AbortController();
  const cancelExpiry = holder.kind === "page" ? setDeadline(holder.expiresAt, now, () => gone.abort()) : undefined;
  raw.once("close", () => {
    cancelExpiry?.();
    if (!raw.writableEnded) gone.abort();
  });
  return gone.signal;
}

/** An application may start an agent only as far as config.toml allows. */
function checkStart(shared: Shared, input: object): void {
  const { caller, ...settings } = parseInput(bridgeOperations.startAgent.input, input);
  if (caller) {
    throw new OpalError("forbidden", "caller: only the `opal` command may give an agent its whole environment.", {
      hint: "Give single variables in env.",
    });
  }
  checkSettings(shared, settings);
}

function addRoute(server: FastifyInstance, shared: Shared, { operation, run }: Implementation<RequestContext>): void {
  const route = bridgeRoutes[operation.name as keyof typeof bridgeRoutes];
  server.route({
    method: route.method,
    url: route.path,
    config: { route },
    async handler(request, reply) {
      const context = { ...shared, gone: departure(shared, request, reply) };
      const input = inputOf(request);
      if (route === bridgeRoutes.startAgent && request.holder.kind !== "command") checkStart(shared, input);
      const { accept, "last-event-id": cursor } = request.headers;
      if (route !== bridgeRoutes.readEvents || !accept?.includes("text/event-stream"))
        return reply.code(route.status ?? 200).send(await run(context, input));
      const stream = streamEvents(context, { ...input, ...(cursor && { cursor }) });
      // Fastify no longer sends the CORS headers of a reply that is taken from it.
      for (const [name, value] of Object.entries(reply.getHeaders())) reply.raw.setHeader(name, value ?? "");
      await stream(reply.hijack().raw);
    },
  });
}

/** The HTTP face of the operations. Requests wait until it is `ready`. */
export function createServer(
  shared: Shared,
  operations: Implementation<RequestContext>[],
  ready: Promise<void>,
): FastifyInstance {
  const tokens = loadTokens(shared.home);
  const server = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 1024 },
    frameworkErrors: sendError,
  });
  // Before the guard, which would take an agent that is not restored yet for a closed one.
  server.addHook("onRequest", () => ready);
  addGuard(server, shared, tokens);
  // Many clients send a content type with every request, also with one that has no body.
  server.addHook("onRequest", async ({ headers }) => {
    if (!Number(headers["content-length"]) && !headers["transfer-encoding"]) delete headers["content-type"];
  });
  server.setErrorHandler(sendError);
  server.setNotFoundHandler(({ method, url }) => {
    throw new OpalError("not_found", `There is no route ${method} ${url.split("?")[0]}.`, {
      hint: "GET /v1/openapi.json lists the routes.",
    });
  });
  const offered = [...operations, createToken(tokens)];
  for (const implementation of offered) addRoute(server, shared, implementation);
  server.get("/v1/openapi.json", async ({ host }) => {
    const { openApiDocument } = await import("./openapi.ts");
    return openApiDocument(
      offered.map(({ operation }) => operation),
      `http://${host}`,
    );
  });
  return server;
}
