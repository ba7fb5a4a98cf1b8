// By keys alone, and by touch on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { coarse, heightM } from "./maps.js";
import { type At, visit } from "./visit.js";

test("keys explain a place, paint, undo, pan, zoom and place the map", async (t) => {
  const user = await visit(t);
  const keys = async (...names: string[]): Promise<string> => {
    for (const name of names) await user.page.keyboard.press(name);
    await user.rest();
    return user.text("#readout");
  };
  await user.open(coarse());
  await user.goTo("fit");
  const latitude = Number(await user.page.locator("#globe").getAttribute("aria-valuenow"));
  await user.page.locator("#globe").focus();
  await keys("ArrowDown", "ArrowDown");
  assert.equal(
    await user.page.locator("#globe").getAttribute("aria-valuenow"),
    String(latitude - 4),
  );

  await user.page.locator("#step-view").press("Enter");
  await user.page.locator("#stage").focus();
  const before = await keys("ArrowLeft", "ArrowRight", "Enter");
  assert.ok(await user.page.locator("#card").isVisible());
  await keys("Escape");
  assert.ok(await user.page.locator("#card").isHidden());

  await user.page.locator("#step-paint").press("Enter");
  await user.page.locator("#stage").focus();
  const raised = await keys("ArrowUp", "Enter", "ArrowDown", "ArrowDown", "Enter", "ArrowUp");
  assert.ok(heightM(raised) > heightM(before) + 500);
  assert.equal(await keys("Control+z"), before);

  const pictures = [await user.digest()];
  for (const key of ["+", "Shift+ArrowLeft", "0"]) {
    await keys(key);
    pictures.push(await user.digest());
  }
  assert.equal(new Set(pictures).size, 3);
  assert.equal(pictures[0], pictures[3]);

  const unlabelled = await user.page
    .locator("button, input, select")
    .evaluateAll((controls: HTMLInputElement[]) =>
      controls
        .filter(
          (one) =>
            !one.hidden &&
            !one.labels?.length &&
            !one.ariaLabel &&
            !(one.tagName === "BUTTON" && one.textContent.trim()),
        )
        .map(({ id }) => id),
    );
  assert.deepEqual(unlabelled, []);
});

test("on a phone every step fits, one finger paints and two only zoom", async (t) => {
  const user = await visit(t, {
    viewport: { width: 360, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  await user.open(coarse());
  for (const step of ["map", "fit", "view", "wind", "planet", "explore", "download", "paint"]) {
    await user.goTo(step);
    const section = user.page.locator(`#${step}-section`);
    assert.ok(await section.evaluate((sheet) => sheet.scrollWidth <= innerWidth), step);
    assert.ok(((await user.page.locator("#stage").boundingBox())?.height ?? 0) > 300, step);
  }

  const screen = await user.page.context().newCDPSession(user.page);
  const swipe = async (...moments: At[][]): Promise<void> => {
    for (const [index, fingers] of moments.entries()) {
      const pixels = await Promise.all(fingers.map((at) => user.pixel(at)));
      const touchPoints = pixels.map(([x, y], id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await user.rest();
  };
  const whole = await user.digest();
  await swipe(
    [
      [0.4, 0.5],
      [0.6, 0.5],
    ],
    [
      [0.2, 0.5],
      [0.8, 0.5],
    ],
  );
  assert.notEqual(await user.digest(), whole);
  assert.ok(await user.button("Undo").isDisabled());
  await swipe([[0.4, 0.5]], [[0.5, 0.5]], [[0.6, 0.5]]);
  assert.ok(await user.button("Undo").isEnabled());
});
