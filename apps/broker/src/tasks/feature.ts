import type { Feature } from "../context.ts";
import {
  taskAck,
  taskCancel,
  taskList,
  taskProgress,
  taskRespond,
  taskSettle,
  taskStatus,
  taskWork,
} from "./control.ts";
import { delegate, delegateGroup, taskContinue } from "./delegation.ts";
import { forgetTaskEnvironments, shareEnvironment } from "./environment.ts";
import { ask, awaitAnswer, watchEarlierInquiries } from "./inquiries.ts";
import { leaseTasks, reportTask } from "./lease.ts";
import { consent } from "./permissions.ts";
import { watchTaskDeadlines } from "./records.ts";

export const tasks: Feature = {
  handlers: [taskAck, taskWork, taskSettle, leaseTasks, reportTask, consent, shareEnvironment],
  handlersNeedingBridge: [
    delegate,
    delegateGroup,
    ask,
    awaitAnswer,
    taskList,
    taskStatus,
    taskProgress,
    taskContinue,
    taskRespond,
    taskCancel,
  ],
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
