import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { configPath, programCommand } from "@opal/core";
import { execa, type Options } from "execa";
import { stringify } from "smol-toml";
import { prepareClaude, prepareCodex, prepareGemini } from "./homes.ts";
import { claudeDialect } from "./models/claude.ts";
import { codexDialect } from "./models/codex.ts";
import { geminiDialect } from "./models/gemini.ts";
import { startModel } from "./models/scripted-model.ts";

type RunOptions = Pick<Options, "cwd" | "env" | "input" | "timeout">;

const withJson = (args: string[]) =>
  args.toSpliced(args.includes("--") ? args.indexOf("--") : args.length, 0, "--json");

async function parsedOutput(command: Promise<{ stdout: unknown; stderr: unknown }>) {
  const { stdout, stderr } = await command;
  if (!stdout) throw new Error(`opal printed no JSON: ${stderr}`);
  return JSON.parse(String(stdout));
}

export type World = Awaited<ReturnType<typeof createWorld>>;

/**
 * A throwaway home with a project in it, where the real CLIs talk to scripted models.
 * Its environment is built from nothing. `path` lists the folders that hold the CLIs.
 */
export async function createWorld(path: string[]) {
  // The home is under /var/tmp, because Codex refuses to set up a home under /tmp.
  const home = realpathSync(mkdtempSync("/var/tmp/opal-"));
  const project = join(home, "project");
  const tmp = join(home, "tmp");
  for (const folder of [project, tmp]) mkdirSync(folder);
  const models = {
    claude: await startModel(claudeDialect),
    codex: await startModel(codexDialect),
    gemini: await startModel(geminiDialect),
  };
  const env = {
    HOME: home,
    OPAL_HOME: join(home, ".opal"),
    PATH: [...path, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    LANG: "C.UTF-8",
    TMPDIR: tmp,
    XDG_RUNTIME_DIR: tmp,
    OPAL_DESKTOP: "off",
    ...prepareClaude({ home, url: models.claude.url }),
    ...prepareCodex({ home, url: models.codex.url }),
    ...prepareGemini({ home, url: models.gemini.url }),
  };

  /** Starts a program in the project. Awaiting it gives its output and exit code, and never throws. */
  const run = ([program = "", ...args]: string[], options: RunOptions = {}) =>
    execa(program, args, {
      cwd: project,
      input: "",
      ...options,
      env: { ...env, ...options.env },
      extendEnv: false,
      reject: false,
    });

  const opal = (args: string[], options?: RunOptions) => run([...programCommand("opal"), ...args], options);

  const cleanups: (() => unknown)[] = Object.values(models).map((model) => () => model.close());

  /** Runs the cleanups that were given to `onClose`. A client that was left open would start a daemon again. */
  function disconnect(): void {
    for (const end of cleanups.splice(0)) end();
  }

  return {
    home,
    project,
    env,
    models,
    run,
    opal,

    /** Runs `opal` with `--json` and returns what it printed, whether that is a result or an error. */
    json: (args: string[], options?: RunOptions) => parsedOutput(opal(withJson(args), options)),

    /** Runs `opal` with `--json` as the terminal agent of that name. */
    as: (name: string, args: string[], options?: RunOptions) =>
      parsedOutput(opal(["run", "--name", name, "--", ...programCommand("opal"), ...withJson(args)], options)),

    /** Writes a file under the home, and returns its path. */
    write(name: string, content: string): string {
      const path = join(home, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    },

    /** Writes Opal's `config.toml`. Unless it is given as text, it has the provider `scripted` too. */
    configure(config: { providers?: object; [table: string]: unknown } | string = {}): void {
      const scripted = { protocol: "acp", command: programCommand("scripted-agent") };
      const text =
        typeof config === "string" ? config : stringify({ ...config, providers: { scripted, ...config.providers } });
      mkdirSync(env.OPAL_HOME, { recursive: true });
      writeFileSync(configPath(env.OPAL_HOME), text);
    },

    /** Registers a cleanup that runs when the world is closed. */
    onClose: (end: () => unknown) => void cleanups.push(end),

    disconnect,

    close(): void {
      disconnect();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
