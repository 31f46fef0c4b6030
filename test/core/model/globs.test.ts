import { expect, test } from "vitest";
import { globMatcher, readGlob } from "../../../src/core/model/globs.ts";

test.each([
  ["app/(shop)/**", "app/(shop)/a/page.ts", "app/shop/page.ts"],
  ["app/(shop)", "app/(shop)/page.ts", "app/(shop)s/page.ts"],
  ["**/(shop)/*.ts", "app/(shop)/page.ts", "app/shop/page.ts"],
  ["app/*/(.)photo", "app/@modal/(.)photo/page.ts", "app/@modal/photo/page.ts"],
  ["app/[id]", "app/[id]/page.ts", "app/i/page.ts"],
  ["**/[user-id]/*.[jt]s", "app/[user-id]/page.ts", "app/[user-id]/page.rs"],
  ["*/[[...slug]]/**", "app/[[...slug]]/page.ts", "app/s/page.ts"],
  ["**/[id].tsx", "pages/[id].tsx", "pages/d.tsx"],
  ["app/\\[id\\]/*", "app/[id]/page.ts", "app/i/page.ts"],
  ["app/{(shop),[id]}/*", "app/(shop)/page.ts", "app/shop/page.ts"],
  ["app/{(shop),[id]}/*", "app/[id]/page.ts", "app/x/page.ts"],
  ["{{project}}/*.py", "{{project}}/a.py", "project/a.py"],
  ["routes/$id/+page.*", "routes/$id/+page.svelte", "routes/id/page.svelte"],
  ["src/[a-c]/*", "src/b/x.ts", "src/d/x.ts"],
  ["src/[!a]*.ts", "src/b.ts", "src/a.ts"],
  ["src/(a|b)/**", "src/b/x.ts", "src/c/x.ts"],
  ["src/!(a).ts", "src/b.ts", "src/a.ts"],
  ["packages/*/src", "packages/a/src/deep/x.ts", "packages/a/test/x.ts"],
  ["**/tests/", "a/tests/x.py", "a/tests.py"],
  ["{src,lib}", "lib/.hidden", "test/a.ts"],
  ["./src//a b", "src/a b/c.ts", "src/a bc.ts"],
  ["/src", "src/a.ts", "lib/src/a.ts"],
  ["src\\api\\**", "src/api/a.ts", "src/a.ts"],
  ["*.js", "a.js", "src/a.js"],
  [".", "a/b", "../a"],
  ["../lib/*", "../lib/a.ts", "lib/a.ts"],
  ["caf\u00e9/*", "cafe\u0301/a.ts", "cafe/a.ts"],
])("%s matches %s, and not %s", (glob, named, other) => {
  expect([named, other].filter(readGlob(glob).matches)).toEqual([named]);
});

test("! takes files away, wherever it stands in the list", () => {
  const files = ["app/a.ts", "app/(shop)/a.ts", "(docs)/a.ts", "lib/a.ts"];
  const matching = (globs, already) => files.filter((file) => globMatcher(globs)(file, already));
  expect(matching(["!app/(shop)", "app"])).toEqual(["app/a.ts"]);
  expect(matching(["!app"])).toEqual([]);
  expect(matching(["!app", "!(docs)"], true)).toEqual(["lib/a.ts"]);
});

test("the base is the part before the first wildcard", () => {
  const globs = ["app/(shop)/[id]/*.ts", "!./src/a.ts", "**/a", "a/{b,c}/d"];
  expect(globs.map((glob) => readGlob(glob).base)).toEqual(["app/(shop)/[id]", "src/a.ts", "", "a"]);
});
