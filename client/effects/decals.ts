// Decals and Textures. Each is its part drawn again, but only the one face, so it follows any shape and takes the light.
import { Matrix3, ShaderMaterial, Vector3, Vector4 } from "three";
import { Batch } from "../draw/batch";
import type { Stage } from "../draw/stage";
import type { Id, Node } from "../wire/messages";
import { Material, type Part, reachOf } from "../world/part";
import { numberOf, textOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import type { Pictures } from "./pictures";
import type { Placing } from "./placing";

const DECAL_CLASSES = ["Decal", "Texture"] as const;
/** These two limits are for each Group. */
const MOST_DECALS = 4000;
/** Decals that differ only in their parts, colours and transparencies are one layer, which is one draw call. */
const MOST_LAYERS = 200;
/** When not all are drawn, the nearest are chosen again after a walk of this length. */
const RECHOOSE_STUDS = 32;
const SMALLEST_TILE = 0.001;

/** By NormalId: the directions to the picture's right, toward its bottom, and out of it. */
const FACE_AXES = [
  [0, 0, -1, 0, -1, 0, 1, 0, 0],
  [-1, 0, 0, 0, 0, -1, 0, 1, 0],
  [1, 0, 0, 0, -1, 0, 0, 0, 1],
  [0, 0, 1, 0, -1, 0, -1, 0, 0],
  [-1, 0, 0, 0, 0, 1, 0, -1, 0],
  [-1, 0, 0, 0, -1, 0, 0, 0, -1],
];

/** The size of a tile and the offset, in studs; all 0 for a picture that is stretched. */
function tilingOf(decal: Node): number[] {
  if (decal.className !== "Texture") return [0, 0, 0, 0];
  const tile = (name: string) => Math.max(Math.abs(numberOf(decal, name)), SMALLEST_TILE);
  return [
    tile("StudsPerTileU"),
    tile("StudsPerTileV"),
    numberOf(decal, "OffsetStudsU"),
    numberOf(decal, "OffsetStudsV"),
  ];
}

class Layer {
  readonly batch: Batch;
  text = "";
  private readonly uniforms = {
    picture: { value: null as unknown },
    faceAxes: { value: new Matrix3() },
    tiling: { value: new Vector4() },
  };

  constructor(
    stage: Stage,
    readonly shape: number,
  ) {
    const { vertexShader, fragmentShader, uniforms, defines } = stage.surfaces.opaque;
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { ...uniforms, ...this.uniforms },
      defines: { ...defines, DECAL: 1, CONES: 1 },
      transparent: true,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    });
    this.batch = new Batch(shape, material);
    stage.add(this.batch.mesh);
  }

  /** Decals come before all else that is clear, the lowest ZIndex first. */
  begin(decal: Node): this {
    this.text = textOf(decal, "Texture");
    this.uniforms.faceAxes.value.fromArray(FACE_AXES[numberOf(decal, "Face")] as number[]);
    this.uniforms.tiling.value.fromArray(tilingOf(decal));
    this.batch.mesh.renderOrder = Math.atan(numberOf(decal, "ZIndex")) - 2;
    this.batch.clear();
    return this;
  }

  show(pictures: Pictures): void {
    this.uniforms.picture.value = pictures.get(this.text);
    this.batch.mesh.visible = this.uniforms.picture.value !== undefined;
  }

  dispose(): void {
    this.batch.dispose();
    this.batch.mesh.material.dispose();
  }
}

