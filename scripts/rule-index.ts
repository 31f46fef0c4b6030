import { groupBy } from "../src/core/model/lists.ts";
import { explain } from "../src/lint/explain.ts";
import { traitsOf } from "../src/lint/report/rule-list.ts";

const FAMILIES: Record<string, string> = {
  drift: "Memory has come apart from the code, or its trace to the Vision is missing or broken.",
  decay: "Memory no longer matches its logs.",
  supersession: "Something false is still relied on.",
  altitude: "The Vision, gaps, decisions and code contradict each other.",
  format: "The files cannot be trusted.",
};

/** The text of `docs/rules.md`. */
export function ruleIndex(): string {
  const sections = [...groupBy(explain(), ({ family }) => family)].flatMap(([family, rules]) => [
    `## ${family}`,
    FAMILIES[family],
    rules
      .map((rule) => `- [${rule.name}](../rules/${family}/${rule.name}.md) (${traitsOf(rule)}): ${rule.summary}`)
      .join("\n"),
  ]);
  const blocks = [
    "# Rules",
    "<!-- Made from the rules' pages by `npm run docs`. -->",
    "An **error** means that memory is wrong or data is at risk, and it blocks a commit. A **warning** is work for the next\nreview. An **info** is advice. [Configuration](commands.md#configuration) changes a rule's severity, and\n[the format](format.md) explains the terms.",
    ...sections,
  ];
  return `${blocks.join("\n\n")}\n`;
}
