import { join } from "node:path";

/** The file that exists for as long as T3 support is installed. */
export const installationFile = (opalHome: string) => join(opalHome, "t3.json");

/** Where the T3 server that started last says how to reach it. */
export const runtimeFile = (t3Home: string) => join(t3Home, "userdata", "server-runtime.json");
