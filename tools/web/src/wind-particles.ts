// The moving wind, in WebGL2. One draw call both moves the particles, by transform feedback, and
// paints them. Their trails are what earlier frames left on the canvas, dimmed a little each time.
import {
  type Scene,
  type WindField,
  areaPerStreak,
  inkRgb,
  paceFloorMps,
  pacePx,
} from "./wind-scene.js";

export const mostParticles = 100_000;
const trailSeconds = 0.9;

const moveShader = `#version 300 es
layout(location = 0) in vec3 particle; // place, from 0 to 1; share of its life gone
uniform sampler2D deflectedWind, globalWind; // x, y, 1 on the map
uniform vec2 sizePx;
uniform float wipe, seconds, streaks, pixelRatio;
uniform uint frame;
out vec3 moved;
out float opacity, radius;

// Two rounds of xorshift and multiply.
float random(uint seed) {
  seed = (seed ^ seed >> 16) * 0x7feb352du;
  seed = (seed ^ seed >> 15) * 0x846ca68bu;
  return float((seed ^ seed >> 16) >> 8) / 16777216.;
}

void main() {
  uint id = uint(gl_VertexID);
  vec3 wind = particle.x < wipe ? texture(globalWind, particle.xy).xyz
                                : texture(deflectedWind, particle.xy).xyz;
  float speed = max(length(wind.xy), .01);
  float pace = float(${pacePx}) * sqrt(speed + float(${paceFloorMps}));
  // A longer step than a dot's width would break the trail.
  vec2 stepPx = wind.xy / speed * min(pace * seconds, 2.2);
  float lifeSeconds = 2.5 + 2.5 * random(id);
  moved = particle + vec3(stepPx / sizePx, seconds / lifeSeconds);
  if (moved.z >= 1.) {
    uint seed = 2u * (id + frame * ${mostParticles}u);
    vec2 margin = 60. / sizePx; // so that some blow in over the edge
    moved = vec3(mix(-margin, 1. + margin, vec2(random(seed), random(seed + 1u))), 0.);
  }

  // The first few stand out and the rest are a faint grain, so the map shows through, and little
  // changes when a slow machine drops the last.
  float rank = float(id) / streaks;
  float prominence = mix(.07, 1., 1. / (1. + rank * rank * rank));
  float alive = smoothstep(0., .15, moved.z) * (1. - smoothstep(.75, 1., moved.z));
  opacity = prominence * alive * smoothstep(.6, 1., wind.z) * mix(.55, .9, smoothstep(0., 2., speed));
  radius = pixelRatio * mix(.5, 1., prominence);
  gl_PointSize = 4. * radius;
  gl_Position = vec4(2. * moved.x - 1., 1. - 2. * moved.y, opacity > .004 ? 0. : 2., 1.);
}`;

const dotShader = `#version 300 es
precision mediump float;
uniform vec3 ink;
in float opacity, radius;
out vec4 colour;
void main() {
  float away = length(gl_PointCoord - .5) * 4. * radius;
  float core = clamp(radius + .5 - away, 0., 1.);
  // A slight shadow keeps light ink apart from pale land.
  float shadow = ink.g * .3 * clamp(2. * radius + .3 - away, 0., 1.);
  colour = opacity * vec4(ink * core, core + shadow * (1. - core));
}`;

