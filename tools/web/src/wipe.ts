// The line between the global wind, on its left, and the wind that the land has bent.
import { ARROWS, canvas, clamp, element, onDrag } from "./dom.js";
import { drawn, stage, wind } from "./stage.js";
import { step, stepped } from "./steps.js";

let share = 0.5;

export function isLeftOfWipe(x: number): boolean {
  return step === "wind" && x < share * stage.clientWidth;
}

function show(): void {
  const left = canvas("global-picture").hidden ? 0 : share;
  element("wipe").hidden = step !== "wind";
  element("wipe").style.left = `${100 * share}%`;
  element("wipe-handle").setAttribute("aria-valuenow", String(Math.round(100 * share)));
  canvas("global-picture").style.clipPath = `inset(0 ${100 * (1 - left)}% 0 0)`;
  canvas("picture").style.clipPath = `inset(0 0 0 ${100 * left}%)`;
  wind.setWipe(left);
}

function moveTo(wished: number): void {
  share = clamp(wished, 0.02, 0.98);
  show();
}

export function setUpWipe(): void {
  onDrag(element("wipe"), () => {
    const start = share;
    return {
      move(right) {
        moveTo(start + right / stage.clientWidth);
      },
    };
  });
  element("wipe-handle").onkeydown = (event) => {
    const way = ARROWS[event.key];
    if (way) moveTo(share + 0.03 * (way.x - way.y));
    if (event.key === "Home" || event.key === "End") moveTo(event.key === "End" ? 1 : 0);
  };
  stepped.listen(show);
  drawn.listen(show);
}
