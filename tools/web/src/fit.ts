// Fitting a map to its planet: mending the coast that was found, and giving its place and width.
import {
  ARROWS,
  canvas,
  capitalised,
  chips,
  element,
  input,
  make,
  onClick,
  onDrag,
  paint,
  select,
} from "./dom.js";
import { showTool, type Tool, tools } from "./gestures.js";
import { call, state } from "./link.js";
import { choose } from "./look.js";
import { edit, model, opened, settingsRead, valueOf } from "./model.js";
import { tell } from "./notices.js";
import { brushTool } from "./paint.js";
import type { Placing, Settings } from "./protocol.js";
import { showWhole } from "./stage.js";
import { goTo, step, stepped } from "./steps.js";
import { isLastInLine, onDemand, type Task } from "./tasks.js";

const KM_PER_MILE = 1.609344;
const KEY_STEP_DEG = 2;

const MENDS = [
  ["sea-at", "Mark sea", "Click any water that was taken for land."],
  ["land-at", "Mark land", "Click any land that was taken for sea."],
  [
    "mountains-like",
    "Point at mountains",
    "Click each kind of range. All that is drawn like those becomes mountains, in place of what was found.",
  ],
  [
    "trace",
    "Trace a range",
    "Draw along any range that was missed. Two fingers or the right button move the map.",
  ],
] as const;

let mend: (typeof MENDS)[number][0] = "sea-at";
let wish: Placing | null = null; // while it differs from the map's own
let granted: Placing | undefined; // the map is there once its terrain has been computed
let placingOrder: { task: Task | null; placing?: Placing } = { task: null };

const kmPerUnit = (): number => (valueOf("units") === "imperial" ? KM_PER_MILE : 1);
const canMend = (): boolean => state?.kind === "outline" || state?.kind === "artwork";

function mendingTool(): Tool | null {
  const option = mend;
  if (!canMend()) return null;
  if (option === "trace") return brushTool({ tool: "raise", radius: 20, strength: 0.6, biome: 0 });
  return {
    click(spot) {
      choose({ showsReading: true });
      edit(async () => {
        const place = await call("placeAt", spot);
        if (place) await call("pointOut", option, place);
      });
    },
  };
}

function take(chosen: typeof mend): void {
  mend = chosen;
  element("mend-hint").textContent = MENDS.find(([one]) => one === chosen)?.[2] ?? "";
  showTool();
}

function showPlacing({ middleLatDeg, widthKm }: Placing): void {
  const degrees = Math.round(middleLatDeg);
  const words =
    degrees === 0 ? "On the equator" : `Around ${Math.abs(degrees)}°${degrees < 0 ? "S" : "N"}`;
  element("latitudes").textContent = state?.wholePlanet ? "From pole to pole" : words;
  element("globe").setAttribute("aria-valuenow", String(degrees));
  element("globe").setAttribute("aria-valuetext", words);
  if (document.activeElement !== input("map-width")) {
    input("map-width").valueAsNumber = Math.round(widthKm / kmPerUnit());
  }
}

const wantGlobe = onDemand({
  rank: "answer",
  isDue: () => step === "fit" && state !== null && model.hasTerrain,
  async run() {
    if (!state) return;
    const { picture, placing } = await call("drawPlacing", wish ?? state.placing, devicePixelRatio);
    paint(canvas("globe-map"), picture);
    showPlacing(wish ? placing : state.placing);
  },
});

function wishFor(change: Partial<Placing>): void {
  if (state) wish = { ...(wish ?? state.placing), ...change };
  wantGlobe();
}

function settle(): void {
  if (!wish) return;
  if (!isLastInLine(placingOrder.task)) {
    const entry: typeof placingOrder = { task: null };
    placingOrder = entry;
    entry.task = edit(async () => {
      const { placing } = entry;
      granted = placing;
      if (placing) await call("place", placing);
      showWhole();
    });
  }
  placingOrder.placing = wish;
}

function setUpPlacing(): void {
  const globe = element("globe");
  const latitude = (): number => (wish ?? state?.placing)?.middleLatDeg ?? 0;
  const within = (degrees: number): number => Math.max(Math.min(degrees, 89), -89);
  onDrag(globe, () => {
    const startDeg = latitude();
    return {
      move(_, down) {
        if (!state?.wholePlanet)
          wishFor({ middleLatDeg: within(startDeg - (down * 150) / globe.clientHeight) });
      },
      end: settle,
    };
  });
  globe.onkeydown = (event) => {
    const way = ARROWS[event.key];
    if (!way || state?.wholePlanet) return;
    event.preventDefault();
    wishFor({ middleLatDeg: within(latitude() + KEY_STEP_DEG * (way.x - way.y)) });
  };
  globe.onkeyup = globe.onblur = settle;
  input("map-width").onchange = () => {
    const widthKm = input("map-width").valueAsNumber * kmPerUnit();
    if (widthKm >= 1) wishFor({ widthKm });
    else tell("The map needs a width of at least 1 km.");
    settle();
  };
  input("map-width").onblur = wantGlobe;
  select("width-unit").onchange = () => {
    const units = select("width-unit").value;
    edit(() => call("edit", "units", units));
  };
  input("whole-planet").onchange = () => {
    if (input("whole-planet").checked) {
      edit(() => call("edit", "globe", "yes").then(showWhole));
    } else {
      wishFor({ middleLatDeg: 40, widthKm: 5000 });
      settle();
    }
  };
}

function showSettings({ notes }: Settings): void {
  const isPlanet = state?.wholePlanet ?? false;
  if (wish === granted) wish = null;
  for (const warns of [true, false]) {
    const lines = notes
      .filter((note) => note.warns === warns)
      .map(({ text }) => make("li", {}, capitalised(text)));
    element(warns ? "warnings" : "remarks").replaceChildren(...lines);
  }
  element("reading-switch").hidden = !state?.hasPicture;
  element("mend-tools").hidden = element("mend-hint").hidden = !canMend();
  element("height-options").hidden = canMend();
  element("invented").hidden = state?.kind !== "outline";
  select("width-unit").value = valueOf("units");
  input("whole-planet").checked = input("map-width").disabled = isPlanet;
  element("globe").setAttribute("aria-disabled", String(isPlanet));
  element("globe-hint").hidden = isPlanet;
  showTool();
  wantGlobe();
}

export function setUpFit(): void {
  chips(
    "mend-tools",
    MENDS.map(([value, label]) => [value, label] as const),
    mend,
    take,
  );
  take(mend);
  tools.set("fit", mendingTool);
  setUpPlacing();
  input("show-reading").onchange = () => {
    choose({ showsReading: input("show-reading").checked });
  };
  onClick("fitted", () => {
    goTo("view");
  });
  opened.listen(() => (wish = null));
  settingsRead.listen(showSettings);
  stepped.listen(wantGlobe);
}
