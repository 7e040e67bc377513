// The worker thread in which a daemon reads a large backup through. It ends with an error if the file is damaged.
import { workerData } from "node:worker_threads";
import { checkFile } from "./database.ts";

checkFile(workerData);
