// Whole jobs, from a first visit to the files that a newcomer came for.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { coarse, column, paintedMap, pngSize } from "./maps.js";
import { folder, type Visit, visit, windwright } from "./visit.js";

async function type(user: Visit, box: string, text: string): Promise<void> {
  await user.page.locator(box).fill(text);
  await user.page.keyboard.press("Enter");
  await user.rest();
}

async function cropOnShow(user: Visit): Promise<number[]> {
  const boxes = await user.page.locator(".parts:has(#option-crop) input").all();
  return Promise.all(boxes.map(async (box) => parseFloat(await box.inputValue())));
}

test("a finished map has the opacity on show", async (t) => {
  const user = await visit(t);
  await user.open(coarse(await paintedMap(user)));
  await user.page.getByLabel("Opacity").fill("25");
  await user.goTo("download");
  const faint = fs.readFileSync(await user.download(/^Finished map What/u));
  windwright("init", await user.download(/^Project/u), "-o", "kept.ini");
  assert.match(fs.readFileSync(`${folder}/kept.ini`, "utf8"), /^opacity = 0.25$/mu);
  await user.goTo("view");
  await user.page.getByLabel("Opacity").fill("90");
  await user.goTo("download");
  assert.ok(!faint.equals(fs.readFileSync(await user.download(/^Finished map What/u))));
});

test("a new kingdom becomes six-mile hexes, with the weather from a date", async (t) => {
  const user = await visit(t);
  await user.press("New kingdom");
  await user.goTo("view");
  await user.pick("Hexcrawl");
  await type(user, "#hex-options input", "6mi");
  assert.match(await user.readout([0.5, 0.5]), /^Hex 2[01]1[67], /u);
  await user.click([0.5, 0.5]);
  await user.readout([0.3, 0.3]);
  const [readout, card] = await Promise.all(
    ["#readout", "#card"].map((box) => user.page.locator(box).boundingBox()),
  );
  assert.ok(readout && card && readout.x + readout.width < card.x);
  await user.page.getByText("Daily weather", { exact: true }).click();
  await type(user, "#almanac-date", "3 March");
  assert.match(await user.text("#almanac-days"), /^3 March.*9 March/u);
  const days = fs.readFileSync(await user.download("Download these days"), "utf8");
  assert.match(days, /^ ?3 March.*^ ?9 March/msu);
  await user.goTo("download");
  const columns = column(await user.download(/^Hex table/u), "column").map(Number);
  assert.equal(Math.max(...columns), 41); // of 400 km
});

test("a part of a new planet is cropped, and its winds are compared", async (t) => {
  const user = await visit(t);
  await user.press("New planet");
  await user.goTo("view");
  await user.press("Crop to the view");
  assert.match(await user.text("#message"), /Zoom in/u);
  for (let step = 0; step < 3; step++) await user.press("Zoom in");
  await user.press("Crop to the view");
  assert.ok(await user.page.getByRole("radio", { name: "Flat" }).isChecked());
  const [south = NaN, north = NaN, west = NaN, east = NaN] = await cropOnShow(user);
  assert.ok(Math.abs(north - 18.4) < 1 && Math.abs(south + 18.4) < 1, `${south} to ${north}`);
  assert.ok(Math.abs(east - 28.2) < 1 && Math.abs(west + 28.2) < 1, `${west} to ${east}`);
  assert.match(await user.readout([0.5, 0.03]), /^1[67][.\d]*°N/u); // so all of it is in view

  await user.goTo("wind");
  assert.notEqual(await user.digest("#global-picture"), await user.digest());
  const [width = 0] = pngSize(await user.download("Download the comparison"));
  assert.ok(width > 2000);
  await user.goTo("view");
  await user.press("Remove the crop");
  assert.ok((await cropOnShow(user)).every(Number.isNaN));
});
