import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

test("on Windows, Opal says in one line that it needs WSL", async ({ world }) => {
  const shim = world.write("windows.cjs", 'Object.defineProperty(process, "platform", { value: "win32" });');
  const { stderr, exitCode } = await world.opal(["who"], { env: { NODE_OPTIONS: `--require ${shim}` } });
  expect([exitCode, stderr]).toEqual([1, "error: On Windows, Opal needs WSL: install and run it there."]);
});
