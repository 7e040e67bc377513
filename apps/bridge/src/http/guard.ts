import cors from "@fastify/cors";
import { bridgeRoutes, type Route } from "@opal/client";
import { OpalError } from "@opal/core";
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { RequestContext } from "../agents/request-context.ts";
import { checkGrant } from "./agent-tokens.ts";
import type { Holder, Tokens } from "./tokens.ts";

declare module "fastify" {
  interface FastifyRequest {
    holder: Holder;
  }
  interface FastifyContextConfig {
    route?: Route;
  }
}

type Shared = Pick<RequestContext, "roster" | "now" | "limits">;

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const PREFLIGHT_KEPT_SECONDS = 600;

function checkSource({ limits }: Shared, { headers: { host, origin } }: FastifyRequest): void {
  // This check stops DNS rebinding, in which a web page makes its own host name resolve to loopback.
  if (!LOOPBACK_HOST.test(host ?? ""))
    throw new OpalError("forbidden", "The Host header must name this machine's loopback.");
  if (origin === undefined || limits().allowed_origins.includes(origin)) return;
  throw new OpalError("forbidden", `Pages from ${origin} may not use the bridge.`, {
    hint: "To allow them, add that origin to allowed_origins under [bridge] in config.toml.",
  });
}

function authenticate(tokens: Tokens, { headers, query, routeOptions }: FastifyRequest): Holder {
  const inUrl = (query as { token?: unknown }).token;
  const holder = tokens.holderOf(String(inUrl ?? /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1]));
  if (inUrl !== undefined && (holder?.kind !== "page" || routeOptions.config.route !== bridgeRoutes.readEvents)) {
    // Other tokens are refused in a URL, because URLs end up in histories and logs.
    throw new OpalError(
      "unauthorized",
      "A URL may hold only a valid token for one agent, and only to read its events.",
      {
        hint: "`opal agent token NAME` makes one. Anything else needs `Authorization: Bearer TOKEN`.",
      },
    );
  }
  if (holder) return holder;
  throw new OpalError("unauthorized", "The token is missing or wrong.", {
    hint: "Send `Authorization: Bearer TOKEN`. `opal bridge status --json` names the file that holds it.",
  });
}

/** Adds the checks that every request must pass before its body is read, also on routes that are added later. */
export function addGuard(server: FastifyInstance, shared: Shared, tokens: Tokens): void {
  server.decorateRequest("holder");
  server.addHook("onRequest", async (request) => checkSource(shared, request));
  // Only allowed origins get this far. A preflight ends here, since browsers send it without the token.
  server.register(cors, {
    origin: true,
    credentials: true,
    methods: ["GET", "POST", "DELETE"],
    maxAge: PREFLIGHT_KEPT_SECONDS,
    strictPreflight: false,
  });
  server.addHook("onRequest", async (request) => {
    const holder = authenticate(tokens, request);
    request.holder = holder;
    if (holder.kind !== "page") return;
    checkGrant(shared, holder, request.routeOptions.config.route, (request.params as { agent?: string }).agent);
  });
}
