import { rmSync } from "node:fs";
import { bundleCli } from "./bundle-cli.ts";

const out = "dist";
rmSync(out, { recursive: true, force: true });
await bundleCli(`${out}/cli`, {
  bundle: true,
  platform: "node",
  target: "node20.19",
  minify: true,
  define: { MEMLINT_BUILD: JSON.stringify(String(Date.now())) },
});