const coverShader = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0., 1.);
}`;

// Multiplying alone would never bring a byte down to zero, so one level is taken off too.
const dimShader = `#version 300 es
precision mediump float;
out vec4 colour;
void main() { colour = vec4(1. / 255.); }`;

function link(gl: WebGL2RenderingContext, vertex: string, fragment: string, kept: string[] = []) {
  const program = gl.createProgram();
  const stages = [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const;
  for (const [type, source] of stages) {
    const shader = gl.createShader(type);
    if (!shader) continue; // the context is lost
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, kept, gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    console.error("The wind cannot be drawn:", gl.getProgramInfoLog(program));
  }
  return program;
}

/** NaN would spread through a texture's filter, so a third channel says where the map is. */
function texelsOf({ columns, rows, vectors }: WindField): Float32Array {
  const texels = new Float32Array(4 * columns * rows);
  for (let node = 0; node < columns * rows; node++) {
    const right = vectors[2 * node] ?? NaN;
    const down = vectors[2 * node + 1] ?? NaN;
    if (Number.isFinite(right + down)) {
      texels[4 * node] = right;
      texels[4 * node + 1] = down;
      texels[4 * node + 2] = 1;
    }
  }
  return texels;
}

export class Particles {
  /** Whether the processor stands in for a graphics card. */
  readonly emulated: boolean;
  private readonly move: WebGLProgram;
  private readonly dim: WebGLProgram;
  private buffers: [read: WebGLBuffer, written: WebGLBuffer];
  private readonly uploaded: WindField[] = [];
  private frame = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.move = link(gl, moveShader, dotShader, ["moved"]);
    this.dim = link(gl, coverShader, dimShader);

    const scattered = Float32Array.from({ length: 3 * mostParticles }, Math.random);
    this.buffers = [gl.createBuffer(), gl.createBuffer()];
    for (const buffer of this.buffers) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, scattered, gl.DYNAMIC_COPY);
    }
    gl.enableVertexAttribArray(0);
    for (const unit of [gl.TEXTURE0, gl.TEXTURE1]) {
      gl.activeTexture(unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    gl.enable(gl.BLEND);

    const names = gl.getExtension("WEBGL_debug_renderer_info");
    const renderer = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    this.emulated = /SwiftShader|llvmpipe|Basic Render/.test(renderer);
  }

  clear(): void {
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /** Moves and paints the first `count` particles. */
  advance(scene: Scene, count: number, seconds: number): void {
    const { gl } = this;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    const [read, written] = this.buffers;
    gl.bindBuffer(gl.ARRAY_BUFFER, read);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    this.dimTrails(seconds);

    this.describe(scene, seconds);
    gl.blendEquation(gl.MAX); // or a slow particle would blot
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, written);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, count);
    gl.endTransformFeedback();
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    this.buffers = [written, read];
  }

  private dimTrails(seconds: number): void {
    const { gl } = this;
    gl.useProgram(this.dim);
    gl.blendEquation(gl.FUNC_REVERSE_SUBTRACT);
    gl.blendColor(0, 0, 0, Math.exp(-seconds / trailSeconds));
    gl.blendFunc(gl.ONE, gl.CONSTANT_ALPHA);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  private describe(scene: Scene, seconds: number): void {
    const { gl } = this;
    [scene.deflected, scene.global].forEach((field, unit) => {
      if (this.uploaded[unit] === field) return;
      this.uploaded[unit] = field;
      gl.activeTexture(gl.TEXTURE0 + unit);
      const { columns, rows } = field;
      const texels = texelsOf(field);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA16F, columns, rows, 0, gl.RGBA, gl.FLOAT, texels);
    });
    const at = (name: string) => gl.getUniformLocation(this.move, name);
    const ink = inkRgb[scene.ink].map((level) => level / 255);
    gl.useProgram(this.move);
    gl.uniform1i(at("deflectedWind"), 0);
    gl.uniform1i(at("globalWind"), 1);
    gl.uniform2f(at("sizePx"), scene.width, scene.height);
    gl.uniform1f(at("wipe"), scene.wipe > 0 ? scene.wipe : -1);
    gl.uniform1f(at("seconds"), seconds);
    gl.uniform1f(at("streaks"), (scene.width * scene.height) / areaPerStreak);
    gl.uniform1f(at("pixelRatio"), gl.drawingBufferWidth / scene.width);
    gl.uniform1ui(at("frame"), ++this.frame);
    gl.uniform3fv(at("ink"), ink);
  }
}
