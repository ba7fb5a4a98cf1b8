// The map on the screen. While a new picture is drawn, the last one is moved to stand in for it.
import { canvas, clamp, element, onClick, paint } from "./dom.js";
import { call } from "./link.js";
import { changesWithMonth, choices, look, lookChanged } from "./look.js";
import {
  canDraw,
  computed,
  hasClimate,
  hasFullClimate,
  model,
  opened,
  settingsRead,
  valueOf,
} from "./model.js";
import type { Frame } from "./pictures.js";
import { type Look, type Move, type Point, type Spot, type View, wasCutShort } from "./protocol.js";
import { Signal } from "./signal.js";
import { addChore, onDemand, stir } from "./tasks.js";
import { Wind } from "./wind.js";

const ROUGH_PIXELS = 220_000;
const SHARP_PIXELS = 2_400_000;
const STILL: Move = { factor: 1, x: 0, y: 0 };
const ZOOM_STEP = 1.5;

export const stage = element("stage");
export const wind = new Wind(canvas("wind"));
/** A picture has arrived. */
export const drawn = new Signal();
/** The picture has moved on the screen. */
export const shifted = new Signal();

/** Of the picture on the screen. */
export let shownView: View | null = null;

let camera: View["camera"] = null;
let crop = ""; // that the camera was aimed within
let sentMove = STILL; // that the picture being drawn takes in
let laterMove = STILL;
let aimSerial = 0; // counts the times that the camera was put back
let drawnLook: Look | null = null;
let drawnAsFull = false;
let staleness: "result" | "view" | "sharp" | null = null;

function combined(first: Move, then: Move): Move {
  return {
    factor: first.factor * then.factor,
    x: first.x * then.factor + then.x,
    y: first.y * then.factor + then.y,
  };
}

// A globe turns, which no sliding of its picture can stand in for.
function standIn(): Move {
  const move = combined(sentMove, laterMove);
  return shownView?.projection === "orthographic" ? { ...move, x: 0, y: 0 } : move;
}

function placeSheet(): void {
  const { factor, x, y } = standIn();
  element("sheet").style.transform = `translate(${x}px, ${y}px) scale(${factor})`;
  shifted.emit();
}

