// A visitor to the page, who uses it as a person would and waits for it to come to rest.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, type TestContext } from "node:test";
import type { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { launchChromium } from "../../tools/web/host/chromium.js";
import { serve, type Site } from "../../tools/web/host/server.js";

const PATIENCE_MS = 120_000;

/** Shares of the stage's width and height. */
export type At = [across: number, down: number];

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

const browser = await launchChromium();
const sharedSite = await serve("out/web");
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "windwright-web-"));

after(async () => {
  await browser.close();
  await sharedSite.close();
  fs.rmSync(folder, { recursive: true });
});

export function windwright(...words: string[]): string {
  const command = path.resolve(process.env.WINDWRIGHT ?? "build/windwright");
  return execFileSync(command, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export class Visit {
  constructor(
    readonly page: Page,
    readonly site: Site,
  ) {}

  /** A resize is only noticed at the next frame. */
  async rest(): Promise<void> {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    await this.page.waitForSelector("body[data-busy=false]");
  }

  /** The first map is then open, but perhaps not yet drawn. */
  async load(): Promise<this> {
    await this.page.goto(this.site.url);
    await this.page.waitForSelector("body[data-maps='1']");
    return this;
  }

  async anotherTab(): Promise<Visit> {
    const visitor = await new Visit(await this.page.context().newPage(), this.site).load();
    await visitor.rest();
    return visitor;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name });
  }

  async press(name: string | RegExp): Promise<void> {
    await this.button(name).click();
    await this.rest();
  }

  async goTo(step: string): Promise<void> {
    const header = this.page.locator(`#step-${step}`);
    if ((await header.getAttribute("aria-expanded")) === "false") await header.click();
    await this.rest();
  }

  async pick(name: string): Promise<void> {
    await this.page.getByRole("radio", { name, exact: true }).check();
    await this.rest();
  }

  async open(file: Upload | Upload[] | string): Promise<void> {
    await this.page.locator("#open-file").setInputFiles(file);
    await this.rest();
  }

  async pixel([across, down]: At, within = "#stage"): Promise<[number, number]> {
    const box = await this.page.locator(within).boundingBox();
    assert.ok(box);
    return [box.x + across * box.width, box.y + down * box.height];
  }

  async click(at: At): Promise<void> {
    await this.page.mouse.click(...(await this.pixel(at)));
    await this.rest();
  }

  async drag(from: At, to: At, within = "#stage"): Promise<void> {
    const [start, end] = [await this.pixel(from, within), await this.pixel(to, within)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 4 });
    await this.page.mouse.up();
    await this.rest();
  }

  /** What the page says of the place under the pointer. */
  async readout(at: At): Promise<string> {
    await this.page.mouse.move(...(await this.pixel(at)));
    await this.rest();
    return this.text("#readout");
  }

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).textContent()) ?? "";
  }

  /** Changes whenever a pixel of the canvas does. */
  digest(canvas = "#picture"): Promise<number> {
    return this.page.locator(canvas).evaluate((sheet: HTMLCanvasElement) => {
      const bytes =
        sheet.getContext("2d")?.getImageData(0, 0, sheet.width, sheet.height).data ?? [];
      return Uint8Array.from(bytes).reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);
    });
  }

  /** Returns the path of the file. */
  async download(name: string | RegExp): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    const saved = path.join(folder, file.suggestedFilename());
    await file.saveAs(saved);
    return saved;
  }
}

interface Setting extends BrowserContextOptions {
  site?: Site;
  prepare?: (context: BrowserContext) => Promise<unknown>;
}

/** A first visit. The test fails if the page throws, shows a flag, or turns to another origin. */
export async function visit(test: TestContext, setting: Setting = {}): Promise<Visit> {
  const { site = sharedSite, prepare, ...options } = setting;
  const context = await browser.newContext({
    viewport: { width: 1048, height: 480 }, // which leaves the stage 3 by 2, as the test maps are
    reducedMotion: "reduce", // WebGL without a graphics card would take the processor
    serviceWorkers: "block",
    ...options,
  });
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => {
    if (!request.url().startsWith(site.url) && !request.url().startsWith("blob:"))
      faults.push(request.url());
  });
  test.after(async () => {
    const words = await Promise.all(
      context.pages().map((page) => page.locator("body").textContent()),
    );
    await context.close();
    assert.deepEqual(faults, []);
    assert.doesNotMatch(words.join(), /--[a-z]/u);
  });
  await prepare?.(context);
  return new Visit(await context.newPage(), site).load();
}
