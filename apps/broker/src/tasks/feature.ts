import type { Feature } from "../context.ts";
import { taskAck, taskCancel, taskList, taskRespond, taskStatus } from "./control.ts";
import { delegate, taskContinue } from "./delegation.ts";
import { forgetTaskEnvironments, shareEnvironment } from "./environment.ts";
import { ask, awaitAnswer, watchEarlierInquiries } from "./inquiries.ts";
import { leaseTasks, reportTask } from "./lease.ts";
import { consent } from "./permissions.ts";
import { watchTaskDeadlines } from "./records.ts";

export const tasks: Feature = {
  handlers: [taskAck, leaseTasks, reportTask, consent, shareEnvironment],
  handlersNeedingBridge: [delegate, ask, awaitAnswer, taskList, taskStatus, taskContinue, taskRespond, taskCancel],
  start(broker) {
    const onTasksChanged = () => {
      watchTaskDeadlines(broker);
      forgetTaskEnvironments(broker);
    };
    onTasksChanged();
    watchEarlierInquiries(broker);
    broker.signals.on("tasks", onTasksChanged);
  },
};
