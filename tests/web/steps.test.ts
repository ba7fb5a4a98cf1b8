// The newcomer's first four steps: a map, its fit, its climate and its winds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { heightM, ON, outlineSvg, paintedMap, temperatureC, upload } from "./maps.js";
import { type Upload, type Visit, visit } from "./visit.js";

function hand(user: Visit, how: "drop" | "paste", { name, buffer }: Upload): Promise<void> {
  return user.page
    .evaluate(
      (file) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(file.bytes)], file.name));
        document.body.dispatchEvent(
          file.how === "drop"
            ? new DragEvent("drop", { dataTransfer: data, bubbles: true })
            : new ClipboardEvent("paste", { clipboardData: data, bubbles: true }),
        );
      },
      { how, name, bytes: [...buffer] },
    )
    .then(() => user.rest());
}

test("1: it opens on the sample with the wind moving, and a click makes new land", async (t) => {
  const user = await visit(t, { reducedMotion: "no-preference" });
  await user.rest();
  assert.equal(await user.text("#map-name"), "Ostramar");
  assert.equal(await user.page.locator("#wind").getAttribute("data-wind"), "moving");
  await user.page.locator("#step-view").click();
  await user.page.getByLabel("Moving wind").uncheck();
  await user.goTo("map");
  const sample = await user.digest();

  await user.press("New continent");
  assert.match(await user.text("#map-name"), /^Continent/u);
  assert.notEqual(await user.digest(), sample);

  await user.button("New planet").click();
  await user.goTo("fit");
  assert.ok(await user.page.getByLabel("The map is the whole planet").isChecked());
});

test("2: a dropped picture shows its coast, which clicks mend, and is placed", async (t) => {
  const user = await visit(t);
  await hand(user, "drop", await paintedMap(user));
  assert.equal(await user.page.locator("body").getAttribute("data-picture"), "coast");
  assert.ok(await user.page.locator("#artwork").isVisible());
  await user.goTo("wind"); // whose fewer hexes make the rest quick
  await user.page.getByText("How the land bends the wind").click();
  await user.page.locator("#option-hexes").fill("120");
  await user.page.keyboard.press("Enter");
  await user.goTo("fit");
  const climateAt = async (at: typeof ON.sea): Promise<string> => {
    await user.page.getByLabel("Show the coast that was found").uncheck();
    await user.rest();
    return user.readout(at);
  };
  assert.match(await climateAt(ON.sea), /^Sea$/mu);
  assert.ok(heightM(await climateAt(ON.plain)) >= 0);

  await user.pick("Mark land");
  await user.click(ON.lake);
  assert.doesNotMatch(await climateAt(ON.lake), /^Sea$|lake/imu);
  await user.press("Undo");
  assert.match(await climateAt(ON.lake), /^Sea$|lake/imu);

  await user.pick("Point at mountains");
  await user.click(ON.range);
  const [rangeM, plainM] = [heightM(await climateAt(ON.range)), heightM(await climateAt(ON.plain))];
  assert.ok(rangeM > plainM + 500, `${rangeM} m on the range, and ${plainM} m beside it`);

  await user.pick("Trace a range");
  await user.drag([0.3, 0.3], [0.3, 0.6]);
  assert.ok(heightM(await climateAt(ON.plain)) > plainM + 500);

  await user.drag([0.5, 0.2], [0.5, 0.7], "#globe");
  await user.page.getByLabel("Unit of the width").selectOption("miles");
  await user.rest();
  await user.page.getByLabel("Width", { exact: true }).fill("1000");
  await user.page.keyboard.press("Enter");
  await user.page.getByLabel("Unit of the width").focus();
  await user.page.getByLabel("Unit of the width").selectOption("km");
  await user.rest();
  assert.match(await user.text("#latitudes"), /°S/u);
  assert.match(await climateAt(ON.plain), /°S/u);
  assert.equal(await user.page.locator("#map-width").inputValue(), "1609");
});

test("2: it asks the size of a headerless file", async (t) => {
  const user = await visit(t);
  const slope = Uint8Array.from({ length: 60 * 40 }, (_, pixel) =>
    Math.max(4 * (pixel % 60) - 80, 0),
  );
  await user.page.locator("#open-file").setInputFiles(upload("slope.r8", Buffer.from(slope)));
  await user.page.getByRole("textbox", { name: "width and height" }).fill("60x40");
  await user.page.keyboard.press("Enter");
  await user.rest();
  await user.goTo("view");
  assert.match(await user.readout(ON.sea), /^Sea$/mu);
  assert.ok(heightM(await user.readout(ON.lake)) > 1000);
});

test("3: layers lie over a pasted picture or in a style, flat or round, in any month", async (t) => {
  const user = await visit(t);
  await hand(user, "paste", await paintedMap(user));
  await user.press("Show its climate");
  assert.ok(await user.page.getByRole("radio", { name: "Your artwork" }).isChecked());
  await user.page.getByLabel("Opacity").fill("25");
  assert.equal(
    await user.page.locator("#picture").evaluate((sheet) => sheet.style.opacity),
    "0.25",
  );

  const pictures = [await user.digest()];
  for (const choice of ["Parchment", "Satellite", "Hexcrawl", "Atlas", "Globe"]) {
    await user.pick(choice);
    pictures.push(await user.digest());
  }
  assert.ok(await user.page.locator("#artwork").isHidden());
  await user.pick("Flat");
  for (const layer of (await user.page.locator("#layer option").allTextContents()).slice(1)) {
    await user.page.locator("#layer").selectOption(layer);
    await user.rest();
    pictures.push(await user.digest());
  }
  assert.equal(new Set(pictures).size, pictures.length);

  await user.page.locator("#layer").selectOption("Temperature");
  const warmthIn = async (month: string): Promise<number> => {
    await user.page.locator("#month").fill(month);
    return temperatureC(await user.readout(ON.range));
  };
  assert.ok((await warmthIn("7")) > (await warmthIn("1")) + 5);
  await user.button("Play the year").click();
  await user.page.locator("#date", { hasText: /March|April|May|June/u }).waitFor();
  assert.ok(await user.page.locator("#message").isHidden());
});

test("4: the wipe parts the global wind from the deflected, on an SVG's land", async (t) => {
  const user = await visit(t);
  await user.open(upload("isle.svg", outlineSvg()));
  await user.goTo("wind");
  assert.notEqual(await user.digest("#global-picture"), await user.digest());
  assert.equal(await user.page.locator("#wind").getAttribute("data-wind"), "still");
  assert.match(await user.readout(ON.plain), /Global wind/u);

  await user.drag([0.5, 0.5], [0.1, 0.5]);
  assert.equal(await user.page.locator("#wipe-handle").getAttribute("aria-valuenow"), "10");
  assert.match(await user.readout(ON.plain), /^Wind/mu);
  await user.page.locator("#wipe-handle").press("End");
  assert.match(await user.readout(ON.plain), /Global wind/u);
});
