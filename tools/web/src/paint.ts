// The brushes.
import { capitalised, chips, element, input, make, select } from "./dom.js";
import { type BrushTool, showTool, tools } from "./gestures.js";
import { call } from "./link.js";
import { edit, endGesture, settingsRead } from "./model.js";
import type { Brush, Dab } from "./protocol.js";
import { isLastInLine, type Task } from "./tasks.js";

type Choice = Brush["tool"] | "move";

const CHOICES: [Choice, label: string, hint: string][] = [
  ["raise", "Range", "Draw along a range to raise it. Another stroke makes it higher."],
  ["lowland", "Lowland", "Paint low land, over mountains or out of the sea."],
  ["sea", "Sea", "Paint bays, straits and inland seas."],
  ["warmer", "Warmer", "Paint where it should be warmer."],
  ["colder", "Colder", "Paint where it should be colder."],
  ["smooth", "Smooth", "Even out rough ground."],
  ["wetter", "Wetter", "Paint where more rain should fall."],
  ["drier", "Drier", "Paint where less rain should fall."],
  ["biome", "Biome", "Paint a biome, whatever the climate says."],
  ["move", "Move the map", "With a brush in hand, two fingers or the right button move it too."],
];

let chosen: Choice = "raise";
let waiting: { task: Task | null; dabs: Dab[] } = { task: null, dabs: [] };

export function brushTool(brush: Brush): BrushTool {
  return {
    radius: brush.radius,
    dab(spot, force) {
      if (!isLastInLine(waiting.task)) {
        const dabs: Dab[] = [];
        waiting = { task: edit(() => call("brush", dabs), true), dabs };
      }
      waiting.dabs.push({ ...brush, spot, strength: Math.min(brush.strength * force, 1) });
    },
    lift: endGesture,
  };
}

function take(choice: Choice): void {
  chosen = choice;
  element("brush-hint").textContent = CHOICES.find(([one]) => one === choice)?.[2] ?? "";
  element("biome-field").hidden = choice !== "biome";
  showTool();
}

export function setUpPaint(): void {
  chips(
    "brushes",
    CHOICES.map(([choice, label]) => [choice, label] as const),
    chosen,
    take,
  );
  take(chosen);
  tools.set("paint", () =>
    chosen === "move"
      ? null
      : brushTool({
          tool: chosen,
          radius: input("brush-size").valueAsNumber,
          strength: input("brush-strength").valueAsNumber / 100,
          biome: Number(select("biome").value),
        }),
  );
  settingsRead.listen(({ biomes }) => {
    if (select("biome").length > 0) return;
    const entries = biomes.map(({ name }, index) =>
      make(
        "option",
        { value: String(index) },
        index > 0 ? capitalised(name) : "Rub out painted biomes",
      ),
    );
    select("biome").append(...entries.slice(1), ...entries.slice(0, 1));
  });
}
