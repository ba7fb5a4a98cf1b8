// Opening a map: the sample, new land, the user's file, or one that this browser has kept.
import { element, make, onClick, rowButton } from "./dom.js";
import { asPicture, setUpIncoming } from "./incoming.js";
import {
  adopt,
  mapName,
  mayLeave,
  type OpenMap,
  openMap,
  projectSource,
  shelved,
} from "./keeping.js";
import { call, state } from "./link.js";
import { type Choices, choose, ownChoices } from "./look.js";
import { model, opened, readSettings, settingsRead } from "./model.js";
import { ask, askForText, tell } from "./notices.js";
import { type Shape, type Source, wasCutShort } from "./protocol.js";
import { discard, fetchProject, list, newId } from "./shelf.js";
import { goTo } from "./steps.js";
import { crashed, order, orderInstead } from "./tasks.js";

const SAMPLE_FILES = ["continent.ini", "continent.png", "continent-names.csv"];
const PROJECT_NAME = /\.(windwright|ini)$/iu;
const HEADERLESS_NAME = /\.(raw|r8|r16|r32)$/iu;

let isRestoring = false;

function fresh(name: string, source: Source, isSpare = false): OpenMap {
  const kept = { id: newId(), revision: 0, name, usedAtMs: 0, isSpare, choices: ownChoices() };
  return { kept, source, isStale: true, isAtRisk: false };
}

async function open(map: OpenMap, choices: Partial<Choices> = {}): Promise<void> {
  await call("open", map.source);
  model.hasTerrain = true;
  await readSettings();
  if (state?.kind === "azgaar" && map.kept.revision === 0) {
    const { report } = await call("make", { product: "info", json: true });
    map.kept.name = (JSON.parse(report) as { name: string | null }).name ?? map.kept.name;
  }
  Object.assign(map.kept.choices, map.kept.revision > 0 ? {} : ownChoices(), choices);
  adopt(map);
  choose(map.kept.choices);
  opened.emit();
  showName();
  void showShelf();
  document.body.dataset.picture = "none";
  document.body.dataset.maps = String(Number(document.body.dataset.maps) + 1);
}

function orderOpening(words: string, act: () => Promise<void>): void {
  order(async () => {
    tell("");
    if (await mayLeave()) await act();
  }, words);
}

async function fetchSample(): Promise<Source> {
  const files = SAMPLE_FILES.map(async (name) => {
    const response = await fetch(`samples/${name}`);
    if (!response.ok) throw new Error("The sample continent could not be loaded.");
    return new File([await response.blob()], name);
  });
  return {
    files: await Promise.all(files),
    main: "continent.ini",
    options: { labels: "continent-names.csv" },
  };
}

async function openSample(): Promise<void> {
  await open({ ...fresh("Sample", await fetchSample()), isStale: false });
}

async function openKept(id: string): Promise<void> {
  const found = await fetchProject(id);
  if (!found) throw new Error("That map has been deleted.");
  await open({
    kept: found.kept,
    source: projectSource(found.bytes),
    isStale: false,
    isAtRisk: false,
  });
}

// A project in several files comes with the others.
function openFiles(picked: File[]): void {
  orderOpening("Reading your map", async () => {
    const files = await Promise.all(picked.map(asPicture));
    const project = files.find(({ name }) => PROJECT_NAME.test(name));
    const main = (project ?? files[0])?.name ?? "";
    const openWith = (options: Record<string, string>): Promise<void> =>
      open(
        fresh(main.replace(/\.[^.]*$/u, ""), { files, main, options }),
        project ? {} : { showsReading: true },
      );
    await openWith({}).catch(async (error: unknown) => {
      const question = `“${main}” does not say how large it is. Give its width and height, such as 1024x512.`;
      const size =
        HEADERLESS_NAME.test(main) && !wasCutShort(error) && (await askForText(question, "Open"));
      if (!size) throw error;
      await openWith({ "raw-size": size });
    });
    goTo(project || state?.kind === "azgaar" ? "view" : "fit");
  });
}

function generate(shape: Shape, noun: string, options = {}): void {
  const seed = String(1 + Math.floor(Math.random() * 99_999));
  orderOpening(`Making your ${noun.toLowerCase()}`, () =>
    open(
      fresh(`${noun} ${seed}`, { shape, options: { ...options, seed } }, true),
      shape === "planet" ? { projection: "orthographic" } : {},
    ),
  );
}

function showName(): void {
  element("map-name").textContent = mapName();
  document.title = `${mapName()} · windwright`;
}

async function deleteKept(id: string, name: string): Promise<void> {
  if (!(await ask(`Delete “${name}” from this browser? That cannot be undone.`, "Delete"))) return;
  await discard(id);
  if (id === openMap?.kept.id) adopt({ ...openMap, kept: { ...openMap.kept, revision: 0 } });
  await showShelf();
}

async function showShelf(): Promise<void> {
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const rows = (await list().catch(() => [])).map(({ id, name, usedAtMs }) => {
    const button = rowButton(name, dates.format(usedAtMs), () => {
      orderOpening("Opening your map", () => openKept(id));
    });
    button.setAttribute("aria-current", String(id === openMap?.kept.id));
    const cross = make(
      "button",
      { className: "close", onclick: () => void deleteKept(id, name) },
      "✕",
    );
    cross.setAttribute("aria-label", `Delete ${name}`);
    return make("li", {}, button, cross);
  });
  element("kept-maps").replaceChildren(...rows);
}

// Waiting orders may lean on what was lost, so they go too.
function restore(wasCancelled: boolean): void {
  const map = openMap;
  model.inGesture = false;
  if (!map || isRestoring) {
    tell(
      "The map could not be opened, perhaps for want of memory. Close other tabs, and load the page again.",
    );
    return;
  }
  const outcome =
    map.isStale && map.isAtRisk
      ? "Your map is back as it was before your last change."
      : "Your map is as it was.";
  if (!wasCancelled || map.isStale)
    tell(wasCancelled ? outcome : `That could not be done, perhaps for want of memory. ${outcome}`);
  orderInstead(async () => {
    isRestoring = true;
    await call("open", map.source);
    isRestoring = false;
    model.hasTerrain = false;
  }, "Bringing your map back");
}

export async function openFirstMap(): Promise<void> {
  const [last] = await list().catch(() => []);
  try {
    if (last) await openKept(last.id);
  } catch {
    tell(`“${last?.name ?? ""}” could not be opened. It is still under “Your maps”.`);
  }
  if (!openMap) await openSample();
}

export function setUpMaps(): void {
  setUpIncoming(openFiles);
  onClick("new-continent", () => {
    generate("island", "Continent");
  });
  onClick("new-kingdom", () => {
    generate("arm", "Kingdom", { "width-km": "400", peak: "2500" });
  });
  onClick("new-planet", () => {
    generate("planet", "Planet");
  });
  onClick("new-archipelago", () => {
    generate("archipelago", "Archipelago");
  });
  onClick("open-sample", () => {
    orderOpening("Opening the sample", openSample);
  });
  settingsRead.listen(() => {
    if (openMap) showName();
  });
  shelved.listen(() => void showShelf());
  crashed.listen(restore);
}
