import { EventEmitter, once } from "node:events";
import { type Assignment, BrokerLink, SurroundingsFiles } from "@opal/client";
import { OpalError } from "@opal/core";
import type { Roster } from "../agents/roster.ts";
import type { Bridge } from "../context.ts";
import { withSurroundings } from "../homes/environment.ts";
import type { Job, JobDependencies } from "./job.ts";

/** Runs the broker's delegated tasks whenever a broker is up. Returns a function that stops this work. */
export function workOnTasks(bridge: Bridge, roster: Roster): () => Promise<void> {
  const jobs = new Map<string, Job>();
  const brokerEvents = new EventEmitter().setMaxListeners(0);
  let tasks: Assignment[] = [];
  let stopped = false;

  const link = new BrokerLink(bridge.env, {
    greet: (call) => call("leaseTasks", {}),
    onWake() {
      brokerEvents.emit("wake");
      takeTasks().catch((error) => OpalError.from(error).code === "unavailable" || console.error(error));
    },
  });

  const dependencies: JobDependencies = {
    bridge,
    roster,
    hasSubtasks: (id) => tasks.some(({ parentId }) => parentId === id),
    async report({ id: taskId, round }, report) {
      // A stopping bridge reports nothing, so that the failures caused by its shutdown do not fail the task.
      for (;;) {
        const task = stopped
          ? undefined
          : await link.call("reportTask", { taskId, round, ...report }).catch((error) => {
              if (OpalError.from(error).code !== "unavailable") throw error;
            });
        if (task) return task;
        await once(brokerEvents, "wake");
      }
    },
  };

  async function takeTasks(): Promise<void> {
    if (stopped || (!jobs.size && !(await link.call("leaseTasks", {})).tasks.length)) return;
    const { Job } = await import("./job.ts");
    ({ tasks } = await link.call("leaseTasks", {}));
    for (const task of tasks) {
      const key = `${task.id} ${task.round}`;
      const known = jobs.get(key);
      if (known) known.task = task;
      else {
        const surroundings = new SurroundingsFiles(bridge.home, "tasks").read(task.id);
        const job = new Job({ ...dependencies, bridge: withSurroundings(bridge, surroundings), surroundings }, task);
        jobs.set(key, job);
        job
          .run()
          .catch(console.error)
          .finally(() => jobs.delete(key));
      }
    }
    for (const job of jobs.values()) job.notifyChange();
  }

  link.followBroker();
  return async () => {
    stopped = true;
    await Promise.all([...jobs.values()].map((job) => job.halt()));
    await link.call("leaseTasks", { release: true }).catch(() => {});
    link.close();
  };
}
