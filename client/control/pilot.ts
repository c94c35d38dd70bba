// Steers the player's character from the keys and the touch stick, and tells the host where it is.
import { Quaternion, Vector2, Vector3 } from "three";
import type { Self } from "../draw/crowd";
import type { HostMessage, Input, Movement } from "../wire/messages";
import type { Traits } from "../world/characters";
import type { Scenery } from "../world/scenery";
import { Body } from "./body";
import type { Orbit } from "./orbit";
import { Rider } from "./rider";

const REPORT_MILLISECONDS = 45;
/** The host pushes for a little more than twice this long each time that it is told to. */
const LEAN_MILLISECONDS = 100;
/** The host checks a straight line between reports, so a slow frame is reported in pieces this long. */
const PIECE_SECONDS = 0.05;
/** With the camera this close, the player's figure would fill the picture. */
const CROWDED_STUDS = 5;
const SAME_YAW = 1e-3;
/** About as far as a character flies before the page notices that its link is down. */
const SAME_PLACE_STUDS = 16;
/** About a second of reports: longer than a round trip. */
const REMEMBERED_YAWS = 24;

const UP = new Vector3(0, 1, 0);

export class Pilot implements Self {
  character = 0;
  yaw = 0;
  /** Right and backward, from the touch stick and from the keys. */
  readonly stick = new Vector2();
  readonly keys = new Vector2();
  /** 1 to jump or rise, -1 to sink. */
  lift = 0;
  walks = false;
  private jumpAsked = false;
  private readonly pushed = new Vector3();
  private readonly body: Body;
  /** There is one while the character is on a seat. */
  private rider: Rider | undefined;
  /** Where the host last put the character. */
  private readonly placed = new Vector3();
  private recentYaws: number[] = [];
  private epoch = 0;
  private reported = "";
  private reportedAt = 0;
  private leanedAt = 0;

  constructor(
    private readonly scenery: Scenery,
    private readonly orbit: Orbit,
    private readonly send: (input: Input) => void,
    movement: Movement,
  ) {
    this.body = new Body(scenery.obstacles, movement);
  }

  get position(): Vector3 {
    return this.body.position;
  }

  get rotation(): Quaternion {
    return new Quaternion().setFromAxisAngle(UP, this.yaw);
  }

  get visible(): boolean {
    return this.orbit.reach > CROWDED_STUDS;
  }

  get flying(): boolean {
    return this.body.flying;
  }

  get traits(): Traits | undefined {
    return this.scenery.view.characters.traitsOf(this.character);
  }

  get canFly(): boolean {
    return this.traits?.canFly === true;
  }

  switchFlight(): void {
    this.body.flying = !this.body.flying && this.canFly && !this.rider;
  }

  /** A tap of the key counts even if it is over before the next frame. */
  jump(): void {
    this.jumpAsked = true;
    this.send(["jump"]);
  }

  place({ character, position, yaw, flying, epoch }: Extract<HostMessage, { type: "place" }>): void {
    // A refused move, a reconnection, or a teleport that does not turn the character brings back a yaw that this page
    // sent. Then the camera stays as it is.
    const own = this.recentYaws.some((recent) => Math.cos(recent - yaw) > Math.cos(SAME_YAW));
    const isNew = character !== this.character;
    const isElsewhere = this.position.distanceTo(new Vector3(...position)) > SAME_PLACE_STUDS;
    // Nor does it turn as the player gets up.
    if (this.rider && !isNew && !isElsewhere) this.yaw = yaw;
    else if (!own || (isNew && isElsewhere)) this.orbit.yaw = this.yaw = yaw;
    // A restarted server gives the player a new character in the old place, and has forgotten that it flew.
    if (isNew) this.body.flying = flying || (this.body.flying && !isElsewhere);
    this.body.place(this.placed.set(...position));
    this.rider?.forgetHeading();
    this.character = character;
    this.epoch = epoch;
  }

