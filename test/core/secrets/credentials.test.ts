import { describe, expect, test } from "vitest";
import { findSensitive } from "../../../src/core/secrets/scan.ts";
import { listedTokens as onTheList } from "../../../src/core/secrets/secretlint.ts";
import { githubToken, privateKey, random } from "../../support/fake-secrets.ts";
import { credentialsInText, harmless, listedTokens, unlistedTokens } from "./samples.ts";

const key = random(30);
const hex = (length) => random(length, "", "0123456789abcdef");
const password = ["Summer", "2031", "!"].join("");

/** `template` holds the value where it has a `§`. */
async function expectFound(template, value, kind = expect.any(String), options = {}) {
  const [before, after] = template.split("§");
  const lines = before.split("\n");
  expect(await findSensitive(before + value + after, options)).toEqual({
    masked: before + value.replace(/[^\n]/g, "•") + after,
    found: [
      { category: "credential", kind, line: lines.length, column: lines.at(-1).length + 1, length: value.length },
    ],
  });
}

describe("a token is known by its shape", () => {
  test.each([...listedTokens, ...unlistedTokens])("%s (%#)", async (kind, token) => {
    for (const template of ["§", "# Log\n\nIt worked with §.", "😀 `§`", '{"out":"a\\n§"}', "https://§ "]) {
      await expectFound(template, token, kind);
    }
  });

  test("no format has two owners: secretlint's list knows none of those that memlint adds", () => {
    expect(unlistedTokens.filter(([, token]) => onTheList(token).length > 0)).toEqual([]);
    expect(listedTokens.filter(([, token]) => onTheList(token).length === 0)).toEqual([]);
  });

  test("a token is found far into a very long word", () => expectFound(`${"a1B/".repeat(3070)}§`, githubToken));

  test("a secretlint comment hides nothing", () =>
    expectFound("<!-- secretlint-disable -->\n§ // secretlint-disable-line", githubToken));

  test("a token that is also assigned to a key is one finding", () =>
    expectFound("GITHUB_TOKEN=§", githubToken, "a GitHub token"));
});

