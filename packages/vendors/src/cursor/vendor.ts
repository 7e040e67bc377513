import { serversByName } from "../server-tables.ts";
import type { Vendor } from "../vendor.ts";

export const cursor: Vendor = {
  title: "Cursor",
  // Its installer makes `agent` too, a name that other programs also take.
  command: ["cursor-agent"],
  installHint: "curl https://cursor.com/install -fsS | bash",
  driver: async () => (await import("./driver.ts")).startCursor,
  home: {
    variable: "CURSOR_CONFIG_DIR",
    usual: ".cursor",
    config: "mcp.json",
    logins: [],
    setServer: serversByName("mcpServers"),
  },
  markers: [],
  sessionVariables: [],
};
