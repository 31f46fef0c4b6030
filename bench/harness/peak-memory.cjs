const { writeSync } = require("node:fs");

process.on("exit", () => writeSync(2, `\npeak-memory ${process.resourceUsage().maxRSS}\n`));
