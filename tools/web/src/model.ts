// The open map as the page knows it: its edits, and the climate that follows them.
import { byId, onClick } from "./dom.js";
import { answered, call, state } from "./link.js";
import { type Settings, wasCutShort } from "./protocol.js";
import { Signal } from "./signal.js";
import { addChore, onDemand, order, pause, type Task, wake } from "./tasks.js";

/** Another map has taken the place of the last. */
export const opened = new Signal();
/** The map has been edited, and is yet to be computed. */
export const edited = new Signal();
/** A slight edit, such as of a name, leaves the climate as it was. */
export const computed = new Signal<[after: "edit" | "slight edit" | "no edit"]>();
export const settingsRead = new Signal<[Settings]>();
export const undone = new Signal();

export const model = {
  hasTerrain: false,
  needsClimate: true, // or else the land alone is on show
  isPlaying: false,
  inGesture: false, // more of the same edit is coming
};

let settings: Settings | null = null;
let mapsOpened = 0;
let refusals = 0; // in a row

export function valueOf(option: string): string {
  return settings?.values[option]?.text ?? "";
}

/** Whether what is on show can be drawn, if only roughly. */
export function canDraw(): boolean {
  return state !== null && model.hasTerrain && (state.computed || !model.needsClimate);
}

export function hasClimate(): boolean {
  return model.hasTerrain && (state?.computed ?? false);
}

export function hasFullClimate(): boolean {
  return model.hasTerrain && (state?.finished ?? false);
}

export async function readSettings(): Promise<void> {
  settings = await call("settings");
  settingsRead.emit(settings);
}

const wantSettings = onDemand({ rank: "answer", isDue: canDraw, run: readSettings });

// The library undoes an edit that it refuses, so a second refusal is of the map itself.
async function compute(how: "terrain" | "step"): Promise<void> {
  try {
    await call(how);
  } catch (error) {
    if (!wasCutShort(error) && ++refusals > 1) pause();
    throw error;
  }
  refusals = 0;
  const isSlight = how === "terrain" && state?.finished && !model.inGesture;
  const after = model.hasTerrain ? "no edit" : isSlight ? "slight edit" : "edit";
  model.hasTerrain = true;
  wantSettings();
  computed.emit(after);
}

/** Orders a change. Unless it is `partOfGesture`, it is one step of the history. */
export function edit(change: () => Promise<unknown>, partOfGesture = false): Task {
  model.inGesture = partOfGesture;
  document.body.dataset.picture = "none";
  const meantFor = mapsOpened;
  return order(async () => {
    if (meantFor !== mapsOpened) return; // it was made while another map was being read
    try {
      await change();
      if (!partOfGesture) await call("endEdit");
    } finally {
      model.hasTerrain = false;
      edited.emit();
    }
  });
}

export function endGesture(): void {
  model.inGesture = false;
  order(() => call("endEdit"));
}

export function showClimate(on: boolean): void {
  model.needsClimate = on;
  wake();
}

function undo(redo: boolean): void {
  undone.emit();
  edit(() => call("undo", redo));
}

addChore({
  rank: "rough",
  words: "Working out the land",
  isDue: () => state !== null && !model.hasTerrain && (state.computed || !model.needsClimate),
  run: () => compute("terrain"),
});
addChore({
  rank: "rough",
  words: "Working out the climate",
  isDue: () => state !== null && !state.computed && model.needsClimate,
  run: () => compute("step"),
});
addChore({
  rank: "full",
  words: "Refining the climate",
  waitsForRest: true,
  isDue: () => state !== null && !state.finished && !model.inGesture,
  run: () => compute("step"),
});

opened.listen(() => mapsOpened++);
answered.listen(() => {
  byId("undo", HTMLButtonElement).disabled = !state?.canUndo;
  byId("redo", HTMLButtonElement).disabled = !state?.canRedo;
});
onClick("undo", () => {
  undo(false);
});
onClick("redo", () => {
  undo(true);
});
document.addEventListener("keydown", (event) => {
  const typing =
    event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  const redo = key === "y" || event.shiftKey;
  if (redo ? state?.canRedo : state?.canUndo) undo(redo);
});