  /** Returns whether there is more to do in the next frame. While `loading`, the floor may be yet to come. */
  step(seconds: number, loading: boolean): boolean {
    const { traits } = this;
    this.walks = false;
    if (!traits || (loading && !this.flying && !this.body.isOverGround())) return false;
    this.body.flying &&= traits.canFly && !traits.sits;
    const { walkSpeed, jumpPower, gravity } = traits;
    const wantsUp = this.jumpAsked || this.lift > 0 || traits.jumps;
    this.jumpAsked = false;
    if (traits.hasSeat) return this.sit(traits, wantsUp);
    if (this.rider) this.leaveSeat(this.rider, jumpPower);
    if (traits.sits && wantsUp) this.send(["get up"]);
    const [heading, jump] = traits.sits ? [new Vector3(), false] : [this.heading(traits), wantsUp];
    if (walkSpeed === 0) return false;
    const push = new Vector3(...traits.push);
    if (push.lengthSq() > 0 && !push.equals(this.pushed)) this.body.push(push);
    this.pushed.copy(push);
    this.walks = heading.lengthSq() > 0;
    if (this.orbit.firstPerson) this.yaw = this.orbit.yaw;
    else if (traits.turns && Math.hypot(heading.x, heading.z) > 0.01) this.yaw = Math.atan2(-heading.x, -heading.z);
    let unreported = false;
    const pieces = Math.ceil(seconds / PIECE_SECONDS);
    for (let i = 0; i < pieces; i++) {
      this.yaw += this.body.step({ heading, jump, walkSpeed, jumpPower, gravity }, seconds / pieces);
      unreported = this.report(pieces > 1);
    }
    if (this.body.leans && this.walks) this.lean(heading);
    return unreported || this.body.falling || this.body.carried || this.walks;
  }

  /** The character is where its seat is drawn, and the camera turns with the seat. */
  private sit({ sits, drives }: Traits, wantsUp: boolean): boolean {
    const { looks, controls } = this.scenery.view;
    const root = looks.part(looks.rootOf(this.character));
    this.rider ??= new Rider(this.send);
    if (wantsUp || !sits) this.rider.getUp();
    if (!root) return false;
    const turn = this.rider.follow(root);
    this.yaw += turn;
    this.orbit.yaw += turn;
    this.position.set(...root.position);
    controls.showCharacter(root.position, this.yaw);
    return drives && this.rider.drive(this.keys.clone().add(this.stick));
  }

  private lean(heading: Vector3): void {
    if (performance.now() - this.leanedAt < LEAN_MILLISECONDS) return;
    this.send(["lean", heading.toArray()]);
    this.leanedAt = performance.now();
  }

  private leaveSeat({ isLeaving }: Rider, jumpPower: number): void {
    this.rider = undefined;
    this.body.place(this.placed);
    if (isLeaving) this.body.push(new Vector3(0, jumpPower, 0));
  }

  private heading({ steering: [x, , z], steersByCamera }: Traits): Vector3 {
    const heading = new Vector3(this.keys.x + this.stick.x, 0, this.keys.y + this.stick.y);
    if (this.flying) heading.applyEuler(this.orbit.rotation).addScaledVector(UP, this.lift);
    else heading.applyAxisAngle(UP, this.orbit.yaw);
    heading.add(new Vector3(x, 0, z).applyAxisAngle(UP, steersByCamera ? this.orbit.yaw : 0));
    return heading.clampLength(0, 1);
  }

  /** Returns whether the host has yet to hear of a change. */
  private report(atOnce: boolean): boolean {
    const move: Input = ["move", this.position.toArray(), this.yaw, this.flying, this.epoch];
    if (String(move) === this.reported) return false;
    if (!atOnce && performance.now() - this.reportedAt < REPORT_MILLISECONDS) return true;
    this.send(move);
    this.recentYaws = [this.yaw, ...this.recentYaws].slice(0, REMEMBERED_YAWS);
    this.reported = String(move);
    this.reportedAt = performance.now();
    return false;
  }
}
