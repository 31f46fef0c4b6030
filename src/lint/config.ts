import type { Config } from "../core/config/config.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import { readConfig } from "../core/load/settings.ts";
import { ruleNames } from "./catalog.ts";

/** The configuration, with the names under `rules` checked. */
export function lintConfig({ root, source, caches }: Omit<OpenLayer, "graph">): Promise<Config> {
  return readConfig(root, { source, cache: caches.files }, { rules: ruleNames });
}
