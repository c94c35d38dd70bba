// The canvas, its camera and its scene.
import {
  DoubleSide,
  Mesh,
  type Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  type Ray,
  Raycaster,
  Scene,
  ShaderMaterial,
  Vector2,
  type Vector3,
  type WebGLRenderer,
} from "three";
import type { Viewport } from "../world/controls";
import { isTruss } from "../world/part";
import { Districts } from "./districts";
import { layerOf, patternTexture } from "./finishes";
import { Light } from "./light";
import { makeRenderer } from "./renderer";
import { SKY_FRAGMENT, SKY_VERTEX, SURFACE_FRAGMENT, SURFACE_VERTEX } from "./shaders";
import { casterLayer, Shadows } from "./shadows";

const QUALITIES = {
  fine: { antialias: true, mostPixelRatio: 2, anisotropy: 8, shadowPixels: 2048, shadowTaps: 4 },
  fast: { antialias: false, mostPixelRatio: 1, anisotropy: 1, shadowPixels: 1024, shadowTaps: 1 },
};
export type Quality = keyof typeof QUALITIES;

/** From top to bottom. An upright screen gets more, or it would show little to either side. */
const VIEW_DEGREES = 60;
/** An upright phone has its windows across the top, so the picture is lowered by this share of its height. */
const PHONE_LOWERING = 0.11;
const WIDEST_VIEW_DEGREES = 95;
const NEAREST_STUDS = 0.3;
/** The haze is complete a little nearer than this. */
const FARTHEST_STUDS = 1100;

/** Half of what a field of view spans, at a depth of one stud. */
const spreadOf = (degrees: number) => Math.tan((degrees * Math.PI) / 360);

/** What parts are drawn with. Without `shadows`, the sun reaches everything that faces it. */
export function makeSurfaces(light: Light, shadows?: { uniforms: Shadows["uniforms"]; taps: number }) {
  const shared = {
    vertexShader: SURFACE_VERTEX,
    fragmentShader: SURFACE_FRAGMENT,
    uniforms: { ...light.uniforms, ...shadows?.uniforms, patterns: { value: patternTexture } },
    defines: shadows ? { SHADOW_TAPS: shadows.taps } : {},
  };
  // Clear parts win a tie, so that a ghost shows against the face that it lies in.
  const inFront = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
  const seeThrough = { ...inFront, transparent: true, depthWrite: false };
  const lattice = { ...inFront, defines: { ...shared.defines, LATTICE: 1 }, side: DoubleSide, forceSinglePass: true };
  const [opaque, clear, opaqueLattice, clearLattice] = [{}, seeThrough, lattice, { ...lattice, ...seeThrough }].map(
    (options) => new ShaderMaterial({ ...shared, ...options }),
  ) as [ShaderMaterial, ShaderMaterial, ShaderMaterial, ShaderMaterial];
  return {
    opaque,
    clear,
    /** Cones cost every pixel something, so the shaders go without them until a world has such a light. */
    addCones(): void {
      if (opaque.defines.CONES) return;
      for (const material of [opaque, clear, opaqueLattice, clearLattice])
        Object.assign(material, { defines: { ...material.defines, CONES: 1 }, needsUpdate: true });
    },
    for(shape: number, isClear = false): ShaderMaterial {
      if (isTruss(shape)) return isClear ? clearLattice : opaqueLattice;
      return isClear ? clear : opaque;
    },
  };
}

function makeSky(light: Light): Mesh {
  const uniforms = { ...light.uniforms, patterns: { value: patternTexture }, cloudLayer: { value: layerOf("clouds") } };
  const material = new ShaderMaterial({ vertexShader: SKY_VERTEX, fragmentShader: SKY_FRAGMENT, uniforms });
  // The sky comes after the opaque parts, so only the pixels that they leave are shaded.
  return Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false, renderOrder: 1 });
}

