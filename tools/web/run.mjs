// Runs a TypeScript file, which Node 18 cannot do alone, in the project's root:
//   node tools/web/run.mjs FILE.ts [ARGUMENTS]
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const here = path.dirname(fileURLToPath(import.meta.url));
process.chdir(path.join(here, "../.."));
const [source, ...rest] = process.argv.slice(2);
// From there, Node finds the packages.
const outfile = path.join(here, "node_modules/.cache", `${path.basename(source, ".ts")}.mjs`);
buildSync({
  absWorkingDir: process.cwd(),
  entryPoints: [source],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  external: ["esbuild", "playwright-core"],
  tsconfigRaw: {},
  sourcemap: "inline",
});
const { status } = spawnSync(process.execPath, ["--enable-source-maps", outfile, ...rest], {
  stdio: "inherit",
});
process.exit(status ?? 1);