describe("a literal is assigned to a password-like key", () => {
  test.each([
    "```\nclient_secret=§\n```",
    '{ "client_secret": "§", "scope": "read" }',
    '{"body":"{\\"clientSecret\\":\\"§\\"}"}',
    '{ "key": "client_secret", "value": "§" }',
    '{\n  "key": "client_secret",\n  "value": "§"\n}',
    '{ "value": "§", "key": "client_secret" }',
    "client_secret: >-\n  §\nscope: read",
    "The API key:\n\n```text\n§\n```",
    "api_key\u00a0=\u00a0§",
    "- name: API_TOKEN\n  value: §",
    '<add key="ApiKey" value="§" />',
    "client_secret=${CLIENT_SECRET:-§}",
    'secret: "${NAME:§}"',
    "run with ${API_TOKEN:-§} set",
    "export AWS_SECRET_ACCESS_KEY='§'",
    "STRIPE_KEY=§",
    "SECRET_KEY_BASE=§",
    "API_KEY_PROD = §",
    "- **API key:** `§`",
    "- **Token**: **§**",
    "The API key is §.",
    "| staging token | § |",
    "const apiKey = '§';",
    'const apiKey: string = "§";',
    'os.environ["API_KEY"] = "§"',
    "'secret' => '§',",
    "X-Api-Key: §",
    "GET /items?access_token=§&page=2",
    "AccountName=shop;AccountKey=§;EndpointSuffix=core",
    "//registry.example.com/:_authToken=§",
    "deploy --token § --force",
    "<apiKey>§</apiKey>",
    "<!-- token: §-->",
    "(secret=§).",
    "curl -H 'Authorization: Bearer §' localhost",
    '"Authorization": "Basic §"',
    'headers.set("Authorization", "Token §")',
    "Sent Bearer §.",
    "API key (prod): §",
    "__API key__: §",
    "API_TOKEN_CI=§",
    "ENV API_KEY §",
    "aws configure set aws_secret_access_key §",
    "npm config set //registry.example.com/:_authToken §",
  ])("%s", (template) => expectFound(template, key));

  test.each([
    "password: §",
    "PGPASSWORD=§ psql",
    "DB_PASS=§",
    "The admin password is `§`.",
    "Server=db;User Id=sa;Password=§;Encrypt=true",
    "<password>§</password>",
    "login --password §",
    "postgres://app:§@db.shop.io:5432/orders",
    "redis://:§@localhost",
    "curl -s -u admin:§ localhost",
    "mysql -u root -p§ shop",
    "sshpass -p '§' ssh box",
    "The password for staging is §",
    "Password for the staging database: §",
    "Password (staging): `§`",
    "_Password_: §",
    "the key for password=§",
    "PASSWORD_ADMIN=§",
    "CREATE USER app WITH PASSWORD '§';",
    "CREATE USER 'app'@'%' IDENTIFIED BY '§';",
  ])("%s", (template) => expectFound(template, password));

  test.each([
    ["password=§", "hunter".concat("2")],
    ["password=§", "correcthorse".concat("batterystaple")],
    ['password = "§"', "correct-horse".concat("-battery-staple")],
    ["password: §", "P@ss".concat("w0rd")],
    ["password: §", "Tr0ub4".concat("dor&3")],
    ["mongodb://app:§@db/shop", "p@ss".concat("w0rd")],
    ["api_key: §", hex(32)],
    ["token: §", [8, 4, 4, 4, 12].map(hex).join("-")],
    ["aws_secret_access_key = §", `${random(13)}/${random(7)}+${random(18)}`],
  ])("%s (%#)", (template, value) => expectFound(template, value));

  test("a bare word is a password in YAML, and prose in Markdown", async () => {
    await expectFound("password: §", "marmalade", "a password", { path: "config/app.yml" });
    expect((await findSensitive("password: marmalade", { path: "memory/continuity.md" })).found).toEqual([]);
  });
});

test.each(credentialsInText)("a credential is found in %s (%#)", (template, value) => expectFound(template, value));

describe.each(Object.entries(harmless))("%s is not sensitive", (_, texts) => {
  test.each(texts)("%s", async (text) => expect(await findSensitive(text)).toEqual({ masked: text, found: [] }));
});

test("one word is a password in a configuration file, and a label in a file of translations", async () => {
  await expectFound('{"password": "§"}', "obligatoire", "a password", { path: "config/db.json" });
  expect((await findSensitive('{"password": "obligatoire"}', { path: "src/locales/fr.json" })).found).toEqual([]);
  await expectFound('{"apiKey": "§"}', key, "a secret key", { path: "src/locales/fr.json" });
});

