import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./span.ts";

/** What a finding calls a token, by the name of secretlint's rule. A rule that is not here gives "a token". */
const kinds: Record<string, string> = {
  "1password": "a 1Password token",
  anthropic: "an Anthropic key",
  cloudflare: "a Cloudflare token",
  databricks: "a Databricks token",
  docker: "a Docker Hub token",
  figma: "a Figma token",
  github: "a GitHub token",
  gitlab: "a GitLab token",
  grafana: "a Grafana token",
  groq: "a Groq key",
  "hashicorp-vault": "a Vault token",
  huggingface: "a Hugging Face token",
  linear: "a Linear key",
  notion: "a Notion token",
  npm: "an npm token",
  openai: "an OpenAI key",
  sendgrid: "a SendGrid key",
  shopify: "a Shopify token",
  slack: "a Slack credential",
  stripe: "a Stripe key",
  tailscale: "a Tailscale key",
  vercel: "a Vercel token",
};

/** These find no token by its format. The last would let a `secretlint-disable` comment hide one. */
const unused = ["aws", "gcp", "privatekey", "basicauth", "database-connection-string", "filter-comments"];

/** The part of secretlint's rule interface that its token rules use. Its engine would add 230 KB and nothing else. */
interface TokenRule {
  create(
    context: { createTranslator(): () => void; report(found: { range: [number, number] }): void },
    options: object,
  ): { file(source: { content: string }): void };
}

/** Slack's rule wants the scheme before a webhook's host. It does no harm before a token. */
const lead = "https://";

let found: Span[] = [];

const scanners = rules.flatMap((rule) => {
  const name = rule.meta.id.replace("@secretlint/secretlint-rule-", "");
  if (unused.includes(name)) return [];
  const kind = kinds[name] ?? "a token";
  return (rule as unknown as TokenRule).create(
    {
      createTranslator: () => () => {},
      report: ({ range: [start, end] }) => found.push({ start, end, kind }),
    },
    {},
  );
});

/** The tokens in a word that have one of the formats on secretlint's list. */
export function listedTokens(word: string): Span[] {
  found = [];
  for (const scanner of scanners) scanner.file({ content: lead + word });
  return found.map(({ start, end, kind }) => ({
    start: (lead + word).startsWith(lead, start) ? start : start - lead.length,
    end: end - lead.length,
    kind,
  }));
}
