// Working on one part of the map, such as a continent of a planet.
import { byId, onClick } from "./dom.js";
import { call } from "./link.js";
import { choose } from "./look.js";
import { edit, settingsRead, valueOf } from "./model.js";
import { tell } from "./notices.js";
import { shownView } from "./stage.js";

const LEAST_ZOOM = 1.05;

function cropToView(): void {
  const view = shownView;
  if (!view || (view.camera?.zoom ?? 1) < LEAST_ZOOM) {
    tell("Zoom in on the part that you want, and then crop.");
    return;
  }
  tell("");
  edit(async () => {
    await call("edit", "crop", await call("cropOf", view));
    choose({ projection: "equirectangular" });
  });
}

export function setUpCrop(): void {
  onClick("crop", cropToView);
  onClick("uncrop", () => {
    edit(() => call("edit", "crop", null));
  });
  settingsRead.listen(() => {
    byId("uncrop", HTMLButtonElement).disabled = !valueOf("crop");
  });
}
