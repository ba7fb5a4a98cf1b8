// Small maps for the tests, and readers of what the page makes of them.
import assert from "node:assert/strict";
import fs from "node:fs";
import type { At, Upload, Visit } from "./visit.js";

export const PAINTED_SIZE = [600, 400];

/** Places on the painted map, and on the stage when that shows it whole. */
export const ON: Record<"sea" | "plain" | "lake" | "range", At> = {
  sea: [0.06, 0.3],
  plain: [0.3, 0.45],
  lake: [0.72, 0.6],
  range: [0.5, 0.4],
};

const COAST =
  "M70 200C60 90 170 50 260 70S420 30 500 90 560 250 510 310 380 370 300 340 90 350 70 200Z";

export function upload(name: string, bytes: Buffer | string): Upload {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) };
}

export function outlineSvg(extra = ""): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400">
    <rect width="600" height="400" fill="#3060c0"/><path d="${COAST}" fill="#60a050"/>${extra}</svg>`;
}

/** With a project that asks for few hexes, so that the climate is quick. */
export function coarse(picture = upload("isle.svg", outlineSvg())): Upload[] {
  return [upload("isle.ini", "[windwright]\nversion = 1\nmap = isle.png\nhexes = 120\n"), picture];
}

/** An island with woods, a range of drawn peaks and a lake, in shaded colours. */
export async function paintedMap({ page }: Visit): Promise<Upload> {
  const bytes = await page.evaluate(async (coast) => {
    const sheet = new OffscreenCanvas(600, 400);
    const pen = sheet.getContext("2d");
    if (!pen) return [];
    const draw = (outline: string, from: string, to: string): void => {
      const shading = pen.createLinearGradient(0, 0, 600, 400);
      shading.addColorStop(0, from);
      shading.addColorStop(1, to);
      pen.fillStyle = shading;
      pen.fill(new Path2D(outline));
      pen.stroke(new Path2D(outline));
    };
    draw("M-5-5H605V405H-5Z", "#5f93c0", "#7fb2d4");
    draw(coast, "#a9c27c", "#dccb94");
    draw("M402 240a30 24 0 1 0 60 0a30 24 0 1 0-60 0", "#5f93c0", "#7fb2d4");
    for (let peak = 0; peak < 27; peak++) {
      draw(`M${274 + 16 * (peak % 3)} ${120 + 7 * peak}l10-18 10 18z`, "#7a5c44", "#8a6a50");
    }
    for (let tree = 0; tree < 20; tree++) {
      draw(
        `M${130 + 14 * (tree % 5)} ${240 + 12 * Math.floor(tree / 5)}a5 5 0 1 0 .1 0`,
        "#3f7a44",
        "#4f8a4a",
      );
    }
    return [...new Uint8Array(await (await sheet.convertToBlob()).arrayBuffer())];
  }, COAST);
  return upload("isle.png", Buffer.from(bytes));
}

export function pngSize(file: string): number[] {
  const bytes = fs.readFileSync(file);
  assert.equal(bytes.toString("latin1", 1, 4), "PNG");
  return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
}

export function column(table: string, heading: string): string[] {
  const [headings = [], ...rows] = fs
    .readFileSync(table, "utf8")
    .trim()
    .split(/\r?\n/u)
    .map((line) => line.split(","));
  assert.ok(headings.includes(heading));
  return rows.map((row) => row[headings.indexOf(heading)] ?? "");
}

/** From a readout; NaN at sea. */
export function heightM(readout: string): number {
  return Number(/, ([\d,]+)\sm$/mu.exec(readout)?.[1]?.replace(",", ""));
}

export function temperatureC(readout: string): number {
  return Number(/(−?[\d.]+)\s°C/u.exec(readout)?.[1]?.replace("−", "-"));
}

export function yearlyRainMm(readout: string): number {
  return Number(/([\d,]+)\smm a year/u.exec(readout)?.[1]?.replace(",", ""));
}
