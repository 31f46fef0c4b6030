/** The words of a text that look like paths, without a leading `./` or `../` or a trailing slash or glob. */
export function pathsIn(text: string): string[] {
  return text
    .split(/[\s`'"()<>[\],;]+/)
    .filter(
      (word) => /\w\/[\w*.]|\w\/$|\w\.[A-Za-z]\w{0,7}\W?(?::\d+)?$/.test(word.slice(-300)) && !word.includes("://"),
    )
    .map((word) =>
      word
        .replace(/^(?:\*\*|\.{1,2}\/)+/, "")
        .replace(/\/?\*.*|#.*|:\d+.*|[./:]$/g, "")
        .replace(/\/$/, ""),
    )
    .filter(Boolean);
}

export function isAtOrBelow(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}
