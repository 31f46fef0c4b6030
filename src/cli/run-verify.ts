import { isatty } from "node:tty";
import { colorsFor } from "../core/model/terminal.ts";
import { verify } from "../verify/command.ts";
import { exitCodeOf } from "../verify/model.ts";
import type { VerifyProgress } from "../verify/result.ts";
import { progressLine, statusLine, verifyText } from "../verify/text.ts";
import type { OutputFlags } from "./flags.ts";
import { wantsColor } from "./host/terminal.ts";
import { print } from "./print.ts";

export async function runVerify({ format, output, ...options }: OutputFlags): Promise<void> {
  const stop = new AbortController();
  // These stay to the end, so that a second Ctrl-C cannot cut the clean-up short.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  const display = isatty(2) && process.env.TERM !== "dumb" ? liveProgress() : undefined;
  const result = await verify({ ...options, signal: stop.signal, onProgress: display?.show }).finally(display?.close);
  process.exitCode = exitCodeOf(result.verdict);
  await print({ format, output }, result, async (colors) => verifyText(result, colors));
}

function liveProgress(): { show: (progress: VerifyProgress) => void; close: () => void } {
  const colors = colorsFor(wantsColor());
  const running = new Map<number, VerifyProgress>();
  const width = (): number => process.stderr.columns || 80;
  const overwrite = (text: string): void => void process.stderr.write(`\r\x1b[K${text}`);
  const redraw = (): void =>
    overwrite(statusLine([...running.values()], Math.floor(process.uptime()), width(), colors));
  // The terminal may be gone by the time of the clean-up.
  process.stderr.on("error", () => {});
  const ticker = setInterval(redraw, 1000);
  return {
    show(progress) {
      running.set(progress.candidate, progress);
      if (progress.outcome) {
        running.delete(progress.candidate);
        overwrite(`${progressLine(progress, width(), colors)}\n`);
      }
      redraw();
    },
    close() {
      clearInterval(ticker);
      overwrite("");
    },
  };
}
