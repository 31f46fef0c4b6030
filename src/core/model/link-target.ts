import { posix } from "node:path";

/** Splits a relative link in `file` into the path that it leads to and its `?query#anchor`. Other links give nothing. */
function resolveLink(file: string, url: string): { path: string; rest: string } | undefined {
  if (url === "" || /^(?:[a-z][a-z0-9+.-]*:|[/\\~])/i.test(url)) return undefined;
  const [, path = "", rest = ""] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
  return { path: path === "" ? file : posix.join(posix.dirname(file), path), rest };
}

/** A link from the top of the repository. One such as `/login`, with no extension or last slash, is more likely a route. */
const FROM_TOP = /^\/(?!\/)[^?#]*(?:\.\w+(?::\d+)*|\/)(?=[?#]|$)/;

/** The file or folder that a link needs, without percent escapes or a trailing `:line`. One from the top keeps its first slash. */
export function linkedPath(file: string, url: string): string | undefined {
  const path = (FROM_TOP.exec(url)?.[0] ?? resolveLink(file, url)?.path)?.replace(/(?::\d+){1,2}$/, "");
  return path
    ?.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString())
    .replaceAll("\0", "");
}

/** The link that leads from `to` where `url` leads from `from`. */
export function rebaseLink(url: string, from: string, to: string): string {
  const target = resolveLink(from, url);
  if (!target || from === to) return url;
  if (target.path === to && target.rest.startsWith("#")) return target.rest;
  // Rooted deep enough that a link which leaves the repository keeps its depth.
  const base = "/_".repeat(target.path.split("/").length);
  const path = posix.relative(`${base}/${posix.dirname(to)}`, `${base}/${target.path}`) || ".";
  return path + (target.path.endsWith("/") ? "/" : "") + target.rest;
}