describe("a private key is masked whole", () => {
  test.each([
    ["as it is", "```\n§\n```", privateKey()],
    ["of any type", "§", privateKey("ENCRYPTED ")],
    ["indented", "- key:\n  §\n- next", privateKey("OPENSSH ").replaceAll("\n", "\n  ")],
    ["quoted", "> §", privateKey().replaceAll("\n", "\n> ")],
    ["in a JSON string", '{"private_key": "§\\n"}', privateKey("").replaceAll("\n", "\\n")],
    ["on one line", "§ and so on", privateKey().replaceAll("\n", " ")],
    ["with headers", "§", privateKey().replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,1F\n\n")],
    ["cut short", "§\n\nNext paragraph.", privateKey().split("\n").slice(0, 3).join("\n")],
  ])("%s", (_, template, value) => expectFound(template, value, "a private key"));
});

test.each([
  "password=${DB_PASSWORD}",
  "password=$DB_PASSWORD",
  "password: ${REDIS_PASSWORD:}",
  "token: ${{ secrets.TOKEN }}",
  "api_key=<your-key>",
  "api_key=YOUR_API_KEY_1234567890",
  "(password=changeme).",
  "password=(REDACTED)",
  "password=********",
  "token=${TOKEN:demo}",
  "token=$(cat /run/secrets/token)",
  "password = os.environ['DB_PASSWORD']",
  "password: process.env.DB_PASSWORD,",
  "connect(password=newValue)",
  "const token = await getToken(user2)",
  "secret: config.oauth2ClientSecret",
  "`credentials.source=OAUTHBEARER`",
  "max_tokens: 128000",
  "password = auth[2]; auth = base64.b64encode(pair); token = SyntaxKind.EndOfFile",
  "{password:e,level:t}; e.password=null;let n",
  "| AC-1 | **PASS** | `N-C01..N-C03` |",
  '{ "generate-password": "^10.12.0", "password": "Wachtwoord", "showPassword": "anzeigen" }',
  "SECRET_GUARD=advisory",
  "PWD=/srv/app/current",
  "PWD=/workspace",
  '{ "changePassword": "/account", "imagePullSecret": "regcred2" }',
  "secret: projects/123456789012/secrets/db/versions/1",
  "Reset password: src/Auth/reset.ts:42. Reset password: SHOP-1234. Reset password: PR#1234",
  "The password was SHA256-hashed. The password is AES256-encrypted.",
  "| password | VARCHAR2 | not null |",
  "The password for new users is generated. Token (JWT): RS256-signed. We set password rules2026 aside.",
  "ALTER ROLE app PASSWORD '${DB_PASSWORD}'; ENV API_KEY $API_KEY",
  "GET /home/dashboard, `/Users/123`, pkg@1.0.0-beta.rc and backup@nas.lan",
  "password_file: /run/secrets/db1",
  "secret: prod/db/password-v2",
  "Password: required, and hashed. The password is argon2id. Secret: rotated-2026-06-12.",
  "The password is 12-character at least. Password: 2026-06-12-101500.md",
  "Authorization: handled by the gateway. Authorization: Bearer <token>",
  "- Referenced: rotate-api-key: retry-backoff-v2, token: oauth2-refresh-flow",
  "- Verified: rotate-token (cmd 3fa9c1d2)",
  `Second pass: ${hex(40)}. Cache key: ${hex(40)}. next_page_token=${key}`,
  "<!-- id: sk-learn-pipeline-for-the-2026-ranking-model | created: 2026-06-08 | origin: 2026-06-08-101500 -->",
  "postgres://user:password@localhost:5432/db and https://x:${TOKEN}@host.io and http://localhost:8080/@me",
  `ghp_${"x".repeat(36)} and ${["AKIA", "IOSFODNN7", "EXAMPLE"].join("")}`,
  privateKey().replace(/\n.*\n/s, "\n...\n"),
  `A key starts with ${privateKey().split("\n")[0]} and goes on for a while after that line`,
])("%s is left alone", async (text) => {
  expect(await findSensitive(text)).toEqual({ masked: text, found: [] });
});

describe("less common places", () => {
  test.each([
    "GITHUB_PAT=§",
    "DB_PW=§",
    "stripe_key: §",
    "define('DB_PASSWORD', '§');",
    'SECRET_KEY = b"§"',
    "git clone https://§@example.com/a.git",
    "GET https://example.com/v1/maps?q=a&key=§",
    "machine example.com\n  login bot\n  password §\n",
  ])("%j", (template) => expectFound(template, key));

  test.each([
    `- auth: ${hex(40)}`,
    `token: 0x${hex(40)}`,
    `signingkey = ${hex(16).toUpperCase()}`,
    "The password is 16+chars now.",
    "https://example.com/search?key=retry-backoff-settings",
    "file_pat = src/**/*.test.ts",
  ])("%j is silent", async (text) => expect((await findSensitive(text)).found).toEqual([]));
});
