import { expect, test } from "vitest";
import { at, bin, project } from "../support/project.ts";

test.each([0, 1])(
  "init leaves no empty or cut-off file when only %i KB can be written, so a rerun finishes",
  (size) => {
    // The files hold the name of their folder.
    const [full, roomy] = [1, 2].map(() => at(project({ "shop/.keep": "" }).path("shop")));
    roomy.memlint("init");
    const ignoreSignal = "data:text/javascript,process.on('SIGXFSZ',()=>{})";
    const script = `ulimit -f ${size}; exec "$0" --import "${ignoreSignal}" "$1" init`;
    expect(full.run("bash", ["-c", script, process.execPath, bin])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Cannot write .*EFBIG/),
    });
    expect(roomy.snapshot()).toMatchObject(full.snapshot());
    expect(full.memlint("init").status).toBe(0);
    expect(full.snapshot()).toEqual(roomy.snapshot());
  },
);
