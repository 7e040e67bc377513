import { type JsonFlag, note, print, progress, table } from "@opal/cli";
import { OpalError, opalHome } from "@opal/core";
import { DEFAULT_PAIR } from "@opal/vendors";
import { runtimes } from "../runtimes/catalog.ts";
import { setupRuntime } from "../runtimes/setup.ts";

interface Flags extends JsonFlag {
  pin?: string;
  force?: boolean;
  offline?: boolean;
  pythonMirror?: string;
  pythonUrl?: string;
  pythonTag?: string;
  pythonSha256?: string;
}

const context = { home: opalHome(process.env), env: process.env };

async function listRuntimes(flags: Flags): Promise<void> {
  if (flags.force || flags.pin)
    throw new OpalError("invalid_usage", "--force and --pin need the name of a runtime.", {
      hint: `Try \`opal agent install ${DEFAULT_PAIR[1]}\`.`,
    });
  const reports = await Promise.all([...runtimes.keys()].map((name) => setupRuntime(name, {}, context)));
  await print(flags, { runtimes: reports }, () =>
    table(
      ["RUNTIME", "VERSION", "PROGRAM"],
      reports.map(({ runtime, version = "missing", path, attempts: [first] }) => [
        runtime,
        version,
        path ?? (first ? `${first.path}: ${first.error}` : `opal agent install ${runtime}`),
      ]),
    ),
  );
}

export async function install(name: string | undefined, flags: Flags): Promise<void> {
  if (name === undefined) return listRuntimes(flags);
  const { pin: version, force, offline } = flags;
  const archive = {
    mirror: flags.pythonMirror,
    url: flags.pythonUrl,
    buildTag: flags.pythonTag,
    sha256: flags.pythonSha256,
  };
  const bar = await progress("Downloading");
  const onStep = (message: string) => {
    bar.end();
    note(message);
  };
  const request = { install: true, version, force, offline, archive, python: { archive } };
  const report = await setupRuntime(name, request, { ...context, onStep, onBytes: bar.update }).finally(bar.end);
  await print(
    flags,
    report,
    ({ installed, version, path }) => `${name} ${version} ${installed ? "is installed" : "was there already"}: ${path}`,
  );
}
