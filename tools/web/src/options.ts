// A control for each option, made from the library's table.
import { element, make, wordsFor } from "./dom.js";
import { asPicture } from "./incoming.js";
import { call } from "./link.js";
import { edit, endGesture, settingsRead } from "./model.js";
import type { Option, Tables, Value } from "./protocol.js";
import { isLastInLine, type Task } from "./tasks.js";

/** Where each group of the table goes, by its first option. Any other goes with the planet. */
const GROUP_HOMES: Record<string, string | undefined> = {
  "raw-size": "reading-options",
  globe: "reading-options",
  "sea-level": "reading-options",
  hexes: "wind-options",
  "paint-warmth": "paint-options",
  layer: "output-options",
  day: "weather-options",
};

/** Those that come first, or go elsewhere than their group. */
const OWN_HOMES: Record<string, string[]> = {
  "height-options": ["sea-level"],
  "planet-options": ["warmth", "tilt", "sea-level", "wetness", "spin"],
  "more-planet-options": ["day-length", "radius", "rivers", "river-mask", "azgaar-rivers"],
  "range-options": ["ruggedness"],
  "reading-options": ["read-as", "peak", "ruggedness", "mountains", "water-mask"],
  "output-options": ["width", "units", "hex-size"],
  "hex-options": ["hex-size"],
  "voyage-options": ["ship"],
  "title-option": ["title"],
};

/** The map's own controls set these, or they mean nothing in a page. */
const LEFT_OUT = new Set([
  ...["sea-at", "land-at", "mountains-like", "globe", "width-km"],
  ...["layer", "style", "projection", "centre", "month", "day", "over-picture", "opacity"],
  ...["threads", "wind-file", "field", "world-file", "biome-masks"],
]);

interface Control {
  inputs: HTMLElement[];
  show(value: Value): void;
}

function set(option: Option, value: string | null): void {
  edit(() => call("edit", option.name, value));
}

function slider(option: Option, words: HTMLElement): Control {
  const range = make("input", { type: "range" });
  let waiting: { task: Task | null; value: number } = { task: null, value: 0 };
  let held = false;
  range.oninput = () => {
    held = true;
    if (!isLastInLine(waiting.task)) {
      const entry = (waiting = { task: null as Task | null, value: 0 });
      entry.task = edit(() => call("slide", option.name, entry.value), true);
    }
    waiting.value = range.valueAsNumber;
  };
  range.onchange =
    range.onpointerup =
    range.onblur =
      () => {
        if (held) endGesture();
        held = false;
      };
  return {
    inputs: [range],
    show({ slider: shown }) {
      range.disabled = !shown || shown.high <= shown.low;
      if (!shown || range.disabled) return;
      words.textContent = shown.words;
      range.setAttribute("aria-valuetext", shown.words);
      if (held) return;
      const fewestSteps = 40;
      const step = 10 ** Math.floor(Math.log10((shown.high - shown.low) / fewestSteps));
      const min = step * Math.floor(shown.low / step);
      Object.assign(range, { min, max: shown.high, step, value: shown.value });
    },
  };
}

function menu(option: Option, choices: string[]): Control {
  const list = make(
    "select",
    {},
    ...choices.map((value) => make("option", { value }, wordsFor(value))),
  );
  if (option.initial === null) list.prepend(make("option", { value: "" }, "Automatic"));
  list.onchange = () => {
    set(option, list.value || null);
  };
  return { inputs: [list], show: ({ text }) => (list.value = text) };
}

// Typed values go to the library as they are, since it reads units and compass points.
function boxes(option: Option): Control {
  const count = option.kind === "reals" && !option.repeats ? option.ranges.length : 1;
  const hint = option.repeats ? option.placeholder : option.ranges[0]?.unit;
  const inputs = Array.from({ length: count }, (_, part) => {
    const box = make("input", { type: "text", autocomplete: "off" });
    box.placeholder = (count > 1 ? option.placeholder?.split(",")[part] : hint) ?? "";
    if (count > 1) box.setAttribute("aria-label", `${option.label}: ${box.placeholder}`);
    box.oninput = () => (box.dataset.typed = "yes");
    box.onchange = () => {
      const parts = inputs.map(({ value }) => value.trim());
      if (parts.includes("") && parts.join("") !== "") return;
      for (const one of inputs) one.dataset.typed = "";
      set(option, parts.includes("") ? null : parts.join(","));
    };
    return box;
  });
  return {
    inputs,
    show({ text }) {
      if (inputs.some(({ dataset }) => dataset.typed)) return;
      const parts = count > 1 ? text.split(",") : [text];
      inputs.forEach((box, part) => (box.value = parts[part]?.trim() ?? ""));
    },
  };
}

