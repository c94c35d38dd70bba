// The sun's shadow map. It covers the player's surroundings, and is drawn again only when something there has moved.
// What stands still is kept in a map of its own, so that a move costs one copy, and the drawing of what may move.
import {
  DepthTexture,
  DoubleSide,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  RedFormat,
  type Scene,
  ShaderMaterial,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { CASTER_VERTEX, LATTICE_CASTER_FRAGMENT, SURFACE_VERTEX } from "./shaders";

/** Trusses cast apart from the rest, since a shader that cuts holes is slower. */
export const casterLayer = (isLattice: boolean, mayMove: boolean) => 1 + Number(isLattice) + 2 * Number(mayMove);

const COVERED_STUDS = 256;
const DEPTH_STUDS = 1024;
/** The map moves by whole steps, each a whole number of texels, so that shadows do not shimmer. */
const STEP_STUDS = 16;
const CLIP_TO_TEXTURE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

function depthTarget(pixels: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(pixels, pixels);
  depthTexture.compareFunction = LessEqualCompare;
  depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
  return new WebGLRenderTarget(pixels, pixels, { depthTexture, format: RedFormat });
}

export class Shadows {
  readonly uniforms;
  /** How often what stands still has been drawn. */
  stillDraws = 0;
  private readonly target: WebGLRenderTarget;
  private readonly still: WebGLRenderTarget;
  private readonly camera: OrthographicCamera;
  private readonly caster = new ShaderMaterial({
    vertexShader: CASTER_VERTEX,
    fragmentShader: "void main() { gl_FragColor = vec4(0); }",
    colorWrite: false,
  });
  private readonly latticeCaster = new ShaderMaterial({
    vertexShader: SURFACE_VERTEX,
    fragmentShader: LATTICE_CASTER_FRAGMENT,
    colorWrite: false,
    side: DoubleSide,
  });
  private isStale = true;
  private isStillStale = true;

  constructor(pixels: number) {
    this.target = depthTarget(pixels);
    this.still = depthTarget(pixels);
    const half = COVERED_STUDS / 2;
    this.camera = new OrthographicCamera(-half, half, half, -half, -DEPTH_STUDS / 2, DEPTH_STUDS / 2);
    this.uniforms = {
      shadowMap: { value: this.target.depthTexture },
      toShadowMap: { value: new Matrix4() },
      shadowTexel: { value: COVERED_STUDS / pixels },
    };
  }

  invalidate(onlyWhatMayMove = false): void {
    this.isStale = true;
    this.isStillStale ||= !onlyWhatMayMove;
  }

  update(renderer: WebGLRenderer, scene: Scene, focus: Vector3, toSun: Vector3): void {
    const mapping = this.aim(focus, toSun);
    if (!mapping.equals(this.uniforms.toShadowMap.value)) this.invalidate();
    if (!this.isStale) return;
    this.uniforms.toShadowMap.value = mapping;
    renderer.autoClear = false;
    if (this.isStillStale) {
      renderer.setRenderTarget(this.still);
      renderer.clear();
      this.cast(renderer, scene, false);
      this.stillDraws++;
    }
    renderer.initRenderTarget(this.target);
    renderer.copyTextureToTexture(this.still.depthTexture as DepthTexture, this.target.depthTexture as DepthTexture);
    renderer.setRenderTarget(this.target);
    this.cast(renderer, scene, true);
    renderer.autoClear = true;
    renderer.setRenderTarget(null);
    this.isStale = this.isStillStale = false;
  }

  private cast(renderer: WebGLRenderer, scene: Scene, mayMove: boolean): void {
    for (const isLattice of [false, true]) {
      this.camera.layers.set(casterLayer(isLattice, mayMove));
      scene.overrideMaterial = isLattice ? this.latticeCaster : this.caster;
      renderer.render(scene, this.camera);
    }
    scene.overrideMaterial = null;
  }

  private aim(focus: Vector3, toSun: Vector3): Matrix4 {
    const { camera } = this;
    const turn = camera.quaternion.setFromRotationMatrix(new Matrix4().lookAt(toSun, new Vector3(), camera.up));
    camera.position.copy(focus).applyQuaternion(turn.clone().invert());
    camera.position.divideScalar(STEP_STUDS).round().multiplyScalar(STEP_STUDS).applyQuaternion(turn);
    camera.updateMatrixWorld();
    return CLIP_TO_TEXTURE.clone().multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
  }
}
