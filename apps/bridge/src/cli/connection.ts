// This file exists so that `connect.ts` can load the HTTP client lazily, without the rest of @opal/client.
export { connectAsCommand, startForCaller } from "@opal/client";
