// What lies over the picture: the names, the air's path and a voyage, with pins at their places.
import { canvas, element, make, paint } from "./dom.js";
import { call } from "./link.js";
import { look } from "./look.js";
import { canDraw, computed } from "./model.js";
import type { Marks } from "./pictures.js";
import type { Place, Point, Spot, View } from "./protocol.js";
import { Signal } from "./signal.js";
import { drawn, pointOf, shifted, shownView } from "./stage.js";
import { step } from "./steps.js";
import { onDemand } from "./tasks.js";

/** Gives the names that are in view, in the step where they can be edited. */
export const marked = new Signal<[names: Marks["names"], view: View]>();

const pinned = new Map<string, Place>();
const anchors = new Map<HTMLElement, Spot>();
let pins: HTMLElement[] = [];

/** For the settings of a product. */
export function placeWords({ lat, lon }: Place): string {
  return `${lat.toFixed(7)},${lon.toFixed(7)}`;
}

export function putAt(floating: HTMLElement, { x, y }: Point): void {
  floating.style.left = `${x}px`;
  floating.style.top = `${y}px`;
}

/** Keeps an element over a spot of the map, for as long as it is in the page. */
export function anchor(floating: HTMLElement, spot: Spot): void {
  if (!floating.isConnected) element("pins").append(floating);
  anchors.set(floating, spot);
  putAt(floating, pointOf(spot));
}

function followPicture(): void {
  for (const [floating, spot] of anchors) {
    if (floating.isConnected) putAt(floating, pointOf(spot));
    else anchors.delete(floating);
  }
}

export const wantMarks = onDemand({
  rank: "result",
  isDue: () => shownView !== null && canDraw(),
  async run() {
    const view = shownView;
    if (!view) return;
    const marks = await call("drawMarks", view, look(), [...pinned.values()], step === "explore");
    paint(canvas("marks"), marks.picture);
    for (const old of pins) old.remove();
    pins = marks.pins.flatMap((point) => {
      if (!point) return [];
      const made = make("span", { className: "pin" });
      anchor(made, { ...point, view });
      return [made];
    });
    marked.emit(marks.names, view);
    followPicture();
  },
});

export function pin(key: string, place: Place | null): void {
  if (place) pinned.set(key, place);
  else pinned.delete(key);
  wantMarks();
}

drawn.listen(wantMarks);
computed.listen((after) => {
  if (after === "slight edit") wantMarks();
});
shifted.listen(followPicture);
