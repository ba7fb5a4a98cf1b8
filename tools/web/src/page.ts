// Starts the page.
import { setUpCard } from "./card.js";
import { setUpClock } from "./clock.js";
import { setUpCrop } from "./crop.js";
import { setUpDownloads } from "./downloads.js";
import { setUpExplore } from "./explore.js";
import { setUpFit } from "./fit.js";
import { setUpKeeping } from "./keeping.js";
import { call } from "./link.js";
import { setUpLook } from "./look.js";
import { openFirstMap, setUpMaps } from "./maps.js";
import { setUpNames } from "./names.js";
import { keepForOffline } from "./offline.js";
import { setUpOptions } from "./options.js";
import { setUpPaint } from "./paint.js";
import { goTo } from "./steps.js";
import { onDemand, order } from "./tasks.js";
import { setUpVoyage } from "./voyage.js";
import { setUpWipe } from "./wipe.js";

goTo("map");
setUpMaps();
setUpKeeping();
setUpFit();
setUpCrop();
setUpClock();
setUpWipe();
setUpPaint();
setUpCard();
setUpVoyage();
setUpExplore();
setUpDownloads();

order(async () => {
  const tables = await call("start");
  setUpLook(tables);
  setUpOptions(tables);
  setUpNames(tables.nameKinds);
  await openFirstMap();
}, "Opening windwright");

// Last of all, so that it takes nothing from the first map.
onDemand({
  rank: "slow",
  isDue: () => document.body.dataset.picture === "full",
  run() {
    keepForOffline();
    return Promise.resolve();
  },
})();
