// The build: what is fetched and kept, the libraries as WebAssembly, and the wind's painters.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { serve } from "../../tools/web/host/server.js";
import { heightM, ON, outlineSvg, paintedMap, upload } from "./maps.js";
import { folder, visit, type Visit, windwright } from "./visit.js";

/** The share of the wind's canvas that has ink on it. */
function inkedShare({ page }: Visit): Promise<number> {
  return page.locator("#wind").evaluate((wind: HTMLCanvasElement) => {
    const pen = new OffscreenCanvas(wind.width, wind.height).getContext("2d");
    pen?.drawImage(wind, 0, 0);
    const bytes = pen?.getImageData(0, 0, wind.width, wind.height).data ?? new Uint8Array();
    return bytes.filter((byte, at) => at % 4 === 3 && byte > 40).length / (bytes.length / 4);
  });
}

async function setTitle(user: Visit, title: string): Promise<void> {
  await user.goTo("download");
  await user.page.locator("#option-title").fill(title);
  await user.page.keyboard.press("Enter");
  await user.rest();
}

/** The outlines in an SVG, letters among them. */
function outlines(file: string): string[] {
  return fs.readFileSync(file, "utf8").match(/ d=".*?"/gu) ?? [];
}

async function drawOutlines(user: Visit): Promise<string[]> {
  return outlines(await user.download(/^Finished map to edit/u));
}

test("the first map takes under 3 MB, and the notices name every library and font", async (t) => {
  const site = await serve("out/web");
  t.after(() => site.close());
  await visit(t, { site });
  const sent = [...new Set(site.sent)].map((name) => gzipSync(fs.readFileSync(`out/web/${name}`)));
  const bytes = Buffer.concat(sent).length;
  t.diagnostic(`${bytes} bytes, gzipped`);
  assert.ok(site.sent.includes("windwright.wasm") && bytes <= 3e6);

  const notices = fs.readFileSync("out/web/notices.txt", "utf8");
  const recipes = ["build", "web.sh"].map((name) =>
    fs.readFileSync(`tools/libraries/${name}`, "utf8"),
  );
  const built = recipes.join("\n").match(/(?<=^build_)[\w-]+/gmu);
  assert.ok(built);
  for (const name of [...built, "emscripten", "libstb-dev", "fonts-noto-core", "fonts-noto-cjk"]) {
    assert.ok(notices.includes(`=\n${name}\n=`), name);
  }
});

test("another script's font is fetched alone, sets as the command's does, and is kept", async (t) => {
  const site = await serve("out/web");
  t.after(() => site.close());
  const user = await visit(t, { site, serviceWorkers: "allow" });
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  await user.open(upload("isle.svg", outlineSvg()));
  const sent = site.sent.length;
  await setTitle(user, "Isle เกาะ جزيرة");
  await user.page.getByText("More downloads").click();
  const before = new Set(await drawOutlines(user));
  await setTitle(user, "Île office เกาะ جزيرة");
  const [title = "", ...others] = (await drawOutlines(user)).filter((one) => !before.has(one));
  assert.equal(others.length, 0);
  assert.deepEqual(site.sent.slice(sent), ["fonts/NotoSerifThai-Regular.ttf"]);

  windwright("map", await user.download(/^Project/u), "-o", "command.svg");
  assert.ok(outlines(`${folder}/command.svg`).includes(title));
  assert.match(fs.readFileSync(await user.download(/to print/u), "latin1"), /^%PDF.*%%EOF/su);

  await site.close();
  await user.load();
  await user.goTo("download");
  await user.page.getByText("More downloads").click();
  assert.ok((await drawOutlines(user)).includes(title));
});

