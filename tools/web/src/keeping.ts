// Keeps the open map's work: on the shelf, and in memory against the loss of the worker.
import { element } from "./dom.js";
import { call, state } from "./link.js";
import { choices, lookChanged } from "./look.js";
import { edited, model, valueOf } from "./model.js";
import { ask, tell } from "./notices.js";
import { type Source, unlessCutShort, wasCutShort } from "./protocol.js";
import { type Kept, store, touch } from "./shelf.js";
import { Signal } from "./signal.js";
import { addChore, order } from "./tasks.js";

const PROJECT = "map.windwright";
const NOT_KEPT =
  "This browser has no room to keep your work, or does not allow it. Download the project, or delete some of your maps.";

export interface OpenMap {
  kept: Kept; // its revision is 0 until it is on the shelf
  source: Source; // from which it can be opened again
  isStale: boolean; // it has changed since it was last stored, or never was
  isAtRisk: boolean; // it has edits that are neither on the shelf nor downloaded
}

export const shelved = new Signal();
export let openMap: OpenMap | null = null;

let hasWarned = false;

export function projectSource(bytes: BlobPart): Source {
  return { files: [new File([bytes], PROJECT)], main: PROJECT };
}

export function mapName(): string {
  return valueOf("title") || (openMap?.kept.name ?? "");
}

function showStatus(words: string): void {
  element("kept").textContent = words;
}

export function adopt(map: OpenMap): void {
  openMap = map;
  showStatus(map.kept.revision > 0 ? "Kept in this browser" : "");
  remember();
}

// The last map that was used is the one that opens next time.
function remember(): void {
  if (openMap?.kept.revision) touch(openMap.kept.id, { ...choices }).catch(console.warn);
}

async function shelve(map: OpenMap, project: File): Promise<void> {
  const { id } = map.kept;
  try {
    map.kept = await store(
      { ...map.kept, name: mapName(), choices: { ...choices } },
      await project.arrayBuffer(),
    );
  } catch {
    showStatus("Not kept: download the project");
    if (!hasWarned) tell(NOT_KEPT);
    hasWarned = true;
    return;
  }
  map.isAtRisk &&= map.isStale; // it was edited again meanwhile
  hasWarned = false;
  showStatus(map.isStale ? "Keeping…" : "Kept in this browser");
  if (map.kept.id !== id)
    tell("This map was also changed in another tab. Both versions are under “Your maps”.");
  shelved.emit();
}

async function keep(): Promise<void> {
  const map = openMap;
  if (!map || !state) return;
  try {
    const { files } = await call("make", {
      product: "save",
      file: PROJECT,
      settings: { recovery: "yes" },
    });
    for (const project of files) {
      map.source = projectSource(project);
      map.isStale = false;
      await shelve(map, project);
    }
  } catch (error) {
    map.isStale = wasCutShort(error);
    showStatus(map.isStale ? "Keeping…" : "Not kept");
    throw error;
  }
}

/** Whether another map may take the place of this one. */
export async function mayLeave(): Promise<boolean> {
  if (openMap?.isAtRisk || openMap?.isStale) await keep().catch(unlessCutShort);
  if (!openMap?.isAtRisk) return true;
  return ask(
    `Your changes to “${mapName()}” could not be kept. Go back and download its project, or they will be lost.`,
    "Lose the changes",
  );
}

export function setUpKeeping(): void {
  edited.listen(() => {
    if (!openMap) return;
    openMap.isStale = openMap.isAtRisk = true;
    openMap.kept.isSpare = false;
    showStatus("Keeping…");
  });
  addChore({
    rank: "keeping",
    words: "Keeping your work",
    waitsForRest: true,
    isDue: () => state !== null && (openMap?.isStale ?? false) && !model.inGesture,
    run: keep,
  });
  lookChanged.listen(remember);
  document.addEventListener("visibilitychange", () => {
    if (openMap?.isStale) order(keep, "Keeping your work");
  });
  addEventListener("beforeunload", (event) => {
    if (openMap?.isAtRisk) event.preventDefault();
  });
}
