// What the runtime says to draw. runtime/page/gui.c and runtime/play/gui/scene.lua are the other half.
import { Decoder } from "@msgpack/msgpack";
import type { Vector3 } from "three";
import type { Id, Vec3 } from "../wire/messages";
import type { Runtime } from "../wire/runtime";
import { PageBuffer } from "../world/buffer";
import { measure } from "./fonts";

export type Pair = readonly [x: number, y: number];
export type Four = readonly [number, number, number, number];
/** A time, and then red, green and blue, or a number. */
export type Keypoints = readonly Four[];

export interface Font {
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
}

type Flags =
  | "Active"
  | "AlwaysOnTop"
  | "AutoButtonColor"
  | "ClipsDescendants"
  | "Enabled"
  | "Interactable"
  | "Modal"
  | "MultiLine"
  | "ScrollingEnabled"
  | "TextEditable"
  | "TextWrapped";
type Numbers =
  | `${"Background" | "Border" | "Group" | "Image" | "Placeholder" | "ScrollBarImage" | "Text" | "TextStroke"}Color3`
  | `${"Background" | "Group" | "Image" | "ScrollBarImage" | "Text" | "TextStroke"}Transparency`
  | "BorderSizePixel"
  | "DisplayOrder"
  | "LineHeight"
  | "MaxDistance"
  | "MaxVisibleGraphemes"
  | "ScrollBarThickness"
  | "SliceScale"
  | "TextSize"
  | "ZIndex"
  | "ZOffset";
type Texts =
  | `${"" | "Hover" | "Pressed"}Image`
  | `Text${"" | "Truncate" | "XAlignment" | "YAlignment"}`
  | "BorderMode"
  | "Face"
  | "Name"
  | "PlaceholderText"
  | "ResampleMode"
  | "ScaleType"
  | "ScrollingDirection"
  | "ZIndexBehavior";

/** Each class has some of these. A colour is 0xRRGGBB, an enum item is its name, and nil is false. */
export type Properties = Record<Flags, boolean> &
  Record<Numbers, number> &
  Record<Texts, string> &
  Record<"CanvasPosition" | "ImageRectOffset" | "ImageRectSize" | "SizeOffset", Pair> &
  Record<`${"Studs" | "Extents"}Offset${"" | "WorldSpace"}`, Vec3> &
  Record<"Size" | "SliceCenter" | "TileSize", Four> &
  Record<"Adornee" | "Parent" | "PlayerToHideFrom", Id | false> & { FontFace: Font };

export interface Gradient {
  readonly Enabled: boolean;
  readonly Color: Keypoints;
  readonly Transparency: Keypoints;
  readonly Rotation: number;
  readonly Offset: Pair;
}

export interface Stroke {
  readonly Enabled: boolean;
  readonly Color: number;
  readonly Transparency: number;
  readonly Thickness: number;
  readonly ApplyStrokeMode: "Contextual" | "Border";
}

/** The enabled modifiers that change how an object is drawn. */
export interface Decor {
  readonly UICorner?: readonly { readonly CornerRadius: Pair }[];
  readonly UIStroke?: readonly Stroke[];
  readonly UIGradient?: readonly Gradient[];
}

export interface Run {
  readonly text: string;
  readonly style: Partial<
    Record<"italic" | "underline" | "strike" | "upper" | "smallCaps", boolean> &
      Record<"weight" | "color" | "transparency" | "size" | "mark" | "stroke" | "thickness", number> & {
        family: string;
      }
  >;
}

export interface Fit {
  /** The height of a line, before LineHeight. */
  readonly size: number;
  readonly height: number;
  readonly wraps: boolean;
  readonly fits: boolean;
  readonly box: Four;
}

/** The place of the top left corner in the parent, the size before `scale`, and the size of any canvas. */
export type Frame = readonly [
  x: number,
  y: number,
  width: number,
  height: number,
  scale: number,
  degrees: number,
  canvasWidth?: number,
  canvasHeight?: number,
];

/** What has changed in one object. A new one has a class. */
export interface News {
  readonly id: Id;
  readonly class?: string;
  readonly properties?: Partial<Properties>;
  readonly box?: Frame;
  readonly decor?: Decor;
  readonly text?: Fit;
  readonly runs?: readonly Run[];
  readonly children?: readonly Id[];
}

export interface Layer {
  readonly id: Id;
  readonly class: "ScreenGui" | "BillboardGui" | "SurfaceGui";
  readonly properties: Properties;
}

export interface Notification {
  readonly title: string;
  readonly text: string;
  readonly icon: string;
  readonly seconds: number;
}

interface LayerNews {
  /** Whether all that was said before is void. */
  readonly isNew: boolean;
  /** One that has gone has only an id. */
  readonly layers: readonly (Layer | { readonly id: Id; readonly class?: undefined })[];
  readonly notifications: readonly Notification[];
  readonly player: Id;
}

interface Drawing {
  /** Each goes with all that it holds, before the records apply. */
  readonly gone: readonly Id[];
  readonly records: readonly News[];
  /** The TextBox that has the focus, or 0. */
  readonly focus: Id;
  /** Whether there was no room for something. */
  readonly isCut: boolean;
}

interface Exports {
  readonly memory: WebAssembly.Memory;
  gui_start(): void;
  gui_hidden_core(): number;
  gui_layers(): void;
  gui_draw(): void;
  gui_blocker(...line: [...from: Vec3, ...to: Vec3, own: Id]): Id;
}

const decoder = new Decoder();
const utf8 = new TextDecoder();

export class Scene {
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;

  constructor(runtime: Runtime) {
    this.exports = runtime.instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(runtime.instance);
    const read = (address: number, length: number) =>
      utf8.decode(new Uint8Array(this.exports.memory.buffer, address >>> 0, length));
    runtime.measure = (text, length, family, familyLength, weight, italic) =>
      measure(read(text, length), { family: read(family, familyLength), weight, italic: italic !== 0 });
    this.exports.gui_start();
  }

  /** A bit for each Enum.CoreGuiType. */
  get hiddenCore(): number {
    return this.exports.gui_hidden_core();
  }

  /** The layers that have changed since the last call. This and `draw` give null after a fault. */
  layers(): LayerNews | null {
    this.exports.gui_layers();
    return decoder.decode(this.buffer.bytes()) as LayerNews | null;
  }

  /** Lays out these layers, each at so many pixels to a stud, and says what has changed since the last call. */
  draw(wanted: readonly (readonly [layer: Id, zoom: number])[]): Drawing | null {
    this.buffer.fill(new Float64Array(wanted.flat()));
    this.exports.gui_draw();
    return decoder.decode(this.buffer.bytes()) as Drawing | null;
  }

  /** The first part on the line that cannot be seen through, other than `own`; or 0. */
  blocker(from: Vector3, to: Vector3, own: Id): Id {
    return this.exports.gui_blocker(from.x, from.y, from.z, to.x, to.y, to.z, own);
  }
}
