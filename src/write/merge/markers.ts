/** A conflict as git marks it. A side that deleted the text has none. */
export function marked(ours: string | undefined, theirs: string | undefined, size: number): string {
  const lines = [`${"<".repeat(size)} ours`, ours, "=".repeat(size), theirs, `${">".repeat(size)} theirs`];
  return lines.filter((line) => line !== undefined).join("\n");
}

/** A text with every conflict settled for one side, for the other, or left out. Nothing if it has no conflict. */
export function sidesOfMarked(text: string): { ours: string; theirs: string; common: string } | undefined {
  const sides = { ours: "", theirs: "", common: "" };
  let region: "common" | "ours" | "base" | "theirs" = "common";
  let size = 0;
  for (const line of text.split(/(?<=\n)/)) {
    const [marker = "", sign] = /^([<|=>])\1{6,}(?=\s|$)/.exec(line) ?? [];
    const fits = marker.length === size;
    if (region === "common" && sign === "<") [region, size] = ["ours", marker.length];
    else if (region === "ours" && sign === "|" && fits) region = "base";
    else if ((region === "ours" || region === "base") && sign === "=" && fits) region = "theirs";
    else if (region === "theirs" && sign === ">" && fits) region = "common";
    else if (region === "common") for (const side of ["ours", "theirs", "common"] as const) sides[side] += line;
    else if (region !== "base") sides[region] += line;
  }
  return size > 0 && region === "common" ? sides : undefined;
}
