// The windows that tools and services declare. Tools that name one window share its frame, a tab each.
import { keyCap } from "../control/keycodes";
import type { Input, ToolInfo, WindowInfo } from "../wire/messages";
import { button, element, iconButton, isCramped, onDrag } from "./dom";
import { Form } from "./form";
import { prefer, preferences } from "./preferences";

/** This much of a window always stays in reach. */
const GRIP_PIXELS = 90;

class Frame {
  private readonly title = element("h2");
  private readonly tabs = element("div", { className: "tabs", role: "tablist" });
  private readonly form: Form;
  readonly element = element("section", { className: "window panel", role: "dialog" });
  private readonly foldButton = iconButton("up", "Fold", () => this.fold(this.foldButton.ariaExpanded === "true"));
  private tabNames = "";
  private id = 0;

  constructor(
    private readonly name: string,
    private readonly send: (input: Input) => void,
    standing: boolean,
  ) {
    const header = element(
      "header",
      {},
      this.title,
      this.foldButton,
      iconButton("close", "Close", () => send(["close", this.id])),
    );
    this.form = new Form(send);
    this.element.append(header, this.tabs, this.form.element);
    this.element.classList.toggle("standing", standing);
    this.foldButton.classList.add("fold");
    this.fold(standing && isCramped());
    this.dragBy(header);
    if (Object.hasOwn(preferences.places, name)) this.moveTo(...(preferences.places[name] as [number, number]));
  }

  show(info: WindowInfo, title: string, tabs: readonly ToolInfo[]): void {
    this.id = info.id;
    this.title.textContent = this.element.ariaLabel = title;
    this.showTabs(tabs.length > 1 ? tabs : [], info.tool);
    this.form.show(info);
  }

  private fold(folded: boolean): void {
    this.element.classList.toggle("folded", folded);
    this.foldButton.ariaExpanded = String(!folded);
  }

  private showTabs(tools: readonly ToolInfo[], current: string | null): void {
    const names = JSON.stringify([current, tools.map((tool) => tool.name)]);
    if (names === this.tabNames) return;
    this.tabNames = names;
    const tab = ({ name, key }: ToolInfo) =>
      button(
        { role: "tab", ariaLabel: name, ariaSelected: String(name === current) },
        () => this.send(["tool", name, true]),
        name,
        element("kbd", {}, keyCap(key ?? "")),
      );
    this.tabs.replaceChildren(...tools.map(tab));
  }

  private dragBy(header: HTMLElement): void {
    let grip: { x: number; y: number } | undefined;
    onDrag(header, {
      move: ({ event }) => {
        const { left, top } = this.element.getBoundingClientRect();
        grip ??= { x: event.clientX - left, y: event.clientY - top };
        this.moveTo(event.clientX - grip.x, event.clientY - grip.y);
      },
      end: () => {
        const { left, top } = this.element.getBoundingClientRect();
        prefer({ places: { ...preferences.places, [this.name]: [left, top] } });
        grip = undefined;
      },
    });
  }

  private moveTo(x: number, y: number): void {
    this.element.classList.add("moved");
    this.element.style.setProperty("--left", `clamp(0px, ${x}px, 100vw - ${GRIP_PIXELS}px)`);
    this.element.style.setProperty("--top", `clamp(0px, ${y}px, 100vh - ${GRIP_PIXELS}px)`);
  }
}

export class Windows {
  readonly element = element("div", { className: "windows" });
  private frames = new Map<string, Frame>();

  constructor(private readonly send: (input: Input) => void) {}

  show(windows: readonly WindowInfo[], tools: readonly ToolInfo[]): void {
    const before = this.frames;
    this.frames = new Map();
    for (const info of windows) {
      const owner = tools.find((tool) => tool.name === info.tool);
      const named = owner?.window ?? undefined;
      const shared = named !== undefined && !this.frames.has(named) ? named : undefined;
      const key = shared ?? `#${info.id}`;
      const standing = owner?.enabled === true;
      // The title of a window that opens by itself may change with what it is about.
      const name = shared ?? (standing ? owner.name : info.title);
      const frame = before.get(key) ?? new Frame(name, this.send, standing);
      frame.show(
        info,
        shared ?? info.title,
        tools.filter((tool) => tool.window === shared),
      );
      if (!before.delete(key)) this.element.append(frame.element);
      this.frames.set(key, frame);
    }
    for (const frame of before.values()) frame.element.remove();
  }
}
