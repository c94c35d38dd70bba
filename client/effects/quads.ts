// Clear four-sided pieces that are made anew for each frame: particles, beams and trails. Each texture is one draw call.
import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  Mesh,
  OneFactor,
  ShaderMaterial,
  Sphere,
  type Texture,
  Vector3,
  Vector4,
} from "three";
import type { Stage } from "../draw/stage";
import type { Node } from "../wire/messages";
import { numberOf } from "../world/properties";
import { type Sequence, sample, sequenceOf } from "./sequences";

const MOST_QUADS = 10_000;
/** Drawing costs by the pixel, so no more are taken once they would cover the screen about this many times. */
const MOST_SCREENS = 40;
const FIRST_CAPACITY = 256;
const STRIDE = 9;
const RENDER_ORDER = 1.5;

/** How something takes colour and light. */
export interface Paint {
  readonly color: Sequence;
  readonly brightness: number;
  /** LightEmission and LightInfluence. */
  readonly glow: number;
  readonly lit: number;
}

export const paintOf = (node: Node): Paint => ({
  color: sequenceOf(node, "Color"),
  brightness: numberOf(node, "Brightness"),
  glow: MathUtils.clamp(numberOf(node, "LightEmission"), 0, 1),
  lit: numberOf(node, "LightInfluence"),
});

/** One end of a piece. Its `v` is how far down the texture it is. */
export class Edge {
  readonly centre = new Vector3();
  /** From the centre to the texture's right side. */
  readonly reach = new Vector3();
  readonly tint = new Vector4();
  v = 0;
}

const SHADERS = {
  vertexShader: /* glsl */ `
attribute vec4 tint;
varying vec4 vTint;
varying vec2 vUv;

void main() {
  vTint = tint;
  vUv = uv;
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}`,
  fragmentShader: /* glsl */ `
uniform sampler2D picture;
varying vec4 vTint;
varying vec2 vUv;

void main() {
  gl_FragColor = texture(picture, vUv) * vTint;
}`,
};

class Sheet {
  readonly picture = { value: null as Texture | null };
  readonly mesh = new Mesh(
    new BufferGeometry(),
    new ShaderMaterial({
      ...SHADERS,
      uniforms: { picture: this.picture },
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      blending: CustomBlending,
      blendSrc: OneFactor,
    }),
  );
  count = 0;
  private buffer = new InterleavedBuffer(new Float32Array(), STRIDE);

  add(top: Edge, bottom: Edge): void {
    if (this.count * 4 === this.buffer.count) this.grow();
    const first = this.count++ * 4;
    this.write(first, top, -1);
    this.write(first + 1, top, 1);
    this.write(first + 2, bottom, -1);
    this.write(first + 3, bottom, 1);
  }

  finish(): void {
    this.mesh.visible = this.count > 0;
    if (this.count === 0) return;
    this.mesh.geometry.setDrawRange(0, this.count * 6);
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.count * 4 * STRIDE);
    this.buffer.needsUpdate = true;
  }

  private write(vertex: number, { centre, reach, tint, v }: Edge, side: number): void {
    const [floats, at] = [this.buffer.array, vertex * STRIDE];
    floats[at] = centre.x + side * reach.x;
    floats[at + 1] = centre.y + side * reach.y;
    floats[at + 2] = centre.z + side * reach.z;
    floats[at + 3] = 0.5 + side / 2;
    floats[at + 4] = v;
    tint.toArray(floats, at + 5);
  }

  private grow(): void {
    const capacity = Math.max(this.count * 2, FIRST_CAPACITY);
    const floats = new Float32Array(capacity * 4 * STRIDE);
    floats.set(this.buffer.array);
    this.buffer = new InterleavedBuffer(floats, STRIDE).setUsage(DynamicDrawUsage);
    const corners = [0, 2, 1, 1, 2, 3];
    const indices = Uint16Array.from({ length: capacity * 6 }, (_, i) => 4 * Math.floor(i / 6) + corners[i % 6]);
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry()
      .setIndex(new BufferAttribute(indices, 1))
      .setAttribute("position", new InterleavedBufferAttribute(this.buffer, 3, 0))
      .setAttribute("uv", new InterleavedBufferAttribute(this.buffer, 2, 3))
      .setAttribute("tint", new InterleavedBufferAttribute(this.buffer, 4, 5));
    this.mesh.geometry.boundingSphere = new Sphere();
  }
}

export class Quads {
  private readonly pool: Sheet[] = [];
  private readonly sheets = new Map<Texture, Sheet>();
  private readonly daylight = new Vector3();
  private count = 0;
  private screens = 0;

  constructor(private readonly stage: Stage) {}

  begin(): void {
    const { skyLight, sunColor } = this.stage.light.uniforms;
    const { x, y, z } = this.daylight.copy(skyLight.value).add(sunColor.value);
    this.daylight.set(Math.sqrt(x), Math.sqrt(y), Math.sqrt(z)).clampScalar(0, 1);
    this.count = this.screens = 0;
    this.sheets.clear();
    for (const sheet of this.pool) sheet.count = 0;
  }

  /** Gives the edge the paint's colour at that time, which is from 0 to 1. */
  tint(edge: Edge, { color, brightness, glow, lit }: Paint, time: number, transparency: number): void {
    const opacity = MathUtils.clamp(1 - transparency, 0, 1);
    for (let i = 0; i < 3; i++) {
      const light = MathUtils.lerp(brightness, this.daylight.getComponent(i), lit);
      edge.tint.setComponent(i, Math.min(sample(color, time, i + 1) * light, 1) * opacity);
    }
    edge.tint.w = opacity * (1 - glow);
  }

  add(texture: Texture, top: Edge, bottom: Edge): void {
    if (this.count === MOST_QUADS || this.screens > MOST_SCREENS) return;
    const eye = this.stage.camera.position;
    const area = (top.reach.length() + bottom.reach.length()) * top.centre.distanceTo(bottom.centre);
    const share = area / (top.centre.distanceToSquared(eye) + bottom.centre.distanceToSquared(eye));
    if (!(share > 0)) return;
    this.screens += Math.min(share, 1);
    this.count++;
    (this.sheets.get(texture) ?? this.open(texture)).add(top, bottom);
  }

  finish(): void {
    for (const sheet of this.pool) sheet.finish();
  }

  private open(texture: Texture): Sheet {
    if (this.pool.length === this.sheets.size) {
      const made = new Sheet();
      this.pool.push(made);
      this.stage.add(Object.assign(made.mesh, { frustumCulled: false, renderOrder: RENDER_ORDER }));
    }
    const sheet = this.pool[this.sheets.size];
    sheet.picture.value = texture;
    this.sheets.set(texture, sheet);
    return sheet;
  }
}
