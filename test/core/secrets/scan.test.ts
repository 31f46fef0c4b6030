import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { findSensitive } from "../../../src/core/secrets/scan.ts";
import { githubToken, privateKey, random } from "../../support/fake-secrets.ts";

const address = ["m.okafor", "fastmail.fm"].join("@");
const card = ["4539", "1488", "0343", "6467"];

test.each([
  ["a private e-mail address", "Ask <§>.", address],
  ["a private e-mail address", "[mail](mailto:§)", address],
  ["a home path with a user name", "in /Users/§/work", "mokafor"],
  ["a home path with a user name", "`file:///home/§`", "mokafor"],
  ["a home path with a user name", '"C:\\\\Users\\\\§\\\\work"', "mokafor"],
  ["a phone number", "Call § today", ["+44", "20", "7183", "8750"].join(" ")],
  ["a phone number", "Call §.", ["(415) 283", "4917"].join("-")],
  ["a phone number", "Phone: §", ["020", "7183", "8750"].join(" ")],
  ["a social security number", "(§)", ["536", "90", "4399"].join("-")],
  ["a payment card number", "Paid with § 12/29", card.join(" ")],
  ["a payment card number", "card: §", card.join("")],
])("finds %s in %s", async (kind, template, value) => {
  const text = template.replace("§", value);
  expect(await findSensitive(text)).toEqual({
    masked: template.replace("§", "•".repeat(value.length)),
    found: [{ category: "personal", kind, line: 1, column: template.indexOf("§") + 1, length: value.length }],
  });
  expect(await findSensitive(text, { credentialsOnly: true })).toEqual({ masked: text, found: [] });
});

test.each([
  "git@github.com, a@example.com, 123+dev@users.noreply.github.com, no-reply@shop.io, security@shop.io",
  "react@18.2.0, @scope/name, logo@2x.png, ssh://builder@host.io/repo, ops1@host.io:/srv",
  "/home/runner/work, /Users/<name>/x, /home/$USER, /Users/..., src/home/banner, https://shop.io/home/offers",
  "2026-06-08-101500, 2026-06-08 10:15:00 +0100, v10.200.3000, 192.168.100.1000, +1200 -340, 100 200 3000",
  `order-${card.join("")}, run ${card.join("")}, card ${card.join(" ").replace(/7$/, "8")}, 212-555-0142`,
])("%s is not personal", async (text) => {
  expect(await findSensitive(text)).toEqual({ masked: text, found: [] });
});

test("a waiver silences its own line, which is masked all the same", async () => {
  const { masked, found } = await findSensitive(
    `${githubToken} ${address} <!-- lint:allow-secret-material -->\n${githubToken}`,
  );
  expect(found.map(({ line }) => line)).toEqual([2]);
  expect(masked).toMatch(/^•+ •+ <!-- lint:allow-secret-material -->\n•+$/);
});

test("every token of a long list is found", async () => {
  const text = Array.from({ length: 450 }, (_, seed) => `ghp_${random(36, seed)}`).join("\n");
  const { masked, found } = await findSensitive(text);
  expect(found).toHaveLength(450);
  expect(masked).toMatch(/^[•\n]+$/);
});

test("prose, names and commits do not load the providers' formats", async () => {
  vi.resetModules();
  const load = vi.fn(() => ({ providerTokens: () => [] }));
  vi.doMock("../../../src/core/secrets/providers.ts", load);
  const fresh = await import("../../../src/core/secrets/scan.ts");
  await fresh.findSensitive("The secret is a token: ghp_ or xoxb- starts it. A password, npm_config_user_agent_name.");
  await fresh.findSensitive(
    `See https://github.com/shop/api/commit/${random(40, "", "0123456789abcdef")}, getUserAccountSettings and retry-backoff-settings-v2.`,
  );
  expect(load).not.toHaveBeenCalled();
  await fresh.findSensitive(githubToken);
  expect(load).toHaveBeenCalledOnce();
  vi.doUnmock("../../../src/core/secrets/providers.ts");
  vi.resetModules();
});

test("masking keeps every offset and line, and findings are ordered and point at masked text", async () => {
  const piece = fc.constantFrom(
    ...[githubToken, privateKey(), address, random(30), card.join("-"), "/home/", "password", "token", "https://a:"],
    ...["\n", " ", "=", ": ", '"', "`", "@", "${A:-", "}", "😀", "Bearer ", "\\n", "**"],
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 25, size: "max" }), async (pieces) => {
      const text = pieces.join("");
      const { masked, found } = await findSensitive(text);
      let expected = "";
      for (const { line, column, length } of found) {
        const start = text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
        expect(start).toBeGreaterThanOrEqual(expected.length);
        expected += text.slice(expected.length, start) + text.slice(start, start + length).replace(/[^\n]/g, "•");
      }
      expect(masked).toBe(expected + text.slice(expected.length));
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.skipIf(!process.env.MEMLINT_CORPUS)("real memory layers raise no alarm", async () => {
  const corpus = process.env.MEMLINT_CORPUS;
  const files = readdirSync(corpus, { recursive: true }).filter((file) => file.endsWith(".md"));
  expect(files.length).toBeGreaterThan(200);
  for (const file of files) {
    expect((await findSensitive(readFileSync(join(corpus, file), "utf8"))).found, file).toEqual([]);
  }
});
