// When things go wrong, the page says so plainly and loses no work.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { serve } from "../../tools/web/host/server.js";
import { coarse, heightM, ON, outlineSvg, upload } from "./maps.js";
import { type Visit, visit } from "./visit.js";

/** Opens a small map and raises a range on it. Returns what the page says of that. */
async function work(user: Visit): Promise<string> {
  await user.open(coarse());
  await user.goTo("paint");
  await user.drag([0.3, 0.3], [0.3, 0.6]);
  const readout = await user.readout(ON.plain);
  assert.ok(heightM(readout) > 1000);
  return readout;
}

test("a bad, oversized or GIS file is refused by name, and the map stays", async (t) => {
  const user = await visit(t);
  const before = await work(user);
  const files = [
    upload("words.png", "This is no picture."),
    upload("empty.png", ""),
    upload("cut-off.png", fs.readFileSync("samples/continent.png").subarray(0, 5000)),
    upload("vast.pgm", "P5 30000 30000 255\n0123"),
    upload("broken.svg", "<svg"),
    upload("broken.windwright", "PK\u0003\u0004"),
    upload("land.ter", "TERRAGENTERRAIN SIZE"),
  ];
  for (const file of files) {
    await user.open(file);
    const message = await user.text("#message-words");
    assert.ok(message.includes(file.name) && !message.includes("--"), message);
    await user.press("Close the message");
    assert.equal(await user.readout(ON.plain), before);
  }
  assert.ok(await user.button("Undo").isEnabled());
});

test("a refused setting is undone, and long work can be cancelled", async (t) => {
  const user = await visit(t);
  const before = await work(user);
  await user.goTo("download");
  await user.page.getByText("Size, colours and hexes").click();
  const setWidth = async (width: string): Promise<void> => {
    await user.page.locator("#option-width").fill(width);
    await user.page.keyboard.press("Enter");
    await user.rest();
  };
  await setWidth("wide");
  assert.match(await user.text("#message-words"), /wide/u);
  assert.equal(await user.page.locator("#option-width").inputValue(), "");
  await user.press("Close the message");

  let downloads = 0;
  user.page.on("download", () => downloads++);
  await setWidth("9000");
  await user.button(/^Finished map What/u).click();
  await user.press("Cancel");
  assert.equal(downloads, 0);
  assert.equal(await user.readout(ON.plain), before);
});

test("the work outlives its worker", async (t) => {
  const user = await visit(t);
  const before = await work(user);
  // As the worker fails when its memory is exhausted.
  await user.page.workers()[0]?.evaluate(() => {
    self.onmessage = () => {
      self.postMessage({ failure: "crashed", message: "Aborted()", state: null });
    };
  });
  await user.goTo("download");
  await user.press(/^Overlay/u);
  assert.match(await user.text("#message-words"), /memory.*as it was/u);
  await user.press("Close the message");
  assert.equal(await user.readout(ON.plain), before);
});

test("a full store is told of, and the work is not left behind unasked", async (t) => {
  const user = await visit(t, {
    prepare: (context) =>
      context.addInitScript(() => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      }),
  });
  const before = await work(user);
  assert.match(await user.text("#message-words"), /no room/u);
  await user.goTo("map");
  await user.button("New continent").click();
  await user.press("Go back");
  assert.equal(await user.readout(ON.plain), before);

  await user.goTo("download");
  await user.download(/^Project/u);
  await user.open(upload("other.svg", outlineSvg()));
  assert.equal(await user.text("#map-name"), "other");
});

test("two tabs that change one map keep both versions", async (t) => {
  const first = await visit(t);
  await work(first);
  const second = await first.anotherTab();
  const versions = [];
  for (const [user, brush] of [
    [second, "Sea"],
    [first, "Warmer"],
  ] as const) {
    await user.page.bringToFront();
    await user.goTo("paint");
    await user.pick(brush);
    await user.drag([0.3, 0.3], [0.3, 0.6]);
    versions.push(await user.readout(ON.plain));
  }
  assert.match(await first.text("#message-words"), /another tab/u);
  await first.goTo("map");
  await first.page.getByText("Your maps", { exact: true }).click();
  await first.button(/^isle/u).last().click();
  await first.rest();
  assert.equal(await first.readout(ON.plain), versions[0]);
  assert.equal(await first.button(/^isle/u).count(), 2);
});

test("it works once its host has gone, and an SVG can neither fetch nor run", async (t) => {
  const site = await serve("out/web");
  t.after(() => site.close());
  const user = await visit(t, { site, serviceWorkers: "allow" });
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  const sent = site.sent.length;
  const tricks = `<script>top.document.title = "ran"</script><image href="${site.url}icon.svg" width="1" height="1"/>`;
  await user.open(coarse(upload("isle.svg", outlineSvg(tricks))));
  assert.equal(await user.page.title(), "isle · windwright");
  assert.equal(site.sent.length, sent);

  await site.close();
  await user.load();
  await user.rest();
  assert.ok(heightM(await user.readout(ON.plain)) >= 0);
  await user.goTo("download");
  assert.ok(fs.statSync(await user.download(/^Finished map What/u)).size > 10_000);
});
