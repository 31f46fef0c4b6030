import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const checkout = resolve(import.meta.dirname, "../..");
export const bin = join(checkout, "dist/cli/memlint.cjs");

/** The environment of a user with no git settings, even when the tests run inside a hook. */
export const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"))),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  // A newer git would tidy a repository in the background, while a test compares its files.
  GIT_CONFIG_PARAMETERS: "'maintenance.auto=false'",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export function installed(program) {
  return spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;
}

/** A temporary folder that holds `files`, or a copy of the folder that `files` names. It goes when the test ends. */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "memlint-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const self = at(root);
  if (typeof files === "string") {
    cpSync(resolve(checkout, files), root, { recursive: true });
    self.run("chmod", ["-R", "u+w", "."]);
  } else {
    self.write(files);
  }
  return self;
}

/** The same, as a git repository with everything committed. */
export function repository(files = {}) {
  const self = project(files);
  self.git("init", "-q", "-b", "main");
  self.commit();
  return self;
}

export function at(root) {
  const self = {
    root,
    path: (file) => join(root, file),
    read: (file) => readFileSync(join(root, file), "utf8"),
    /** A null content deletes the file. */
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        mkdirSync(dirname(join(root, file)), { recursive: true });
        if (content === null) rmSync(join(root, file));
        else writeFileSync(join(root, file), content);
      }
    },
    replace(file, from, to) {
      const text = self.read(file);
      if (text.replace(from, to) === text) throw new Error(`${file} does not hold ${from}`);
      self.write({ [file]: text.replace(from, to) });
    },
    append: (file, text) => self.write({ [file]: self.read(file) + text }),
    /** Every file outside `.git`, with its text. */
    snapshot: () =>
      Object.fromEntries(
        readdirSync(root, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => relative(root, join(entry.parentPath, entry.name)))
          .filter((file) => !file.startsWith(".git/"))
          .map((file) => [file, self.read(file)]),
      ),
    run(program, args, options = {}) {
      const { status, stdout, stderr } = spawnSync(program, args, {
        cwd: root,
        encoding: "utf8",
        maxBuffer: 2 ** 28,
        ...options,
        env: { ...env, ...options.env },
      });
      return { status, stdout, stderr };
    },
    git(...args) {
      const { status, stdout, stderr } = self.run("git", args);
      if (status !== 0) throw new Error(`git ${args.join(" ")}: ${stderr}`);
      return stdout;
    },
    commit(message = "Work") {
      self.git("add", "-A");
      self.git("commit", "-q", "--allow-empty", "--no-verify", "-m", message);
    },
    memlint: (...args) => self.run(process.execPath, [bin, ...args]),
    json(...args) {
      const { stdout, stderr } = self.memlint(...args, "--format", "json");
      if (stdout === "") throw new Error(stderr);
      return JSON.parse(stdout);
    },
  };
  return self;
}
