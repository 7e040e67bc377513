import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  callBroker,
  type DaemonName,
  daemonFiles,
  haltFile,
  isAnswering,
  isOutdated,
  runningDaemon,
} from "@opal/client";
import { type Env, type ErrorBody, isNewer, opalHome, VERSION } from "@opal/core";
import { readBroker } from "@opal/store";
import { check, type Finding, failed, passed, skipped, type Verdict, warning } from "./finding.ts";

/** The options for a call to the broker that claims no identity, and neither starts nor replaces a daemon. */
const anonymously = (env: Env) => ({ env, evidence: null, start: false });

const restartAdvice = (name: DaemonName, env: Env) =>
  `Run \`opal ${name} stop\`; the next command starts a new one. Its log is ${daemonFiles(opalHome(env), name).log}.`;

async function judgeDaemon(name: DaemonName, env: Env): Promise<Verdict> {
  const record = runningDaemon(name, env);
  if (!record) return passed("not running; it starts when it is needed");
  if (isOutdated(name, record))
    return warning(`is from before this installation (${record.version})`, restartAdvice(name, env));
  if (isNewer(record.version, VERSION))
    return warning(
      `is ${record.version}, and this command ${VERSION}`,
      "Two versions of Opal are installed. Remove the older.",
    );
  if (!(await isAnswering(record, env)))
    return failed(`process ${record.pid} does not answer`, restartAdvice(name, env));
  return passed(`running, as process ${record.pid}`);
}

const failedWith = (subject: string, error: ErrorBody | undefined, remedy: string) =>
  failed(`${subject}${error ? `: ${error.message}` : ""}`, error?.hint ?? remedy);

async function links(env: Env): Promise<Verdict> {
  if (!runningDaemon("broker", env)) {
    const count = await Promise.resolve()
      .then(() => readBroker(opalHome(env), ({ hosts }) => hosts.links().length + hosts.list().length))
      .catch(() => 0);
    return count
      ? warning("down, since the broker is not running", "Run `opal broker start`.")
      : skipped("none is in use");
  }
  const { links, hosts, refused } = await callBroker("linkList", { probe: true }, anonymously(env));
  const remedy = "Check that the machine is on and can be reached, or end the link with `opal link remove`.";
  const [broken] = [
    ...links.flatMap(({ url, state, error }) => (state === "down" ? { name: url, error } : [])),
    ...refused,
  ];
  if (broken) return failedWith(`${broken.name} is down`, broken.error, remedy);
  const unreachable = hosts.filter(({ state }) => state === "down").map(({ name }) => name);
  if (unreachable.length)
    return warning(`${unreachable.join(", ")} cannot be reached`, "Run `opal link status` there.");
  return links.length || hosts.length
    ? passed(`up: ${hosts.map(({ name }) => name).join(", ") || links[0]?.url}`)
    : skipped("none is in use");
}

async function t3(env: Env): Promise<Verdict> {
  if (!runningDaemon("broker", env))
    return warning("not connected, since the broker is not running", "Run `opal broker start`.");
  const { connected, problem, others } = await callBroker("t3Status", {}, anonymously(env));
  if (others.length) return failed("a second T3 Code runs on the same data", "Quit one of them.");
  if (connected) return passed(`connected to ${connected.version}`);
  return warning(problem?.message ?? "not connected", problem?.hint ?? "Start T3 Code, or run `opal t3 remove`.");
}

export async function checkDaemons(env: Env): Promise<Finding[]> {
  const home = opalHome(env);
  const daemons = await Promise.all(
    (["broker", "bridge"] as const).map((name) => check(name, restartAdvice(name, env), () => judgeDaemon(name, env))),
  );
  const stopped = warning("`opal stop` is in force, so agents do not wake each other", "Run `opal stop --undo`.");
  const brokerAnswers = daemons[0]?.status !== "failed";
  return [
    ...daemons,
    ...(existsSync(haltFile(home)) ? [{ name: "waking", ...stopped }] : []),
    ...(brokerAnswers ? [await check("links", restartAdvice("broker", env), () => links(env))] : []),
    ...(brokerAnswers && existsSync(join(home, "t3.json"))
      ? [await check("t3", restartAdvice("broker", env), () => t3(env))]
      : []),
  ];
}
