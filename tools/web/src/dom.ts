// Finding and making elements. Every string that passes through here becomes text, never markup.

export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);
export const canvas = (id: string): HTMLCanvasElement => byId(id, HTMLCanvasElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function onClick(id: string, act: () => void): void {
  element(id).addEventListener("click", act);
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A choice of the option table, as it reads on a control. */
export function wordsFor(choice: string): string {
  return choice === "koppen" ? "Köppen classes" : capitalised(choice.replaceAll("-", " "));
}

/** A button with a line of explanation, for a list of them. */
export function rowButton(title: string, detail: string, onclick: () => void): HTMLButtonElement {
  return make("button", { onclick }, make("strong", {}, title), make("small", {}, detail));
}

/** Fills a fieldset with radio buttons. */
export function chips<Value extends string>(
  id: string,
  choices: readonly (readonly [value: Value, label: string])[],
  chosen: Value,
  choose: (value: Value) => void,
): void {
  const fieldset = element(id);
  for (const old of fieldset.querySelectorAll("label")) old.remove();
  for (const [value, label] of choices) {
    const radio = make("input", { type: "radio", name: id, value, checked: value === chosen });
    radio.onchange = () => {
      choose(value);
    };
    fieldset.append(make("label", {}, radio, label));
  }
}

export function paint(target: HTMLCanvasElement, picture: ImageData | null): void {
  target.hidden = !picture;
  if (!picture) return;
  if (target.width !== picture.width) target.width = picture.width;
  if (target.height !== picture.height) target.height = picture.height;
  // In main memory, since it is only ever given whole pictures.
  target.getContext("2d", { willReadFrequently: true })?.putImageData(picture, 0, 0);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export const ARROWS: Record<string, { x: number; y: number } | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Follows a drag that begins on `target`, by how far it has come. */
export function onDrag(
  target: HTMLElement,
  begin: () => { move(right: number, down: number): void; end?(): void },
): void {
  target.addEventListener("pointerdown", (start) => {
    if (start.button !== 0 || !start.isPrimary) return;
    const drag = begin();
    target.setPointerCapture(start.pointerId);
    target.onpointermove = (now) => {
      if (now.isPrimary) drag.move(now.clientX - start.clientX, now.clientY - start.clientY);
    };
    target.onpointerup = target.onpointercancel = () => {
      target.onpointermove = target.onpointerup = target.onpointercancel = null;
      drag.end?.();
    };
  });
}
