import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Drafts } from "../../agent-client/src/settings/drafts.ts";
import { planInstall, planUndo } from "../../agent-client/src/settings/plan.ts";
import { claudeHooks } from "../src/claude/hooks.ts";
import { codexHooks } from "../src/codex/hooks.ts";

const [CLAUDE, CONFIG, HOOKS] = [".claude/settings.json", ".codex/config.toml", ".codex/hooks.json"];

function homeWith(files) {
  const home = mkdtempSync(join(tmpdir(), "opal it's $HOME "));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const env = { HOME: home };
  const path = (name) => join(home, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const installation = (script = "opal.js") => {
    const setup = { purpose: "session", hook: [process.execPath, path(script)] };
    return {
      name: "test",
      add: (drafts) => [claudeHooks, codexHooks].map((vendor) => vendor.install(drafts, setup, env)),
      remove: (drafts) => [claudeHooks, codexHooks].map((vendor) => vendor.uninstall(drafts, setup, env)),
    };
  };
  return {
    path,
    write,
    read: (name) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : undefined),
    value: (name) => new Drafts()[name === CONFIG ? "toml" : "json"](path(name)).get([]),
    install: (script?) => planInstall(installation(script), env),
    undo: () => planUndo(installation(), env),
  };
}

function isSubsequence(part, whole) {
  let at = 0;
  for (const char of whole) if (char === part[at]) at++;
  return at === part.length;
}

const THEIRS = '{ "hooks": [{ "type": "command", "command": "theirs" }] }';
const AS_SAVED = [
  [CLAUDE, '{\n  "permissions": {"allow": ["Bash"]} // mine\n}\n'],
  [CLAUDE, `\ufeff{\r\n\t// é\r\n\t"hooks": {\r\n\t\t"Stop": [\r\n\t\t\t${THEIRS}, /* too */\r\n\t\t],\r\n\t},\r\n}`],
  [CLAUDE, `{"hooks":{"Stop":[${THEIRS}]},"big":12345678901234567890}`],
  [HOOKS, `{\n    "hooks": {\n        "SessionStart": [\n            ${THEIRS}\n        ]\n    }\n}\n`],
  [CONFIG, '#:schema x.json\n# mine\n[tui]\nnotify = "not this one"\n'],
  [CONFIG, '\ufeffmodel = "m" # mine\r\n\r\n[tui]\r\na = """\r\nnotify = 1\r\n"""\r\n'],
  [CONFIG, "\"notify\" = [\n  'say', # aloud\n  'a b',\n] # mine\n"],
  [CONFIG, 'model = "m"\n\n[[hooks.SessionStart]]\n[[hooks.SessionStart.hooks]]\ntype = "command"\ncommand = "x"\n'],
  [CONFIG, 'hooks.Stop = [{ hooks = [] }]\nhooks.state."k:0".trusted_hash = "h"\n'],
  [CONFIG, 'hooks = { SessionStart = [{ hooks = [] }], state = { k = { trusted_hash = "h" } } }\n'],
];

test.for(AS_SAVED)("%s keeps every character of %j, and gets it back", ([name, text]) => {
  const home = homeWith({ [name]: text });
  home.install().apply();
  const installed = home.read(name);
  expect(installed).toContain("opal-session");
  expect(isSubsequence(text, installed)).toBe(true);
  expect(/[^\r]\n/.test(installed) && installed.includes("\r\n")).toBe(false);
  expect(home.value(CONFIG).notify[3]).toBe("opal-session");
  expect(home.install().changes).toEqual([]);

  home.install("moved.js").apply();
  expect(home.read(name)).not.toContain("opal.js");
  home.undo().apply();
  expect([CLAUDE, CONFIG, HOOKS].map(home.read)).toEqual(
    [CLAUDE, CONFIG, HOOKS].map((each) => (each === name ? text : undefined)),
  );
});

