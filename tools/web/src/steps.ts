// The panel's steps. One is in force; folding it away only makes room for the map.
import { element } from "./dom.js";
import { Signal } from "./signal.js";

const STEPS = ["map", "fit", "view", "wind", "paint", "planet", "explore", "download"] as const;
export type Step = (typeof STEPS)[number];

export const stepped = new Signal();
export const phone = matchMedia("(width < 44rem)");
export let step: Step = "map";

export function goTo(chosen: Step, unfolded = true): void {
  for (const one of STEPS) {
    const open = one === chosen && unfolded;
    const section = element(`${one}-section`);
    if (!open && section.contains(document.activeElement)) element(`step-${chosen}`).focus();
    section.hidden = !open;
    element(`step-${one}`).setAttribute("aria-expanded", String(open));
    element(`step-${one}`).setAttribute("aria-current", one === chosen ? "step" : "false");
  }
  document.body.dataset.step = unfolded ? chosen : "";
  element(`${chosen}-section`).scrollIntoView({ block: "nearest" });
  if (step !== chosen) {
    step = chosen;
    stepped.emit();
  }
}

for (const one of STEPS) {
  element(`step-${one}`).addEventListener("click", () => {
    goTo(one, document.body.dataset.step !== one);
  });
}
