import { hasId } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "dropped-guard",
  severity: "warning",
  compares: true,
  needs: ["facts"],
  *check({ dropped = [] }) {
    for (const { fact, at, what } of dropped) {
      yield {
        at,
        about: hasId(fact) ? fact.id : undefined,
        quote: fact.title,
        message: `${what} A person should agree to this before it is merged.`,
      };
    }
  },
});
