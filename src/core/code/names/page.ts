/** UTF-8 with one character for each byte. History has many versions of a file, and decoding them would cost more than all else. */
export type Bytes = string;

export function bytesOf(text: string): Bytes {
  return Buffer.from(text).toString("latin1");
}

export function decoded(bytes: Bytes): string {
  return Buffer.from(bytes, "latin1").toString();
}

/** One version of a memory file. */
export interface Page {
  /** With LF line ends, plain spaces and no byte order mark. */
  bytes: Bytes;
  /** Where the very line starts, or -1. `seenAt` is its place in a version next to this one. */
  find(line: Bytes, seenAt?: number): number;
}

/** How far a line usually moves from one version to the next. */
export const CLOSE_BY = 4096;

export function pageOf(content: Uint8Array): Page {
  let bytes = Buffer.from(content.buffer, content.byteOffset, content.length).toString("latin1");
  if (bytes.startsWith("\xef\xbb\xbf")) bytes = bytes.slice(3);
  if (bytes.includes("\r")) bytes = bytes.replace(/\r\n?/g, "\n");
  if (bytes.includes("\xa0")) bytes = bytes.replaceAll("\xc2\xa0", " ");

  const isLineAt = (line: Bytes, at: number): boolean =>
    (at === 0 || bytes[at - 1] === "\n") &&
    (bytes[at + line.length] ?? "\n") === "\n" &&
    bytes.slice(at, at + line.length) === line;
  const search = (line: Bytes, from: number): number => {
    let at = line === "" ? -1 : bytes.indexOf(line, from);
    while (at >= 0 && !isLineAt(line, at)) at = bytes.indexOf(line, at + 1);
    return at;
  };
  // Lines are asked for in their order, so each has mostly moved as far as the one before it.
  let last = 0;
  let shift = 0;
  return {
    bytes,
    find(line, seenAt) {
      if (seenAt !== undefined && isLineAt(line, seenAt + shift)) return seenAt + shift;
      const from = seenAt === undefined ? last : seenAt - CLOSE_BY;
      let at = search(line, from);
      if (at < 0 && from > 0) at = search(line, 0);
      if (at < 0) return at;
      last = at;
      shift = at - (seenAt ?? at);
      return at;
    },
  };
}
