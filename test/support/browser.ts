import { spawnSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";

export const chromiumPath =
  process.env.MEMLINT_CHROMIUM || spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();

/** Starts one browser for the enclosing suite, and gives a function that opens an offline tab for one test. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser?.close());
  return async (options = {}) => {
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
    onTestFinished(() => page.close());
    return page;
  };
}