test.for(AS_SAVED)("an edit of %s made after installing outlives the undo: %j", ([name, text]) => {
  const home = homeWith({ [name]: text });
  const before = home.value(name);
  home.install().apply();
  const later = name === CONFIG ? "# later\n" : "\n\n";
  home.write(name, home.read(name) + later);
  home.undo().apply();
  expect(home.value(name)).toEqual(before);
  expect(home.read(name).replaceAll(" ", "")).toBe((text + later).replaceAll(" ", ""));
});

test("Codex hooks that were added after Opal's keep the places at which they are trusted", () => {
  const home = homeWith({});
  home.install().apply();
  const { hooks } = home.value(HOOKS);
  home.write(HOOKS, JSON.stringify({ hooks: { SessionStart: [...hooks.SessionStart, JSON.parse(THEIRS)] } }));
  home.undo().apply();
  expect(home.value(HOOKS).hooks.SessionStart).toEqual([{ matcher: "resume", hooks: [] }, JSON.parse(THEIRS)]);
});

test.for([
  [CLAUDE, '{\n"a": 1\n"b": 2}', "line 3: comma expected"],
  [CLAUDE, "[]", "is not an object"],
  [CLAUDE, '{"hooks": {"Stop": "x"}}', "hooks.Stop is not a list"],
  [CLAUDE, '{"hooks": {}, "hooks": {}}', "repeated"],
  [CONFIG, "a = 1\nb = [", "line 2"],
  [CONFIG, 'notify = "say"', "notify is not a list"],
  [CONFIG, Buffer.from("# caf\xe9", "latin1"), "utf-8"],
  [HOOKS, "{", "line 1"],
])("a bad %s is refused by name: %s", ([name, text, cause]) => {
  const { install, path } = homeWith({ [name]: text });
  expect(install).toThrow(expect.objectContaining({ code: "invalid_config", message: expect.stringContaining(cause) }));
  expect(install).toThrow(path(name));
});

test("a linked file stays linked and keeps its mode, and a new one is private", () => {
  const home = homeWith({ "dotfiles/claude.json": "{}", ".claude/other": "" });
  chmodSync(home.path("dotfiles/claude.json"), 0o664);
  symlinkSync("../dotfiles/claude.json", home.path(CLAUDE));
  home.install().apply();
  expect(lstatSync(home.path(CLAUDE)).isSymbolicLink()).toBe(true);
  expect(home.read("dotfiles/claude.json")).toContain("SessionEnd");
  expect([CLAUDE, CONFIG].map((name) => statSync(home.path(name)).mode & 0o777)).toEqual([0o664, 0o600]);
});

test("a file that changes between the plan and its use stops all of it", () => {
  const home = homeWith({ [CLAUDE]: "{}", [CONFIG]: "" });
  const plan = home.install();
  home.write(CONFIG, "a = 1");
  expect(plan.apply).toThrow(
    expect.objectContaining({
      message: expect.stringContaining("another program has just changed it"),
      hint: "Nothing was changed. Run the command again.",
    }),
  );
  expect([CLAUDE, CONFIG, HOOKS].map(home.read)).toEqual(["{}", "a = 1", undefined]);
});

test("once Opal is gone its hooks say nothing, and the user's notify command still gets its words", () => {
  const home = homeWith({ [CONFIG]: `notify = ["printf", "<%s>", "it's $HOME", ""]` });
  home.install().apply();
  const run = ([program, ...args]) =>
    spawnSync(program, args, { env: { PATH: "/usr/bin:/bin" }, encoding: "utf8", input: "in" });
  const stop = ["/bin/sh", "-c", home.value(CLAUDE).hooks.Stop[0].hooks[0].command];
  const notify = [...home.value(CONFIG).notify, '{"a": "$(b) %s"}'];
  const theirs = { status: 0, stderr: "", stdout: `<it's $HOME><><{"a": "$(b) %s"}>` };
  expect(run(stop)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(run(notify)).toMatchObject(theirs);

  home.write("opal.js", "process.stdin.pipe(process.stdout); console.error('broken'); process.exitCode = 2");
  expect(run(stop)).toMatchObject({ status: 0, stdout: "in", stderr: "" });
  expect(run(notify)).toMatchObject(theirs);
});