test("JPEG, WebP and TIFF are read, and refused by name when cut short", async (t) => {
  const user = await visit(t);
  const painted = await paintedMap(user);
  const encoded = async (type: string): Promise<Buffer> =>
    Buffer.from(
      await user.page.evaluate(
        async ([bytes, type]) => {
          const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
          const sheet = new OffscreenCanvas(picture.width, picture.height);
          sheet.getContext("2d")?.drawImage(picture, 0, 0);
          return [...new Uint8Array(await (await sheet.convertToBlob({ type })).arrayBuffer())];
        },
        [[...painted.buffer], type] as const,
      ),
    );
  windwright("generate", "-o", "land.tif", "--width", "300", "--land-share", "55%");
  const files = [
    upload("photo.jpg", await encoded("image/jpeg")),
    upload("web.webp", await encoded("image/webp")),
    upload("land.tif", fs.readFileSync(`${folder}/land.tif`)),
  ];
  for (const { name, buffer } of files) {
    await user.open(upload(`cut-${name}`, buffer.subarray(0, 400)));
    assert.ok((await user.text("#message-words")).includes(`cut-${name}`));
    await user.open(upload(name, buffer));
    assert.ok(name.startsWith(await user.text("#map-name")));
    await user.goTo("view");
    assert.ok(heightM(await user.readout(ON.range)) >= 0, name);
  }
});

test("a new build takes over whole once the old one's tab is closed", async (t) => {
  const copy = `${folder}/site`;
  fs.cpSync("out/web", copy, { recursive: true });
  const site = await serve(copy);
  t.after(() => site.close());
  const first = await visit(t, { site, serviceWorkers: "allow" });
  await first.page.waitForFunction(() => navigator.serviceWorker.controller);
  const [oldCache = ""] = await first.page.evaluate(() => caches.keys());

  const read = (name: string) => fs.readFileSync(`${copy}/${name}`, "utf8");
  const digest = () => createHash("sha256").update(read("style.css")).digest("base64");
  const oldDigest = digest();
  fs.appendFileSync(`${copy}/style.css`, "/* rebuilt */");
  const worker = read("service-worker.js").replaceAll(oldDigest, digest());
  fs.writeFileSync(`${copy}/service-worker.js`, worker.replace(oldCache.slice(-16), "second"));
  await first.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
  });
  const fetchStyle = async () => (await fetch("style.css")).text();
  assert.doesNotMatch(await first.page.evaluate(fetchStyle), /rebuilt/u);

  await site.close();
  // The browser takes a moment to find that the old build is out of use.
  let style = "";
  for (let tries = 0; tries < 100 && !style.includes("rebuilt"); tries++) {
    await first.page.goto("about:blank");
    await first.page.waitForTimeout(300);
    style = (await (await first.page.goto(`${site.url}style.css`))?.text()) ?? "";
  }
  assert.match(style, /rebuilt/u);
  await first.load();
  assert.equal(await first.text("#map-name"), "Ostramar");
  assert.equal(await first.page.evaluate((name) => caches.has(name), oldCache), false);
});

test("100,000 particles go in one draw call, and leave trails", async (t) => {
  const user = await visit(t, {
    viewport: { width: 1528, height: 800 },
    reducedMotion: "no-preference",
    prepare: (context) =>
      context.addInitScript(() => {
        const gl = WebGL2RenderingContext.prototype;
        const draw = Reflect.get(gl, "drawArrays");
        gl.drawArrays = function (mode, first, count) {
          draw.call(this, mode, first, count);
          const drawn = mode === this.POINTS && this.getError() === this.NO_ERROR;
          if (drawn) document.body.dataset.firstDrawn ??= String(count);
        };
      }),
  });
  await user.page.waitForSelector("#wind[data-wind=moving]");
  assert.equal(await user.page.getAttribute("body", "data-first-drawn"), "100000");
  await user.page.emulateMedia({ reducedMotion: "reduce" });
  await user.page.waitForSelector("#wind[data-wind=still]");
  assert.ok((await inkedShare(user)) > 0.02);
});

test("without WebGL the wind is a still picture", async (t) => {
  const user = await visit(t, {
    reducedMotion: "no-preference",
    prepare: (context) =>
      context.addInitScript(() => {
        const canvas = HTMLCanvasElement.prototype;
        const get = Reflect.get(canvas, "getContext") as (...words: unknown[]) => unknown;
        Reflect.set(canvas, "getContext", function (this: unknown, ...words: unknown[]) {
          return words[0] === "webgl2" ? null : get.apply(this, words);
        });
      }),
  });
  await user.page.waitForSelector("#wind[data-wind=still]");
  assert.ok((await inkedShare(user)) > 0.02);
});
