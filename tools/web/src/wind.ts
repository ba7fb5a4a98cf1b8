// Shows the wind on a transparent canvas, and decides when and how richly: as particles, as fewer
// of them if frames drop, or as a still picture. It knows nothing of climates or projections.
import { Particles, mostParticles } from "./wind-particles.js";
import { type Ink, type Scene, type WindField, areaPerStreak } from "./wind-scene.js";
import { drawStreaks } from "./wind-streaks.js";

export type { Ink, WindField };

const leastAreaPerParticle = 9;
const mostCanvasPixels = 4e6;
const frameMs = 1000 / 60;
/** Without a graphics card, frames take their time from the climate. */
const emulatedFrameMs = 1000 / 20;
const judgedOverMs = 400;

export class Wind {
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly still: CanvasRenderingContext2D | null = null;
  private moving?: Particles;
  private fields?: Pick<Scene, "deflected" | "global">;
  private look: Omit<Scene, "deflected" | "global"> = {
    wipe: 0,
    ink: "light",
    width: 0,
    height: 0,
  };
  private visible = true;
  /** As many particles as this machine keeps up with, and as many as were last drawn. */
  private affordable = mostParticles;
  private drawn = 0;
  private request = 0;
  /** Since the last pause. */
  private pace?: { lastMs: number; sinceMs: number; frames: number };

  constructor(private readonly canvas: HTMLCanvasElement) {
    const gl = this.reducedMotion.matches
      ? null
      : canvas.getContext("webgl2", {
          antialias: false,
          depth: false,
          preserveDrawingBuffer: true,
        });
    if (gl) {
      this.moving = new Particles(gl);
      canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // asks for it back
        this.moving = undefined;
      });
      canvas.addEventListener("webglcontextrestored", () => {
        this.moving = new Particles(gl);
        this.refresh();
      });
    } else {
      this.still = canvas.getContext("2d");
    }
    new ResizeObserver(() => {
      this.resize();
    }).observe(canvas);
    this.reducedMotion.addEventListener("change", () => {
      this.refresh();
    });
    document.addEventListener("visibilitychange", () => (this.pace = undefined));
    this.report("hidden", 0);
  }

  /** How many are moving. */
  get particles(): number {
    return this.drawn;
  }

  /** The particles carry on from where they are. */
  setFields(deflected: WindField, global = deflected): void {
    this.fields = { deflected: { ...deflected }, global: { ...global } };
    this.refresh();
  }

  /** Left of this share of the width, the wind is the global one. */
  setWipe(fraction: number): void {
    this.look.wipe = fraction;
    this.refresh();
  }

  setInk(ink: Ink): void {
    if (ink !== this.look.ink) this.moving?.clear();
    this.look.ink = ink;
    this.refresh();
  }

  setVisible(visible: boolean): void {
    this.visible = visible;
    this.refresh();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const sharpest = this.moving?.emulated ? 1 : devicePixelRatio;
    const ratio = Math.min(sharpest, Math.sqrt(mostCanvasPixels / (width * height)));
    this.look = { ...this.look, width, height };
    if (width * height > 0) {
      this.canvas.width = Math.round(width * ratio);
      this.canvas.height = Math.round(height * ratio);
    }
    this.refresh();
  }

  private report(state: "moving" | "still" | "hidden", particles: number): void {
    if (state !== "moving") this.pace = undefined;
    if (this.canvas.dataset.wind === state && this.drawn === particles) return;
    this.drawn = particles;
    this.canvas.dataset.wind = state;
    this.canvas.dataset.particles = String(particles);
  }

  private refresh(): void {
    this.request ||= requestAnimationFrame((nowMs) => {
      this.request = 0;
      this.draw(nowMs);
    });
  }

  private draw(nowMs: number): void {
    const area = this.look.width * this.look.height;
    const scene = this.visible && area > 0 && this.fields && { ...this.fields, ...this.look };
    if (scene && this.still) {
      drawStreaks(this.still, scene);
      this.report("still", 0);
    } else if (scene && this.moving && this.reducedMotion.matches) {
      // Asked for after the canvas was given to WebGL: a second's worth of trails, at once.
      this.moving.clear();
      for (let step = 0; step < 30; step++) this.moving.advance(scene, this.fewest(), 1 / 30);
      this.report("still", 0);
    } else if (scene && this.moving) {
      this.animate(this.moving, scene, nowMs);
      this.refresh();
    } else {
      this.moving?.clear();
      this.still?.clearRect(0, 0, this.look.width, this.look.height);
      this.report("hidden", 0);
    }
  }

  /** The particles that stand out. */
  private fewest(): number {
    const area = this.look.width * this.look.height;
    return Math.min(Math.ceil((2 * area) / areaPerStreak), mostParticles);
  }

  private animate(moving: Particles, scene: Scene, nowMs: number): void {
    const wantedMs = moving.emulated ? emulatedFrameMs : frameMs;
    const pace = (this.pace ??= { lastMs: nowMs - wantedMs, sinceMs: nowMs, frames: -1 });
    const passedMs = nowMs - pace.lastMs;
    if (passedMs < 0.7 * wantedMs) return; // the screen is faster than the wind needs
    pace.lastMs = nowMs;
    pace.frames++;
    if (nowMs - pace.sinceMs > judgedOverMs) {
      const slowness = (nowMs - pace.sinceMs) / pace.frames / wantedMs;
      if (slowness > 1.4) this.affordable = Math.max(this.drawn / slowness ** 2, this.fewest());
      else if (slowness < 1.1 && !moving.emulated) this.affordable = 1.2 * this.drawn;
      pace.sinceMs = nowMs;
      pace.frames = 0;
    }
    const room = (scene.width * scene.height) / leastAreaPerParticle;
    const count = Math.ceil(Math.min(this.affordable, room, mostParticles));
    moving.advance(scene, count, Math.min(passedMs, 100) / 1000);
    this.report("moving", count);
  }
}