function tick(option: Option): Control {
  const box = make("input", { type: "checkbox" });
  box.onchange = () => {
    set(option, box.checked ? "yes" : null);
  };
  return { inputs: [box], show: ({ text }) => (box.checked = text === "yes") };
}

function colour(option: Option, words: HTMLElement): Control {
  const well = make("input", { type: "color" });
  well.onchange = () => {
    set(option, well.value);
  };
  return {
    inputs: [well],
    show({ text }) {
      words.textContent = text ? "" : "Automatic";
      well.value = `#${text.replace("#", "") || "000000"}`;
    },
  };
}

function file(option: Option): Control {
  const picker = make("input", { type: "file", hidden: true });
  const button = make("button");
  button.onclick = () => {
    picker.click();
  };
  picker.onchange = () => {
    const picked = picker.files?.[0];
    if (picked) edit(async () => call("edit", option.name, await asPicture(picked)));
    picker.value = "";
  };
  return {
    inputs: [button, picker],
    show: ({ text }) =>
      (button.textContent = text.slice(text.lastIndexOf("/") + 1) || "Choose a file…"),
  };
}

function controlFor(option: Option, words: HTMLElement, months: string[]): Control {
  const { kind, ranges, initial, name } = option;
  if (kind === "switch") return tick(option);
  if (kind === "choice") return menu(option, option.choices);
  if (kind === "month") return menu(option, months);
  if (kind === "colour") return colour(option, words);
  if (kind === "path") return file(option);
  const slides = kind === "reals" && ranges.length === 1 && initial !== null;
  return slides || name === "sea-level" ? slider(option, words) : boxes(option);
}

function field(option: Option, months: string[], explained: boolean): HTMLElement {
  const id = `option-${option.name}${document.getElementById(`option-${option.name}`) ? "-again" : ""}`;
  const words = make("output");
  const control = controlFor(option, words, months);
  const [first] = control.inputs;
  const reset = make("button", { className: "plain", hidden: true }, "Reset");
  reset.setAttribute("aria-label", `Reset: ${option.label}`);
  reset.onclick = () => {
    first?.focus();
    set(option, null);
  };
  if (first) first.id = id;
  first?.setAttribute("aria-describedby", `${id}-help`);
  settingsRead.listen(({ values }) => {
    const value = values[option.name];
    if (!value) return;
    control.show(value);
    reset.hidden = value.isDefault || ["switch", "choice", "month"].includes(option.kind);
  });
  const label = make("label", { htmlFor: id }, option.label);
  const help = make("p", { id: `${id}-help`, className: "hint", hidden: !explained }, option.help);
  const parts =
    option.kind === "switch"
      ? [make("div", { className: "check" }, ...control.inputs, label)]
      : [
          label,
          make("div", { className: "value" }, reset, words),
          make("div", { className: "parts" }, ...control.inputs),
        ];
  return make("div", { className: "field", title: explained ? "" : option.help }, ...parts, help);
}

export function setUpOptions({ options, months }: Tables): void {
  const elsewhere = Object.values(OWN_HOMES).flat();
  let home = "";
  for (const option of options) {
    if (option.heading) home = GROUP_HOMES[option.name] ?? "more-planet-options";
    if (LEFT_OUT.has(option.name) || elsewhere.includes(option.name)) continue;
    element(home).append(field(option, months, true));
  }
  for (const [id, names] of Object.entries(OWN_HOMES)) {
    const own = names.flatMap((name) => options.filter((option) => option.name === name));
    const isFolded = element(id).closest("details") !== null;
    element(id).prepend(...own.map((option) => field(option, months, isFolded)));
  }
}
