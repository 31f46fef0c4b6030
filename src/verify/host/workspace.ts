import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import type { Repository } from "../../core/host/repository.ts";
import { MemlintError } from "../../core/model/errors.ts";
import type { Phase } from "../model.ts";
import type { Plan } from "../plan.ts";
import { bubblewrap, type Sandbox } from "./bwrap.ts";
import { Checkout } from "./checkout.ts";
import { dependenciesOf } from "./dependencies.ts";
import { commandEnvironment, type Environment } from "./environment.ts";
import { within } from "./paths.ts";
import { type Finished, runProcess } from "./process.ts";
import { removeFolder } from "./program.ts";
import { runFiles } from "./run-folder.ts";
import { type Base, commonDir, packBase, snapshot } from "./snapshot.ts";

export interface Invocation {
  phase: Phase;
  command: string;
  env?: Environment;
  log: string;
  signal: AbortSignal;
}

/** The temporary side of a run: the base, the checkouts, and the way that commands are started in them. */
export interface Workspace {
  base: Base;
  checkout(candidate: number): Promise<Checkout>;
  shareDependencies(checkout: Checkout): Promise<void>;
  run(checkout: Checkout, invocation: Invocation): Promise<Finished>;
}

/** However `work` ends, nothing of the workspace is left. */
export async function withWorkspace<Result>(
  repository: Repository,
  plan: Plan,
  runDir: string,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "memlint-verify-")));
  try {
    const base = await snapshot(repository, scratch, [...runFiles(runDir), scratch]);
    if (!base.folders.has(base.prefix.slice(0, -1))) {
      throw new MemlintError(`Git sees no file in ${base.prefix}, so there is nothing to verify there.`);
    }
    const dependencies = dependenciesOf(base);
    const pack = plan.via ? await packBase(base, scratch) : [];
    const sandbox = sandboxFor(plan, base, dependencies, runDir);
    // A link would lead nowhere inside a container.
    const sharing = plan.via === "bwrap" ? "mount" : plan.fixHook || plan.via ? "copy" : "link";

    return await work({
      base,
      async checkout(candidate) {
        const checkout = new Checkout(base, join(scratch, String(candidate)), pack);
        await checkout.create();
        return checkout;
      },
      shareDependencies: (checkout) => checkout.shareDependencies(sharing, dependencies),
      run(checkout, { phase, command, env, log, signal }) {
        const moved = (path: string): string => {
          const inner = within(path, base.top) ? relative(base.top, path) : "..";
          const copied = base.folders.has(inner) || dependencies.some((folder) => within(inner, folder));
          return copied ? join(checkout.folder, inner) : path;
        };
        return runProcess({
          argv: sandbox ? [...sandbox(checkout, phase, command), "sh", "-c", command] : ["sh", "-c", command],
          cwd: checkout.root,
          env: { ...commandEnvironment(moved), ...env },
          folder: checkout.folder,
          log,
          seconds: plan.timeout,
          signal,
        });
      },
    });
  } finally {
    await removeFolder(scratch);
  }
}

function sandboxFor({ via, mount }: Plan, base: Base, dependencies: string[], runDir: string): Sandbox | undefined {
  if (via === undefined) return undefined;
  if (via !== "bwrap") return ({ folder }) => ["sh", "-c", `${withFolder(via.trim(), folder)} "$@"`, "sh"];
  const secret = [base.top, commonDir(base.gitDir), runDir];
  return bubblewrap({ secret, mount, dependencies: dependencies.map((folder) => join(base.top, folder)) });
}

/** Replaces `{dir}` so that the shell reads the path as it is, in whichever quotes the wrapper has put it. */
function withFolder(wrapper: string, folder: string): string {
  const inSingle = folder.replaceAll("'", "'\\''");
  const inDouble = folder.replace(/["$`\\]/g, "\\$&");
  return wrapper.replace(/'[^']*'|"(?:\\.|[^"\\])*"|\{dir\}/g, (part) =>
    part.replaceAll("{dir}", () => (part[0] === "'" ? inSingle : part[0] === '"' ? inDouble : `'${inSingle}'`)),
  );
}
