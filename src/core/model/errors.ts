/** An expected failure. Front ends print its message, never a stack trace. */
export class MemlintError extends Error {
  override name = "MemlintError";

  /** 1 for a refused edit or an unknown id, 2 when the command could not run. */
  readonly exitCode: 1 | 2;

  /** The command line's chunks each have a copy of this class. */
  static override [Symbol.hasInstance](error: unknown): error is MemlintError {
    return error instanceof Error && error.name === "MemlintError";
  }

  constructor(message: string, exitCode: 1 | 2 = 2) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function refusal(message: string): MemlintError {
  return new MemlintError(message, 1);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
