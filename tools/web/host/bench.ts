// Measures the site in out/web, in a fresh Chromium for each run: npm run bench [-- RUNS [FLAGS]].
// The flags are Chromium's. It reads /proc, so it needs Linux.
import fs from "node:fs";
import os from "node:os";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "./chromium.js";
import { serve } from "./server.js";

/** What the page has done, by its own clock. */
interface Log {
  events: [name: string, atMs: number][];
  particlesByCall: number[];
}
declare const log: Log;

const runs = Number(process.argv[2] ?? 3);
const site = await serve("out/web");
const figures = new Map<string, number[]>();

function record(name: string, value: number): void {
  figures.set(name, [...(figures.get(name) ?? []), value]);
}

/** Runs in the page, before its own scripts. */
function keepLog(): void {
  const kept: Log = { events: [["start", 0]], particlesByCall: [] };
  Object.assign(window, { log: kept });
  new MutationObserver(() => {
    kept.events.push([document.body.dataset.picture ?? "", performance.now()]);
  }).observe(document, { subtree: true, attributeFilter: ["data-picture"] });
  for (const name of ["change", "pointerdown"]) {
    addEventListener(name, (event) => kept.events.push([name, event.timeStamp]), true);
  }
  const gl = WebGL2RenderingContext.prototype;
  const draw = Reflect.get(gl, "drawArrays");
  gl.drawArrays = function (mode, first, count) {
    if (mode === this.POINTS) kept.particlesByCall.push(count);
    draw.call(this, mode, first, count);
  };
}

/** From the last event of one name to the first after it of another. */
async function secondsBetween(page: Page, from: string, to: string): Promise<number> {
  const waiting = await page.waitForFunction(
    ([first, second]) => {
      const start = log.events.filter(([name]) => name === first).at(-1)?.[1] ?? Infinity;
      const end = log.events.find(([name, atMs]) => name === second && atMs > start);
      return end ? (end[1] - start) / 1000 : 0;
    },
    [from, to],
    { polling: 50 },
  );
  return waiting.jsonValue();
}

const rest = (page: Page) => page.waitForSelector("body[data-busy=false]");

/** The most that any of the browser's pages has held, with its workers and canvases. */
async function peakMib(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  return Math.max(...peaks.map(Number)) / 1024;
}

/** With the wind still unless `moving`, since here the processor would have to draw it. */
async function inFreshBrowser<T>(
  moving: boolean,
  work: (page: Page, browser: Browser) => Promise<T>,
) {
  const browser = await launchChromium(process.argv.slice(3));
  try {
    const page = await browser.newPage({
      viewport: { width: 1528, height: 800 }, // which leaves the map 1200 by 800
      reducedMotion: moving ? "no-preference" : "reduce",
      serviceWorkers: "block",
    });
    page.setDefaultTimeout(300_000);
    await page.addInitScript(keepLog);
    site.sent.length = 0;
    await page.goto(site.url);
    return await work(page, browser);
  } finally {
    await browser.close();
  }
}

/** The sample as the page draws it, with relief, rivers and names, stands for a user's artwork. */
async function artwork(page: Page, width: number, height: number): Promise<string> {
  const url = await page.locator("#picture").evaluate(
    (picture: HTMLCanvasElement, size) => {
      const sheet = Object.assign(document.createElement("canvas"), size);
      sheet.getContext("2d")?.drawImage(picture, 0, 0, size.width, size.height);
      return sheet.toDataURL();
    },
    { width, height },
  );
  // Given bytes rather than a file, Playwright would leave copies of them in the page's memory.
  const file = `build/web/bench-${width}.png`;
  fs.writeFileSync(file, url.slice(url.indexOf(",") + 1), "base64");
  return file;
}

async function openAndPaint(page: Page): Promise<void> {
  record("Opening to the sample's first map, s", await secondsBetween(page, "start", "rough"));
  record("Opening to its finished map, s", await secondsBetween(page, "start", "full"));
  const sizes = [...new Set(site.sent)].map((name) => gzipSync(fs.readFileSync(`out/web/${name}`)));
  record("Download by then, gzipped, MB", Buffer.concat(sizes).length / 1e6);
  await page.click("#step-paint");
  for (let stroke = 0; stroke < 3; stroke++) {
    await rest(page);
    await page.mouse.click(900 + 40 * stroke, 400);
    record("Brush to new biomes, ms", 1000 * (await secondsBetween(page, "pointerdown", "rough")));
  }
}

async function drop(page: Page, file: string, name: string): Promise<void> {
  await rest(page);
  await page.setInputFiles("#open-file", file);
  record(`${name} to its coast, s`, await secondsBetween(page, "change", "coast"));
  await page.dispatchEvent("#fitted", "click");
  record(`${name} to its first biomes, s`, await secondsBetween(page, "change", "rough"));
  record(`${name} to its finished biomes, s`, await secondsBetween(page, "change", "full"));
}

async function watchWind(page: Page): Promise<void> {
  await rest(page);
  const calls = () => page.evaluate(() => log.particlesByCall);
  await page.waitForTimeout(3000);
  const before = (await calls()).length;
  await page.waitForTimeout(3000);
  const counts = await calls();
  record("Wind: most particles in one draw call", Math.max(...counts));
  record("Wind: particles once settled", counts.at(-1) ?? 0);
  record("Wind: frames a second then", (counts.length - before) / 3);
}

const [wide, large] = await inFreshBrowser(false, async (page) => {
  await rest(page);
  return [await artwork(page, 2048, 1024), await artwork(page, 4096, 4096)] as const;
});
for (let run = 0; run < runs; run++) {
  await inFreshBrowser(false, openAndPaint);
  await inFreshBrowser(false, (page) => drop(page, wide, "2048 × 1024"));
  await inFreshBrowser(true, watchWind);
  await inFreshBrowser(false, async (page, browser) => {
    await drop(page, large, "4096 × 4096");
    record("4096 × 4096: peak MiB", await peakMib(browser));
    await page.click("#step-download");
    await Promise.all([page.waitForEvent("download"), page.click("#downloads button")]);
    record("4096 × 4096, with its overlay made: peak MiB", await peakMib(browser));
  });
  record("Load average", os.loadavg()[0] ?? NaN);
}
await site.close();

console.log("| Work | Median | Least | Most |\n|---|---|---|---|");
for (const [name, values] of figures) {
  values.sort((one, other) => one - other);
  const shown = [values[values.length >> 1], values[0], values.at(-1)].map((value = NaN) =>
    value.toFixed(value < 100 ? 2 : 0),
  );
  console.log(`| ${name} | ${shown.join(" | ")} |`);
}