/** Decals that are arranged together, all over again when one of them changes. */
class Group {
  /** The parts that figures draw. They move with no change to the world. */
  worn: Id[] = [];
  private layers = new Map<string, Layer>();
  private nodes: Node[] = [];
  private readonly parts = new Set<Id>();
  private hasMoved = false;
  /** Where the player was when the nearest were chosen, if some were left out. */
  private chosenAt: Vector3 | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly placing: Placing,
    private readonly pictures: Pictures,
  ) {}

  /** Returns whether the part has a decal of this group. */
  notePart(id: Id): boolean {
    this.hasMoved ||= this.parts.has(id);
    return this.parts.has(id);
  }

  update(nodes: Node[], focus: Vector3): void {
    const isSame =
      nodes === this.nodes || (nodes.length === this.nodes.length && nodes.every((node, i) => node === this.nodes[i]));
    this.nodes = nodes;
    if (!isSame || this.hasMoved || this.worn.length > 0 || (this.chosenAt?.distanceTo(focus) ?? 0) > RECHOOSE_STUDS)
      this.arrange(focus);
    for (const layer of this.layers.values()) layer.show(this.pictures);
  }

  private arrange(focus: Vector3): void {
    const spare = [...this.layers.values()];
    const placed = this.place(focus);
    let drawn = 0;
    this.layers = new Map();
    for (const { node, part } of placed.slice(0, MOST_DECALS)) {
      const layer = this.layerFor(node, part.shape, spare);
      const look = { color: numberOf(node, "Color3"), opacity: 1 - numberOf(node, "Transparency") };
      layer?.batch.add({ ...part, ...look, material: Material.SmoothPlastic });
      if (layer) drawn++;
    }
    for (const layer of spare) layer.dispose();
    this.chosenAt = drawn < placed.length ? focus.clone() : undefined;
  }

  /** The decals that are on parts, nearest first. */
  private place(focus: Vector3): { node: Node; part: Part }[] {
    const centre = new Vector3();
    const placed = [];
    this.hasMoved = false;
    this.parts.clear();
    this.worn = [];
    for (const node of this.nodes) {
      const part = this.placing.partOf(node.parent);
      this.parts.add(node.parent);
      if (this.placing.isWorn(node.parent)) this.worn.push(node.parent);
      if (part)
        placed.push({ node, part, distance: centre.fromArray(part.position).distanceTo(focus) - reachOf(part) });
    }
    return placed.sort((a, b) => a.distance - b.distance);
  }

  private layerFor(decal: Node, shape: number, spare: Layer[]): Layer | undefined {
    const key = [
      shape,
      numberOf(decal, "Face"),
      numberOf(decal, "ZIndex"),
      tilingOf(decal),
      textOf(decal, "Texture"),
    ].join();
    if (!this.layers.has(key) && this.layers.size < MOST_LAYERS) {
      const at = spare.findIndex((layer) => layer.shape === shape);
      const [layer = new Layer(this.stage, shape)] = at < 0 ? [] : spare.splice(at, 1);
      this.layers.set(key, layer.begin(decal));
    }
    return this.layers.get(key);
  }
}

/** Decals on parts that have ever changed are kept apart, so that one door does not have a town's arranged again. */
export class Decals {
  private readonly still: Group;
  private readonly restless: Group;
  private restlessParts = new Set<Id>();
  /** The decals of each group, and the scenery's version of them. It is undefined when they must be divided again. */
  private divided: { still: Node[]; restless: Node[]; version: number } | undefined;

  constructor(
    stage: Stage,
    private readonly scenery: Scenery,
    placing: Placing,
    private readonly pictures: Pictures,
  ) {
    this.still = new Group(stage, placing, pictures);
    this.restless = new Group(stage, placing, pictures);
    scenery.view.media.onChange(() => {
      this.divided = undefined;
    });
  }

  notePart(id: Id): void {
    if (this.still.notePart(id)) this.makeRestless(id);
    this.restless.notePart(id);
  }

  update(focus: Vector3): void {
    const version = this.scenery.versionOf(DECAL_CLASSES);
    for (const id of this.still.worn) this.makeRestless(id);
    if (this.divided?.version !== version) this.divided = { ...this.divide(), version };
    this.still.update(this.divided.still, focus);
    this.restless.update(this.divided.restless, focus);
  }

  private makeRestless(part: Id): void {
    this.restlessParts.add(part);
    this.divided = undefined;
  }

  private divide(): { still: Node[]; restless: Node[] } {
    const [still, restless]: [Node[], Node[]] = [[], []];
    for (const className of DECAL_CLASSES)
      for (const node of this.scenery.all(className))
        if (numberOf(node, "Transparency") < 1 && this.pictures.urlOf(textOf(node, "Texture")))
          (this.restlessParts.has(node.parent) ? restless : still).push(node);
    this.restlessParts = new Set(restless.map((node) => node.parent));
    return { still, restless };
  }
}
