const altitudes = { vision: "vision", gap: "blueprint", decision: "design", thread: "implementation", fact: null };

export function node(id, kind, more = {}) {
  const state = kind === "gap" || kind === "thread" ? "open" : "live";
  const title = `About ${id}`;
  return { id, kind, altitude: altitudes[kind], state, title, file: "memory/continuity.md", line: 1, ...more };
}

export const serves = (from, to, more = {}) => ({ from, to, type: "serves", ...more });

export function view(nodes, edges = []) {
  const share = (count) => ({ count, of: 4 });
  const coverage = {
    gapsTraced: share(4),
    gapsWithDesign: share(3),
    gapsWithImplementation: share(2),
    gapsVerified: share(1),
    designsTraced: share(0),
  };
  return { version: 1, nodes, edges, coverage };
}

/** Each means something in HTML, Markdown, Mermaid or DOT. */
export const awkwardTexts = [
  `say "hi" and 'bye'`,
  "a[0] (b) {c} |d| ]) --> e",
  "C:\\new\\N \\G \\l ends in \\",
  "`code` and **bold** and _slant_",
  "# one #35; &amp; &#60; #quot;",
  "%% note %%{init: {'theme':'dark'}}%%",
  "<b>bold</b><br><script>alert(1)</script>",
  "</script><!-- <img src=x onerror=alert(1)>",
  "first\nsecond\r\nthird",
  "naïve → 日本語 🙂 ﬂ°°60¶ß",
  "$$x^2$$ fa:fa-car style a fill:#f00;",
  "- item",
  "1. item",
  "see www.example.com, https://example.com",
  "end",
  "__proto__",
];
