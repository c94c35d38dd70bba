// Keeps batches together by place, so that a pass of the renderer spends one test on all that it cannot see there.
import { Box3, type Camera, Frustum, Matrix4, Object3D } from "three";

const frustum = new Frustum();
const toClip = new Matrix4();

/** Its children are in the world's own coordinates, and within its `bounds`. It has every layer that they have. */
export class District extends Object3D {
  readonly bounds = new Box3();

  /** Nothing in it has a transform, so the renderer need not visit each child to find one. */
  override updateMatrixWorld(): void {}
}

export class Districts extends Object3D {
  declare children: District[];

  override updateMatrixWorld(): void {}

  /** Hides the districts in which the camera could see nothing. Its matrices must be up to date. */
  cull(camera: Camera): void {
    frustum.setFromProjectionMatrix(toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const district of this.children)
      district.visible = district.layers.test(camera.layers) && frustum.intersectsBox(district.bounds);
  }
}
