// A module of its own, so that the broker loads the session formats only when it takes a snapshot.
export { findSession } from "@opal/session";
export { builtInFormats } from "@opal/vendors/formats";
