import { realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { commonDir, type Repository } from "../../core/host/repository.ts";
import { pathWithin } from "../../core/host/root.ts";
import { programPath } from "../../core/host/search-path.ts";
import { MemlintError } from "../../core/model/errors.ts";
import type { Phase } from "../model.ts";
import { commandsOf, type RunPlan } from "../plan.ts";
import { bubblewrap, type Sandbox } from "./bwrap.ts";
import { Checkout } from "./checkout.ts";
import { type DependencyFolder, dependenciesOf, linkedProjects } from "./dependencies.ts";
import { commandEnvironment, type Environment } from "./environment.ts";
import { clearAbandonedCheckouts, createScratch } from "./leftovers.ts";
import { canOverlay, needsCopies, withOverlays } from "./overlay.ts";
import { type Finished, runProcess } from "./process.ts";
import { removeFolder, runProgram } from "./program.ts";
import { runFiles } from "./run-folder.ts";
import { type Base, packBase, snapshot } from "./snapshot.ts";

export interface Invocation {
  phase: Phase;
  command: string;
  env?: Environment;
  signal: AbortSignal;
}

/** The temporary side of a run: the base, the checkouts, and the way that commands are started in them. */
export interface Workbench {
  base: Base;
  checkout(candidate: number): Promise<Checkout>;
  /** Gives a checkout its private version of the user's dependencies: overlays where they work, else copies. */
  provideDependencies(checkout: Checkout): Promise<void>;
  /** Whether a failure's output blames an overlay. If so, dependencies are copied from now on. */
  blamesOverlay(checkout: Checkout, output: string): boolean;
  run(checkout: Checkout, invocation: Invocation): Promise<Finished>;
}

/** However `work` ends, nothing of the workbench is left. */
export async function withWorkbench<Result>(
  repository: Repository,
  plan: RunPlan,
  runDir: string,
  work: (workbench: Workbench) => Promise<Result>,
): Promise<Result> {
  const scratch = createScratch();
  const clearing = clearAbandonedCheckouts();
  try {
    const base = await snapshot(repository, scratch, [...runFiles(runDir), scratch]);
    if (!base.folders.has(base.prefix.slice(0, -1))) {
      throw new MemlintError(`Git sees no file in ${base.prefix}, so there is nothing to verify there.`);
    }
    const found = dependenciesOf(base);
    // A set-up makes the checkout's own folders, but it too must not write into an environment outside.
    const dependencies = found.filter(({ place }) => plan.setup === undefined || place.startsWith("../"));
    const linked = [...new Set(dependencies.flatMap((dependency) => linkedProjects(dependency, base.top)))];
    const sources = dependencies.map(({ original }) => realpathSync(original));
    // Another wrapper may be a container, which would not see a mount.
    const mayOverlay = (plan.via ?? "bwrap") === "bwrap" && !needsCopies.test(commandsOf(plan).join("\n"));
    let overlays = sources.length > 0 && mayOverlay && (await canOverlay(sources, scratch));
    const pack = plan.via ? await packBase(base, scratch) : [];
    const sandbox = sandboxFor(plan, base, found, linked, runDir);
    const settings = await toolSettings(plan, base, dependencies);
    let outputs = 0;

    return await work({
      base,
      async checkout(candidate) {
        const checkout = new Checkout(base, join(scratch, String(candidate)), pack);
        await checkout.create();
        return checkout;
      },
      async provideDependencies(checkout) {
        if (overlays) checkout.overlayDependencies(dependencies, linked);
        else await checkout.copyDependencies(dependencies);
      },
      blamesOverlay(checkout, output) {
        const isBlamed = checkout.overlays.length > 0 && needsCopies.test(output);
        if (isBlamed) overlays = false;
        return isBlamed;
      },
      run(checkout, { phase, command, env, signal }) {
        const moved = (path: string, isOutput: boolean): string => {
          if (!isAbsolute(path)) return path;
          for (const { original, place } of found) {
            const rest = pathWithin(original, path);
            if (rest !== undefined) return join(checkout.folder, place, rest);
          }
          const inner = pathWithin(base.top, path);
          return inner !== undefined && (isOutput || base.folders.has(inner)) ? join(checkout.folder, inner) : path;
        };
        return runProcess({
          argv: [
            ...withOverlays(checkout.overlays),
            ...(sandbox?.(checkout, phase, command) ?? []),
            "sh",
            "-c",
            command,
          ],
          cwd: checkout.root,
          env: { ...commandEnvironment(moved), ...settings, ...env },
          folder: checkout.folder,
          outputPath: join(scratch, `output-${++outputs}`),
          seconds: plan.timeout,
          signal,
        });
      },
    });
  } finally {
    await Promise.all([removeFolder(scratch), clearing]);
  }
}

/** The variables that a project's tools need in a checkout. */
async function toolSettings({ via }: RunPlan, { files }: Base, dependencies: DependencyFolder[]): Promise<Environment> {
  const has = (name: string): boolean => [...files].some((file) => file === name || file.endsWith(`/${name}`));
  const settings: Environment = {};
  const go = has("go.mod") && programPath("go");
  if (go) {
    // Without -v, Go prints the same "ok" for a package whose tests were all skipped. Without -count, it would
    // answer a second round from its cache.
    const flags = await runProgram(go, ["env", "GOFLAGS"], { cwd: "/" }).catch(() => "");
    settings.GOFLAGS = `${flags.toString().trim()} -test.v=true -count=1`.trim();
  }
  // In a new folder uv would build the project again, for which it downloads the build backend. The relocated
  // editable install leads to the checkout already.
  if (via === "bwrap" && dependencies.some(({ original }) => !original.endsWith("/node_modules")))
    settings.UV_NO_SYNC = "1";
  return settings;
}

function sandboxFor(
  { via, mount }: RunPlan,
  base: Base,
  found: DependencyFolder[],
  linked: string[],
  runDir: string,
): Sandbox | undefined {
  if (via === undefined) return undefined;
  if (via !== "bwrap") return ({ folder }) => ["sh", "-c", `${withFolder(via.trim(), folder)} "$@"`, "sh"];
  const secret = [base.top, commonDir(base.gitDir), runDir];
  return bubblewrap({ secret, mount, linked, dependencies: found.map(({ original }) => original) });
}

/** Replaces `{dir}` so that the shell reads the path as it is, in whichever quotes the wrapper has put it. */
function withFolder(wrapper: string, folder: string): string {
  const inSingle = folder.replaceAll("'", "'\\''");
  const inDouble = folder.replace(/["$`\\]/g, "\\$&");
  return wrapper.replace(/'[^']*'|"(?:\\.|[^"\\])*"|\{dir\}/g, (part) =>
    part.replaceAll("{dir}", () => (part[0] === "'" ? inSingle : part[0] === '"' ? inDouble : `'${inSingle}'`)),
  );
}
