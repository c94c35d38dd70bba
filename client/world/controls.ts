// The player's Tools, and what scripts ask of the camera, as runtime/page/controls.c gives them.
import { Decoder } from "@msgpack/msgpack";
import type { Id, Pose, Vec3 } from "../wire/messages";
import { floatIndex, PageBuffer } from "./buffer";
import { type Part, partAt } from "./part";

interface Exports {
  controls_wishes(): number;
  controls_subject(): Id;
  controls_show_camera(...poseAndFocus: number[]): void;
  controls_show_character(...positionAndYaw: number[]): void;
  controls_show_screen(...screen: [...Viewport, inset: number, isTouch: boolean]): void;
  controls_is_sunk(): number;
  controls_hotbar_version(): number;
  controls_hotbar(): void;
  controls_held(character: Id): void;
  controls_stroke(character: Id): Id;
}

/** One of the player's Tools. `index` is its place in the hotbar, from 0. */
export interface Slot {
  readonly id: Id;
  readonly index: number;
  readonly name: string;
  readonly tip: string;
  readonly image: string;
  readonly held: boolean;
  readonly droppable: boolean;
}

/** The pose and `degrees` are those of the Camera, and mean nothing unless it `isUsed`. */
export interface Wishes extends Pose {
  /** Whether a LocalScript runs. */
  readonly isUsed: boolean;
  readonly isScriptable: boolean;
  /** Whether a script has set the pose since `showCamera`. */
  readonly isPosed: boolean;
  /** Whether a script wants to hear of each frame. */
  readonly isStepped: boolean;
  /** How far the player may zoom, in studs. */
  readonly nearest: number;
  readonly farthest: number;
  readonly locksPointer: boolean;
  readonly hidesPointer: boolean;
  readonly degrees: number;
}

/** `Viewport` of runtime/play/controls/camera.h. */
export type Viewport = readonly [width: number, height: number, widening: number, lowering: number];

const LOOK_FLOATS = 15;

const decoder = new Decoder();

export class Controls {
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
  }

  wishes(): Wishes {
    const start = floatIndex(this.exports.controls_wishes());
    const at = (offset: number) => this.buffer.floats()[start + offset] as number;
    return {
      isUsed: at(0) === 1,
      isScriptable: at(1) === 1,
      isPosed: at(2) === 1,
      isStepped: at(3) === 1,
      nearest: at(4),
      farthest: at(5),
      locksPointer: at(6) === 1,
      hidesPointer: at(7) === 1,
      degrees: at(8),
      position: [at(9), at(10), at(11)],
      rotation: [at(12), at(13), at(14), at(15)],
    };
  }

  /** The part or model that the camera is to follow; 0 for the player's own character. */
  get subject(): Id {
    return this.exports.controls_subject();
  }

  /** Whether an action sank the last key, button or turn of the wheel. */
  get isSunk(): boolean {
    return this.exports.controls_is_sunk() !== 0;
  }

  /** It grows whenever `hotbar` may have changed. */
  get hotbarVersion(): number {
    return this.exports.controls_hotbar_version();
  }

  hotbar(): Slot[] {
    this.exports.controls_hotbar();
    return [...decoder.decodeMulti(this.buffer.bytes())] as Slot[];
  }

  /** The parts of the Tool that a character holds, posed relative to its hand. */
  held(character: Id): Part[] {
    this.exports.controls_held(character);
    const { byteOffset, length } = this.buffer.bytes();
    const partNumbered = (index: number) => partAt(this.buffer.floats(), floatIndex(byteOffset) + index * LOOK_FLOATS);
    return Array.from({ length: floatIndex(length) / LOOK_FLOATS }, (_, index) => partNumbered(index));
  }

  /** A number that changes each time that the character's Tool asks for a swing. It is 0 if none has. */
  stroke(character: Id): number {
    return this.exports.controls_stroke(character);
  }

  // These three tell scripts how things are drawn. Their signals fire when the runtime next runs.

  showCamera({ position, rotation }: Pose, focus: Vec3): void {
    this.exports.controls_show_camera(...position, ...rotation, ...focus);
  }

  showCharacter(position: Vec3, yaw: number): void {
    this.exports.controls_show_character(...position, yaw);
  }

  showScreen(viewport: Viewport, inset: number, isTouch: boolean): void {
    this.exports.controls_show_screen(...viewport, inset, isTouch);
  }
}
