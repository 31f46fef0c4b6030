import { printable } from "../../core/model/terminal.ts";

/** HTML that is safe as it stands. A plain string never is. */
export interface Markup {
  html: string;
}

export type MarkupPart = Markup | string | number | false | null | undefined | MarkupPart[];

/** Escapes every string that is put into the template. */
export function html(parts: TemplateStringsArray, ...contents: MarkupPart[]): Markup {
  return { html: parts.reduce((text, part, index) => text + written(contents[index - 1]) + part) };
}

/** Data for a script element, which only a `<` could end. Its strings lose the control codes that all text loses. */
export function json(data: unknown): Markup {
  const text = JSON.stringify(data, (_, value) => (typeof value === "string" ? printable(value) : value));
  return { html: text.replaceAll("<", "\\u003c") };
}

function written(content: MarkupPart): string {
  if (Array.isArray(content)) return content.map(written).join("");
  if (typeof content === "number") return String(content);
  if (typeof content === "string") return printable(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return content ? content.html : "";
}
