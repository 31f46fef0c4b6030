import { footerAt } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "broken-origin",
  severity: "warning",
  needs: ["logs"],
  *check({ graph }) {
    for (const fact of graph.live) {
      const origin = fact.footer?.origin;
      if (origin === undefined || graph.logNamed(origin)) continue;
      const creator = graph.layer.logs[graph.usage(fact).firstCreated ?? -1];
      const cure = creator
        ? `The log that created it is ${creator.name}.`
        : "Name the log that created it, or remove the field.";
      yield { at: footerAt(fact), about: fact, message: `The origin of ${fact.id}, ${origin}, is not a log. ${cure}` };
    }
  },
});
