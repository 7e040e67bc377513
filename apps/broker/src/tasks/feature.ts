import type { Feature } from "../context.ts";
import { consent, taskAck, taskCancel, taskList, taskRespond, taskStatus } from "./control.ts";
import { delegate, taskContinue } from "./delegation.ts";
import { forgetTaskEnvironments, shareEnvironment } from "./environment.ts";
import { leaseTasks, reportTask } from "./lease.ts";
import { watchTaskDeadlines } from "./records.ts";

export const tasks: Feature = {
  handlers: [taskAck, leaseTasks, reportTask, consent, shareEnvironment],
  handlersNeedingBridge: [delegate, taskList, taskStatus, taskContinue, taskRespond, taskCancel],
  start(broker) {
    const onTasksChanged = () => {
      watchTaskDeadlines(broker);
      forgetTaskEnvironments(broker);
    };
    onTasksChanged();
    broker.signals.on("tasks", onTasksChanged);
  },
};
