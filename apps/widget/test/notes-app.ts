import { readFileSync } from "node:fs";
import { join } from "node:path";

export const config = {
  schemaVersion: 1,
  appId: "notes",
  displayName: "Notes",
  description: "Notes, café.",
  adapter: "./mcp/adapter.mjs",
  widget: { resourceUri: "ui://notes/main.html", title: "Notes", defaultDisplayMode: "inline" },
  storage: { directory: ".notes", stateFile: "state.json", eventsFile: "events.jsonl" },
  actions: [
    {
      name: "add_note",
      title: "Add a note",
      description: "Add.",
      readOnly: false,
      destructive: false,
      idempotent: false,
      inputSchema: {
        type: "object",
        properties: {
          text: { $ref: "#/$defs/text" },
          size: { oneOf: [{ const: "small" }, { type: "integer" }], default: "small" },
          due: { type: "string", format: "date" },
          place: { type: "array", prefixItems: [{ type: "number" }] },
          anything: true,
          pin: { type: "string", writeOnly: true },
        },
        required: ["text"],
        additionalProperties: false,
        $defs: { text: { type: "string", minLength: 1 } },
      },
    },
  ],
};

/** Writes an app in Agent Plugin Core's form, with no widget, and returns its folder. */
export function notesApp(world, text = JSON.stringify(config)) {
  world.write("notes/config/agent-plugin.config.json", text);
  world.write("notes/mcp/adapter.mjs", readFileSync(new URL("file-adapter.mjs", import.meta.url), "utf8"));
  return join(world.home, "notes");
}
