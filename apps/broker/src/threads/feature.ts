import type { Feature } from "../context.ts";
import { threadAdd, threadClose, threadCreate, threadList, threadShow } from "./membership.ts";
import { threadPost } from "./posting.ts";
import { threadAck, threadHistory, threadRead } from "./reading.ts";

export const threads: Feature = {
  handlers: [threadList, threadRead, threadAck, threadHistory, threadClose],
  handlersNeedingBridge: [threadCreate, threadAdd, threadShow, threadPost],
};
