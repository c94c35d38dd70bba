// What a ParticleEmitter's properties ask for. Fire, Smoke and Sparkles are put in the same terms.
import { MathUtils, type Texture } from "three";
import type { Node } from "../wire/messages";
import { flagOf, numberOf, textOf } from "../world/properties";
import { DOT, STAR } from "./pictures";
import { type Paint, paintOf } from "./quads";
import { channelsOf, listOf, type Sequence, sequenceOf } from "./sequences";

const HIGHEST_RATE = 400;
const LONGEST_LIFE = 20;
/** A negative Drag speeds particles up without end. */
const LEAST_DRAG = -1;

/** Enum.ParticleOrientation, ParticleEmitterShape and ParticleEmitterShapeInOut. */
export const Facing = { Camera: 0, CameraWorldUp: 1, VelocityParallel: 2, VelocityPerpendicular: 3 } as const;
export const Volume = { Box: 0, Sphere: 1, Cylinder: 2, Disc: 3, Point: -1 } as const;
export const Way = { Outward: 0, Inward: 1, InAndOut: 2 } as const;

/** The least and the most; or X, Y and Z. */
type Numbers = readonly number[];

export interface Recipe extends Paint {
  readonly rate: number;
  readonly lifetime: Numbers;
  readonly speed: Numbers;
  readonly face: number;
  readonly spread: Numbers;
  readonly acceleration: Numbers;
  readonly drag: number;
  readonly inheritance: number;
  readonly isLocked: boolean;
  readonly timeScale: number;
  readonly volume: number;
  readonly isOnSurface: boolean;
  readonly way: number;
  readonly size: Sequence;
  readonly squash: Sequence;
  readonly transparency: Sequence;
  readonly rotation: Numbers;
  readonly spin: Numbers;
  readonly facing: number;
  readonly zOffset: number;
  readonly texture: string;
  /** It is drawn while there is no texture. */
  readonly standIn: Texture;
}

/** A NumberSequence whose values are evenly spaced in time. */
const through = (...values: number[]): Sequence => values.map((value, i) => [i / (values.length - 1), value, 0]);

const fading = (from: number, to = from): Sequence => [
  [0, ...channelsOf(from)],
  [1, ...channelsOf(to)],
];

const PLAIN = {
  brightness: 1,
  lit: 0,
  face: 1,
  acceleration: [0, 0, 0],
  drag: 0,
  inheritance: 0,
  isLocked: false,
  volume: Volume.Point,
  isOnSurface: false,
  way: Way.Outward,
  squash: through(0, 0),
  rotation: [0, 0],
  spin: [0, 0],
  facing: Facing.Camera,
  zOffset: 0,
  texture: "",
  standIn: DOT,
};

type Particulars = Omit<Recipe, "timeScale">;

function emitter(node: Node): Particulars {
  return {
    ...paintOf(node),
    rate: Math.min(numberOf(node, "Rate"), HIGHEST_RATE),
    lifetime: listOf(node, "Lifetime").map((seconds) => MathUtils.clamp(seconds, 0, LONGEST_LIFE)),
    speed: listOf(node, "Speed"),
    face: numberOf(node, "EmissionDirection"),
    spread: listOf(node, "SpreadAngle"),
    acceleration: listOf(node, "Acceleration"),
    drag: Math.max(numberOf(node, "Drag"), LEAST_DRAG),
    inheritance: numberOf(node, "VelocityInheritance"),
    isLocked: flagOf(node, "LockedToPart"),
    volume: numberOf(node, "Shape"),
    isOnSurface: numberOf(node, "ShapeStyle") === 1,
    way: numberOf(node, "ShapeInOut"),
    size: sequenceOf(node, "Size"),
    squash: sequenceOf(node, "Squash"),
    transparency: sequenceOf(node, "Transparency"),
    rotation: listOf(node, "Rotation"),
    spin: listOf(node, "RotSpeed"),
    facing: numberOf(node, "Orientation"),
    zOffset: numberOf(node, "ZOffset"),
    texture: textOf(node, "Texture"),
    standIn: DOT,
  };
}

function fire(node: Node): Particulars {
  const [size, heat] = [numberOf(node, "Size"), numberOf(node, "Heat")];
  return {
    ...PLAIN,
    rate: 45,
    lifetime: [0.6, 1],
    speed: [size * 0.15, size * 0.4],
    spread: [50, 50],
    acceleration: [0, heat * (0.6 + size * 0.1), 0],
    drag: 1,
    color: fading(numberOf(node, "Color"), numberOf(node, "SecondaryColor")),
    glow: 0.6,
    size: through(size * 0.22, size * 0.3, size * 0.22, size * 0.07),
    squash: through(0, 0.8),
    transparency: through(0.8, 0.35, 0.45, 0.6, 1),
  };
}

function smoke(node: Node): Particulars {
  const [size, rise, clear] = [numberOf(node, "Size"), numberOf(node, "RiseVelocity"), 1 - numberOf(node, "Opacity")];
  return {
    ...PLAIN,
    rate: 7,
    lifetime: [4, 5.5],
    speed: [rise * 1.2, rise * 2],
    spread: [20, 20],
    color: fading(numberOf(node, "Color")),
    glow: 0,
    lit: 1,
    size: through(size + 0.3, size * 1.5 + 2.5),
    transparency: through(1, clear, clear, clear, (clear + 1) / 2, 1),
  };
}

function sparkles(node: Node): Particulars {
  return {
    ...PLAIN,
    rate: 30,
    lifetime: [0.9, 1.5],
    speed: [3, 6],
    spread: [180, 180],
    drag: 0.7,
    color: [
      [0, 1, 1, 1],
      ...fading(numberOf(node, "SparkleColor")).map(([time, ...rgb]) => [0.3 + 0.7 * time, ...rgb]),
    ],
    glow: 0.4,
    size: through(0.3, 0.7, 0.5, 0.1),
    transparency: through(0, 0, 0.2, 1),
    rotation: [0, 90],
    spin: [-120, 120],
    standIn: STAR,
  };
}

const BY_CLASS = { ParticleEmitter: emitter, Fire: fire, Smoke: smoke, Sparkles: sparkles };
export const EMITTER_CLASSES = Object.keys(BY_CLASS) as (keyof typeof BY_CLASS)[];

export function recipeOf(node: Node): Recipe {
  const particulars = BY_CLASS[node.className as keyof typeof BY_CLASS](node);
  const rate = flagOf(node, "Enabled") ? particulars.rate : 0;
  return { ...particulars, rate, timeScale: numberOf(node, "TimeScale") };
}
