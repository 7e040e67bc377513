import { errorStatus, OpalError } from "@opal/core";
import type { FastifyError, FastifyInstance } from "fastify";
import type { RequestContext } from "../agents/request-context.ts";
import { Parameters } from "./parameters.ts";
import { envelope, failure } from "./replies.ts";
import { Sessions } from "./sessions.ts";

const PROJECTS = ["ConvertigoAgentBridge", "lib_ConvertigoAgentBridge"];
const FORM = "application/x-www-form-urlencoded";

/** Serves the Convertigo Agent Bridge's `?__sequence=` calls. The server's guard covers them. */
export function addSequences(server: FastifyInstance, shared: Omit<RequestContext, "disconnected">): void {
  const sessions = new Sessions(shared.now);
  server.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser(FORM, { parseAs: "string" }, (_request, body, done) => done(null, body));
    // The guard's refusals keep their HTTP status. An unreadable body gets 200, because Convertigo's client throws on a
    // status of 400 or more and would not show the error.
    scope.setErrorHandler((error: FastifyError, _request, reply) => {
      const refused = error instanceof OpalError;
      const cause = refused
        ? error
        : new OpalError(error.statusCode === 413 ? "too_large" : "invalid_input", `${error.message}.`, {
            hint: `Send up to ${(server.initialConfig.bodyLimit ?? 0) / 2 ** 20} MiB as ${FORM}.`,
          });
      reply.code(refused ? errorStatus[cause.code] : 200).send(envelope(failure(cause, "request"), shared.now()));
    });
    for (const project of PROJECTS) {
      scope.route<{ Body: string | undefined }>({
        method: ["GET", "POST"],
        url: `/convertigo/projects/${project}/.json`,
        exposeHeadRoute: false,
        async handler({ url, body, headers }, reply) {
          const disconnected = new AbortController();
          reply.raw.once("close", () => reply.raw.writableEnded || disconnected.abort());
          const { perform } = await import("./dispatch.ts");
          const parameters = new Parameters(new URL(url, "http://localhost").search, body);
          const session = sessions.open(headers.cookie);
          const result = await perform({ ...shared, disconnected: disconnected.signal, parameters, session });
          const cookie = sessions.keep(session);
          if (cookie) reply.header("set-cookie", cookie);
          return reply.header("cache-control", "no-store").send(envelope(result, shared.now()));
        },
      });
    }
  });
}
