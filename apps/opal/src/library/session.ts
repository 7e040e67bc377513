// The entry point `opal-agents/session`.
import {
  type TranslateRequest as Request,
  type SessionFormat,
  type Translation,
  translateSession as translate,
} from "@opal/session";
import { builtInFormats } from "@opal/vendors/formats";

export { type Env, type ErrorCode, OpalError } from "@opal/core";
export {
  type Entry,
  type Exchange,
  type FileChange,
  type FormatModule,
  type Heading,
  type Loss,
  type Origin,
  type Outcome,
  type Part,
  type Preview,
  type ReadOptions,
  Report,
  readRecords,
  type Session,
  type SessionAddress,
  type SessionFormat,
  type SessionImporter,
  type SessionWriter,
  type Stamp,
  type Step,
  type Target,
  type Tool,
  type Toolkit,
  type Translation,
  textOf,
  textPart,
} from "@opal/session";
export { builtInFormats, loadFormats } from "@opal/vendors/formats";

interface TranslateRequest extends Omit<Request, "formats" | "otherEnvs"> {
  /** By default, the built-in formats. */
  formats?: readonly SessionFormat[] | undefined;
}

/** Creates a session's twin in another agent, or brings it up to date. The source is only read. */
export function translateSession(request: TranslateRequest): Promise<Translation> {
  return translate({ ...request, formats: request.formats ?? builtInFormats });
}

// biome-ignore lint/style/useExportType: the surface test finds exported types by this form
export { type TranslateRequest };
