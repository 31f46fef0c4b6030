import fastGlob from "fast-glob";

/** The files below a folder where git cannot list them. Linked folders are not entered. */
export async function listWithoutGit(root: string): Promise<string[]> {
  const entries = await fastGlob("**", {
    cwd: root,
    dot: true,
    onlyFiles: false,
    markDirectories: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ["**/{.git,.hg,.svn,.venv,node_modules}/**"],
  });
  return entries.filter((path) => !path.endsWith("/"));
}
