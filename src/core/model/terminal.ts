const STYLES = ["bold", "dim", "red", "green", "yellow", "blue", "cyan"] as const;

export type Colors = Record<(typeof STYLES)[number], (text: string) => string>;

export function colorsFor(enabled: boolean): Colors {
  const paint = (style: keyof Colors) => (text: string) =>
    enabled ? process.getBuiltinModule("node:util").styleText(style, text) : text;
  return Object.fromEntries(STYLES.map((style) => [style, paint(style)])) as Colors;
}

/** Strips escape sequences, control codes and direction overrides, so that text from memory cannot drive a terminal. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
  return text.replace(/\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "");
}
