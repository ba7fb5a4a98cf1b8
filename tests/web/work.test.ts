// The later steps: painting, places, downloads, and coming back.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  column,
  heightM,
  ON,
  coarse,
  PAINTED_SIZE,
  paintedMap,
  pngSize,
  temperatureC,
  yearlyRainMm,
} from "./maps.js";
import { folder, type Visit, visit, windwright } from "./visit.js";

async function addName(user: Visit, text: string): Promise<void> {
  await user.goTo("explore");
  await user.pick("Names");
  await user.click(ON.plain);
  await user.page.keyboard.type(text);
  await user.page.keyboard.press("Enter");
  await user.rest();
}

test("5: the climate follows each brush and the planet, and undo takes it back", async (t) => {
  const user = await visit(t);
  await user.open(coarse());
  await user.goTo("paint");
  const painted = async (brush: string): Promise<string> => {
    await user.pick(brush);
    await user.drag([0.3, 0.35], [0.3, 0.55]);
    return user.readout(ON.plain);
  };
  const before = await user.readout(ON.plain);
  const raised = await painted("Range");
  assert.ok(heightM(raised) > heightM(before) + 500);
  assert.ok(temperatureC(raised) < temperatureC(before) - 2);
  await user.press("Undo");
  assert.equal(await user.readout(ON.plain), before);
  await user.press("Redo");
  assert.equal(await user.readout(ON.plain), raised);

  assert.match(await painted("Sea"), /^Sea$|lake/imu);
  const lowland = await painted("Lowland");
  assert.ok(heightM(lowland) < 500);
  const warmer = await painted("Warmer");
  assert.ok(temperatureC(warmer) > temperatureC(lowland) + 2);
  assert.ok(yearlyRainMm(await painted("Wetter")) > 1.3 * yearlyRainMm(warmer));
  await user.pick("Biome");
  await user.page.getByLabel("Biome to paint").selectOption("Tundra");
  assert.match(await painted("Biome"), /tundra/iu);

  await user.goTo("planet");
  const mildC = temperatureC(await user.readout(ON.sea));
  await user.page.locator("#option-warmth").fill("-10");
  assert.ok(temperatureC(await user.readout(ON.sea)) < mildC - 5);
});

test("6: a place has a chart, reasons and weather; ports have a voyage; names move", async (t) => {
  const user = await visit(t);
  await user.open(coarse());
  await user.goTo("explore");
  await user.click(ON.plain);
  assert.match(await user.text("#card-subtitle"), /above sea level/u);
  assert.notEqual(await user.digest("#chart"), 0);
  assert.ok((await user.page.locator("#reasons dd").count()) > 0);
  await user.page.getByText("Daily weather", { exact: true }).click();
  await user.rest();
  assert.equal(await user.page.locator("#almanac-days tr").count(), 14);
  assert.match(await user.text("#almanac-days"), /\d\.\d h of light/u);
  await user.press("Close the place");

  await user.pick("Voyage");
  await user.click(ON.sea);
  await user.click([0.96, 0.4]);
  assert.match(await user.text("#voyage-figures"), /Sailing route.*days/u);

  const markup = "<img src=x onerror=alert(1)><b>Ré";
  await addName(user, markup);
  const ring = user.button(markup);
  const [named, [x, y]] = [await user.digest("#marks"), await user.pixel([0.6, 0.7])];
  assert.notEqual(named, 0);
  await user.drag(ON.plain, [0.6, 0.7]);
  const box = await ring.boundingBox();
  assert.ok(box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 3);
  assert.notEqual(await user.digest("#marks"), named);
  await user.press("Undo");
  assert.equal(await user.digest("#marks"), named);

  await user.goTo("download");
  await user.page.locator("#option-title").fill(markup);
  await user.page.keyboard.press("Enter");
  await user.rest();
  assert.equal(await user.text("#map-name"), markup);
  assert.equal(await user.text("#kept-maps strong"), markup);
  assert.equal(await user.page.locator("img").count(), 0);
});

test("7: the downloads are whole, and the command agrees with them", async (t) => {
  const user = await visit(t);
  await user.open(await paintedMap(user));
  await user.goTo("paint");
  await user.drag([0.3, 0.3], [0.35, 0.7]);
  await user.goTo("download");

  assert.deepEqual(pngSize(await user.download(/^Overlay/u)), PAINTED_SIZE);
  const [finished, layers] = [
    await user.download(/^Finished map What/u),
    await user.download(/^Layers for Krita/u),
  ];
  assert.match(
    fs.readFileSync(layers, "latin1"),
    /^PK.{28}mimetypeimage\/openraster.*stack\.xml/su,
  );

  await user.page.getByText("Size, colours and hexes").click();
  await user.page.locator("#option-hex-size").fill("40km");
  await user.page.keyboard.press("Enter");
  const [table, project] = [await user.download(/^Hex table/u), await user.download(/^Project/u)];
  windwright("export", project, "-o", "command.csv");
  windwright("map", project, "-o", "command.png");
  assert.deepEqual(pngSize(finished), pngSize(`${folder}/command.png`));

  const [ours, theirs] = [column(table, "biome"), column(`${folder}/command.csv`, "biome")];
  const land = ours.flatMap((biome, hex) =>
    biome === "sea" && theirs[hex] === "sea" ? [] : [biome === theirs[hex]],
  );
  const agreeing = land.filter(Boolean).length;
  t.diagnostic(`${agreeing} of ${land.length} hexes of land agree`);
  assert.equal(ours.length, theirs.length);
  assert.ok(land.length > 3000 && new Set(ours).size > 4);
  assert.ok(agreeing >= 0.999 * land.length);
});

test("7: an Azgaar save comes back with this climate, as the command writes it", async (t) => {
  const save = fs.realpathSync("tests/fuzz/azgaar/whole-new.map");
  const user = await visit(t);
  await user.open(save);
  await user.goTo("download");
  const copy = fs.readFileSync(await user.download(/^Azgaar save/u), "utf8");
  windwright("export", save, "-o", "command.map");
  assert.notEqual(copy, fs.readFileSync(save, "utf8"));
  assert.equal(copy, fs.readFileSync(`${folder}/command.map`, "utf8"));
});

test("8: work comes back in a new tab, and from its project's file", async (t) => {
  const user = await visit(t);
  await user.open(coarse(await paintedMap(user)));
  await user.goTo("paint");
  await user.drag([0.3, 0.3], [0.3, 0.6]);
  await addName(user, "Highmarch");
  await user.goTo("download");
  const project = await user.download(/^Project/u);
  const seenBy = async (one: Visit): Promise<unknown[]> => [
    await one.text("#map-name"),
    await one.readout(ON.plain),
    await one.digest("#artwork"),
    await one.digest("#marks"),
    await one.digest(),
  ];
  const work = await seenBy(user);
  await user.page.close();

  const later = await user.anotherTab();
  assert.deepEqual(await seenBy(later), work);
  await later.press("New continent");
  await later.page.getByText("Your maps", { exact: true }).click();
  await later.press(/^isle/u);
  assert.deepEqual(await seenBy(later), work);
  await later.open(project);
  assert.deepEqual(await seenBy(later), work);
});
