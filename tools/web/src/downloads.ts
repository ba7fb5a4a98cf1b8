// What can be downloaded. The library writes every byte, as it does for the command.
import { element, make, onClick, rowButton } from "./dom.js";
import { mapName, openMap } from "./keeping.js";
import { call, state } from "./link.js";
import { choices, dateSettings, lookSettings, showsHexes } from "./look.js";
import { computed, opened } from "./model.js";
import { tell } from "./notices.js";
import { shownView } from "./stage.js";
import { order } from "./tasks.js";

type Settings = Record<string, string>;
type Offer = [title: string, detail: string, act: () => void];

function save(file: File): void {
  const link = make("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

export function download(product: string, ending: string, settings: Settings = {}): void {
  order(async () => {
    const stem =
      mapName()
        .replace(/[^\p{L}\p{N}\p{M}]+/gu, "-")
        .slice(0, 60)
        .replace(/^-|-$/gu, "") || "map";
    const before = (await call("settings")).notes.map(({ text }) => text);
    const { files } = await call("make", { product, file: stem + ending, settings });
    files.forEach(save);
    if (product === "save" && openMap) openMap.isAtRisk = false;
    const news = (await call("settings")).notes.filter(({ text }) => !before.includes(text));
    const start = news.some(({ warns }) => warns) ? "Downloaded, but" : "Downloaded:";
    if (news.length > 0) tell(`${start} ${news.map(({ text }) => text).join("; ")}`);
    else if (element("message-words").textContent.startsWith("Downloaded")) tell("");
    computed.emit("no edit"); // a product finishes the climate
  }, "Making your download");
}

function mapSettings(): Settings {
  const camera = choices.projection === "equirectangular" ? null : shownView?.camera;
  const centre: Settings = camera
    ? { centre: `${camera.lat.toFixed(1)},${(camera.lon % 360).toFixed(1)}` }
    : {};
  return { ...lookSettings(), ...centre };
}

function offer(
  title: string,
  detail: string,
  product: string,
  ending: string,
  settings = (): Settings => ({}),
): Offer {
  return [
    title,
    detail,
    () => {
      download(product, ending.replace("LAYER", choices.layer), settings());
    },
  ];
}

function showOffers(): void {
  const azgaar = offer(
    "Azgaar save",
    "A copy of your save, with this climate",
    "export",
    "-climate.map",
  );
  const lists: Record<string, Offer[]> = {
    downloads: [
      ...(state?.kind === "azgaar" ? [azgaar] : []),
      offer("Overlay", "This layer, clear, to lay over your file", "overlay", "-LAYER.png", () => ({
        layer: choices.layer,
        ...(showsHexes() ? { style: choices.style } : {}),
        ...dateSettings(),
      })),
      offer(
        "Finished map",
        "What is on show, with a title and a legend",
        "map",
        "-LAYER-map.png",
        mapSettings,
      ),
      offer(
        "Layers for Krita or GIMP",
        "The whole stack in one OpenRaster file",
        "overlay",
        ".ora",
      ),
      offer("Hex table", "A spreadsheet of hexes for a hexcrawl", "export", "-hexes.csv"),
      offer("Project", "All your work, in one file", "save", ".windwright", lookSettings),
    ],
    "more-downloads": [
      offer("Finished map to print", "As a PDF", "map", "-LAYER-map.pdf", mapSettings),
      offer("Finished map to edit", "As an SVG", "map", "-LAYER-map.svg", mapSettings),
      offer(
        "The winds compared",
        "What the land does to the wind and rain, on one sheet",
        "compare",
        "-winds.png",
      ),
      offer(
        "Heightmap",
        "The land as you have painted it, in a 16-bit PNG",
        "export",
        "-heights.png",
      ),
      offer("Tiled map", "The hexes, with their tileset", "export", "-hexes.tmx"),
      offer("Worldographer map", "The hexes, with their rivers", "export", "-hexes.wxx"),
      offer(
        "Foundry VTT scene",
        "A scene to import, and the picture to upload with it",
        "export",
        "-foundry.json",
        () => ({ layer: "biomes", style: choices.style === "atlas" ? "hexcrawl" : choices.style }),
      ),
    ],
  };
  for (const [id, offers] of Object.entries(lists)) {
    element(id).replaceChildren(...offers.map((one) => make("li", {}, rowButton(...one))));
  }
}

export function setUpDownloads(): void {
  opened.listen(showOffers);
  onClick("wind-sheet", () => {
    download("compare", "-winds.png");
  });
}
