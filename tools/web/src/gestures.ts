// Mouse, touch, pen and keys on the map: moving about, and using the tool of the present step.
import { ARROWS, canvas, clamp, element } from "./dom.js";
import type { Point, Spot } from "./protocol.js";
import { Signal } from "./signal.js";
import { drawn, middle, move, showWhole, spotAt, stage, stagePoint, zoomStep } from "./stage.js";
import { type Step, step, stepped } from "./steps.js";

export interface BrushTool {
  radius: number;
  /** A pen's `force` is 1 when it is pressed as usual. */
  dab(spot: Spot, force: number): void;
  lift(): void;
}
export interface ClickTool {
  click(spot: Spot): void;
}
export type Tool = BrushTool | ClickTool;

const SLOP_PX = 6; // a click may stray so far
const KEY_STEP_PX = 16;

/** A step that has no tool, or gives none, leaves clicks to `clicked`. */
export const tools = new Map<Step, () => Tool | null>();
export const clicked = new Signal<[Spot]>();
export const hovered = new Signal<[Spot | null]>();

const pointers = new Map<number, Point>();
const trail = canvas("stroke").getContext("2d");
let press: { start: Point; pans: boolean; strayed: boolean } | null = null;
let stroke: { brush: BrushTool; last: Point } | null = null;
let cursor: Point | null = null;

const tool = (): Tool | null => tools.get(step)?.() ?? null;
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function brushInHand(): BrushTool | null {
  const held = tool();
  return held && "dab" in held ? held : null;
}

export function showTool(): void {
  const brush = brushInHand();
  const ring = element("cursor");
  stage.dataset.tool = brush ? "brush" : tool() ? "click" : "none";
  ring.hidden = !cursor || !(brush ?? stage.classList.contains("by-keys"));
  if (!cursor) return;
  const radius = brush?.radius ?? 8;
  ring.style.width = ring.style.height = `${2 * radius}px`;
  ring.style.translate = `${cursor.x - radius}px ${cursor.y - radius}px`;
}

function pointAt(point: Point | null, byKeys = false): void {
  cursor = point;
  stage.classList.toggle("by-keys", byKeys);
  showTool();
  hovered.emit(point && spotAt(point));
}

// The trail shows the stroke at once, until a picture has it.
function dab(brush: BrushTool, point: Point, force = 1): void {
  const spot = spotAt(point);
  if (!spot || !trail) return;
  if (!stroke) {
    Object.assign(trail.canvas, { width: stage.clientWidth, height: stage.clientHeight });
    Object.assign(trail, { lineWidth: 2 * brush.radius, lineCap: "round", strokeStyle: "#fff" });
  }
  trail.beginPath();
  trail.moveTo(stroke?.last.x ?? point.x, stroke?.last.y ?? point.y);
  trail.lineTo(point.x, point.y);
  trail.stroke();
  stroke = { brush, last: point };
  brush.dab(spot, force);
}

function clearTrail(): void {
  trail?.clearRect(0, 0, trail.canvas.width, trail.canvas.height);
}

function lift(): void {
  stroke?.brush.lift();
  stroke = null;
}

function click(point: Point): void {
  const [held, spot] = [tool(), spotAt(point)];
  if (spot && !held) clicked.emit(spot);
  if (spot && held && "click" in held) held.click(spot);
}

function pinch(from: Point, to: Point, other: Point): void {
  const about = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
  const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
  move((to.x - from.x) / 2, (to.y - from.y) / 2, factor, about);
}

function forceOf(event: PointerEvent): number {
  return event.pointerType === "pen" && event.pressure > 0 ? 0.4 + 1.2 * event.pressure : 1;
}

stage.addEventListener("pointerdown", (event) => {
  const point = stagePoint(event);
  const brush = brushInHand();
  if (stroke && press && event.pointerType === "touch") return; // the palm of a hand that draws
  lift();
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, point);
  const isAside = pointers.size > 1 || event.button !== 0 || event.shiftKey;
  press = { start: point, pans: isAside || !brush, strayed: isAside };
  // A finger may be the first of two, so it paints only once it moves or lifts.
  if (brush && !isAside && event.pointerType !== "touch") dab(brush, point, forceOf(event));
});

stage.addEventListener("pointermove", (event) => {
  const [last, point] = [pointers.get(event.pointerId), stagePoint(event)];
  const brush = brushInHand();
  if (event.pointerType !== "touch") pointAt(point);
  if (!last || !press) return;
  press.strayed ||= stroke !== null || distance(point, press.start) > SLOP_PX;
  if (!press.strayed) return;
  pointers.set(event.pointerId, point);
  const other = [...pointers.values()].find((one) => one !== point);
  if (other) {
    pinch(last, point, other);
  } else if (brush && !press.pans) {
    if (!stroke) dab(brush, press.start);
    dab(brush, point, forceOf(event));
  } else {
    move(point.x - last.x, point.y - last.y);
  }
});

function release(event: PointerEvent): void {
  if (!pointers.delete(event.pointerId) || pointers.size > 0 || !press) return;
  const brush = brushInHand();
  if (event.type === "pointerup" && !press.strayed && !stroke) {
    if (brush) dab(brush, press.start);
    else click(press.start);
  }
  press = null;
  lift();
}
stage.addEventListener("pointerup", release);
stage.addEventListener("pointercancel", release);
stage.addEventListener("pointerleave", () => {
  pointAt(null);
});
stage.addEventListener("contextmenu", (event) => {
  event.preventDefault();
});

stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    const perStep = event.ctrlKey ? 40 : 200; // a pinch on a trackpad comes with Ctrl
    zoomStep(clamp(-pixels / perStep, -1, 1), stagePoint(event));
  },
  { passive: false },
);

function moveCursor(from: Point, way: Point): void {
  const to = {
    x: clamp(from.x + KEY_STEP_PX * way.x, 0, stage.clientWidth),
    y: clamp(from.y + KEY_STEP_PX * way.y, 0, stage.clientHeight),
  };
  pointAt(to, true);
  if (stroke) dab(stroke.brush, to);
}

stage.addEventListener("keydown", (event) => {
  const [way, at, brush] = [ARROWS[event.key], cursor ?? middle(), brushInHand()];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (way && event.shiftKey) move(-4 * KEY_STEP_PX * way.x, -4 * KEY_STEP_PX * way.y);
  else if (way) moveCursor(at, way);
  else if (event.key === "+" || event.key === "=") zoomStep(1, at);
  else if (event.key === "-") zoomStep(-1, at);
  else if (event.key === "0") showWhole();
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (stroke) lift();
  else if (brush) dab(brush, at);
  else click(at);
  event.preventDefault();
});
stage.addEventListener("focus", () => {
  if (stage.matches(":focus-visible")) pointAt(cursor ?? middle(), true);
});
stage.addEventListener("blur", () => {
  lift();
  stage.classList.remove("by-keys");
  showTool();
});

drawn.listen(() => {
  if (!stroke) clearTrail();
});
stepped.listen(showTool);
