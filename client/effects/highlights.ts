// Highlights. The stencil buffer lets each tint a pixel once; its line is its parts drawn a little larger, where the
// tint was not.
import { Mesh, NotEqualStencilFunc, ReplaceStencilOp, ShaderMaterial, Vector4 } from "three";
import { Batch } from "../draw/batch";
import type { Crowd } from "../draw/crowd";
import { INSTANCE } from "../draw/shaders";
import type { Stage } from "../draw/stage";
import type { Id, Node } from "../wire/messages";
import type { Part } from "../world/part";
import { flagOf, numberOf, referenceOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import type { Placing } from "./placing";
import { channelsOf } from "./sequences";

const MOST_HIGHLIGHTS = 31;
/** For all of them together. */
const MOST_INSTANCES = 4000;
const LINE_PIXELS = 2.5;
const OCCLUDED = 1;
const FIRST_RENDER_ORDER = 3;

const VERTEX = /* glsl */ `${INSTANCE}
uniform float margin; // As a share of half the screen's height.

void main() {
  vec3 world = centreAndLayer.xyz + turned(stretched());
  float studs = margin * abs(projected(world).w) / projectionMatrix[1][1];
  gl_Position = projected(world + turned(position * 2.0 * studs));
}`;

const FRAGMENT = /* glsl */ `
uniform vec4 tint;

void main() {
  gl_FragColor = tint;
}`;

function makeMaterial(index: number) {
  const uniforms = { tint: { value: new Vector4() }, margin: { value: 0 } };
  const material = new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms,
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
    stencilWrite: true,
    stencilRef: index + 1,
    stencilFunc: NotEqualStencilFunc,
    stencilZPass: ReplaceStencilOp,
  });
  return Object.assign(material, { uniforms });
}

class Highlight {
  private readonly fill;
  private readonly line;
  private readonly byShape = new Map<number, { batch: Batch; outline: Mesh }>();

  constructor(
    private readonly stage: Stage,
    private readonly index: number,
  ) {
    this.fill = makeMaterial(index);
    this.line = makeMaterial(index);
  }

  clear(): void {
    for (const { batch } of this.byShape.values()) batch.clear();
  }

  show(node: Node, parts: readonly Part[]): void {
    const tintOf = (kind: string) => [
      ...channelsOf(numberOf(node, `${kind}Color`)),
      1 - numberOf(node, `${kind}Transparency`),
    ];
    this.fill.uniforms.tint.value.fromArray(tintOf("Fill"));
    this.line.uniforms.tint.value.fromArray(tintOf("Outline"));
    this.line.uniforms.margin.value = (2 * LINE_PIXELS) / innerHeight;
    this.fill.depthTest = this.line.depthTest = numberOf(node, "DepthMode") === OCCLUDED;
    for (const part of parts) this.batchFor(part.shape).add(part);
    for (const { batch, outline } of this.byShape.values()) outline.geometry = batch.mesh.geometry;
  }

  private batchFor(shape: number): Batch {
    const known = this.byShape.get(shape);
    if (known) return known.batch;
    const batch = new Batch(shape, this.fill);
    const outline = new Mesh(batch.mesh.geometry, this.line);
    batch.mesh.renderOrder = FIRST_RENDER_ORDER + 2 * this.index;
    outline.renderOrder = batch.mesh.renderOrder + 1;
    this.stage.add(batch.mesh.add(outline));
    this.byShape.set(shape, { batch, outline });
    return batch;
  }
}

export class Highlights {
  private readonly pool: Highlight[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly placing: Placing,
    private readonly crowd: Crowd,
  ) {}

  update(): void {
    for (const highlight of this.pool) highlight.clear();
    const budget = { left: MOST_INSTANCES };
    let count = 0;
    for (const node of this.scenery.all("Highlight")) {
      if (count === MOST_HIGHLIGHTS) return;
      const parts = flagOf(node, "Enabled")
        ? this.partsWithin(referenceOf(node, "Adornee") || node.parent, budget)
        : [];
      if (parts.length === 0) continue;
      this.pool[count] ??= new Highlight(this.stage, count);
      this.pool[count++]?.show(node, parts);
    }
  }

  /** A Highlight that is left in the workspace itself marks nothing. */
  private partsWithin(root: Id, budget: { left: number }): Part[] {
    const { view } = this.scenery;
    const parts: Part[] = [];
    const ids = view.get(root)?.className === "Workspace" ? [] : [root];
    for (const id of ids) {
      if (budget.left-- <= 0) break;
      const figure = this.crowd.blocksOf(id);
      const part = this.placing.partOf(id);
      parts.push(...(figure ?? (part ? [part] : [])).filter(({ opacity }) => opacity > 0));
      if (!figure && ids.length < MOST_INSTANCES) ids.push(...view.children(id).slice(0, MOST_INSTANCES));
    }
    return parts;
  }
}
