import { type Command, jsonCommand } from "@opal/cli";
import { inWords, vendorNames } from "@opal/vendors";

export function addInstallCommand(group: Command): void {
  const runtimes = [...vendorNames(({ distribution }) => distribution), "python", "playwright"];
  jsonCommand(group, "install [runtime]", `Find or install ${inWords(runtimes, "or")}; without one, show what is there`)
    .option("--pin <version>", "this version, in place of the one that Opal knows")
    .option("--force", "install it even if it is found")
    .option("--offline", "download nothing")
    .option("--python-mirror <url>", "a folder of standalone Python archives; {tag} stands for the build tag")
    .option("--python-url <url>", "one standalone Python archive")
    .option("--python-tag <tag>", "the build tag of the archive, which goes with its version")
    .option("--python-sha256 <hex>", "refuse an archive with another digest")
    .action(async (runtime, flags) => (await import("./install.ts")).install(runtime, flags));
}
