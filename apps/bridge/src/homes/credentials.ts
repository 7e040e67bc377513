import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentSettings, CredentialsDescription, HomeDescription } from "@opal/client";
import { type Env, OpalError, systemCode } from "@opal/core";
import type { VendorHome } from "@opal/vendors";

type Policy = CredentialsDescription["policy"];
type Source = CredentialsDescription["sources"][number];

/** The homes whose `.env` file each policy reads. If both homes set a variable, the first one wins. */
const HOMES_BY_POLICY: Record<Policy, ("agent-home" | "user-home")[]> = {
  explicit: [],
  "user-home": ["user-home"],
  "agent-home": ["agent-home"],
  auto: ["agent-home", "user-home"],
};

interface Homes {
  layout: VendorHome;
  scope: HomeDescription["scope"];
  "agent-home": string;
  "user-home": string;
}

const fileIn = (homes: Homes, which: "agent-home" | "user-home", name: string) =>
  join(homes[which], homes.layout.state ?? "", name);

async function readDotenv(path: string): Promise<Record<string, string> | undefined> {
  const { parse } = await import("dotenv");
  try {
    return parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw new OpalError("invalid_config", `${path} cannot be read: ${OpalError.from(error).message}`);
  }
}

/**
 * Links the user's stored login into a home that has none, or removes that link. A copy would not work, because
 * the vendors replace a token when they refresh it, which would log the other copy out.
 */
function linkLogins(homes: Homes, wanted: boolean): Source[] {
  return homes.layout.logins.flatMap((name) => {
    const [path, link] = [fileIn(homes, "user-home", name), fileIn(homes, "agent-home", name)];
    const present = lstatSync(link, { throwIfNoEntry: false });
    const isLinked = present?.isSymbolicLink() && readlinkSync(link) === path;
    // Leave the link in an explicit home alone, because the user may have made it.
    if (isLinked && !wanted && homes.scope !== "explicit") rmSync(link);
    if (!wanted || !existsSync(path) || (present && !isLinked)) return [];
    mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
    if (!present) symlinkSync(path, link);
    return { source: "user-home", path, exists: true, keys: [], injectedKeys: [] };
  });
}

/**
 * Some vendors read the user's `.env` file even in an isolated home, but do not override variables that are set. This
 * returns an empty value for each variable in that file, so that the agent does not get the user's.
 */
export async function blankUserVariables(homes: Homes | undefined): Promise<Env> {
  if (!homes?.layout.findsUsersDotenv || homes["agent-home"] === homes["user-home"]) return {};
  const values = await readDotenv(fileIn(homes, "user-home", ".env"));
  return Object.fromEntries(Object.keys(values ?? {}).map((name) => [name, ""]));
}

/**
 * Returns the variables that the credentials policy adds to those in `already`, and a description for the agent's
 * status.
 */
export async function gatherCredentials(
  { provider, credentials: policy = "explicit", env }: AgentSettings,
  homes: Homes | undefined,
  already: Env,
): Promise<{ variables: Record<string, string>; description: CredentialsDescription }> {
  if (!homes && policy !== "explicit") {
    throw new OpalError("unsupported", `Opal does not know where the provider ${provider} keeps its credentials.`, {
      hint: "Give them with env.",
    });
  }
  const variables = { ...env };
  const given = Object.keys(variables);
  const sources: Source[] = env ? [{ source: "env", exists: true, keys: given, injectedKeys: given }] : [];
  if (homes) {
    for (const source of HOMES_BY_POLICY[policy]) {
      const path = fileIn(homes, source, ".env");
      const values = await readDotenv(path);
      const injected = Object.entries(values ?? {}).filter(
        ([key, value]) => value && !(variables[key] ?? already[key]),
      );
      Object.assign(variables, Object.fromEntries(injected));
      const injectedKeys = injected.map(([key]) => key);
      sources.push({ source, path, exists: Boolean(values), keys: Object.keys(values ?? {}), injectedKeys });
    }
    sources.push(...linkLogins(homes, HOMES_BY_POLICY[policy].includes("user-home")));
  }
  return { variables, description: { policy, injectedKeys: Object.keys(variables), sources } };
}
