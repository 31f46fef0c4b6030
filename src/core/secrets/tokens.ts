import { matchAt, matches } from "../model/patterns.ts";
import { isStandIn, isToken } from "./literal.ts";
import { type Span, spanOf } from "./span.ts";

/**
 * One pass finds every word that starts like a token, and the shapes are tried only on those. It stops at the rare
 * character in each prefix and looks back, which is faster than stopping at every `s` and `g`.
 */
const prefix =
  /_(?<=(gh[pousr]|github|npm|[sr]k|whsec|lin|shp(?:pa|ca|at|ss)|ops|hf|dckr|dop|gsk)_)|-(?<=(xox[a-z]|xapp|sk|GOCSPX|gl(?:pat|rt|dt|ptt)|pypi|AGE)-)|\.(?=\w)(?<=(SG|ya29|hvs|hooks|discord(?:app)?)\.)|J(?<=(ey)J)|A(?=[KS]IA|Iza)/g;

const word = /(?<=^|[^A-Za-z\d]|\\n|%3D)[\w+/=.-]{20,}/y;

const knownToSecretlint =
  /^(?:(?:gh[pousr]_|npm_|github_pat_\w{46})\w{36}\b|(?:xox[a-z]|xapp)-\d[\w-]{14}|sk-ant-api|sk-[\w-]{20,90}T3BlbkFJ|lin_api_\w{32}|SG\.\w{16}|shp\w\w_\w{32}|ops_ey.{100}|hooks\.slack\.com\/services\/T)/;

/** What secretlint's preset misses, or knows only at one exact length. */
const shapes: [kind: string, shape: RegExp][] = [
  ["a JSON Web Token", /^eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/],
  ["an AWS access key id", /^A[KS]IA[A-Z\d]{16}(?![A-Za-z\d])/],
  ["a Google API key", /^AIza[\w-]{35}(?![\w-])/],
  ["a Google OAuth credential", /^(?:GOCSPX-|ya29\.)[\w-]{24,}/],
  ["a GitLab token", /^gl[a-z]+-[\w-]{20,}(?:\.\w\w\.\w{9})?/],
  ["a Stripe key", /^(?:[sr]k_live|whsec)_[A-Za-z\d]{20,}/],
  ["a Hugging Face token", /^hf_[A-Za-z\d]{34,}/],
  ["a PyPI token", /^pypi-AgE[\w-]{50,}/],
  ["a Docker Hub token", /^dckr_pat_[\w-]{24,}/],
  ["a DigitalOcean token", /^dop_v1_[a-f\d]{64}/],
  ["a Vault token", /^hvs\.[\w-]{24,}/],
  ["a SendGrid key", /^SG\.[\w-]{22}\.[\w-]{43}/],
  ["an age key", /^AGE-SECRET-KEY-1[A-Z\d]{58}/],
  ["a Discord webhook", /^discord(?:app)?\.com\/api\/webhooks\/\d+\/[\w-]{60,}/],
  ["an API key", /^(?:sk-|gsk_)(?=[\w-]{0,60}?[A-Za-z\d]{20})[\w-]{32,}/],
];

/** Tokens that are known by their shape. secretlint is loaded only for a word that is very likely one of its own. */
export async function tokens(text: string): Promise<Span[]> {
  const spans: Span[] = [];
  const candidates: { start: number; text: string }[] = [];
  let run = "";
  let runStart = 0;
  for (const match of matches(prefix, text)) {
    const index = match.index - match.slice(1).join("").length;
    // Tokens may follow one another in a path. A long run is read once, and then in bounded pieces.
    const inRun = index < runStart + run.length;
    if (inRun && (index < (spans.at(-1)?.end ?? 0) || /[\w-]/.test(text.charAt(index - 1)))) continue;
    if (!inRun) [run, runStart] = [matchAt(word, text, index)?.[0] ?? "", index];
    const candidate = inRun ? run.slice(index - runStart, index - runStart + 256) : run;
    if (candidate === "") continue;
    if (knownToSecretlint.test(candidate)) candidates.push({ start: index, text: candidate.slice(0, 1400) });
    for (const [kind, shape] of shapes) {
      const value = shape.exec(candidate)?.[0];
      if (!value) continue;
      if (kind.includes("AWS") ? !isStandIn(value) : isToken(value)) spans.push(spanOf(index, value, kind));
      break;
    }
  }
  if (candidates.length === 0) return spans;
  const { providerTokens } = await import("./providers.ts");
  const confirmed = await providerTokens(candidates);
  return [...confirmed.filter(({ start, end }) => !isStandIn(text.slice(start, end))), ...spans];
}
