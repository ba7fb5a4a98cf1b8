// Puts the site together in out/web, from the engine that tools/serve has built in build/web.
import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const site = "out/web";
const engine = "build/web";

function filesIn(folder: string, pattern = /./): string[] {
  const names = fs.readdirSync(folder).filter((name) => pattern.test(name));
  return names.sort().map((name) => path.join(folder, name));
}

const readText = (file: string) => fs.readFileSync(file, "utf8");

/** Returns the copy's path inside the site. */
function copyInto(folder: string, file: string, name = path.basename(file)): string {
  fs.mkdirSync(path.join(site, folder), { recursive: true });
  fs.copyFileSync(file, path.join(site, folder, name));
  return path.posix.join(folder, name);
}

function bundle(name: string, constants: Record<string, unknown> = {}): string {
  const define = Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)]);
  buildSync({
    entryPoints: [`tools/web/src/${name}.ts`],
    outdir: site,
    bundle: true,
    minify: true,
    sourcemap: "linked",
    // Not every browser takes a module as a service worker.
    format: name === "service-worker" ? "iife" : "esm",
    target: "es2022",
    alias: { "windwright-engine": `./${engine}/windwright.js` },
    define: Object.fromEntries(define) as Record<string, string>,
  });
  return `${name}.js`;
}

/** Hints are a quarter of a font's download, and the library draws only outlines. */
function addBuiltInFont(file: string): string {
  const name = copyInto("fonts", file);
  const keepAll = ["unicodes", "layout-features", "name-IDs"].map((what) => `--${what}=*`);
  const options = [...keepAll, "--drop-tables-=kern", "--notdef-outline", "--no-hinting"];
  execFileSync("hb-subset", [file, ...options, `--output-file=${site}/${name}`]);
  return name;
}

/** Copies the fonts of other scripts, with an index of the letters that each has. */
function addOtherFonts(builtIn: string[]): string {
  const fonts = [
    ...filesIn("/usr/share/fonts/truetype/noto", /^Noto(?!.*(Display|Mono|UI)-).*-Regular\.ttf$/),
    // The serif one is over the 25 MiB that some hosts allow a file.
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
  ].filter((font) => !builtIn.includes(font));
  for (const font of fonts) copyInto("fonts", font);
  const query = ["--index=0", "--format=%{file|basename} %{charset}\n", ...fonts];
  fs.writeFileSync(`${site}/fonts/index.txt`, execFileSync("fc-query", query));
  return "fonts/index.txt";
}

function addNotices(): string {
  const packaged = ["emscripten", "libstb-dev", "fonts-ebgaramond", "fonts-dejavu-core"];
  const notices = [
    ...filesIn(`${engine}/notices`).map((file) => [path.basename(file), file] as const),
    ...[...packaged, "fonts-noto-core", "fonts-noto-cjk"].map(
      (name) => [name, `/usr/share/doc/${name}/copyright`] as const,
    ),
  ];
  const rule = "=".repeat(80);
  const text = [
    readText("tools/web/notices-preface.txt"),
    ...notices.map(([name, file]) => `${rule}\n${name}\n${rule}\n\n${readText(file)}`),
  ];
  // The mark tells a browser that this is UTF-8, which a host may not.
  fs.writeFileSync(`${site}/notices.txt`, `\ufeff${text.join("\n")}`);
  return "notices.txt";
}

fs.rmSync(site, { recursive: true, force: true });
const builtInFonts = readText(`${engine}/built-in-fonts.txt`).trim().split("\n");
const keptOffline = [
  ...filesIn("tools/web", /\.(html|css)$/).map((file) => copyInto("", file)),
  ...filesIn("samples", /^continent/).map((file) => copyInto("samples", file)),
  ...builtInFonts.map(addBuiltInFont),
  copyInto("", "packaging/windwright.svg", "icon.svg"),
  copyInto("", `${engine}/windwright.wasm`),
  bundle("page"),
  bundle("worker", { BUILT_IN_FONTS: builtInFonts.map((file) => path.basename(file)) }),
  addOtherFonts(builtInFonts),
  addNotices(),
];
const digestOf = (name: string) =>
  createHash("sha256")
    .update(fs.readFileSync(`${site}/${name}`))
    .digest("base64");
const FILES = Object.fromEntries(keptOffline.map((name) => [name, digestOf(name)]));
const VERSION = createHash("sha256").update(JSON.stringify(FILES)).digest("hex").slice(0, 16);
bundle("service-worker", { FILES, VERSION });
