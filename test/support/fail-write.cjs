// Preloaded into memlint: at its nth replacement or removal of a memory file, it fails, kills the process, or meddles.
const fs = require("node:fs");

const [how, nth] = process.env.FAIL_WRITE.split(" ");
let count = 0;
for (const name of ["renameSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const target = args[name === "rmSync" ? 0 : 1];
    if (target.endsWith(".md") && ++count === Number(nth)) {
      if (how === "kill") process.kill(process.pid, "SIGKILL");
      else if (how === "meddle") fs.appendFileSync("memory/continuity.md", "\nA person's edit.\n");
      else throw new Error("EIO: i/o error");
    }
    return real(...args);
  };
}
