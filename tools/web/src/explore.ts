// The step that holds the tools for places, voyages and names.
import { chips, element } from "./dom.js";
import { showTool, tools } from "./gestures.js";
import { nameTool, takeNames } from "./names.js";
import { step, stepped } from "./steps.js";
import { clearVoyage, voyageTool } from "./voyage.js";

const CHOICES = {
  Place: {
    tool: null,
    hint: "Click a place for its chart, the reasons for its climate, and its daily weather.",
  },
  Voyage: { tool: voyageTool, hint: "Click two ports for the fastest passage under sail." },
  Names: {
    tool: nameTool,
    hint: "Click the map to add a name. Click a name to change it, and drag its ring to move it.",
  },
};
type Choice = keyof typeof CHOICES;

let chosen: Choice = "Place";

function show(): void {
  const inHand = step === "explore" ? chosen : null;
  element("explore-hint").textContent = CHOICES[chosen].hint;
  element("voyage").hidden = chosen !== "Voyage";
  takeNames(inHand === "Names");
  if (inHand !== "Voyage") clearVoyage();
  showTool();
}

export function setUpExplore(): void {
  const labels = (Object.keys(CHOICES) as Choice[]).map((choice) => [choice, choice] as const);
  chips("explore-tools", labels, chosen, (choice) => {
    chosen = choice;
    show();
  });
  tools.set("explore", () => CHOICES[chosen].tool);
  stepped.listen(show);
  show();
}
