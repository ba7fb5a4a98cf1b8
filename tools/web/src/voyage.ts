// A voyage between two clicks.
import { element, make, onClick } from "./dom.js";
import { download } from "./downloads.js";
import type { ClickTool } from "./gestures.js";
import { call } from "./link.js";
import { choices, lookChanged, monthSetting } from "./look.js";
import { pin, placeWords, wantMarks } from "./marks.js";
import { computed, hasFullClimate, opened } from "./model.js";
import type { Place } from "./protocol.js";
import { onDemand, order } from "./tasks.js";

let ports: Place[] = [];

function trip(): Record<string, string> | null {
  const [from, to] = ports;

  return from && to ? { from: placeWords(from), to: placeWords(to), ...monthSetting() } : null;
}

const wantRoute = onDemand({
  rank: "slow",
  words: "Finding the best route",
  isDue: hasFullClimate,
  async run() {
    const [asked, ends] = [ports, trip()];
    const settings = ends ? { ...ends, sail: "yes" } : {};
    const { report } = await call("make", { product: "measure", settings });
    wantMarks();
    if (asked !== ports) return;
    const lines = report.split("\n").filter((line) => line !== "");
    const figures = lines.flatMap((line) => {
      const [words = "", figure = ""] = line.split("\t");
      return [make("dt", {}, words), make("dd", {}, figure)];
    });
    element("voyage-figures").replaceChildren(...figures);
    element("voyage-actions").hidden = !ends;
  },
});

function setPorts(chosen: Place[]): void {
  ports = chosen;
  pin("from", ports[0] ?? null);
  pin("to", ports[1] ?? null);
  const next = ports.length === 1 ? [make("dt", {}, "Now click where the ship is bound.")] : [];
  element("voyage-figures").replaceChildren(...next);
  element("voyage-actions").hidden = true;
  wantRoute();
}

export function clearVoyage(): void {
  if (ports.length > 0) setPorts([]);
}

export const voyageTool: ClickTool = {
  click(spot) {
    order(async () => {
      const place = await call("placeAt", spot);
      if (place) setPorts(ports.length === 1 ? [...ports, place] : [place]);
    });
  },
};

export function setUpVoyage(): void {
  onClick("voyage-clear", clearVoyage);
  onClick("voyage-chart", () => {
    const ends = trip();
    if (ends) download("voyage", "-voyage.png", { ...ends, style: choices.style });
  });
  computed.listen(() => {
    if (trip()) wantRoute();
  });
  lookChanged.listen((changed) => {
    if (trip() && "month" in changed) wantRoute();
  });
  opened.listen(clearVoyage);
}
