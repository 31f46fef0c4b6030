import { expect, test, vi } from "vitest";
import { openLayer } from "../../src/core/load/open-layer.ts";
import { editLayer } from "../../src/write/edit.ts";
import { setFields } from "../../src/write/footers.ts";
import { CONTINUITY, fact, layer } from "../support/layer.ts";

const [kept, bare] = [fact("a-b"), "- [ ] No footer\n"];

// No writer means to make these edits. The guards are there for the layout that nobody thought of.
test.each([
  ["lose the fact at memory/continuity.md:2", `# C\n${bare}`],
  ["lose the fact at memory/continuity.md:4", `# C\n${kept}`],
  ["change the text of the fact at memory/continuity.md:2", `# C\n${fact("a-b", "Other.")}${bare}`],
  ["cause an error (duplicate-id)", `# C\n${kept}${kept}${bare}`],
  ["cause an error (malformed-footer)", `# C\n${fact("a-b", undefined, { tier: "gone" })}${bare}`],
])("an edit that would %s is refused", async (reason, whole) => {
  const folder = layer({ [CONTINUITY]: `# C\n${kept}${bare}` });
  const before = folder.snapshot();
  const editing = editLayer(folder, "moves", async ({ draft }) => {
    await draft.apply([{ file: CONTINUITY, whole }]);
    return {};
  });
  await expect(editing).rejects.toThrow(`This edit would ${reason}`);
  expect(folder.snapshot()).toEqual(before);
});

test("a file that is saved after it was parsed, and before its text is read, is left as it was saved", async () => {
  const [first, second] = [fact("a-b", "Same."), fact("c-d", "Same.")];
  const folder = layer({ [CONTINUITY]: first + second });
  // A file that has only just been written is read once and kept, so this cannot happen to it.
  await vi.waitUntil(async () => (await openLayer(folder)).source.files.get(CONTINUITY), 5000);
  const editing = editLayer(folder, "adds", async ({ draft }) => {
    folder.write({ [CONTINUITY]: second + first });
    await draft.apply(setFields(draft, draft.fact("a-b"), { tier: "core" }));
    return {};
  });
  await expect(editing).rejects.toThrow("changed while memlint was working on it");
  expect(folder.read(CONTINUITY)).toBe(second + first);
});
