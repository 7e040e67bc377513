import type { RunningAgent } from "@opal/agent-client";
import type { Agent, AgentHost, AgentSettings } from "@opal/client";
import type { Provider } from "@opal/vendors";
import { BROWSER_RULE } from "./browser.ts";
import { gatherCredentials, shieldFromUser } from "./credentials.ts";
import { inheritedBy } from "./environment.ts";
import { type Host, locateHome, providerOf, usualHome } from "./places.ts";
import { Secrets } from "./secrets.ts";
import { configureHome, makeHome, serversOf } from "./servers.ts";

/** What an agent's status says of its latest launch. */
export type Lodging = Pick<Agent, "home" | "credentials">;

type Hooks = Required<Pick<Parameters<Provider["start"]>[0], "onSpawn" | "onEvent" | "onPermission" | "onQuestion">>;

function discreetly(hooks: Hooks, secrets: Secrets): Hooks {
  return {
    onSpawn: hooks.onSpawn,
    onEvent(event, turnId) {
      if (event.type !== "turn/error") return hooks.onEvent(secrets.inSpeech(event), turnId);
      const error = { ...event.data.error, message: secrets.inFailure(event.data.error.message) };
      hooks.onEvent({ ...event, data: { ...event.data, error } }, turnId);
    },
    onPermission: (request) => hooks.onPermission({ ...request, call: secrets.inSpeech(request.call) }),
    onQuestion: (request) => hooks.onQuestion({ ...request, questions: secrets.inSpeech(request.questions) }),
  };
}

/** Makes an agent's home ready and gathers its credentials, afresh for each launch, so that a changed key is picked up. */
export async function prepareLaunch(host: Host, id: string, settings: AgentSettings, broker: AgentHost | undefined) {
  const { provider: name, cwd, model, effort, serviceTier, sandbox, permissions } = settings;
  const provider = providerOf(host, name, settings.program);
  // Before a home is made for a program that is not there.
  provider.command();
  const configured = provider.configured.env;
  const layout = provider.home;
  const home = locateHome(host, settings, id);
  const isolated = home.scope !== "default";
  const servers = serversOf(host, settings, home);
  if (home.scope === "explicit" && home.path) makeHome(home.path);
  else if (isolated) await configureHome(host, settings, id);

  const homes =
    layout && home.path
      ? { layout, scope: home.scope, "agent-home": home.path, "user-home": usualHome(host, name, layout) }
      : undefined;
  const env = { ...(await shieldFromUser(homes)), ...inheritedBy(host.env, isolated), PWD: cwd };
  const { variables, description } = await gatherCredentials(settings, homes, { ...env, ...configured });
  const ownEnv = { ...variables, ...(isolated && layout && { [layout.variable]: home.path }), ...broker?.variables };
  const secrets = new Secrets({ ...configured, ...variables, ...broker?.variables }, env, servers);
  const instructions = [settings.instructions ?? [], home.browserTools ? BROWSER_RULE : []].flat().join("\n\n");
  const opal = broker ? [{ ...broker.mcpServer, env: broker.variables, trusted: true }] : [];
  const rethrow = (error: unknown) => Promise.reject(secrets.inError(error));

  return {
    lodging: { home, credentials: description } satisfies Lodging,
    async start(resume: string | undefined, hooks: Hooks): Promise<RunningAgent> {
      const agent = await provider
        .start({
          ...{ cwd, model, effort, serviceTier, sandbox, permissions, resume, env, ownEnv },
          instructions: instructions || undefined,
          adopted: Boolean(settings.resume),
          mcpServers: [...opal, ...servers],
          conceal: secrets.inFailure,
          ...discreetly(hooks, secrets),
        })
        .catch(rethrow);
      const { steer } = agent;
      return { ...agent, ...(steer && { steer: (text) => steer(text).catch(rethrow) }) };
    },
  };
}