export class Stage {
  readonly camera = new PerspectiveCamera(VIEW_DEGREES, 1, NEAREST_STUDS, FARTHEST_STUDS);
  readonly light = new Light();
  readonly districts: Districts;
  readonly shadows: Shadows;
  readonly surfaces: ReturnType<typeof makeSurfaces>;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly size = new Vector2();
  private readonly mostPixelRatio: number;
  /** What a game's Camera asks for in place of VIEW_DEGREES. */
  private degrees: number | undefined;

  constructor(canvas: HTMLCanvasElement, quality: Quality) {
    const { antialias, mostPixelRatio, anisotropy, shadowPixels, shadowTaps } = QUALITIES[quality];
    this.renderer = makeRenderer({ canvas, antialias, stencil: true, powerPreference: "high-performance" });
    this.mostPixelRatio = mostPixelRatio;
    patternTexture.anisotropy = anisotropy;
    this.shadows = new Shadows(shadowPixels);
    this.surfaces = makeSurfaces(this.light, { uniforms: this.shadows.uniforms, taps: shadowTaps });
    this.districts = new Districts(this.surfaces.opaque);
    this.scene.add(makeSky(this.light), this.districts, this.districts.leader);
    this.scene.onBeforeRender = (_renderer, _scene, camera) => this.districts.cull(camera);
    canvas.addEventListener("webglcontextlost", () => this.districts.forgetCalls());
    this.resize();
  }

  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  /** For all but the parts of `districts`. Its shadow is drawn with those of what may move. */
  add(object: Object3D, castsShadow = false): void {
    if (castsShadow) object.layers.enable(casterLayer(false, true));
    this.scene.add(object);
  }

  resize(): void {
    this.size.set(window.innerWidth, window.innerHeight);
    this.renderer.setDrawingBufferSize(this.size.x, this.size.y, Math.min(devicePixelRatio, this.mostPixelRatio));
    this.shapeLens();
    this.shadows.invalidate();
  }

  get viewport(): Viewport {
    const { x: width, y: height } = this.size;
    const degrees = Math.min(VIEW_DEGREES / Math.min(width / height, 1) ** 0.6, WIDEST_VIEW_DEGREES);
    const isUprightPhone = width <= 500 && height > width;
    return [width, height, spreadOf(degrees) / spreadOf(VIEW_DEGREES), isUprightPhone ? PHONE_LOWERING : 0];
  }

  /** Returns whether that changes the picture. */
  setFieldOfView(degrees: number | undefined): boolean {
    if (degrees === this.degrees) return false;
    this.degrees = degrees;
    this.shapeLens();
    return true;
  }

  render(focus: Vector3): void {
    if (this.light.lamps.needsCones) this.surfaces.addCones();
    this.shadows.update(this.renderer, this.scene, focus, this.light.uniforms.toSun.value);
    this.renderer.render(this.scene, this.camera);
  }

  /** Where a point shows, in CSS pixels; undefined if it is behind the camera. */
  toScreen(point: Vector3): Vector2 | undefined {
    if (this.depthOf(point) < NEAREST_STUDS) return undefined;
    const { x, y } = point.clone().project(this.camera);
    return new Vector2(1 + x, 1 - y).multiply(this.size).multiplyScalar(0.5);
  }

  rayThrough(x: number, y: number): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y), this.camera);
    return caster.ray;
  }

  studsPerPixel(point: Vector3): number {
    return (2 * this.depthOf(point) * spreadOf(this.camera.fov)) / this.size.y;
  }

  private shapeLens(): void {
    const [width, height, widening, lowering] = this.viewport;
    this.camera.fov = (Math.atan(spreadOf(this.degrees ?? VIEW_DEGREES) * widening) * 360) / Math.PI;
    this.camera.setViewOffset(width, height, 0, -height * lowering, width, height);
  }

  private depthOf(point: Vector3): number {
    return -point.clone().applyMatrix4(this.camera.matrixWorldInverse).z;
  }
}
