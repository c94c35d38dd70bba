// The blocky figure that stands in for a character's root part and its BodyParts.
import { Color, Quaternion, Vector3 } from "three";
import type { Vec3 } from "../wire/messages";
import { type Cloth, Limb, type Outfit } from "../world/characters";
import { Material, type Part, Shape } from "../world/part";

const HEIGHT = 5;
const SKIN = 0xffd9a8;
const HAIR = 0x6b4429;
const INK = 0x2a2430;
const TROUSERS = 0x1c2440;
const SHIELD = 0x7fd4ff;
const STRIDES_PER_STUD = 0.62;
const FULL_SWING_SPEED = 14;
/** A move longer than this is a teleport, and is no stride. */
const JUMP_CUT_STUDS = 40;
const CATCH_UP_RATE = 14;
const FALL_SECONDS = 0.5;
/** By Limb: the radians by which it is raised while the figure sits. */
const SITTING = [0, 0, 0.9, 0.9, Math.PI / 2, Math.PI / 2];
/** The root of a figure that sits with no seat stays at standing height, and the figure is drawn this much lower. */
const FLOOR_DROP = 1.35;
const STROKE_SECONDS = 0.3;
const STROKE_RADIANS = 1.3;

/** Where the raised right hand is: HAND_OFFSET of runtime/play/controls/held.h. */
const HAND = new Vector3(1.21, 0.8, -1.3);

const SIDEWAYS = new Vector3(1, 0, 0);
const FORWARD = new Vector3(0, 0, -1);
/** Undoes the raising of an arm. */
const LOWERING = new Quaternion().setFromAxisAngle(SIDEWAYS, -Math.PI / 2);

interface Piece {
  readonly limb: number;
  readonly size: Vec3;
  /** From the root's centre; the figure faces -Z. */
  readonly centre: Vec3;
  /** A colour of its own, or the limb whose colour it takes, if that is not its own limb. */
  readonly color?: number;
  readonly like?: number;
}

/** By Limb: the height of the joint that it hangs from, how far it swings in walking, and where it lands if it comes off. */
const JOINTS: readonly (readonly [height: number, swing: number, across: number, along: number])[] = [
  [1.1, 0, 0.5, 1.3],
  [0, 0, 0, 0],
  [0.8, 1, -1.2, 0.5],
  [0.8, -1, 1, 0.2],
  [-0.7, -1, -0.7, -0.8],
  [-0.7, 1, 0.6, -1.1],
];

const pair = (side: number, arm: number, leg: number): Piece[] => [
  { limb: leg, size: [0.82, 1.5, 0.85], centre: [side * 0.45, -1.4, 0] },
  { limb: leg, size: [0.86, 0.36, 1.1], centre: [side * 0.45, -2.32, -0.1], color: INK },
  { limb: arm, size: [0.62, 0.8, 0.74], centre: [side * 1.21, 0.65, 0], like: Limb.Torso },
  { limb: arm, size: [0.52, 1, 0.62], centre: [side * 1.21, -0.2, 0] },
  { limb: Limb.Head, size: [0.17, 0.3, 0.06], centre: [side * 0.3, 1.8, -0.65], color: INK },
  { limb: Limb.Head, size: [0.1, 0.1, 0.06], centre: [side * 0.26, 1.47, -0.65], color: INK },
];

const PIECES: readonly Piece[] = [
  { limb: Limb.Torso, size: [1.8, 1.8, 1], centre: [0, 0.2, 0] },
  { limb: Limb.Head, size: [1.4, 1.2, 1.3], centre: [0, 1.7, 0] },
  { limb: Limb.Head, size: [0.44, 0.1, 0.06], centre: [0, 1.39, -0.65], color: INK },
  { limb: Limb.Head, size: [1.5, 0.36, 1.4], centre: [0, 2.32, 0], like: Limb.Torso },
  { limb: Limb.Head, size: [1.3, 0.1, 0.5], centre: [0, 2.19, -0.9], color: TROUSERS },
  { limb: Limb.Head, size: [1.46, 0.7, 0.7], centre: [0, 1.8, 0.34], color: HAIR },
  ...pair(1, Limb.RightArm, Limb.RightLeg),
  ...pair(-1, Limb.LeftArm, Limb.LeftLeg),
];

/** For a character that is only a root part. */
function clothesOf({ color, material }: Part): Cloth[] {
  const trousers = new Color(color).lerp(new Color(TROUSERS), 0.85).getHex();
  const plain = (shade: number) => ({ color: shade, opacity: 1, material: Material.SmoothPlastic });
  return [plain(SKIN), { color, opacity: 1, material }, plain(SKIN), plain(SKIN), plain(trousers), plain(trousers)];
}

export type Posture = "upright" | "on a seat" | "on the floor";

export interface Bearing {
  readonly position: Vector3;
  readonly rotation: Quaternion;
  /** Other figures' poses glide already, but the player's own faces a new way at once. */
  readonly turnsSlowly: boolean;
  /** False if it moves only because something carries it. */
  readonly walks: boolean;
  readonly isDead: boolean;
  readonly posture: Posture;
}

export class Figure {
  readonly position = new Vector3(Infinity, 0, 0);
  readonly rotation = new Quaternion();
  /** Whether its right arm is raised, to hold a Tool. */
  private holds = false;
  /** The last swing that its Tool asked for, and the share of it that is still to come. */
  private stroke = 0;
  private strokeLeft = 0;
  private stride = 0;
  private swing = 0;
  /** From 0 while it stands to 1 once it lies dead. */
  private fallen = 0;
  private posture: Posture = "upright";

