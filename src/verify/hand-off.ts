import { packageVersion } from "../core/host/package.ts";
import { envelopeFor, handOffOf } from "./envelope.ts";
import type { RunFolder } from "./host/run-folder.ts";
import type { Run } from "./model.ts";

export async function writeHandOff(run: Run, folder: RunFolder): Promise<void> {
  const { createHash, randomUUID } = await import("node:crypto");
  const handOff = handOffOf(run);
  const path = `${handOff.kind}.json`;
  folder.writeJson(path, handOff.report);
  const bytes = folder.read(path);
  const stamp = {
    messageId: randomUUID(),
    threadId: randomUUID(),
    time: new Date().toISOString().replace(/\.\d+/, ""),
    version: packageVersion(),
    artifact: { path, sha256: createHash("sha256").update(bytes).digest("hex"), size_bytes: bytes.length },
  };
  folder.writeJson(`${path}.envelope.json`, envelopeFor(handOff, stamp));
}
