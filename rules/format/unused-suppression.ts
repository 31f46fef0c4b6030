import { within } from "../../src/core/model/position.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "unused-suppression",
  severity: "warning",
  judgesSuppressions: true,
  *check({ idle = [] }) {
    for (const { file, suppression, name, isKnown, suggestion } of idle) {
      const unknown = name ? `There is no rule ${name}.` : "This comment names no rule.";
      const message = isKnown
        ? `This comment silences no ${name} finding. Remove it.`
        : unknown +
          (didYouMean(suggestion) || " Name rules that `memlint explain` lists, and put the reason after ` -- `.");
      yield { at: within({ file }, suppression), key: name, message };
    }
  },
});
