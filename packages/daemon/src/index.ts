export { addDaemonCommands } from "./commands.ts";
export { type Notification, watchForNotifications } from "./notifications.ts";
export type { Service } from "./serve.ts";
