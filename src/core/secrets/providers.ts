import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./span.ts";

/** The preset's rules for tokens. Its comment filter is left out, so that `secretlint-disable` hides nothing. */
const kinds: Record<string, string> = {
  github: "a GitHub token",
  npm: "an npm token",
  slack: "a Slack credential",
  openai: "an OpenAI key",
  anthropic: "an Anthropic key",
  linear: "a Linear key",
  sendgrid: "a SendGrid key",
  shopify: "a Shopify token",
  "1password": "a 1Password token",
};

const config = {
  rules: rules
    .map((rule) => ({ id: rule.meta.id.replace("@secretlint/secretlint-rule-", ""), rule }))
    .filter(({ id }) => id in kinds),
};

/** secretlint compares each of its messages with every other, so it gets the words a few at a time. */
const batchSize = 200;

/** Slack's rule wants the scheme before a webhook's host. It does no harm before a token. */
const lead = "\nhttps://";

/** Asks secretlint which of these words are tokens. `start` is a word's offset in its file. */
export async function providerTokens(words: { start: number; text: string }[]): Promise<Span[]> {
  const spans: Span[] = [];
  for (let first = 0; first < words.length; first += batchSize) {
    let content = "";
    const batch = words.slice(first, first + batchSize).map(({ start, text }) => {
      content += lead + text;
      return { start, offset: content.length - text.length };
    });
    const { messages } = await lintSource({
      source: { content, filePath: "words.txt", ext: ".txt", contentType: "text" },
      options: { config, maskSecrets: true, noPhysicFilePath: true },
    });
    for (const { ruleId, range } of messages) {
      const word = batch.findLast(({ offset }) => offset < range[1]);
      if (!word) continue;
      const shift = word.start - word.offset;
      const start = Math.max(range[0], word.offset) + shift;
      spans.push({ start, end: range[1] + shift, kind: kinds[ruleId] ?? "a token" });
    }
  }
  return spans;
}
