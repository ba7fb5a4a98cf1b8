// Adding, moving, changing and removing names.
import { ARROWS, element, input, make, onClick, onDrag, select, wordsFor } from "./dom.js";
import type { ClickTool } from "./gestures.js";
import { call } from "./link.js";
import { anchor, marked, pin, putAt, wantMarks } from "./marks.js";
import { edit, opened, undone } from "./model.js";
import type { Marks } from "./pictures.js";
import type { Name, Point, View } from "./protocol.js";
import { pointOf, spotAt } from "./stage.js";
import { goTo } from "./steps.js";
import { order } from "./tasks.js";

const MOST_HANDLES = 60; // more would hide the map; a name gets one when it is clicked
const KEY_STEP_PX = 8;

interface Entry {
  index: number; // -1 until it has been added
  name: Name;
}

interface Handle {
  button: HTMLButtonElement;
  entry: Entry;
  point: () => Point;
}

const handles = new Map<number, Handle>();
let selected: Entry | null = null;
let isInHand = false;
let moving: Handle | null = null;

function choose(entry: Entry | null): void {
  selected = entry;
  element("name-form").hidden = !entry;
  if (entry) {
    input("name-text").value = entry.name.text;
    select("name-kind").value = entry.name.kind;
    goTo("explore");
  }
  pin("name", entry?.index === -1 ? entry.name.place : null);
}

function commit(): void {
  const entry = selected;
  const [text, kind] = [input("name-text").value.trim(), select("name-kind").value];
  if (!entry || !text || (text === entry.name.text && kind === entry.name.kind)) return;
  entry.name = { ...entry.name, text, kind };
  edit(async () => {
    entry.index = await call("editName", entry.index, entry.name);
    if (entry === selected) pin("name", null);
  });
}

function remove(): void {
  const entry = selected;
  choose(null);
  if (entry?.name.text)
    edit(() => (entry.index < 0 ? Promise.resolve() : call("editName", entry.index, null)));
}

function drop(handle: Handle, point: Point): void {
  const spot = spotAt(point);
  const entry = selected?.index === handle.entry.index ? selected : handle.entry;
  moving = null;
  if (!spot) return;
  handle.point = () => pointOf(spot);
  edit(async () => {
    entry.name = { ...entry.name, place: (await call("placeAt", spot)) ?? entry.name.place };
    await call("editName", entry.index, entry.name);
  });
}

function makeHandle(entry: Entry): Handle {
  const handle: Handle = { button: make("button"), entry, point: () => ({ x: 0, y: 0 }) };
  let to: Point | null = null;
  const carry = (point: Point): void => {
    moving = handle;
    putAt(handle.button, (to = point));
  };
  const release = (): void => {
    if (to) drop(handle, to);
    to = null;
  };
  onDrag(handle.button, () => {
    const from = handle.point();
    return {
      move(right, down) {
        if (to || Math.hypot(right, down) > 3) carry({ x: from.x + right, y: from.y + down });
      },
      end: release,
    };
  });
  handle.button.onkeydown = ({ key }) => {
    const [way, from] = [ARROWS[key], to ?? handle.point()];
    if (way) carry({ x: from.x + KEY_STEP_PX * way.x, y: from.y + KEY_STEP_PX * way.y });
  };
  handle.button.onkeyup = release;
  handle.button.onclick = () => {
    if (selected?.index !== handle.entry.index) choose(handle.entry);
  };
  return handle;
}

// A handle stays the same element, so that it keeps the focus and any drag.
function showHandles(names: Marks["names"], view: View): void {
  const wanted = names.filter(
    ({ index }) => isInHand && (names.length <= MOST_HANDLES || index === selected?.index),
  );
  for (const [index, { button }] of handles) {
    if (wanted.some((name) => name.index === index)) continue;
    button.remove();
    handles.delete(index);
  }
  for (const { index, point, ...name } of wanted) {
    const handle = handles.get(index) ?? makeHandle({ index, name });
    const spot = { ...point, view };
    handles.set(index, handle);
    handle.button.setAttribute("aria-label", `${name.text}: drag or use the arrows to move it`);
    handle.button.setAttribute("aria-pressed", String(index === selected?.index));
    if (handle === moving) continue;
    Object.assign(handle, { entry: { index, name }, point: () => pointOf(spot) });
    anchor(handle.button, spot);
  }
}

export function takeNames(inHand: boolean): void {
  if (inHand === isInHand) return;
  isInHand = inHand;
  commit();
  choose(null);
  wantMarks();
}

export const nameTool: ClickTool = {
  click(spot) {
    commit();
    order(async () => {
      const [under, place] = [await call("nameAt", spot), await call("placeAt", spot)];
      choose(
        under ??
          (place && { index: -1, name: { text: "", kind: select("name-kind").value, place } }),
      );
      if (!under) input("name-text").focus();
    });
  },
};

export function setUpNames(kinds: string[]): void {
  select("name-kind").append(
    ...kinds.map((value) => make("option", { value, selected: value === "town" }, wordsFor(value))),
  );
  input("name-text").onchange = select("name-kind").onchange = commit;
  element("name-form").onsubmit = (event) => {
    event.preventDefault();
    commit();
    choose(null);
    element("stage").focus();
  };
  onClick("name-delete", remove);
  marked.listen(showHandles);
  for (const change of [opened, undone]) {
    change.listen(() => {
      choose(null);
    });
  }
}
