import { execFileSync } from "node:child_process";
import { programCommand } from "@opal/core";
import { type Benchmark, race } from "./benchmark.ts";

/** Times whole commands against a running broker, from spawn to exit. */
export const commands: Benchmark = async (world) => {
  const [node, opal] = programCommand("opal");
  const run =
    (...args: string[]) =>
    () =>
      execFileSync(node, args, { env: world.env, cwd: world.project });
  world.configure();
  await world.json(["agent", "start", "scripted", "--name", "present"]);
  await world.opal(["run", "--name", "absent", "--", "true"]);
  const { floor, who, send } = await race(41, {
    floor: run("-e", "0"),
    who: run(opal, "who"),
    send: run(opal, "send", "--to", "absent", "--", "hello"),
  });
  const against = { unit: "ms", baseline: { name: "node -e 0", value: floor }, target: { atMost: 2.5 } };
  return [
    { what: "opal who", opal: who, ...against },
    { what: "opal send", opal: send, ...against },
  ];
};
