// An installation of Opal outside the checkout, and the machines on which `check-package.js` uses it.
import { execFile, execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

/** What a machine without a compiler has beside Node and npm. */
const BASIC_TOOLS = "sh bash env git ps uname sed grep cat dirname basename readlink mkdir rm".split(" ");
const NETWORK_VARIABLE = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(https?|no)_proxy)$/i;

// This variable is dropped, because with it an npm that a pnpm script starts would look like pnpm to `prepare.js`.
const { npm_config_user_agent: _, ...npmEnv } = process.env;

export function findOnPath(name) {
  const found = process.env.PATH.split(":")
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!found) throw new Error(`The package check needs ${name} on the PATH. See docs/development.md.`);
  return realpathSync(found);
}

/** Runs the machine's own npm, and returns what it printed. */
export const npm = (args, cwd) =>
  execFileSync("npm", args, { cwd, env: npmEnv, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** The variables with which an npm in a throwaway home reaches the same registry and cache as the machine's own. */
export function registryVariables() {
  const settings = JSON.parse(npm(["config", "list", "--json"]));
  return Object.fromEntries([
    ...["registry", "cache", "userconfig", "globalconfig"].map((name) => [`npm_config_${name}`, settings[name]]),
    ...Object.entries(process.env).filter(([name]) => NETWORK_VARIABLE.test(name)),
  ]);
}

/**
 * Makes a folder that serves as the whole PATH of a machine with this Node, this npm and no compiler.
 * Node is copied, so that removing the folder's parent removes the path by which that Node knows itself.
 */
export function pathWithoutCompiler(root, node, npmFolder) {
  const bin = join(root, "bin");
  mkdirSync(bin, { recursive: true });
  copyFileSync(node, join(bin, "node"));
  // Some builds of Node load their shared libraries from ../lib.
  symlinkSync(join(dirname(node), "../lib"), join(root, "lib"));
  for (const name of ["npm", "npx"]) symlinkSync(join(npmFolder, `bin/${name}-cli.js`), join(bin, name));
  for (const name of BASIC_TOOLS) symlinkSync(findOnPath(name), join(bin, name));
  return bin;
}

export class InstalledOpal {
  /** `path` is the PATH of the machine. Assigning another changes its Node. */
  constructor(folder, path) {
    this.prefix = join(folder, "prefix");
    this.home = join(folder, "home");
    this.path = path;
    mkdirSync(this.home, { recursive: true });
  }

  /** Runs `npm install --global` with the npm of this machine's PATH. */
  async install(args, variables = {}) {
    const env = { ...npmEnv, ...variables, PATH: this.path };
    await promisify(execFile)("npm", ["install", "--global", "--prefix", this.prefix, ...args], {
      cwd: this.home,
      env,
      maxBuffer: Number.POSITIVE_INFINITY,
    });
  }

  /** Runs a program in the throwaway home, with an environment built from nothing, and returns what it printed. */
  run([program, ...args], { folders = [], variables = {}, input = "" } = {}) {
    const PATH = [join(this.prefix, "bin"), ...folders, this.path].join(":");
    return execFileSync(program, args, {
      cwd: this.home,
      env: { HOME: this.home, PATH, ...variables },
      input,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 600_000,
      killSignal: "SIGKILL",
    });
  }

  json(args, options) {
    return JSON.parse(this.run(["opal", ...args, "--json"], options));
  }

  /** Does work that starts the daemons, and stops them afterwards. */
  withDaemons(work) {
    try {
      return work();
    } finally {
      this.run(["opal-bridge", "bridge", "stop"]);
      this.run(["opal-broker", "broker", "stop"]);
    }
  }
}
