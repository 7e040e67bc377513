// The entry point of the worker thread that checks a large backup. The thread fails if the file is damaged.
import { workerData } from "node:worker_threads";
import { checkFile } from "./database.ts";

checkFile(workerData);
