import type { Feature } from "../context.ts";
import { artifactList, artifactPublish, artifactRead } from "./publishing.ts";

export const artifacts: Feature = {
  handlers: [artifactPublish, artifactRead, artifactList],
};
