// Runs the files of tests/web one at a time: all of them, or those named, without ".test.ts".
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

const suffix = ".test.ts";
const named = process.argv.slice(2).map((name) => name + suffix);
const files = named.length > 0 ? named : readdirSync("tests/web").filter((n) => n.endsWith(suffix));
const failed = files.filter((file) => {
  console.log(`-- ${file}`);
  const command = ["tools/web/run.mjs", `tests/web/${file}`];
  return spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0;
});
console.log(`${files.length - failed.length} of ${files.length} files passed`);
for (const file of failed) console.log(`Failed: ${file}`);
process.exitCode = failed.length > 0 || files.length === 0 ? 1 : 0;
