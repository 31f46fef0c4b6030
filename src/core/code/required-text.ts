/** Whether a line meets a `require:` text. A number at its end must end there too, so `SIZE = 100` does not meet `SIZE = 10`. */
export function holdsRequired(line: string, text: string): boolean {
  if (!/\d$/.test(text)) return line.includes(text);
  for (let at = line.indexOf(text); at >= 0; at = line.indexOf(text, at + 1)) {
    if (!/^_?\d/.test(line.slice(at + text.length, at + text.length + 2))) return true;
  }
  return false;
}
