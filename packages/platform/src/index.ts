export {
  isRunning,
  lineage,
  type ProcessRef,
  processesWith,
  processRef,
  processTable,
  signalProcess,
  untilEnded,
} from "./processes.ts";
export { workingFolderOf } from "./working-folder.ts";
