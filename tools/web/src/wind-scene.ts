// What wind.ts hands to either of its painters, and the look that they share.

/**
 * x,y pairs in m/s, to the right and down, row by row from the top; NaN off the map. They lie at
 * the centres of equal cells that cover the canvas.
 */
export interface WindField {
  columns: number;
  rows: number;
  vectors: Float32Array;
}

export type Ink = "light" | "dark";

export interface Scene {
  deflected: WindField;
  global: WindField;
  /** The share of the width, from the left, that shows the global wind. */
  wipe: number;
  ink: Ink;
  /** In CSS pixels, as every length here is. */
  width: number;
  height: number;
}

export const inkRgb = { light: [255, 255, 255], dark: [24, 36, 56] } as const;

/**
 * A particle goes pacePx * sqrt(speed + paceFloorMps) in a second. In proportion to the speed, the
 * slow wind over land would not show beside the sea's.
 */
export const pacePx = 14;
export const paceFloorMps = 0.6;

/** Each streak that stands out has this much of the canvas to itself. */
export const areaPerStreak = 420;
