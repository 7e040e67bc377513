import type { Driver, SettingsFile, StartOptions, TerminalKit, VendorHooks } from "@opal/agent-client/for-vendors";
import type { Env } from "@opal/core";
import type { PluginFormat } from "./plugin-format.ts";

/** An MCP server without its secrets. */
export type ServerAddress = { url: string } | { command: string; args: string[] };

/** How a program keeps its settings, its login and its sessions in one folder. */
export interface VendorHome {
  /** Names the home to the program. */
  variable: string;
  /** The home without that variable, from the user's own. */
  usual: string;
  /** The folder in the home that holds the files, if they do not lie in the home itself. */
  state?: string;
  config: string;
  /** The files of a stored login. */
  logins: string[];
  /** The program looks for a `.env` above its working folder, and so finds the user's from any home. */
  findsUsersDotenv?: boolean;
  /** Writes a server into the config. Without an address, takes it out. */
  setServer(config: SettingsFile, name: string, address: ServerAddress | undefined): void;
}

/** The package that holds a program, and the version that Opal installs. */
export interface Distribution {
  registry: "npm" | "pypi";
  package: string;
  version: string;
}

/** All that Opal knows of one vendor's program. Every command loads it, so the driver comes on demand. */
export interface Vendor {
  title: string;
  /** Other programs' spellings of the vendor's name. The first is the one that the translator's MCP tools use. */
  aliases?: string[];
  /** How the name begins that the program gives itself as an MCP client. */
  mcpClientName?: string;
  /** The variables with which a user turns the program's telemetry off. They hold in an isolated home too. */
  privacyVariables?: string[];
  /** The hue, from 0 to 360, that marks the vendor in the console. */
  hue?: number;
  /** How the program installs an MCP App that `opal widget pack` has made into a plugin. */
  plugin?(): Promise<PluginFormat>;
  command: [string, ...string[]];
  installHint: string;
  distribution?: Distribution;
  home: VendorHome;
  driver(): Promise<Driver>;
  hooks?(): Promise<VendorHooks>;
  /** It retries a rate limit without a word, so only its silence tells of one. */
  retriesSilently?: boolean;
  /** Variables by which a process can tell that it runs under this agent. */
  markers: string[];
  /** The other variables that tie a process to one session. */
  sessionVariables: string[];
  /** The session behind a command or an MCP call, for a program whose sessions share one environment. A subagent's has another for its root. */
  callerSession?(env: Env, meta: Record<string, unknown>): { id: string; rootId?: string | undefined } | undefined;
  /** Names a stored session, for a program that keeps names where no other may write. */
  renameSession?(
    program: Pick<StartOptions, "command" | "cwd" | "env">,
    sessionId: string,
    name: string,
  ): Promise<void>;
  terminal?(): Promise<TerminalKit>;
}
