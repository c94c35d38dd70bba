// The mouse and fingers on the 3D view: aiming, clicking, dragging, box selection and turning the camera.
import { Vector2 } from "three";
import type { Stage } from "../draw/stage";
import { element, overlay } from "../ui/dom";
import type { Input } from "../wire/messages";
import type { PointerUse } from "../wire/runtime";
import type { Handles } from "./handles";
import type { PointerLock } from "./lock";
import type { Orbit } from "./orbit";

/** A press that travels less than this is a click. */
const CLICK_PIXELS = { mouse: 5, touch: 12 };
/** A press this near to a handle takes it. */
const REACH_PIXELS = { mouse: 8, touch: 14 };
/** A finger that rests this long before it travels draws a box, and does not turn the camera. */
const REST_MILLISECONDS = 500;
const ZOOM_PER_WHEEL_PIXEL = 0.0012;
/** The bit of `MouseEvent.buttons` for each `MouseEvent.button`: left, middle and right. */
const BUTTON_BITS = [1, 4, 2];

/**
 * What a press does once it travels. With "hold" the tools hear the button at once. A "captured" drag is a tool's, and
 * a "cancelled" press does nothing more.
 */
type Purpose = "look" | "box" | "hold" | "handle" | "captured" | "cancelled";

/** One finger, or one button of the mouse. */
interface Press {
  purpose: Purpose;
  readonly pointer: number;
  readonly button: number;
  readonly time: number;
  readonly start: Vector2;
  readonly last: Vector2;
  /** Whether the tools have heard the button go down. */
  readonly isHeard: boolean;
  travelled: boolean;
}

export interface PointerOptions {
  readonly canvas: HTMLCanvasElement;
  readonly stage: Stage;
  readonly orbit: Orbit;
  readonly handles: Handles;
  readonly lock: PointerLock;
  readonly use: () => PointerUse;
  /** Whether a game's action sank the input that was just sent. */
  readonly isSunk: () => boolean;
  readonly syncModifiers: (event: MouseEvent) => void;
  readonly send: (input: Input) => void;
  readonly wake: () => void;
}

const placeOf = (event: MouseEvent) =>
  document.pointerLockElement
    ? new Vector2(innerWidth / 2, innerHeight / 2)
    : new Vector2(event.clientX, event.clientY);
const deviceOf = (event: PointerEvent) => (event.pointerType === "touch" ? "touch" : "mouse");
const numberOf = (button: number) => (button === 2 ? 2 : 1);
const isDrag = ({ purpose }: Press) => purpose === "handle" || purpose === "captured";

export class Pointer {
  private readonly presses = new Set<Press>();
  private readonly box = overlay.appendChild(element("div", { className: "selection-box", hidden: true }));
  private aimedAt: Vector2 | undefined;

