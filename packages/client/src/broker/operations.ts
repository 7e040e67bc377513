import { artifactOperations } from "./artifact-operations.ts";
import { directoryOperations } from "./directory-operations.ts";
import { handoffOperations } from "./handoff-operations.ts";
import { hostOperations } from "./host-operations.ts";
import { ledgerOperations } from "./ledger-operations.ts";
import { linkOperations } from "./link-operations.ts";
import { mailOperations } from "./mail-operations.ts";
import { observationOperations } from "./observation-operations.ts";
import { statusOperations } from "./status-operations.ts";
import { t3Operations } from "./t3-operations.ts";
import { taskOperations } from "./task-operations.ts";
import { threadOperations } from "./thread-operations.ts";
import { upkeepOperations } from "./upkeep-operations.ts";

/** What the broker's socket offers. `hello` comes first on every connection. */
export const brokerOperations = {
  ...directoryOperations,
  ...mailOperations,
  ...threadOperations,
  ...handoffOperations,
  ...ledgerOperations,
  ...observationOperations,
  ...artifactOperations,
  ...t3Operations,
  ...taskOperations,
  ...statusOperations,
  ...linkOperations,
  ...upkeepOperations,
  ...hostOperations,
};

export type BrokerOperations = typeof brokerOperations;
