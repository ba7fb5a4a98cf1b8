// A place: a few lines under the pointer, and after a click its chart, reasons and daily weather.
import { byId, canvas, capitalised, element, input, make, onClick, paint } from "./dom.js";
import { download } from "./downloads.js";
import { clicked, hovered } from "./gestures.js";
import { call } from "./link.js";
import { choices, look, lookChanged, monthSetting, showsHexes } from "./look.js";
import { pin, placeWords, wantMarks } from "./marks.js";
import { computed, hasClimate, hasFullClimate, opened, valueOf } from "./model.js";
import { tell } from "./notices.js";
import { type Place, type Spot, unlessCutShort } from "./protocol.js";
import { stage } from "./stage.js";
import { stepped } from "./steps.js";
import { onDemand, order } from "./tasks.js";
import { isLeftOfWipe } from "./wipe.js";

const almanac = byId("almanac", HTMLDetailsElement);
let place: Place | null = null;
let pointer: Spot | null = null;

const wantReadout = onDemand({
  rank: "answer",
  isDue: hasClimate,
  async run() {
    const spot = look().reading ? null : pointer;
    const at = spot && (await call("placeAt", spot));
    const layer = spot && isLeftOfWipe(spot.x) ? "global-wind" : look().layer;
    const style = showsHexes() ? "hexcrawl" : "atlas"; // which names the hex
    const settings = at && { at: placeWords(at), layer, style, ...monthSetting() };
    // The very edge of the map can round to a place that is off it.
    const answer =
      settings && (await call("make", { product: "place", settings }).catch(unlessCutShort));
    element("readout").textContent =
      (pointer && answer?.report.split("\n").map(capitalised).join("\n")) ?? "";
  },
});

// The library also keeps the place, for the chart and the air's path.
const wantCard = onDemand({
  rank: "answer",
  isDue: hasClimate,
  async run() {
    const asked = place;
    const settings = asked ? { at: placeWords(asked), ...monthSetting() } : {};
    const answer = await call("make", { product: "card", settings }).catch(unlessCutShort);
    wantMarks();
    if (!answer && asked) explain(null); // the map has moved from under it
    if (!answer || !asked) return;
    const chart = await call("drawChart", devicePixelRatio);
    if (asked !== place) return;
    const [title = "", subtitle = "", caption = "", ...reasons] = answer.report
      .trimEnd()
      .split("\n");
    element("card-title").textContent = title;
    element("card-subtitle").textContent = subtitle;
    element("card-caption").textContent = caption;
    element("reasons").replaceChildren(
      ...reasons.map((line, index) => make(index % 2 ? "dd" : "dt", {}, line)),
    );
    paint(canvas("chart"), chart);
    element("card").hidden = false;
  },
});

interface Day {
  month_name: string;
  day_of_month: number;
  sky: string;
  fall: string;
  low_c: number;
  high_c: number;
  wind_from: string;
  wind_force: string;
  peak_force: string;
  gale: boolean;
  thunder: boolean;
  fog: boolean;
  lying_snow_cm: number;
  daylight_hours: number;
}

function skyWords(day: Day): string {
  const [depth, unit] =
    valueOf("units") === "imperial" ? [day.lying_snow_cm / 2.54, "in"] : [day.lying_snow_cm, "cm"];
  const parts = [
    day.sky,
    day.fall !== "dry" && day.fall,
    day.gale && `${day.peak_force} at times`,
    day.thunder && "thunder",
    day.fog && "fog",
    depth >= 1 && `${Math.round(depth)}\u00a0${unit} of snow lying`,
  ];
  return capitalised(parts.filter(Boolean).join(", "));
}

function dayRow(day: Day): HTMLElement {
  const degrees = (celsius: number): string =>
    String(Math.round(valueOf("units") === "imperial" ? 32 + 1.8 * celsius : celsius)).replace(
      "-",
      "−",
    );
  const cells = [
    skyWords(day),
    `${degrees(day.low_c)} to ${degrees(day.high_c)}°`,
    `${day.wind_from} ${day.wind_force}`,
  ];
  const date = make(
    "td",
    {},
    `${day.day_of_month} ${day.month_name}`,
    make("br"),
    make("small", {}, `${day.daylight_hours.toFixed(1)} h of light`),
  );
  return make("tr", {}, date, ...cells.map((words) => make("td", {}, words)));
}

function almanacSettings(at: Place): Record<string, string> {
  const date = input("almanac-date").value.trim();
  const shown = look().layer === "clouds" ? { day: String(choices.day) } : monthSetting();
  return { at: placeWords(at), days: "14", ...(date ? { date } : shown) };
}

const wantAlmanac = onDemand({
  rank: "slow",
  words: "Working out the weather",
  isDue: () => almanac.open && place !== null && hasFullClimate(),
  async run() {
    const asked = place;
    if (!asked) return;
    const settings = almanacSettings(asked);
    const { report } = await call("make", { product: "weather", settings, json: true });
    if (asked !== place) return;
    element("almanac-days").replaceChildren(
      ...(JSON.parse(report) as { days: Day[] }).days.map(dayRow),
    );
    if (almanac.contains(document.activeElement)) almanac.scrollIntoView({ block: "start" });
  },
});

function explain(chosen: Place | null): void {
  place = chosen;
  if (!chosen) {
    if (element("card").contains(document.activeElement)) stage.focus();
    element("card").hidden = true;
  }
  element("almanac-days").replaceChildren();
  pin("card", chosen);
  wantCard();
  wantAlmanac();
}

function refresh(): void {
  if (place) wantCard();
  wantAlmanac();
  if (pointer) wantReadout();
}

function close(): void {
  if (place) explain(null);
}

export function setUpCard(): void {
  clicked.listen((spot) => {
    element("card").classList.toggle("at-left", spot.x > 0.55 * spot.view.width);
    order(async () => {
      explain(await call("placeAt", spot));
    });
  });
  hovered.listen((spot) => {
    pointer = spot;
    if (!spot) element("readout").textContent = "";
    else wantReadout();
  });
  almanac.ontoggle = wantAlmanac;
  onClick("card-close", close);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  input("almanac-date").onchange = () => {
    tell("");
    wantAlmanac();
  };
  onClick("almanac-shown", () => {
    if (place) download("weather", "-weather.txt", almanacSettings(place));
  });
  onClick("almanac-year", () => {
    if (place) download("weather", "-weather.csv", { at: placeWords(place) });
  });
  onClick("card-sheet", () => {
    if (place) download("explain", "-place.png", { at: placeWords(place), ...monthSetting() });
  });
  computed.listen(refresh);
  lookChanged.listen((changed) => {
    if (["month", "day", "layer"].some((choice) => choice in changed)) refresh();
  });
  opened.listen(() => {
    close();
    input("almanac-date").value = ""; // another map may have another calendar
  });
  stepped.listen(close);
}
