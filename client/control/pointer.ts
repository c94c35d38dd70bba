// The mouse and fingers on the 3D view: aiming, clicking, box selection and turning the camera.
import { Vector2 } from "three";
import type { Stage } from "../draw/stage";
import { element, overlay } from "../ui/dom";
import type { Input, ToolInfo } from "../wire/messages";
import type { Orbit } from "./orbit";

/** A press that travels less than this is a click. */
const CLICK_PIXELS = { mouse: 5, touch: 12 };
/** A finger that rests this long before it travels draws a box, and does not turn the camera. */
const REST_MILLISECONDS = 500;
const ZOOM_PER_WHEEL_PIXEL = 0.0012;

/** What a press does once it travels. "hold" belongs to the running tool, which hears the button at once. */
type Purpose = "look" | "box" | "hold";

interface Press {
  purpose: Purpose;
  readonly time: number;
  readonly start: Vector2;
  readonly last: Vector2;
  travelled: boolean;
}

export interface PointerOptions {
  readonly canvas: HTMLCanvasElement;
  readonly stage: Stage;
  readonly orbit: Orbit;
  /** With no tool in hand, the left button turns the camera too. */
  readonly toolsInHand: () => readonly ToolInfo[];
  readonly syncModifiers: (event: MouseEvent) => void;
  readonly send: (input: Input) => void;
  readonly wake: () => void;
}

const placeOf = (event: MouseEvent) => new Vector2(event.clientX, event.clientY);

export class Pointer {
  private readonly presses = new Map<number, Press>();
  private readonly box = overlay.appendChild(element("div", { className: "selection-box", hidden: true }));
  private aimedAt: Vector2 | undefined;

  constructor(private readonly options: PointerOptions) {
    const { canvas } = options;
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", (event) => this.end(event));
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
    this.options.send(["aim", origin.toArray(), direction.toArray()]);
  }

  private purposeOf(event: PointerEvent): Purpose {
    if (event.button !== 0 || event.pointerType === "touch" || this.options.toolsInHand().length === 0) return "look";
    return this.selects() ? "box" : "hold";
  }

  private selects(): boolean {
    return this.options.toolsInHand().some((tool) => tool.selects);
  }

  private down(event: PointerEvent): void {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    getSelection()?.empty();
    this.options.canvas.setPointerCapture(event.pointerId);
    const press = {
      purpose: this.purposeOf(event),
      time: event.timeStamp,
      start: placeOf(event),
      last: placeOf(event),
      travelled: false,
    };
    this.presses.set(event.pointerId, press);
    if (this.presses.size > 1) for (const finger of this.presses.values()) finger.travelled = true;
    if (press.purpose === "hold") this.sendButton(event, 1, [true]);
  }

  private move(event: PointerEvent): void {
    const place = placeOf(event);
    const press = this.presses.get(event.pointerId);
    if (press?.purpose !== "look" && event.pointerType !== "touch") this.aim(place);
    if (!press) return;
    const rested = !press.travelled && event.timeStamp - press.time > REST_MILLISECONDS;
    if (rested && event.pointerType === "touch" && this.selects()) press.purpose = "box";
    press.travelled ||= place.distanceTo(press.start) > CLICK_PIXELS[event.pointerType === "touch" ? "touch" : "mouse"];
    if (!press.travelled) return;
    if (press.purpose === "look") this.look(press, place);
    if (press.purpose === "box") this.showBox(press.start, place);
    press.last.copy(place);
  }

  private look(press: Press, place: Vector2): void {
    const { orbit, wake } = this.options;
    const other = [...this.presses.values()].find((finger) => finger !== press)?.last;
    if (other) orbit.zoom((press.last.distanceTo(other) + 1) / (place.distanceTo(other) + 1));
    else orbit.look(place.x - press.last.x, place.y - press.last.y);
    wake();
  }

  private up(event: PointerEvent): void {
    const press = this.presses.get(event.pointerId);
    this.end(event);
    if (!press || press.purpose === "hold") return;
    if (!press.travelled && event.button !== 1) this.sendButton(event, event.button === 2 ? 2 : 1, [true, false]);
    else if (press.purpose === "box") this.sendBox(event, press.start);
  }

  private end(event: PointerEvent): void {
    if (this.presses.get(event.pointerId)?.purpose === "hold") this.options.send(["button", 1, false]);
    this.presses.delete(event.pointerId);
    this.box.hidden = true;
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    this.options.orbit.zoom(Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL));
    this.options.wake();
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
