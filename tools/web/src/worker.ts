// The worker: answers the page's calls, one at a time, from the map that is open.
import {
  cropOf,
  drawChart,
  drawFrame,
  drawMarks,
  drawPlacing,
  locate,
  sampleWinds,
} from "./pictures.js";
import {
  BRUSHES,
  type Call,
  type Dab,
  EngineError,
  type Name,
  type Place,
  type Placing,
  type Reply,
  type Request,
  type Settings,
  type Source,
  type Spot,
  type State,
} from "./protocol.js";
import { start, World } from "./world.js";

const WATCH_EVERY_MS = 40;
const NEW_LAND_WIDTH = { island: "1200", arm: "1200", archipelago: "1200", planet: "1600" };

let current: World | null = null;
let lifeline = "";
let watchedAtMs = 0;
let filesAdded = 0;

function send(reply: Reply): void {
  self.postMessage(reply);
}

// No message gets in while C runs, and shared memory would need special headers. A synchronous
// request does get out, and fails once the page has revoked its URL.
function isStillWanted(): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lifeline, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

function watch(step: string, shareDone: number): boolean {
  if (performance.now() - watchedAtMs < WATCH_EVERY_MS) return true;
  send({ step, shareDone });
  const wanted = isStillWanted();
  if (wanted) watchedAtMs = performance.now();
  return wanted;
}

// The present map goes only once the new one has been read.
async function open(source: Source): Promise<void> {
  const fresh = new World();
  try {
    for (const option of Object.entries(source.options ?? {})) fresh.try("set", ...option);
    if ("files" in source) {
      for (const file of source.files) await fresh.addFile(file.name, file);
      fresh.try("read", source.main);
    } else {
      const settings = { shape: source.shape, width: NEW_LAND_WIDTH[source.shape] };
      fresh.make({ product: "generate", settings });
    }
    fresh.try("terrain");
  } catch (error) {
    if (error instanceof EngineError) fresh.call("destroy");
    throw error;
  }
  current?.call("destroy");
  current = fresh;
}

function world(): World {
  if (!current) throw new EngineError("refused", "No map is open.");
  return current;
}

function onWorld<P extends unknown[], R>(act: (world: World, ...parameters: P) => R) {
  return (...parameters: P): R => act(world(), ...parameters);
}

const calls = {
  start: () => start(watch),
  open,
  settings: () => world().ask("settings") as Settings,
  make: (request: Request) => world().make(request),
  terrain() {
    world().try("terrain");
  },
  step() {
    world().try("step");
  },

  async edit(name: string, value: string | File | null) {
    // A folder each keeps apart two files of one name.
    const text = value instanceof File ? `added-${++filesAdded}/${value.name}` : value;
    if (value instanceof File) await world().addFile(text ?? "", value);
    world().try("edit", name, text);
  },
  slide(name: string, value: number) {
    world().try("slide", name, value);
  },
  brush(dabs: Dab[]) {
    for (const { spot, tool, radius, strength, biome } of dabs) {
      const place = locate(world(), spot)?.place;
      if (!place) continue;
      world().try("brush", BRUSHES.indexOf(tool), place.lat, place.lon, radius, strength, biome);
    }
  },
  pointOut(option: string, place: Place) {
    world().try("point_out", option, place.lat, place.lon);
  },
  place(placing: Placing) {
    world().try("place", placing.middleLatDeg, placing.widthKm);
  },
  /** An index of -1 adds the name, and no name deletes one. Returns its index. */
  editName(index: number, name: Name | null): number {
    const { text = null, kind = null, place = { lat: 0, lon: 0 } } = name ?? {};
    world().try("edit_name", index, text, kind, place.lat, place.lon);
    return index < 0 ? (world().ask("names") as Name[]).length - 1 : index;
  },
  endEdit() {
    world().call("end_edit");
  },
  undo(redo: boolean) {
    world().call("undo", redo);
  },

  placeAt(spot: Spot): Place | null {
    const found = locate(world(), spot);
    return found?.onMap ? found.place : null;
  },
  nameAt({ x, y, view }: Spot): { index: number; name: Name } | null {
    const index = world().call("name_under", x * view.density, y * view.density);
    const name = (world().ask("names") as Name[])[index];
    return name ? { index, name } : null;
  },
  cropOf: onWorld(cropOf),
  drawFrame: onWorld(drawFrame),
  drawMarks: onWorld(drawMarks),
  drawChart: onWorld(drawChart),
  drawPlacing: onWorld(drawPlacing),
  sampleWinds: onWorld(sampleWinds),
};

export type Calls = typeof calls;

async function answer(call: Call): Promise<void> {
  const state = (): State | null => (current?.ask("state") ?? null) as State | null;
  lifeline = call.lifeline;
  watchedAtMs = performance.now();
  try {
    const act = calls[call.name as keyof Calls] as (...parameters: unknown[]) => unknown;
    send({ result: await act(...call.parameters), state: state() });
  } catch (error) {
    if (error instanceof EngineError) {
      send({ failure: error.failure, message: error.message, state: state() });
    } else {
      console.error(error);
      send({ failure: "crashed", message: String(error), state: null });
    }
  }
}

self.onmessage = ({ data }: MessageEvent<Call>) => void answer(data);
