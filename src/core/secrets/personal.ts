import { matches } from "../model/patterns.ts";
import { type Span, spanOf } from "./span.ts";

export function personalData(text: string): Span[] {
  return [...addresses(text), ...homePaths(text), ...numbers(text)];
}

/** Starts at the `@` and looks back, since a pattern that starts with a letter would be tried at every word. */
const address =
  /@(?<=(?<![\w.%+-])([\w.%+-]{1,64})@)((?:[A-Za-z\d-]{1,63}\.){1,6}[A-Za-z]{2,24})(?![\w-]|:[\w~/]|\.\w)/g;

const sharedMailbox =
  /^(?:git|hg|root|admin|info|support|help|hello|contact|security|sales|team|dev|ops|ci|bot|build|billing|privacy|legal|abuse|postmaster|webmaster|oss|opensource|conduct|alerts?|notifications?|actions?|users?|you|me|name|email|someone|foo|test|ubuntu|ec2-user|deploy|(?:your|first|john|jane)[._-]?(?:name|email|last|doe))$|no-?reply|do-?not-?reply|[-+._]bot$/i;

const publicDomain =
  /(?:^|\.)(?:example|your-?(?:domain|company|org)|domain|company|acme|gserviceaccount|googlegroups|openssh)\.[a-z.]+$|no-?reply|^(?:lists?|groups)\.|^\dx\.|^\d+\.\d+\.|\.(?:example|test|invalid|localhost|local|lan|internal|png|jpe?g|svg|gif|webp|[cm]?[jt]sx?|json|md|ya?ml|css|html|txt|patch|tgz|service|x)$/i;

function addresses(text: string): Span[] {
  if (!text.includes("@")) return [];
  return matches(address, text).flatMap(({ 1: written = "", 2: domain = "", index }) => {
    const name = written.replace(/^[_.+-]+/, "");
    const start = index - name.length;
    const inUrl = /\/\/(?:[^\s/]*:)?$|\w\/$/.test(text.slice(Math.max(0, start - 100), start));
    if (name === "" || inUrl || sharedMailbox.test(name) || publicDomain.test(domain)) return [];
    return spanOf(start, `${name}@${domain}`, "a private e-mail address");
  });
}

const homePath = /(?:\/Users\/|\/home\/|\\Users\\{1,2})([^\s/\\"'`<>()[\]{}$%*|,;:…•]{1,64})/g;
const pathStart = /(?:^|[^\w.~})>/-]|file:\/\/|[A-Za-z]:\\?|\/mnt\/[a-z]|(?:^|\W)\/[a-z]|\s-[a-zA-Z])$/;

const sharedAccount =
  /^(?:runner(?:admin|~1)?|user(?:name)?\d?|(?:your|my|some)[-_]?(?:user)?(?:name)?|name|me|myself|you|someone|foo|bar|x+|alice|bob|(?:jane|john)(?:[._-]?doe)?|jdoe|example|test\d?|demo|staging|dev(?:eloper)?|shared|public|default|all|guest|admin(?:istrator)?|root|ubuntu|debian|ec2-user|node|app(?:user)?|vscode|codespace|gitpod|circleci|travis|jenkins|gitlab-runner|git|ci|build(?:er)?|deploy|docker|vagrant|linuxbrew|pi|www|web|site|agent|sandbox|jovyan|nonroot|postgres|\d+|\..*|.)$/i;

/** Pages that a web app has under its `/home` route. */
const pages = new Set(
  [
    ["settings", "profile", "account", "dashboard", "overview", "index", "feed", "timeline", "inbox", "messages"],
    ["notifications", "search", "explore", "about", "contact", "help", "login", "logout", "signup", "welcome"],
    ["offers", "orders", "cart", "checkout", "billing", "products", "projects", "reports", "details", "favorites"],
    ["preferences", "privacy", "security", "activity", "analytics", "calendar", "tasks", "news", "edit", "new", "list"],
  ].flat(),
);

const routeBefore =
  /(?:GET|POST|PUT|PATCH|DELETE|\b(?:[Rr]outes?|[Pp]age|URL|[Ee]ndpoint|href|(?:[Rr]edirect|[Nn]avigate)\w*(?: to)?))\W{1,4}$/;
