// Lays out the windows that tools and services declare. Tools that name one window share its frame, a tab each.
import type { Input, ToolInfo, WindowInfo } from "../wire/messages";
import { element, onDrag } from "./dom";
import { Frame, type Kind } from "./frame";
import { dockNear, keepPlace, type Place, placeOf, type Side, spotAt } from "./places";
import { prefer } from "./preferences";
import { Sheet, SMALL_SCREEN } from "./sheet";

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 6;

const kindOf = (tool?: ToolInfo): Kind => (tool?.enabled ? "standing" : tool?.beside ? "beside" : "held");
const homeOf = (frame: Frame): Side => (frame.kind === "beside" ? "right" : "left");

export class Windows {
  private readonly docks = {
    left: element("div", { className: "dock" }),
    right: element("div", { className: "dock" }),
  };
  /** All of the page below the top bar. */
  readonly room = element("div", { className: "room" });
  private readonly sheet = new Sheet(this.room);
  private frames = new Map<string, Frame>();

  /** `middle` gets the room that the docks leave. */
  constructor(
    private readonly send: (input: Input) => void,
    middle: HTMLElement,
  ) {
    this.room.append(this.docks.left, middle, this.docks.right);
    window.addEventListener("resize", () => this.placeAll());
  }

  show(windows: readonly WindowInfo[], tools: readonly ToolInfo[]): void {
    const before = this.frames;
    this.frames = new Map();
    for (const info of windows) {
      const owner = tools.find((tool) => tool.name === info.tool);
      const named = owner?.window ?? undefined;
      const shared = named !== undefined && !this.frames.has(named) ? named : undefined;
      const key = shared ?? `#${info.id}`;
      // The title of a window that stays open beside others may change with what it is about.
      const name = shared ?? (owner && kindOf(owner) !== "held" ? owner.name : info.title);
      const frame = before.get(key) ?? this.open(name, kindOf(owner));
      const sharers = tools.filter((tool) => tool.window === shared);
      frame.show(info, shared ?? info.title, sharers);
      if (owner?.icon) frame.icon = owner.icon;
      // The tool in hand is at the top of its dock, and the rest are in the order of their tools.
      frame.element.style.order = String(owner && frame.kind !== "held" ? tools.indexOf(owner) + 1 : 0);
      before.delete(key);
      this.frames.set(key, frame);
    }
    for (const frame of before.values()) frame.element.remove();
    const order = (frame: Frame) => Number(frame.element.style.order);
    this.sheet.show([...this.frames.values()].sort((a, b) => order(a) - order(b)));
  }

  /** Forgets all that the player has dragged or folded. */
  reset(): void {
    prefer({ windows: {}, sheetHeight: 0 });
    this.sheet.resize(0);
    for (const frame of this.frames.values()) frame.fold(false);
    this.placeAll();
  }

  private open(name: string, kind: Kind): Frame {
    const frame = new Frame(name, kind, this.send);
    this.dragByTitle(frame);
    frame.element.addEventListener("pointerdown", () => {
      for (const other of this.frames.values()) other.element.classList.toggle("raised", other === frame);
    });
    this.place(frame);
    return frame;
  }

  private placeAll(): void {
    for (const frame of this.frames.values()) this.place(frame);
  }

  private place(frame: Frame): void {
    const place = SMALL_SCREEN.matches ? "left" : placeOf(frame.name, homeOf(frame));
    this.float(frame, place);
    const parent = typeof place === "string" ? this.docks[place] : this.room;
    // Moving an element takes the focus out of it.
    if (frame.element.parentElement !== parent) parent.append(frame.element);
  }

  private float({ element: { classList, style } }: Frame, place: Place): void {
    classList.toggle("floating", typeof place !== "string");
    if (typeof place === "string") return;
    style.setProperty("--left", `${place.x}px`);
    style.setProperty("--top", `${place.y}px`);
  }

  private dragByTitle(frame: Frame): void {
    const box = () => frame.element.getBoundingClientRect();
    let press: { event: PointerEvent; box: DOMRect } | undefined;
    let place: Place | undefined;
    onDrag(frame.header, {
      move: ({ event }) => {
        press ??= { event, box: box() };
        const [across, down] = [event.clientX - press.event.clientX, event.clientY - press.event.clientY];
        if (SMALL_SCREEN.matches || (!place && Math.hypot(across, down) < DRAG_PIXELS)) return;
        const spot = spotAt(press.box.left + across, press.box.top + down, press.box.width);
        this.float(frame, spot);
        place = dockNear(box(), this.room.getBoundingClientRect()) ?? spot;
        this.room.dataset.docking = typeof place === "string" ? place : "";
      },
      end: () => {
        if (place) keepPlace(frame.name, place);
        press = place = undefined;
        this.room.dataset.docking = "";
        this.place(frame);
      },
    });
  }
}
