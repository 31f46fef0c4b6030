import { footerAt } from "../../src/core/model/fact.ts";
import { normalId } from "../../src/core/model/id.ts";
import { threadPath } from "../../src/core/model/layout.ts";
import { topOf } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "thread-file",
  severity: "error",
  stopsEdits: "moves",
  *check({ graph }) {
    for (const { path, role, facts = [], problems } of graph.layer.files) {
      if (role !== "thread" || problems) continue;
      const [thread, extra] = facts;
      if (extra) {
        yield {
          at: extra,
          message: `This file holds ${facts.length} threads or footers. Give each thread a file of its own.`,
        };
      } else if (!thread?.box || !thread.footer) {
        const lack = thread?.box ? "no footer" : "no checkbox item";
        yield {
          at: thread ?? topOf(path),
          message: `This thread file has ${lack}. It needs one \`- [ ]\` item with one \`<!-- id: … -->\` footer.`,
        };
      } else if (normalId(path) !== threadPath(thread.id)) {
        yield {
          at: footerAt(thread),
          about: thread,
          message: `This file holds ${thread.id}. Rename it to ${threadPath(thread.id)}.`,
        };
      }
    }
  },
});