  constructor(private readonly options: PointerOptions) {
    const { canvas, handles } = options;
    // A button that changes while another is held comes as a pointermove, so all three events are read alike.
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const)
      canvas.addEventListener(type, (event) => this.handle(event));
    canvas.addEventListener("pointercancel", (event) => this.lose(event));
    canvas.addEventListener("pointerleave", () => handles.hover(undefined));
    for (const target of [canvas, overlay]) {
      target.addEventListener("contextmenu", (event) => event.preventDefault());
      target.addEventListener("wheel", (event) => this.wheel(event as WheelEvent), { passive: false });
    }
  }

  /** Call it when the camera has moved under a pointer that has not. */
  aim(place = this.aimedAt): void {
    this.aimedAt = place;
    if (!place) return;
    const { origin, direction } = this.options.stage.rayThrough(place.x, place.y);
    this.options.send(["aim", origin.toArray(), direction.toArray(), [place.x, place.y, 0]]);
  }

  /**
   * Lets go of any drag or box: for Escape, undo and redo, at which the runtime ends a drag itself. Returns whether
   * there was a box, of which the runtime knows nothing.
   */
  drop(): boolean {
    const hadBox = !this.box.hidden;
    for (const press of this.presses) if (isDrag(press) || press.purpose === "box") press.purpose = "cancelled";
    this.options.handles.drop();
    this.box.hidden = true;
    return hadBox;
  }

  private pressesOf(event: PointerEvent): Press[] {
    return [...this.presses].filter((press) => press.pointer === event.pointerId);
  }

  private handle(event: PointerEvent): void {
    const isDown = (button: number) => (event.buttons & (BUTTON_BITS[button] ?? 0)) !== 0;
    const held = this.pressesOf(event);
    for (const press of held) if (!isDown(press.button)) this.up(press, event);
    if (isDown(event.button) && !held.some((press) => press.button === event.button)) this.down(event);
    else if (event.type === "pointermove" && this.options.lock.isLocked) this.turnLocked(event);
    else if (event.type === "pointermove") this.move(event);
    if (deviceOf(event) === "mouse") this.showCursor(placeOf(event));
  }

  private showCursor(place: Vector2): void {
    const { canvas, handles } = this.options;
    const canGrab = handles.hover(this.presses.size === 0 ? place : undefined, REACH_PIXELS.mouse);
    canvas.style.cursor = [...this.presses].some(isDrag) ? "grabbing" : canGrab ? "grab" : "";
  }

  private purposeOf(event: PointerEvent): Purpose {
    const { handles, use } = this.options;
    const device = deviceOf(event);
    if (event.button !== 0 || (device === "touch" && this.presses.size > 0)) return "look";
    if (handles.press(placeOf(event), REACH_PIXELS[device])) return "handle";
    if (device === "touch") return "look";
    // While another button turns the camera the pointer travels, so a click cannot wait to see that it does not.
    if (use() === "hold" || use() === "wield" || this.presses.size > 0) return "hold";
    return use() === "box" || (use() === "select" && event.shiftKey) ? "box" : "look";
  }

  private down(event: PointerEvent): void {
    // What was being typed counts first, so that the press already goes by it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    getSelection()?.empty();
    this.options.lock.capture(event.pointerId);
    const isFirst = this.presses.size === 0;
    if (deviceOf(event) === "touch" && !isFirst) this.giveFingersToCamera();
    for (const other of this.presses) other.travelled ||= other.purpose === "look";
    const purpose = this.purposeOf(event);
    const { pointerId: pointer, button, timeStamp: time } = event;
    const [start, last, isHeard] = [placeOf(event), placeOf(event), purpose === "hold" || this.isForGame(event)];
    this.presses.add({ purpose, pointer, button, time, start, last, isHeard, travelled: !isFirst });
    if (isHeard) this.sendButton(event, numberOf(button), [true]);
  }

  /** A game hears the mouse's buttons as they go down, even if a drag then turns the camera. */
  private isForGame(event: PointerEvent): boolean {
    return deviceOf(event) === "mouse" && event.button !== 1 && ["wield", "play"].includes(this.options.use());
  }

  /** A second finger stands for Escape. */
  private giveFingersToCamera(): void {
    this.cancel();
    for (const finger of this.presses) finger.purpose = "look";
  }

  private cancel(): void {
    if ([...this.presses].some(isDrag)) for (const down of [true, false]) this.options.send(["key", "Escape", down]);
    this.drop();
  }

  private move(event: PointerEvent): void {
    const [place, held] = [placeOf(event), this.pressesOf(event)];
    for (const press of held)
      if (!press.travelled && place.distanceTo(press.start) > CLICK_PIXELS[deviceOf(event)]) this.setOff(press, event);
    const hovers = deviceOf(event) === "mouse" && held.length === 0;
    if (hovers || held.some((press) => press.purpose === "hold" || (press.travelled && isDrag(press)))) this.aim(place);
    for (const press of held) {
      if (press.purpose === "handle") this.options.handles.move(place);
      if (!press.travelled) continue;
      if (press.purpose === "look") this.look(press, place);
      if (press.purpose === "box") this.showBox(press.start, place);
      press.last.copy(place);
    }
  }

  /** The press is no click. The tools are offered the drag first. */
  private setOff(press: Press, event: PointerEvent): void {
    const { syncModifiers, send, use } = this.options;
    press.travelled = true;
    if (press.button !== 0 || press.purpose === "handle" || press.purpose === "cancelled") return;
    const byTouch = deviceOf(event) === "touch";
    syncModifiers(event);
    if (!press.isHeard) this.aim(press.start);
    send(["grab", byTouch]);
    const hasRested = byTouch && event.timeStamp - press.time > REST_MILLISECONDS;
    if (use() === "captured") press.purpose = "captured";
    else if (hasRested && (use() === "box" || use() === "select")) press.purpose = "box";
  }

  /** Two fingers zoom by how far apart they are, and turn the camera by where their middle goes. */
  private look(press: Press, place: Vector2): void {
    const { orbit } = this.options;
    const other = [...this.presses].find((finger) => finger.pointer !== press.pointer)?.last;
    const way = place.clone().sub(press.last);
    if (other) orbit.zoom((press.last.distanceTo(other) + 1) / (place.distanceTo(other) + 1));
    if (other) way.divideScalar(2);
    this.turn(way.x, way.y);
  }

  private turnLocked(event: PointerEvent): void {
    this.aimedAt = placeOf(event);
    this.turn(event.movementX, event.movementY);
  }

  private turn(pixelsRight: number, pixelsDown: number): void {
    const { orbit, send, isSunk, wake } = this.options;
    send(["turn", [pixelsRight, pixelsDown, 0]]);
    if (!isSunk()) orbit.look(pixelsRight, pixelsDown);
    wake();
  }

  private up(press: Press, event: PointerEvent): void {
    const { handles, send } = this.options;
    const { purpose, button, travelled } = press;
    if (purpose === "handle") handles.release();
    if (purpose === "captured") send(["release"]);
    if (purpose === "box" && travelled) this.sendBox(event, press.start);
    if ((purpose === "look" || purpose === "box") && !travelled && button !== 1 && !press.isHeard)
      this.sendButton(event, numberOf(button), [true, false]);
    this.forget(press);
  }

  /** The browser has taken the pointer away. */
  private lose(event: PointerEvent): void {
    this.cancel();
    for (const press of this.pressesOf(event)) this.forget(press);
  }

  private forget(press: Press): void {
    if (press.isHeard) this.options.send(["button", numberOf(press.button), false]);
    if (press.purpose === "box") this.box.hidden = true;
    this.presses.delete(press);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { orbit, send, isSunk, wake } = this.options;
    if (event.deltaY === 0) return;
    send(["wheel", event.deltaY < 0]);
    if (!isSunk()) orbit.zoom(Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL));
    wake();
  }

  private sendButton(event: PointerEvent, button: 1 | 2, states: boolean[]): void {
    this.options.syncModifiers(event);
    this.aim(placeOf(event));
    for (const down of states) this.options.send(["button", button, down]);
  }

  private showBox(from: Vector2, to: Vector2): void {
    const low = from.clone().min(to);
    const size = from.clone().max(to).sub(low);
    Object.assign(this.box.style, {
      left: `${low.x}px`,
      top: `${low.y}px`,
      width: `${size.x}px`,
      height: `${size.y}px`,
    });
    this.box.hidden = false;
  }

  private sendBox(event: PointerEvent, from: Vector2): void {
    const { stage, syncModifiers, send } = this.options;
    const to = placeOf(event);
    const toward = (x: number, y: number) => stage.rayThrough(x, y).direction.toArray();
    syncModifiers(event);
    send([
      "box",
      stage.camera.position.toArray(),
      [toward(from.x, from.y), toward(to.x, from.y), toward(to.x, to.y), toward(from.x, to.y)],
    ]);
  }
}
