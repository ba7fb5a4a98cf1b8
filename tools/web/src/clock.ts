// The time of year: a month, or under the clouds a day.
import { element, input, onClick } from "./dom.js";
import { call, state } from "./link.js";
import { choices, choose, look, lookChanged, monthNames } from "./look.js";
import { canDraw, model, settingsRead } from "./model.js";
import { isSharp } from "./stage.js";
import { onDemand } from "./tasks.js";

const BEAT_MS = 900;

let playing = 0;

const showsDays = (): boolean => look().layer === "clouds";

function showDate(words: string): void {
  element("date").textContent = words;
  input(showsDays() ? "day" : "month").setAttribute("aria-valuetext", words);
}

const wantDate = onDemand({
  rank: "answer",
  isDue: () => showsDays() && canDraw(),
  async run() {
    const { report } = await call("make", {
      product: "date",
      settings: { day: String(choices.day) },
    });
    if (showsDays()) showDate(report.slice(report.indexOf(",") + 1).trim());
  },
});

function showTime(): void {
  element("clock").hidden = look().reading;
  input("month").hidden = showsDays();
  input("day").hidden = !showsDays();
  input("day").max = String(state?.yearDays ?? 1);
  input("day").valueAsNumber = choices.day;
  input("month").valueAsNumber = choices.month;
  if (showsDays()) wantDate();
  else showDate(monthNames[choices.month - 1] ?? "Whole year");
}

function advance(): void {
  if (showsDays()) choose({ day: (choices.day % (state?.yearDays ?? 1)) + 1 });
  else choose({ month: (choices.month % monthNames.length) + 1 });
}

function advanceIfDrawn(): void {
  if (isSharp()) advance();
}

function play(on: boolean): void {
  model.isPlaying = on;
  clearInterval(playing);
  playing = on ? window.setInterval(advanceIfDrawn, BEAT_MS) : 0;
  element("play").setAttribute("aria-pressed", String(on));
  element("play")
    .querySelector("use")
    ?.setAttribute("href", on ? "#i-pause" : "#i-play");
  if (on) advance();
}

export function setUpClock(): void {
  onClick("play", () => {
    play(!playing);
  });
  for (const unit of ["month", "day"] as const) {
    input(unit).oninput = () => {
      play(false);
      choose({ [unit]: input(unit).valueAsNumber });
    };
  }
  lookChanged.listen(showTime);
  settingsRead.listen(showTime);
}
