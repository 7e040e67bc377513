// The entry point `opal-agents/client`.
export {
  type Agent,
  type AskOptions,
  ask,
  BridgeClient,
  BrokerClient,
  connectBridge,
  type DeniedCall,
  type Message,
  type TurnResult,
} from "@opal/client";
export { type ErrorCode, type Identity, OpalError, type OpalEvent } from "@opal/core";
