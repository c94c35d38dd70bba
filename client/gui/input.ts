// Tells the runtime what the pointer does, over GUIs and over the world behind them. runtime/play/gui/pointer.lua
// decides which objects hear of it.
import type { GuiAction, Id, Vec3 } from "../wire/messages";
import type { Pair } from "./scene";

/** `finger` tells apart the fingers, and the buttons of the mouse. */
export type Send = (action: GuiAction, id: Id, value?: Vec3 | string | boolean, finger?: number) => void;

/** The values of Enum.UserInputType. */
const Device = { left: 0, right: 1, middle: 2, movement: 4, touch: 7, keyboard: 8 } as const;
const BUTTONS = [Device.left, Device.middle, Device.right];
const NOWHERE: Pair = [-1e6, -1e6];

export interface InputOptions {
  readonly root: HTMLElement;
  readonly canvas: HTMLElement;
  readonly send: Send;
  /** The billboard or surface that holds the element, and where that point of the screen is on it. */
  readonly locate: (target: Node, point: Pair) => [layer: Id, point: Pair] | undefined;
}

export class GuiInput {
  /** The fingers that went down on a GUI. The world never had them, so their release is told from here, wherever it is. */
  private readonly taken = new Set<number | undefined>();

  constructor(private readonly options: InputOptions) {
    const { root, canvas } = options;
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
      window.addEventListener(type, (event) => this.handle(event), { capture: true });
    document.documentElement.addEventListener("pointerleave", () =>
      options.send("point", 0, [...NOWHERE, Device.movement]),
    );
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("mousedown", (event) => this.keepFocusAway(event));
    root.addEventListener("keydown", ({ key, target }) => key === "Escape" && (target as HTMLElement).blur());
    root.addEventListener("contextmenu", (event) => isField(event.target) || event.preventDefault());
    // The wheel zooms over any GUI but one that scrolls.
    const zoom = (event: WheelEvent) => {
      if ((event.target as Element).closest(".gui-scroller, textarea")) return;
      event.preventDefault();
      canvas.dispatchEvent(new WheelEvent("wheel", event));
    };
    root.addEventListener("wheel", zoom, { passive: false });
  }

  /** Over the host's own controls, and while it is locked, the pointer is over no GUI. */
  private placeOf({ target, clientX, clientY }: MouseEvent): [layer: Id, point: Pair] {
    const { root, canvas, locate } = this.options;
    if (document.pointerLockElement || (target !== canvas && !root.contains(target as Node))) return [0, NOWHERE];
    return locate(target as Node, [clientX, clientY]) ?? [0, [clientX, clientY]];
  }

  private handle(event: PointerEvent): void {
    const { root, canvas, send } = this.options;
    if (!event.isTrusted) return;
    const isTouch = event.pointerType === "touch";
    const [layer, point] = this.placeOf(event);
    const moving = isTouch ? Device.touch : Device.movement;
    const device = isTouch ? Device.touch : BUTTONS[event.button];
    const isDown = isTouch || event.type === "pointerdown" ? event.type === "pointerdown" : isHeld(event);
    const isMove = device === undefined || (isTouch && event.type === "pointermove");
    const finger = isTouch ? 3 + (Math.abs(event.pointerId) % 12) : device;
    const isLetGo = !isMove && !isDown && this.taken.delete(finger);
    // A surface may fill the view, and must not keep the player from turning the camera.
    if (layer && event.type === "pointerdown" && event.button !== 0)
      canvas.dispatchEvent(new PointerEvent(event.type, event));
    else if (isLetGo || root.contains(event.target as Node)) {
      if (!isMove && isDown) this.taken.add(finger);
      send(isMove ? "taken move" : isDown ? "taken down" : "taken up", 0, [
        event.clientX,
        event.clientY,
        isMove ? moving : device,
      ]);
    }
    if (event.type !== "pointercancel") send("point", layer, [...point, moving]);
    if (isMove) return;
    send(isDown ? "down" : "up", layer, [...point, device], finger);
    if (isTouch && !isDown) send("point", 0, [...NOWHERE, moving]);
  }

  private click(event: MouseEvent): void {
    const button = (event.target as Element).closest("button");
    if (!button) return;
    const isTouch = (event as PointerEvent).pointerType === "touch";
    const device = event.detail === 0 ? Device.keyboard : isTouch ? Device.touch : Device.left;
    this.options.send("click", Number(button.value), [...this.placeOf(event)[1], device]);
  }

  /** A press gives the focus only to a box to type in, so that Space and the walking keys still move the character. */
  private keepFocusAway(event: MouseEvent): void {
    if (isField(event.target)) return;
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
  }
}

export const isField = (target: EventTarget | null) => (target as Element).matches(".gui-field");

/** A button of the mouse that changes while another is held comes as a pointermove. */
const isHeld = ({ button, buttons }: PointerEvent) => (buttons & ([1, 4, 2][button] ?? 0)) !== 0;