export function stagePoint(event: MouseEvent): Point {
  const box = stage.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

export function middle(): Point {
  return { x: stage.clientWidth / 2, y: stage.clientHeight / 2 };
}

/** What the user sees at a point of the stage. */
export function spotAt(point: Point): Spot | null {
  if (!shownView) return null;
  const { factor, x, y } = standIn();
  return {
    view: shownView,
    x: (point.x - middle().x - x) / factor + shownView.width / 2,
    y: (point.y - middle().y - y) / factor + shownView.height / 2,
  };
}

export function pointOf(spot: Spot): Point {
  const { factor, x, y } = standIn();
  return {
    x: (spot.x - spot.view.width / 2) * factor + middle().x + x,
    y: (spot.y - spot.view.height / 2) * factor + middle().y + y,
  };
}

function redraw(how: "view" | "sharp" = "view"): void {
  if (staleness !== "result") staleness = how;
  stir();
}

/** Zooms about a point of the stage, and then pans. */
export function move(right: number, down: number, factor = 1, about = middle()): void {
  const zoom = (camera?.zoom ?? 1) * combined(sentMove, laterMove).factor;
  const allowed = clamp(zoom * factor, 0.5, 1000) / zoom;
  const x = right + (1 - allowed) * (about.x - middle().x);
  const y = down + (1 - allowed) * (about.y - middle().y);
  laterMove = combined(laterMove, { factor: allowed, x, y });
  placeSheet();
  redraw();
}

export function zoomStep(steps: number, about = middle()): void {
  move(0, 0, ZOOM_STEP ** steps, about);
}

export function showWhole(): void {
  camera = null;
  sentMove = laterMove = STILL;
  aimSerial++;
  redraw();
}

/** Without what makes no difference to the picture, so that playing the year need not redraw it. */
function pictureKey(shown: Look): string {
  const timeless = !changesWithMonth(shown);
  const day = shown.layer === "clouds" ? shown.day : 0;
  return JSON.stringify({ ...shown, month: timeless || shown.reading ? 0 : shown.month, day });
}

function showsChoices(): boolean {
  return drawnLook !== null && pictureKey(drawnLook) === pictureKey(look());
}

function isPale({ data }: ImageData): boolean {
  const skip = 4 * 101;
  let balance = 0;
  for (let at = 0; at < data.length; at += skip) {
    const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(at, at + 4);
    balance += alpha * (0.3 * red + 0.59 * green + 0.11 * blue - 185);
  }
  return balance > 0;
}

function showOpacity(): void {
  const { overArtwork, reading } = drawnLook ?? {};
  const opacity = overArtwork && !reading ? String(choices.opacity / 100) : "";
  canvas("picture").style.opacity = canvas("global-picture").style.opacity = opacity;
}

function show(frame: Frame): void {
  shownView = frame.view;
  element("sheet").style.width = `${frame.view.width}px`;
  element("sheet").style.height = `${frame.view.height}px`;
  element("bare-planet").hidden = frame.view.projection !== "orthographic";
  element("bare-planet").style.setProperty("--radius", `${frame.planetRadius}px`);
  paint(canvas("artwork"), frame.artwork);
  paint(canvas("picture"), frame.picture);
  paint(canvas("global-picture"), frame.global);
  paint(canvas("legend-picture"), frame.legend);
  element("legend").hidden = !frame.legend;
  element("reading-key").hidden = !drawnLook?.reading;
  wind.setInk(isPale(frame.artwork ?? frame.picture) ? "dark" : "light");
  showOpacity();
  placeSheet();
  drawn.emit();
}

export function densityFor(mostPixels: number): number {
  return Math.min(
    devicePixelRatio,
    Math.sqrt(mostPixels / (stage.clientWidth * stage.clientHeight)),
  );
}

async function draw(sharp: boolean): Promise<void> {
  const [wanted, aimedAt, wasStale] = [look(), aimSerial, staleness];
  const isFull = wanted.reading || hasFullClimate();
  const density = densityFor(sharp ? SHARP_PIXELS : ROUGH_PIXELS);
  const { clientWidth: width, clientHeight: height } = stage;
  const view = { width, height, density, projection: choices.projection, camera };
  [sentMove, laterMove] = [combined(sentMove, laterMove), STILL];
  staleness = sharp ? null : "sharp";
  const frame = await call("drawFrame", view, sentMove, wanted, devicePixelRatio).catch(
    (error: unknown) => {
      if (wasCutShort(error)) staleness ??= wasStale;
      throw error;
    },
  );
  if (aimedAt !== aimSerial) return;
  camera = frame.view.camera;
  sentMove = STILL;
  drawnLook = wanted;
  drawnAsFull = isFull;
  show(frame);
  wantWinds();
  document.body.dataset.picture = wanted.reading ? "coast" : sharp && isFull ? "full" : "rough";
}

/** Whether the picture on the screen is the one that was asked for, in all its detail. */
export function isSharp(): boolean {
  return staleness === null && showsChoices();
}

const wantWinds = onDemand({
  rank: "result",
  isDue: () => shownView !== null && canDraw() && showsChoices(),
  async run() {
    const wanted = look();
    const blows = wanted.movingWind && !wanted.reading && hasClimate();
    const fields = blows && shownView ? await call("sampleWinds", shownView, wanted) : null;
    if (fields) {
      const [deflected, global] = fields;
      wind.setFields(wanted.layer === "global-wind" ? global : deflected, global);
    }
    wind.setVisible(fields !== null);
    canvas("wind").classList.toggle("faint", !wanted.comparing && !wanted.layer.endsWith("wind"));
  },
});

const hasRoom = (): boolean => canDraw() && stage.clientWidth * stage.clientHeight > 0;
for (const rank of ["result", "view"] as const) {
  addChore({
    rank,
    words: "Drawing",
    isDue: () => staleness === rank && hasRoom(),
    run: () => draw(false),
  });
}
addChore({
  rank: "sharp",
  words: "Drawing",
  waitsForRest: true,
  isDue: () =>
    staleness === "sharp" && hasRoom() && !model.inGesture && (look().reading || hasFullClimate()),
  run: () => draw(true),
});

// The full climate differs too little from the rough one to be worth a rough picture of its own.
computed.listen((after) => {
  if (after === "edit" || !drawnLook) staleness = "result";
  else if (after === "slight edit" || !drawnAsFull) staleness ??= "sharp";
});
opened.listen(() => {
  drawnLook = null;
  shownView = null;
  showWhole();
});
settingsRead.listen(() => {
  if (valueOf("crop") !== crop) showWhole();
  crop = valueOf("crop");
});
lookChanged.listen((changed) => {
  showOpacity();
  if (changed.projection) showWhole();
  if (showsChoices()) wantWinds();
  else if (model.isPlaying && staleness === null)
    redraw("sharp"); // a rough one would flicker
  else redraw();
});
new ResizeObserver(() => {
  placeSheet();
  redraw();
}).observe(stage);
onClick("zoom-in", () => {
  zoomStep(1);
});
onClick("zoom-out", () => {
  zoomStep(-1);
});
onClick("zoom-whole", showWhole);