const routeAfter = /^[\w/:-]*`? (?:route|page|screen|tab|endpoint)\b/;

function homePaths(text: string): Span[] {
  if (!text.includes("Users") && !text.includes("/home/")) return [];
  return matches(homePath, text).flatMap(({ 0: whole, 1: written = "", index }) => {
    const name = written.replace(/[.!?]+$/, "");
    const before = text.slice(Math.max(0, index - 24), index);
    const after = text.slice(index + whole.length, index + whole.length + 60);
    const isRoute = pages.has(name.toLowerCase()) || routeBefore.test(before) || routeAfter.test(after);
    const isPath = pathStart.test(before) && !isRoute;
    if (!isPath || name === "" || sharedAccount.test(name) || /\.(?:[jt]sx?|html|md|php|vue)$/.test(name)) return [];
    return spanOf(index + whole.length - written.length, name, "a home path with a user name");
  });
}

/** A run of digit groups that stands alone, so never a part of an id, hash, version or URL. */
const digits = /[+(\d](?<![\w./+#-].)[\d ().-]{8,22}\d(?![\w/]|[-.:]\w)/g;

/** What follows an amount. */
const unit = /^ ?(?:%|(?:[kmgt]i?b|bytes|[mnµ]s|seconds|px|rows|lines|tokens|records|requests|items|users)\b)/i;

function numbers(text: string): Span[] {
  return matches(digits, text).flatMap(({ 0: run, index }) => {
    if (/^\(?\d{4}-\d\d-\d\d/.test(run)) return [];
    const before = text.slice(Math.max(0, index - 24), index);
    if (unit.test(text.slice(index + run.length, index + run.length + 16))) return [];
    return matches(personalNumber, run).flatMap(({ 0: value, 1: social, 2: card, index: offset }) => {
      const kind = social ? socialKind(value) : card ? cardKind(value, before) : phoneKind(value, before);
      return kind ? spanOf(index + offset, value, kind) : [];
    });
  });
}

const personalNumber =
  /(?<![\d.-])(?:(\d{3}-\d\d-\d{4})|(\d{4}([ -]?)(?:\d{4}\3\d{4}\3\d{4}|\d{6}\3\d{5}))|\+[1-9][\d ().-]{7,18}\d|(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-. ]\d{4}|0?\d{2,4} ?\d{3,4} ?\d{3,4})(?![\d-])/g;

function socialKind(value: string): string | undefined {
  return /^(?:000|666|9)|-00-|-0000$/.test(value) ? undefined : "a social security number";
}

/** One long number in ten passes the checksum, so one without groups needs a word such as "card" before it. */
function cardKind(value: string, before: string): string | undefined {
  const number = value.replace(/\D/g, "");
  if (!/^(?:4\d{15}|5[1-5]\d{14}|2[2-7]\d{14}|3[47]\d{13}|6(?:011|5\d\d)\d{12})$/.test(number)) return undefined;
  if (number === value && !/card|visa|amex|\b(?:cc|pan)\b|pa(?:y|id)/i.test(before)) return undefined;
  const sum = [...number].reverse().reduce((total, digit, place) => {
    const weighted = Number(digit) * (1 + (place % 2));
    return total + (weighted > 9 ? weighted - 9 : weighted);
  }, 0);
  return sum % 10 === 0 ? "a payment card number" : undefined;
}

const idLabel =
  /(?:#|\b(?:order|ticket|invoice|id|sku|part|serial|build|version|account|ref|case|isbn|ports?)(?: number| no)?\W{1,4})$/i;

/** `250-500-1000` and `256.512.1024`. */
function isSeriesOfSizes(value: string): boolean {
  return value.split(/[-.]/).every((part) => Number(part) % 10 === 0 || Number(part) % 64 === 0);
}

function phoneKind(value: string, before: string): string | undefined {
  const count = value.replace(/\D/g, "").length;
  // Numbers in the zones +1 and +7 have eleven digits.
  const hasWrongLength = /^\+[17]/.test(value) && count !== 11;
  const isInternational =
    /^\+\d+(?:[ ().-]{1,2}\d+)*$/.test(value) && !/^\+\d+\.\d+$| -/.test(value) && !hasWrongLength;
  const isAmerican =
    /^(?:1[ -])?(?:\([2-9]\d\d\) ?[2-9]\d\d[- ]|[2-9]\d\d([-.])[2-9]\d\d\1)\d{4}$/.test(value) &&
    !idLabel.test(before) &&
    !isSeriesOfSizes(value);
  const isLabelled = /\b(?:phone|mobile|cell|tel|fax|whatsapp)(?: number| no)?\W{1,5}$/i.test(before);
  // 555-0100 to 555-0199 are reserved for fiction, and toll-free numbers are nobody's own.
  const isPublic = /555\D?01\d\d$|^(?:\+?1\D?)?\(?8(?:00|88|77|66)\D/.test(value);
  return count >= 10 && count <= 15 && (isInternational || isAmerican || isLabelled) && !isPublic
    ? "a phone number"
    : undefined;
}
