// Keeps batches together by place, so that a pass of the renderer spends one test on all that it cannot see there.
// three.js takes five times as long to prepare a call as the call itself takes. So once it has drawn a plain opaque
// batch, the call is recorded, and repeated without it until the batch changes.
import { Box3, type Camera, Frustum, type Material, Matrix4, Object3D, type WebGLRenderer } from "three";
import { Shape } from "../world/part";
import { Batch } from "./batch";

/** The layer that the picture's camera sees. A recorded batch leaves it, and stays in those of the shadows. */
const PICTURE = 0;

const frustum = new Frustum();
const toClip = new Matrix4();

/** The vertex array belongs to three.js. */
interface Call {
  readonly bounds: Box3;
  readonly vertexArray: WebGLVertexArrayObject;
  readonly vertices: number;
  readonly instances: number;
  /** The type of its indices, if it has any. */
  readonly indexType: number | undefined;
}

const contextOf = (renderer: WebGLRenderer) => renderer.getContext() as WebGL2RenderingContext;

/** Describes the call that three.js has just made for the batch. */
function lastCall(gl: WebGL2RenderingContext, { bounds, count, mesh }: Batch): Call {
  const { index } = mesh.geometry;
  return {
    bounds,
    vertexArray: gl.getParameter(gl.VERTEX_ARRAY_BINDING),
    vertices: (index ?? mesh.geometry.getAttribute("position")).count,
    instances: count,
    indexType: index ? (index.array instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT) : undefined,
  };
}

/** Its batches are in the world's own coordinates. It has every layer that they have. */
export class District extends Object3D {
  readonly bounds = new Box3();
  readonly calls = new Map<Batch, Call>();
  /** From the camera, as of the last cull. */
  distance = 0;

  /** `plain` is the material whose calls are recorded, if any are. */
  constructor(private readonly plain: Material | undefined) {
    super();
  }

  hold(batch: Batch): void {
    const { mesh } = batch;
    this.add(mesh).layers.mask |= mesh.layers.mask;
    mesh.onAfterRender = (renderer, _scene, _camera, _geometry, material) => {
      if (material !== this.plain) return;
      this.calls.set(batch, lastCall(contextOf(renderer), batch));
      mesh.layers.disable(PICTURE);
    };
  }

  /** Call it after each change to one of its batches. */
  note(batch: Batch): void {
    this.bounds.union(batch.bounds);
    if (this.calls.delete(batch)) batch.mesh.layers.enable(PICTURE);
  }
}

export class Districts extends Object3D {
  declare children: District[];
  /** It draws nothing itself, but has three.js set the material up for the recorded calls. Add it to the scene. */
  readonly leader: Batch["mesh"];
  private recordedVersion: number;

  constructor(private readonly plain: Material) {
    super();
    this.leader = Object.assign(new Batch(Shape.Block, plain).mesh, { visible: true, frustumCulled: false });
    // It comes first, or a batch that three.js has drawn and recorded in the same pass would be drawn twice.
    this.leader.renderOrder = -1;
    this.leader.onAfterRender = (renderer) => this.repeatCalls(renderer);
    this.recordedVersion = plain.version;
  }

  open(mayMove: boolean): District {
    const district = new District(mayMove ? undefined : this.plain);
    this.add(district);
    return district;
  }

  /** Nothing in it has a transform, so the renderer need not visit each batch to find one. */
  override updateMatrixWorld(): void {}

  /** Hides the districts in which the camera could see nothing. Call it before each pass. */
  cull(camera: Camera): void {
    if (this.plain.version !== this.recordedVersion) this.forgetCalls();
    frustum.setFromProjectionMatrix(toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const district of this.children) {
      district.visible = district.layers.test(camera.layers) && frustum.intersectsBox(district.bounds);
      if (district.visible) district.distance = district.bounds.distanceToPoint(camera.position);
    }
  }

  /** A call is good for one shader program, in one context. */
  forgetCalls(): void {
    this.recordedVersion = this.plain.version;
    for (const district of this.children) for (const batch of district.calls.keys()) district.note(batch);
  }

  /** The nearest come first, so that what they hide is not shaded. */
  private repeatCalls(renderer: WebGLRenderer): void {
    const gl = contextOf(renderer);
    const bound = gl.getParameter(gl.VERTEX_ARRAY_BINDING);
    for (const { calls } of this.children.filter(({ visible }) => visible).sort((a, b) => a.distance - b.distance))
      for (const { bounds, vertexArray, vertices, instances, indexType } of calls.values()) {
        if (!frustum.intersectsBox(bounds)) continue;
        gl.bindVertexArray(vertexArray);
        if (indexType) gl.drawElementsInstanced(gl.TRIANGLES, vertices, indexType, 0, instances);
        else gl.drawArraysInstanced(gl.TRIANGLES, 0, vertices, instances);
        renderer.info.update(vertices, gl.TRIANGLES, instances);
      }
    gl.bindVertexArray(bound);
  }
}
