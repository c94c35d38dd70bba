// Shares the camera between the player's orbit and the LocalScripts, and gives those their step before each frame.
import { Euler, Quaternion, Vector3 } from "three";
import type { Stage } from "../draw/stage";
import type { Input } from "../wire/messages";
import type { Wishes } from "../world/controls";
import type { Scenery } from "../world/scenery";
import { EYE_HEIGHT, type Orbit } from "./orbit";
import type { Pilot } from "./pilot";

/** A scripted camera this near the character's centre is inside the figure. */
const INSIDE_STUDS = 2.6;

export class Director {
  /** As they were for the last frame. */
  wishes: Wishes;
  /** How the orbit was turned when scripts were last told. */
  private told = new Euler();

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly orbit: Orbit,
    private readonly send: (input: Input) => void,
  ) {
    this.wishes = scenery.view.controls.wishes();
  }

  /** Places the camera for a frame, and returns whether the picture has moved. */
  follow(pilot: Pilot, seconds: number): boolean {
    const { stage, orbit } = this;
    const { controls } = this.scenery.view;
    const before = stage.camera.matrixWorld.clone();
    const wishes = controls.wishes();
    orbit.limit(wishes.nearest, wishes.farthest);
    if (wishes.isPosed || wishes.isScriptable) this.turnOrbit(wishes);
    const subject = this.subject();
    const orbited = !wishes.isScriptable && orbit.follow(subject ?? pilot.position, seconds);
    if (wishes.isUsed) this.tellScripts(pilot, wishes.isStepped);
    if (wishes.isStepped || (wishes.isUsed && orbited)) this.send(["frame", seconds]);
    this.wishes = controls.wishes();
    const { isScriptable, isPosed, isUsed, degrees } = this.wishes;
    if (isScriptable || isPosed) this.takePose(this.wishes);
    orbit.isAway = isScriptable || subject !== undefined;
    if (orbit.isAway) orbit.reach = stage.camera.position.distanceTo(pilot.position) < INSIDE_STUDS ? 0 : Infinity;
    const zoomed = stage.setFieldOfView(isUsed ? degrees : undefined);
    return zoomed || !before.equals(stage.camera.matrixWorld);
  }

  /** Where a character would stand whose eye is at the subject; undefined for the player's own character. */
  private subject(): Vector3 | undefined {
    const { looks, controls } = this.scenery.view;
    const [id, centre] = [controls.subject, new Vector3()];
    if (id === 0) return undefined;
    const root = looks.rootOf(id);
    return looks.centreOf(root || id, centre) ? centre.setY(centre.y - (root ? 0 : EYE_HEIGHT)) : undefined;
  }

  /**
   * The keys walk the way that a Scriptable camera faces. A script's turn of any other camera lasts, and adds to the
   * player's own.
   */
  private turnOrbit({ rotation, isScriptable }: Wishes): void {
    const { x: pitch, y: yaw } = new Euler().setFromQuaternion(new Quaternion(...rotation), "YXZ");
    if (isScriptable) this.orbit.yaw = yaw;
    else this.orbit.turn(yaw - this.told.y, pitch - this.told.x);
  }

  /** The host hears of moves only now and then, but a camera that follows the character needs each one. */
  private tellScripts(pilot: Pilot, isStepped: boolean): void {
    const { controls } = this.scenery.view;
    const { position, quaternion } = this.stage.camera;
    this.told = this.orbit.rotation;
    controls.showCamera({ position: position.toArray(), rotation: quaternion.toArray() }, this.orbit.eye.toArray());
    if (isStepped && pilot.character) controls.showCharacter(pilot.position.toArray(), pilot.yaw);
  }

  private takePose({ position, rotation }: Wishes): void {
    const { camera } = this.stage;
    camera.position.set(...position);
    camera.quaternion.set(...rotation);
    camera.updateMatrixWorld();
  }
}
