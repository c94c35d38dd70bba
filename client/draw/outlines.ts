// Boxes around the selection and the tools' SelectionBoxes. Edges behind something show faintly through it.
import { DoubleSide, GreaterDepth, Mesh, ShaderMaterial, type ShaderMaterialParameters } from "three";
import type { Id } from "../wire/messages";
import { type Box, Material, Shape } from "../world/part";
import { flagOf, numberOf, referenceOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import { Batch } from "./batch";
import { OUTLINE_FRAGMENT, SURFACE_VERTEX } from "./shaders";
import type { Stage } from "./stage";

const SELECTION_COLOR = 0x35c8ff;
const SELECTION_TINT = 0.05;
const MARGIN_STUDS = 0.03;
/** More descendants than a tool can drag. Measuring so many in every frame of a changing world would slow it down. */
const VAST = 20_000;
/** The box of a vast instance is kept for this many times as long as it took to measure. */
const REST_RATIO = 30;

function outlineMaterial(pixels: number, strength: number, options: ShaderMaterialParameters): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: SURFACE_VERTEX,
    fragmentShader: OUTLINE_FRAGMENT,
    uniforms: { linePixels: { value: pixels * devicePixelRatio }, strength: { value: strength } },
    transparent: true,
    depthWrite: false,
    forceSinglePass: true,
    side: DoubleSide,
    ...options,
  });
}

export class Outlines {
  private readonly batch = new Batch(
    Shape.Block,
    outlineMaterial(2.6, 1, { polygonOffset: true, polygonOffsetUnits: -4 }),
  );
  private readonly hidden = new Mesh(this.batch.mesh.geometry, outlineMaterial(1.4, 0.3, { depthFunc: GreaterDepth }));
  private readonly resting = new Map<Id, { box: Box | undefined; update: number }>();
  private updates = 0;

  constructor(
    stage: Stage,
    private readonly scenery: Scenery,
    private readonly redraw: () => void,
  ) {
    this.batch.mesh.renderOrder = this.hidden.renderOrder = 2;
    stage.add(this.batch.mesh.add(this.hidden));
  }

  update(selection: readonly Id[]): void {
    this.updates++;
    this.batch.clear();
    for (const id of selection) this.outline(id, SELECTION_COLOR, SELECTION_TINT);
    for (const box of this.scenery.all("SelectionBox"))
      if (flagOf(box, "Visible"))
        this.outline(referenceOf(box, "Adornee"), numberOf(box, "Color3"), 1 - numberOf(box, "SurfaceTransparency"));
    this.hidden.geometry = this.batch.mesh.geometry;
  }

  private boxOf(id: Id): Box | undefined {
    const { looks } = this.scenery.view;
    const kept = this.resting.get(id);
    if (kept) return kept.box;
    if (!looks.holdsMore(id, VAST)) return looks.boundsOf(id);
    const began = performance.now();
    const measured = { box: looks.boundsOf(id), update: this.updates };
    this.resting.set(id, measured);
    const expire = () => {
      this.resting.delete(id);
      if (measured.update !== this.updates) this.redraw();
    };
    setTimeout(expire, (performance.now() - began) * REST_RATIO);
    return measured.box;
  }

  private outline(id: Id, color: number, opacity: number): void {
    const box = this.boxOf(id);
    if (!box) return;
    const { position, rotation } = box;
    const size = [box.size[0] + MARGIN_STUDS, box.size[1] + MARGIN_STUDS, box.size[2] + MARGIN_STUDS] as const;
    // Spreading the box into this would take most of a frame for a large selection.
    this.batch.add({
      position,
      rotation,
      size,
      shape: Shape.Block,
      color,
      material: Material.Neon,
      opacity,
      castsShadow: false,
    });
  }
}