  /** Takes a pose, and returns whether it looks any different. */
  follow({ position, rotation, turnsSlowly, walks, isDead, posture }: Bearing, seconds: number): boolean {
    const gap = this.position.distanceTo(position);
    const isSettled = this.swing < 0.01 && this.strokeLeft === 0 && this.fallen === Number(isDead);
    if (gap < 0.005 && this.rotation.angleTo(rotation) < 0.005 && isSettled && posture === this.posture) return false;
    this.posture = posture;
    this.strokeLeft = Math.max(this.strokeLeft - seconds / STROKE_SECONDS, 0);
    const cut = gap > JUMP_CUT_STUDS;
    const share = 1 - Math.exp(-seconds * CATCH_UP_RATE);
    const before = this.position.clone();
    this.position.copy(position);
    this.rotation.slerp(rotation, turnsSlowly && !cut ? share : 1);
    const walked = cut || !walks || posture !== "upright" ? 0 : before.sub(this.position).setY(0).length();
    this.stride += Math.min(walked, seconds * FULL_SWING_SPEED * 1.3) * STRIDES_PER_STUD;
    this.swing += (Math.min(walked / seconds / FULL_SWING_SPEED, 1) - this.swing) * share;
    this.fallen = isDead ? Math.min(this.fallen + seconds / FALL_SECONDS, 1) : 0;
    return true;
  }

  /** Its blocks, scaled to the root's height. No limb shows more clearly than the root does. */
  *parts(root: Part, outfit: Outfit, comesApart: boolean): Iterable<Part> {
    const scale = root.size[1] / HEIGHT;
    const clothes = outfit.limbs ?? clothesOf(root);
    for (const { limb, size, centre, color, like = limb } of PIECES) {
      const [own, cloth] = [clothes[limb] as Cloth, clothes[like] as Cloth];
      if (own.opacity === 0) continue;
      const offset = new Vector3(...centre);
      const turn = this.pose(offset, limb, comesApart);
      yield {
        ...root,
        shape: Shape.Block,
        position: offset.multiplyScalar(scale).applyQuaternion(this.rotation).add(this.position).toArray(),
        rotation: turn.premultiply(this.rotation).toArray(),
        size: [size[0] * scale, size[1] * scale, size[2] * scale],
        color: color ?? cloth.color,
        material: color === undefined && cloth.material === Material.Neon ? Material.Neon : Material.SmoothPlastic,
        opacity: Math.min(own.opacity, root.opacity),
      };
    }
  }

  /** Swings the Tool if `stroke` is new. A Tool that has just come into the hand asked for that one earlier. */
  hold(holds: boolean, stroke: number): void {
    if (this.holds && stroke !== 0 && stroke !== this.stroke) this.strokeLeft = 1;
    [this.holds, this.stroke] = [holds, stroke];
  }

  /** Where a held Tool's grip is. It goes down with the arm when the figure falls. */
  hand(root: Part, comesApart: boolean): { position: Vector3; rotation: Quaternion } {
    const position = new Vector3(HAND.x, HAND.y + HAND.z, 0);
    const rotation = this.pose(position, Limb.RightArm, comesApart).multiply(LOWERING).premultiply(this.rotation);
    position
      .multiplyScalar(root.size[1] / HEIGHT)
      .applyQuaternion(this.rotation)
      .add(this.position);
    return { position, rotation };
  }

  /** Moves a point of a limb to where the walk or the fall has it, and returns how the limb is turned. */
  private pose(point: Vector3, limb: number, comesApart: boolean): Quaternion {
    const [height, swing, across, along] = JOINTS[limb] as (typeof JOINTS)[number];
    const isRaised = this.holds && limb === Limb.RightArm;
    const raised = Math.PI / 2 - Math.sin(this.strokeLeft * Math.PI) * STROKE_RADIANS;
    const swung = this.posture === "upright" ? Math.sin(this.stride) * this.swing * swing * 0.8 : SITTING[limb];
    const angle = isRaised ? raised : (swung as number);
    const turn = new Quaternion().setFromAxisAngle(SIDEWAYS, angle);
    const apart = comesApart ? this.fallen : 0;
    if (apart > 0) turn.multiply(new Quaternion().setFromAxisAngle(FORWARD, across * apart * -0.6));
    point.setY(point.y - height).applyQuaternion(turn);
    point.set(point.x + across * apart, point.y + height + along * apart, point.z);
    if (this.posture === "on the floor") point.y -= FLOOR_DROP;
    if (this.fallen === 0) return turn;
    const fall = new Quaternion().setFromAxisAngle(SIDEWAYS, (this.fallen ** 2 * Math.PI) / 2);
    point.applyQuaternion(fall).y -= this.fallen ** 2 * (HEIGHT / 2 - 0.5);
    return turn.premultiply(fall);
  }
}

/** The bubble of a ForceField. */
export function shieldAround(centre: Vector3, height: number): Part {
  const width = height * 1.3;
  return {
    position: centre.toArray(),
    rotation: [0, 0, 0, 1],
    size: [width, width, width],
    shape: Shape.Ball,
    color: SHIELD,
    material: Material.Neon,
    opacity: 0.22,
    castsShadow: false,
  };
}
