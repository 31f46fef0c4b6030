import { matches } from "../model/patterns.ts";
import { isStandIn, isToken } from "./literal.ts";
import { listedTokens } from "./secretlint.ts";
import { type Span, spanOf } from "./span.ts";

// secretlint's list owns the providers' formats. This file adds only what that list lacks: a test fails when the list
// learns one of these, and the entry here can then go.

const formats: [kind: string, format: RegExp][] = [
  ["a JSON Web Token", /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/],
  ["an AWS access key id", /A[KS]IA[A-Z\d]{16}(?![A-Za-z\d])/],
  ["a Google API key", /AIza[\w-]{35}(?![\w-])/],
  ["a Google OAuth credential", /(?:GOCSPX-|ya29\.|1\/\/0)[\w-]{24,}/],
  ["a GitLab token", /gl(?:rt|dt|ptt|cbt|oas|agent|pat)-[\w-]{20,}(?:\.\w\w\.\w{9})?/],
  ["a PyPI token", /pypi-AgE[\w-]{50,}/],
  ["an age key", /AGE-SECRET-KEY-1[A-Z\d]{58}/],
  ["a Discord webhook", /discord(?:app)?\.com\/api\/webhooks\/\d+\/[\w-]{60,}/],
  ["a Telegram bot token", /\d{8,12}:AA[\w-]{32,33}(?![\w-])/],
  ["an Atlassian token", /AT[AC]TT3[\w=-]{100,}/],
  ["an Airtable token", /pat[A-Za-z\d]{14}\.[a-f\d]{64}/],
  ["a Terraform token", /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,}/],
  ["a Discord bot token", /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,40}(?![\w-])/],
  ["an Azure credential", /[\w~.-]{3}\dQ~[\w~.-]{30,33}[\w~-]|[A-Za-z\d]{52}JQQJ9[A-Za-z\d]{27}/],
  ["an Amazon Bedrock key", /ABSK[A-Za-z\d+/]{100,}={0,2}/],
  ["a Twilio key", /SK[a-f\d]{32}\b/],
  ["a Mailchimp key", /[a-f\d]{32}-us\d{1,2}\b/],
  ["a Mapbox token", /sk\.eyJ[\w-]{40,}\.[\w-]{20,}/],
  ["a Dropbox token", /sl\.(?:u\.)?[\w-]{130,}/],
  ["a Meta token", /(?<!\+|[^/]\/)EAA[A-Za-z\d]{100,}(?![\w+/=])/],
  ["an Artifactory key", /(?<!\+|[^/]\/)AKCp[A-Za-z\d]{69}\b/],
  ["a NuGet key", /oy2[a-z\d]{43}\b/],
  ["a Dynatrace token", /dt0[a-z]\d\d\.[A-Z\d]{24}\.[A-Z\d]{64}/],
  ["an API key", /ctx7sk-[a-f\d-]{36}/],
  ["an API key", /(?:fm[12][ar]?|sntrys)_[\w+/=-]{80,}/],
  ["an API key", /(?<![-_])(?:key|fc)-[a-f\d]{32}(?![\w-])|pat-(?:na|eu)\d-[a-f\d-]{36}|NRAK-[A-Z\d]{27}/],
  ["an API key", /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}\b|dp\.(?:pt|ct|sa|st(?:\.[\w-]{2,35})?)\.[A-Za-z\d]{40,}/],
];

/** What starts a key whose random part is too short, or too like a hash, to tell by itself. */
const prefixes = [
  ["sk-", "sk_", "csk-", "pcsk_", "nvapi-", "tvly-", "lsv2_", "jina_", "wandb_v1_", "e2b_", "tgp_v1_", "fw_"], // models and their tools
  ["sbp_", "sb_secret_", "napi_", "npg_", "pscale_tkn_", "pscale_pw_", "pscale_oauth_", "AVNS_"], // databases
  ["dop_v1_", "doo_v1_", "dor_v1_", "rnd_", "pul-", "HRKU-", "fo1_", "hvs."], // hosting
  [
    "sntryu_",
    "PMAK-",
    "rubygems_",
    "bkua_",
    "CCIPAT_",
    "sqp_",
    "squ_",
    "sqa_",
    "sgp_",
    "CFPAT-",
    "hcaik_",
    "lin_oauth_",
  ], // development
  ["whsec_", "sq0atp-", "sq0csp-", "xkeysib-", "xoxc-", "xoxe-", "xoxe.", "shippo_live_"], // payments and messages
].flat();

const prefixed = new RegExp(
  `(?:${prefixes.join("|").replaceAll(".", "\\.")})(?=[\\w-]{0,60}?[A-Za-z\\d]{12})[\\w-]{12,}`,
);

/**
 * Most providers now follow one convention, so their keys need no entry: a short name, then 32 or more random letters
 * and digits. The ids that APIs give to their objects are shorter, or in one case only. In a path, it is an id.
 */
const conventional =
  /(?<![\w.-]|[^/]\/)[a-z][a-z\d]{1,11}(?:[-_][a-z\d]{1,11}){0,2}[-_](?=([A-Za-z\d]{32,}))\1(?![+/=])[\w-]*/g;

/** Publishable keys, checkout sessions, analytics ids and checksums follow it too. */
const publicPrefix = /^(?:pk|cs|phc|sha\d+|md5)[-_]|(?:^|[-_])(?:pub(?:lic|lishable)?|id|hash|nonce|cursor)[-_]/;

/** A token starts a word, or follows an escape or the `bot` in Telegram's addresses. */
const startingAWord = ({ source }: RegExp): RegExp => new RegExp(`(?<=^|[^A-Za-z\\d]|/bot(?=\\d))(?:${source})`, "g");

const isRandom = (value: string): boolean => (/^[A-Z\d]+$/.test(value) ? !isStandIn(value) : isToken(value));

/** Both cases, and less than half of it the humps of a name such as `test_ShouldReturn404WhenMissing`. */
function isScrambled(value: string): boolean {
  const humps = value.match(/[A-Z](?=[a-z]{0,2}[aeiouy])[a-z]{2,}/g) ?? [];
  return /[A-Z]/.test(value) && /[g-z]/.test(value.slice(-32)) && humps.join("").length < value.length / 2;
}

const searches = [
  ...formats.map(([kind, format]) => ({ kind, pattern: startingAWord(format), isKey: isRandom })),
  { kind: "an API key", pattern: startingAWord(prefixed), isKey: isRandom },
  {
    kind: "an API key",
    pattern: conventional,
    isKey: (value: string) => isScrambled(value) && !publicPrefix.test(value) && isRandom(value),
  },
];

/** The providers' tokens in a word. The most specific kind comes first. */
export function providerTokens(word: string): Span[] {
  return [
    ...listedTokens(word).filter(({ start, end }) => isToken(word.slice(start, end))),
    ...searches.flatMap(({ kind, pattern, isKey }) =>
      matches(pattern, word).flatMap(({ 0: value, index }) => (isKey(value) ? spanOf(index, value, kind) : [])),
    ),
  ];
}
