// In the worker: has the library draw a view, and packs the results for the page's canvases.
import type { Camera, Look, Move, Name, Place, Placing, Point, Spot, View } from "./protocol.js";
import type { WindField } from "./wind.js";
import { filled, invoke, tables, type World } from "./world.js";

const SKETCH = { picture: 0, reading: 1, names: 2 };

export interface Frame {
  view: View;
  planetRadius: number;
  artwork: ImageData | null;
  picture: ImageData;
  global: ImageData | null; // the same under the global wind
  legend: ImageData | null;
}

export interface Marks {
  picture: ImageData;
  pins: (Point | null)[];
  names: (Name & { index: number; point: Point })[]; // those in view
}

function choice(option: string, value: string): number {
  return Math.max(
    tables.options.find(({ name }) => name === option)?.choices.indexOf(value) ?? 0,
    0,
  );
}

function image(width: number, height: number, draw: (address: number) => void): ImageData {
  const bytes = filled(4 * width * height, (address) => {
    draw(address);
    invoke("to_canvas_order", address, width * height);
  });
  return new ImageData(new Uint8ClampedArray(bytes), width, height);
}

/** Returns the size of its pictures. */
function aim(world: World, view: View, look?: Look): [number, number] {
  const { camera, density } = view;
  const width = Math.max(Math.round(view.width * density), 1);
  const height = Math.max(Math.round(view.height * density), 1);
  const { lat, lon, zoom } = camera ?? { lat: 0, lon: 0, zoom: NaN };
  // On a phone, lettering of the usual size would bury the land.
  const pxPerPt = density * Math.min(Math.max(view.width / 700, 0.68), 1);
  world.call("aim", width, height, pxPerPt, choice("projection", view.projection), lat, lon, zoom);
  if (look) {
    const [layer, style] = [choice("layer", look.layer), choice("style", look.style)];
    const day = look.layer === "clouds" ? look.day : 0;
    const isBare = look.movingWind && look.layer !== "wind-speed";
    world.call("look", layer, style, look.month, day, isBare, look.overArtwork);
  }
  return [width, height];
}

/** Off the map, the place is the nearest. It leaves the view aimed in CSS pixels. */
export function locate(world: World, spot: Spot): { onMap: boolean; place: Place } | null {
  aim(world, { ...spot.view, density: 1 });
  return world.ask("locate", spot.x, spot.y) as ReturnType<typeof locate>;
}

/** What the view shows along the two lines through its middle, as the option `crop` takes it. */
export function cropOf(world: World, view: View): string {
  const steps = 200;
  const middleLon = view.camera?.lon ?? 0;
  const along = (point: (share: number) => Point): Place[] =>
    Array.from({ length: steps + 1 }, (_, step) =>
      locate(world, { ...point(step / steps), view }),
    ).flatMap((found) => (found ? [found.place] : []));
  const lats = along((share) => ({ x: view.width / 2, y: share * view.height })).map(
    ({ lat }) => lat,
  );
  const easts = along((share) => ({ x: share * view.width, y: view.height / 2 })).map(
    ({ lon }) => lon - middleLon - 360 * Math.round((lon - middleLon) / 360),
  );
  const lons = [Math.min(...easts), Math.max(...easts)].map((east) => (middleLon + east) % 360);
  return [Math.min(...lats), Math.max(...lats), ...lons].map((deg) => deg.toFixed(3)).join(",");
}

function drawLegend(world: World, density: number): ImageData | null {
  const width = Math.round(192 * density);
  const height = world.call("draw_legend", null, width, 0, density);
  if (height <= 0) return null;
  return image(width, height, (at) => world.call("draw_legend", at, width, height, density));
}

export function drawFrame(
  world: World,
  from: View,
  move: Move,
  look: Look,
  screenDensity: number,
): Frame {
  const size = aim(world, from, look);
  const { density } = from;
  const camera = world.ask("move", move.factor, move.x * density, move.y * density) as Camera;
  const view = { ...from, camera };
  const planetRadius = world.call("planet_radius_px") / density;
  const sketch = (kind: number): ImageData =>
    image(...size, (at) => {
      world.try("sketch", at, kind);
    });
  const artwork = look.overArtwork ? sketch(SKETCH.picture) : null;
  if (look.reading) {
    return {
      view,
      planetRadius,
      artwork,
      picture: sketch(SKETCH.reading),
      global: null,
      legend: null,
    };
  }
  let global: ImageData | null = null;
  const picture = image(...size, (at) => {
    if (look.comparing) {
      global = image(...size, (beside) => {
        world.try("draw", at, beside);
      });
    } else {
      world.try("draw", at, null);
    }
  });
  return { view, planetRadius, artwork, picture, global, legend: drawLegend(world, screenDensity) };
}

/** The names, the air's path and the route, and where the `pinned` places lie. */
export function drawMarks(
  world: World,
  view: View,
  look: Look,
  pinned: Place[],
  listsNames: boolean,
): Marks {
  const picture = image(...aim(world, view, look), (at) => {
    if (look.reading) return;
    world.try("sketch", at, SKETCH.names);
    world.call("draw_marks", at);
  });
  aim(world, { ...view, density: 1 });
  const pointOf = ({ lat, lon }: Place): Point | null => {
    const point = world.ask("point", lat, lon) as Point | null;
    const within = (value: number, most: number): boolean => value >= 0 && value <= most;
    return point && within(point.x, view.width) && within(point.y, view.height) ? point : null;
  };
  const names = (listsNames ? (world.ask("names") as Name[]) : []).flatMap((name, index) => {
    const point = pointOf(name.place);
    return point ? [{ ...name, index, point }] : [];
  });
  return { picture, pins: pinned.map(pointOf), names };
}

/** The deflected wind and the global, or nothing if the climate is stale. */
export function sampleWinds(world: World, view: View, look: Look): [WindField, WindField] | null {
  const cell = 8;
  const [columns, rows] = [Math.ceil(view.width / cell), Math.ceil(view.height / cell)];
  const count = 2 * columns * rows;
  const field = (bytes: ArrayBuffer, index: number): WindField => ({
    columns,
    rows,
    vectors: new Float32Array(bytes, 4 * count * index, count),
  });
  aim(world, view, look);
  const outcome = { sampled: 0 };
  const bytes = filled(2 * 4 * count, (at) => {
    outcome.sampled = world.call("flow", at, at + 4 * count, columns, rows, look.month);
  });
  return outcome.sampled ? [field(bytes, 0), field(bytes, 1)] : null;
}

export function drawChart(world: World, density: number): ImageData {
  const [width, height] = [Math.round(320 * density), Math.round(170 * density)];
  return image(width, height, (at) => world.call("draw_chart", at, width, height, density));
}

export function drawPlacing(
  world: World,
  wish: Placing,
  density: number,
): { picture: ImageData; placing: Placing } {
  const side = Math.round(132 * density);
  let placing = wish;
  const picture = image(side, side, (at) => {
    placing = world.ask(
      "draw_placing",
      at,
      side,
      density,
      wish.middleLatDeg,
      wish.widthKm,
    ) as Placing;
  });
  return { picture, placing };
}
