// Loads the build of better-sqlite3 that suits the running Node. Nothing else in Opal imports that package's code.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { OpalError } from "@opal/core";
import { realPath } from "@opal/platform";
import type Native from "better-sqlite3";
import { quote } from "shlex";

/** This global exists only in a packed plugin, where the bundler supplies a SQLite that needs no installed package. */
declare const packedSqlite: typeof Native | undefined;

/**
 * Version 13 comes compiled for every Node that has Node-API 10, which began with 22.14. It crashes an older Node
 * with a segmentation fault, so it cannot simply be tried. Version 12 is compiled at installation, for one Node.
 */
export const SQLITE_PACKAGE = Number(process.versions.napi) >= 10 ? "better-sqlite3-13" : "better-sqlite3";

const load = createRequire(import.meta.url);
let loaded: typeof Native | undefined;

function howToCompile(): string {
  try {
    // The package's main file is node_modules/better-sqlite3/lib/index.js.
    const owner = join(dirname(load.resolve(SQLITE_PACKAGE)), "../../..");
    return `run: cd ${quote(owner)} && npm rebuild better-sqlite3`;
  } catch {
    // npm leaves out an optional package that it could not compile.
    return "install python3, make and a C++ compiler, and then install Opal again.";
  }
}

function loadPackage(): typeof Native {
  try {
    // Load by the real path. Just after a stat of a pipe, Node's loader leaves symbolic links unresolved, and then
    // misses the dependencies that pnpm put beside the package.
    const library: typeof Native = load(realPath(load.resolve(SQLITE_PACKAGE)));
    // The package loads its compiled part only when a database is first opened.
    new library(":memory:").close();
    return library;
  } catch (cause) {
    const [reason] = OpalError.from(cause).message.split("\n");
    const failure =
      SQLITE_PACKAGE === "better-sqlite3"
        ? {
            message: `Opal's SQLite is not built for Node ${process.versions.node}.`,
            hint: `Use Node 22.14 or later. To stay on this Node, ${howToCompile()}`,
          }
        : {
            message: `Opal's SQLite cannot be loaded on this system: ${reason}`,
            hint: "Install Opal again. It needs Linux or macOS, on x64 or arm64.",
          };
    throw new OpalError("unsupported", failure.message, { hint: failure.hint, cause });
  }
}

function library(): typeof Native {
  loaded ??= typeof packedSqlite === "undefined" ? loadPackage() : packedSqlite;
  return loaded;
}

function open(source?: string | Buffer, options?: Native.Options): Native.Database {
  return new (library())(source, options);
}

/** better-sqlite3's default export. The package is loaded on first use, so a command without a database needs none. */
export const Sqlite = /* @__PURE__ */ Object.defineProperty(open, "SqliteError", {
  get: () => library().SqliteError,
}) as typeof Native;

export declare namespace Sqlite {
  type Database = Native.Database;
  type Options = Native.Options;
  type RunResult = Native.RunResult;
  type Statement<Parameters extends unknown[] = unknown[], Row = unknown> = Native.Statement<Parameters, Row>;
}
