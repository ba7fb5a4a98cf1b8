// What is on show: the layer, the style, the shape and the time of year, and their controls.
import { byId, chips, element, input, make, select, wordsFor } from "./dom.js";
import { state } from "./link.js";
import { opened, showClimate, valueOf } from "./model.js";
import type { Look, Tables } from "./protocol.js";
import { Signal } from "./signal.js";
import { phone, step, stepped } from "./steps.js";

const ARTWORK = "artwork"; // in place of a style
const SHAPES = [
  ["equirectangular", "Flat"],
  ["orthographic", "Globe"],
  ["equal-earth", "Equal Earth"],
] as const;
const COMPARED = [
  ["wind", "The wind"],
  ["rain", "The rain"],
  ["biomes", "The biomes"],
] as const;

const PLAIN = {
  layer: "biomes",
  style: "atlas",
  projection: "equirectangular",
  overArtwork: false,
  opacity: 56,
  month: 0,
  day: 196,
  compared: "wind",
  showsReading: false,
};
export type Choices = typeof PLAIN;

export const choices: Choices = { ...PLAIN };
export const lookChanged = new Signal<[changed: Partial<Choices>]>();
export let monthNames: string[] = [];

let styles: string[] = [];
let monthIsLent = false; // by the step, and not chosen

/** What the choices come to in the present step. */
export function look(): Look {
  const hasPicture = state?.hasPicture ?? false;
  const reading = step === "fit" && hasPicture && choices.showsReading;
  const comparesWind = step === "wind" && choices.compared === "wind"; // which reads best bare
  return {
    layer: step === "wind" ? choices.compared : choices.layer,
    style: choices.style,
    month: choices.month,
    day: choices.day,
    overArtwork: reading || (hasPicture && choices.overArtwork && !comparesWind),
    movingWind: input("moving-wind").checked,
    comparing: step === "wind",
    reading,
  };
}

export function showsHexes(): boolean {
  return choices.style === "hexcrawl" && !choices.overArtwork;
}

export function choose(changed: Partial<Choices> = {}): void {
  Object.assign(choices, changed);
  monthIsLent &&= !("month" in changed);
  element("opacity-field").hidden = !choices.overArtwork;
  element("opacity-words").textContent = `${choices.opacity}%`;
  element("hexes").hidden = !showsHexes();
  for (const chip of element("projections").querySelectorAll("input"))
    chip.checked = chip.value === choices.projection;
  input("show-reading").checked = choices.showsReading;
  showClimate(!look().reading);
  lookChanged.emit(changed);
}

/** The choices, as settings of a picture or a project. */
export function lookSettings(): Record<string, string> {
  const { layer, style, projection, overArtwork } = choices;
  return {
    layer,
    style,
    projection,
    "over-picture": overArtwork ? "yes" : "no",
    ...(overArtwork ? { opacity: `${choices.opacity}%` } : {}),
    ...dateSettings(),
  };
}

export function changesWithMonth({ layer, style, overArtwork }: Look | Choices): boolean {
  if (layer === "biomes") return !overArtwork && (style === "satellite" || style === "hexcrawl");
  return !["koppen", "elevation", "hexes", "rivers"].includes(layer);
}

/** For a report, which picks a month of its own if none is chosen. */
export function monthSetting(): Record<string, string> {
  return choices.month > 0 ? { month: String(choices.month) } : {};
}

export function dateSettings(): Record<string, string> {
  if (choices.layer === "clouds") return { day: String(choices.day) };
  return changesWithMonth(choices)
    ? { month: choices.month > 0 ? String(choices.month) : "year" }
    : {};
}

/** The choices that the map just opened asks for. */
export function ownChoices(): Choices {
  const isArtwork = state?.kind === "artwork";
  return {
    ...PLAIN,
    layer: valueOf("layer"),
    style: valueOf("style"),
    projection: valueOf("projection"),
    overArtwork: (state?.hasPicture ?? false) && (isArtwork || valueOf("over-picture") === "yes"),
    opacity: Math.round(100 * Number(valueOf("opacity"))),
    month: monthNames.indexOf(valueOf("month")) + 1,
    day: Number(valueOf("day")) || PLAIN.day,
    showsReading: isArtwork || state?.kind === "outline",
  };
}

function showChoices(): void {
  byId("legend", HTMLDetailsElement).open = false;
  select("layer").value = choices.layer;
  input("opacity").valueAsNumber = choices.opacity;
  const own =
    state?.hasPicture && state.kind !== "heights" ? [[ARTWORK, "Your artwork"] as const] : [];
  const looks = [...own, ...styles.map((style) => [style, wordsFor(style)] as const)];
  chips("styles", looks, choices.overArtwork ? ARTWORK : choices.style, (style) => {
    choose(style === ARTWORK ? { overArtwork: true } : { style, overArtwork: false });
  });
  chips("projections", SHAPES, choices.projection, (projection) => {
    choose({ projection });
  });
  chips("compared", COMPARED, choices.compared, (compared) => {
    choose({ compared });
  });
}

// Over land the seasons' winds cancel out, so the year's mean leaves little to compare.
function followStep(): void {
  const lends = step === "wind" && choices.month === 0;
  choose(lends ? { month: 1 } : monthIsLent ? { month: 0 } : {});
  monthIsLent = lends;
}

export function setUpLook({ options, months }: Tables): void {
  const choicesOf = (option: string): string[] =>
    options.find(({ name }) => name === option)?.choices ?? [];
  monthNames = months;
  styles = choicesOf("style");
  select("layer").append(
    ...choicesOf("layer").map((value) => make("option", { value }, wordsFor(value))),
  );
  select("layer").onchange = () => {
    choose({ layer: select("layer").value });
    byId("legend", HTMLDetailsElement).open ||= !phone.matches;
  };
  input("opacity").oninput = () => {
    choose({ opacity: input("opacity").valueAsNumber });
  };
  input("moving-wind").onchange = () => {
    choose();
  };
  stepped.listen(followStep);
  opened.listen(showChoices);
}
