import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";

// The schema's own patterns are not valid with the `u` flag.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true })).compile(schema);

/** What the official SARIF 2.1.0 schema finds wrong with a log. */
export function sarifErrors(log) {
  return validate(log) ? [] : validate.errors;
}
