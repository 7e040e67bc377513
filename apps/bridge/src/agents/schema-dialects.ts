// This file is loaded on demand, so that a bridge that never sees a schema does not load Ajv.
import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

/** Returns a validator for the dialect that a schema's `$schema` names. The default is 2020-12. */
export function validatorFor(dialect: string) {
  const Dialect = /draft-0\d/.test(dialect) ? Ajv : dialect.includes("2019-09") ? Ajv2019 : Ajv2020;
  return addFormats.default(new Dialect({ strict: false, allErrors: true, logger: false }));
}
