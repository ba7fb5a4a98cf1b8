// What passes between the page and its worker. Lengths on the screen are CSS pixels.

export interface Option {
  name: string;
  label: string;
  help: string;
  heading: string | null; // of the group that it begins
  kind: "switch" | "whole" | "reals" | "choice" | "month" | "colour" | "text" | "path";
  placeholder: string | null; // such as "S,N"
  initial: string | null;
  choices: string[];
  ranges: { low: number; high: number; unit: string | null }[];
  repeats: boolean; // it takes any number of sets of those
}

export interface Tables {
  options: Option[];
  months: string[];
  nameKinds: string[];
}

export interface Placing {
  middleLatDeg: number;
  widthKm: number;
}

export interface State {
  computed: boolean; // roughly at least
  finished: boolean;
  canUndo: boolean;
  canRedo: boolean;
  yearDays: number;
  kind: "heights" | "outline" | "artwork" | "azgaar" | "generated";
  hasPicture: boolean;
  wholePlanet: boolean;
  placing: Placing;
}

export interface Value {
  text: string; // empty if it is not given
  isDefault: boolean;
  slider: { value: number; low: number; high: number; words: string } | null;
}

export interface Settings {
  values: Record<string, Value>;
  notes: { warns: boolean; text: string }[];
  biomes: { name: string; rgb: number }[]; // the first is the sea
}

export interface Place {
  lat: number;
  lon: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Name {
  text: string;
  kind: string;
  place: Place;
}

export interface Camera extends Place {
  zoom: number;
}

export interface View {
  width: number;
  height: number;
  density: number; // a picture's pixels to each CSS pixel
  projection: string;
  camera: Camera | null; // null shows the whole map
}

/** A zoom about the middle of the view, and then a pan. */
export interface Move extends Point {
  factor: number;
}

/** A point of a picture that the user saw. */
export interface Spot extends Point {
  view: View;
}

export interface Look {
  layer: string;
  style: string;
  month: number; // 0 is the whole year
  day: number;
  overArtwork: boolean;
  movingWind: boolean;
  comparing: boolean;
  reading: boolean; // the coast and mountains as they were read, in place of the climate
}

/** In the order of ww_tool. */
export const BRUSHES = [
  "raise",
  "lower",
  "flatten",
  "smooth",
  "warmer",
  "colder",
  "wetter",
  "drier",
  "lowland",
  "sea",
  "biome",
] as const;

export interface Brush {
  tool: (typeof BRUSHES)[number];
  radius: number;
  strength: number; // from 0 to 1
  biome: number;
}

export interface Dab extends Brush {
  spot: Spot;
}

export type Shape = "island" | "arm" | "planet" | "archipelago";

export type Source = ({ files: File[]; main: string } | { shape: Shape }) & {
  options?: Record<string, string>;
};

export interface Request {
  product: string;
  file?: string;
  settings?: Record<string, string>;
  json?: boolean;
}

export type Failure = "refused" | "cancelled" | "crashed";

export class EngineError extends Error {
  constructor(
    readonly failure: Failure,
    message: string,
  ) {
    super(message);
  }
}

/** Whether the same work may yet succeed. */
export function wasCutShort(error: unknown): boolean {
  return error instanceof EngineError && error.failure !== "refused";
}

/** For a promise whose refusal needs no message. */
export function unlessCutShort(error: unknown): null {
  if (wasCutShort(error)) throw error;
  return null;
}

export interface Call {
  name: string;
  parameters: unknown[];
  lifeline: string; // a blob: URL, which the page revokes to cancel the call
}

export type Reply =
  | { step: string; shareDone: number }
  | { result: unknown; state: State | null }
  | { failure: Failure; message: string; state: State | null };
