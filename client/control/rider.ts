// The controls of a player who sits: the walking keys drive, and a jump gets up. The host moves the character.
import { MathUtils, Quaternion, type Vector2, Vector3 } from "three";
import type { Input } from "../wire/messages";
import type { Box } from "../world/part";

/** The host lets go of controls that are not repeated: see runtime/play/driving.c. */
const REPEAT_MILLISECONDS = 250;
/** A stick's changes are sent no more often than this. */
const CHANGE_MILLISECONDS = 45;
/** The stick must go this far to count, so that it is easy to drive straight. */
const DEAD_ZONE = 0.15;
/** A seat that points up or down more steeply than this has no heading to follow. */
const STEEPEST = 0.9;

const beyondDeadZone = (amount: number) => (Math.abs(amount) < DEAD_ZONE ? 0 : MathUtils.clamp(amount, -1, 1));

export class Rider {
  /** Whether the player has asked to get up. */
  isLeaving = false;
  private heading: number | undefined;
  private sent = "0,0";
  private sentAt = 0;

  constructor(private readonly send: (input: Input) => void) {}

  /** Returns the radians by which the seat has turned since the last call. */
  follow({ rotation }: Box): number {
    const back = new Vector3(0, 0, 1).applyQuaternion(new Quaternion(...rotation));
    const before = this.heading;
    this.heading = Math.abs(back.y) < STEEPEST ? Math.atan2(back.x, back.z) : undefined;
    if (before === undefined || this.heading === undefined) return 0;
    return MathUtils.euclideanModulo(this.heading - before + Math.PI, 2 * Math.PI) - Math.PI;
  }

  /** Call it when the host has put the character on another seat, whose heading is no turn. */
  forgetHeading(): void {
    this.heading = undefined;
  }

  /** `way` is right and backward. Returns whether there is more to send. */
  drive(way: Vector2): boolean {
    const controls = [beyondDeadZone(-way.y), beyondDeadZone(way.x)] as const;
    const [isNew, isHeld] = [String(controls) !== this.sent, String(controls) !== "0,0"];
    if (!isNew && !isHeld) return false;
    if (performance.now() - this.sentAt < (isNew ? CHANGE_MILLISECONDS : REPEAT_MILLISECONDS)) return true;
    this.send(["drive", [controls[1], 0, -controls[0]]]);
    [this.sent, this.sentAt] = [String(controls), performance.now()];
    return isHeld;
  }

  /** The request is lost with a dropped link, so it is made again if need be. */
  getUp(): void {
    if (this.isLeaving && performance.now() - this.sentAt < REPEAT_MILLISECONDS) return;
    this.send(["get up"]);
    [this.isLeaving, this.sentAt] = [true, performance.now()];
  }
}
