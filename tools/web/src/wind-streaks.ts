// A still picture of the wind: streaks that thicken downwind, and are longer where it is stronger.
import { type Scene, areaPerStreak, inkRgb, paceFloorMps, pacePx } from "./wind-scene.js";

const segments = 8;
const segmentSeconds = 0.11;

/** Bilinear, and NaN off the map. */
function windAt(scene: Scene, x: number, y: number): [number, number] {
  const { columns, rows, vectors } = x < scene.wipe * scene.width ? scene.global : scene.deflected;
  const column = Math.min(Math.max((x / scene.width) * columns - 0.5, 0), columns - 1);
  const row = Math.min(Math.max((y / scene.height) * rows - 0.5, 0), rows - 1);
  const mix = (at: (index: number) => number, place: number) =>
    at(Math.floor(place)) * (1 - (place % 1)) + at(Math.ceil(place)) * (place % 1);
  const along = (axis: number) =>
    mix((r) => mix((c) => vectors[2 * (r * columns + c) + axis] ?? NaN, column), row);
  return [along(0), along(1)];
}

/** Adds each segment of one streak to the path of its place in the streak. */
function trace(scene: Scene, x: number, y: number, paths: Path2D[]): void {
  for (const path of paths) {
    const [right, down] = windAt(scene, x, y);
    const speed = Math.hypot(right, down);
    const scale = (pacePx * Math.sqrt(speed + paceFloorMps) * segmentSeconds) / speed;
    if (!Number.isFinite(scale)) return;
    path.moveTo(x, y);
    x += right * scale;
    y += down * scale;
    path.lineTo(x, y);
  }
}

export function drawStreaks(context: CanvasRenderingContext2D, scene: Scene): void {
  const { width, height } = context.canvas;
  context.setTransform(width / scene.width, 0, 0, height / scene.height, 0, 0);
  context.clearRect(0, 0, scene.width, scene.height);

  // Roberts's R2 sequence spreads the streaks evenly, and the same way each time.
  const plastic = 1.324717957244746;
  const side = Math.max(scene.width, scene.height);
  const paths = Array.from({ length: segments }, () => new Path2D());
  for (let index = 0; index < (side * side) / areaPerStreak; index++) {
    const x = ((index / plastic) % 1) * side;
    const y = ((index / plastic ** 2) % 1) * side;
    if (x < scene.width && y < scene.height) trace(scene, x, y, paths);
  }

  context.strokeStyle = `rgb(${inkRgb[scene.ink].join()})`;
  paths.forEach((path, index) => {
    const share = (index + 1) / segments;
    context.globalAlpha = 0.1 + 0.6 * share;
    context.lineWidth = 0.5 + share;
    context.lineCap = share === 1 ? "round" : "butt";
    context.stroke(path);
  });
}
