// A small screen shows one window at a time, as a sheet. Its title bar has a tab for each of the open windows.
import { button, element, onDrag, pathIcon } from "./dom";
import type { Frame } from "./frame";
import { prefer, preferences } from "./preferences";

/** A screen with no room for two docks; sheet.css has the same test. */
export const SMALL_SCREEN = matchMedia("(max-width: 819px), (max-height: 450px)");
const LEAST_PIXELS = 110;

export class Sheet {
  private readonly tabs = element("div", { className: "sheet-tabs", role: "tablist", ariaLabel: "Windows" });
  private readonly grip = element("div", { className: "sheet-grip", title: "Drag to resize" });
  private frames: readonly Frame[] = [];
  /** The open windows, with the one that shows first and the rest in the order in which they last showed. */
  private stack: readonly Frame[] = [];
  private captions = "";

  constructor(private readonly room: HTMLElement) {
    const height = () => this.stack[0]?.element.offsetHeight ?? 0;
    onDrag(this.grip, {
      move: ({ event }) => this.resize(Math.max(LEAST_PIXELS, event.clientY - room.getBoundingClientRect().top)),
      end: () => prefer({ sheetHeight: height() }),
    });
    this.resize(preferences.sheetHeight);
  }

  /** 0 is its usual height. */
  resize(pixels: number): void {
    this.room.style.setProperty("--sheet-height", pixels ? `${pixels}px` : "");
  }

  /** A new window comes to the front, unless it opened by itself: selecting must not hide the tool in hand. */
  show(frames: readonly Frame[]): void {
    const added = frames.filter((frame) => !this.frames.includes(frame));
    const standing = added.filter((frame) => frame.kind === "standing");
    const asked = added.filter((frame) => frame.kind !== "standing");
    // A player who has folded the sheet to see more keeps that view from tool to tool.
    if (SMALL_SCREEN.matches && this.stack[0]?.folded) for (const frame of added) frame.fold(frame.kind !== "beside");
    this.frames = frames;
    this.arrange([...asked, ...this.stack.filter((frame) => frames.includes(frame)), ...standing]);
  }

  private arrange(stack: readonly Frame[]): void {
    const [front] = stack;
    const captions = JSON.stringify(this.frames.map((frame) => frame.caption));
    const isSame = stack.length === this.stack.length && stack.every((frame, i) => frame === this.stack[i]);
    if (isSame && captions === this.captions) return;
    this.stack = stack;
    this.captions = captions;
    const hadFocus = this.tabs.contains(document.activeElement);
    for (const frame of stack) frame.element.classList.toggle("behind", frame !== front);
    this.tabs.replaceChildren(...this.frames.map((frame) => this.tab(frame)));
    front?.header.prepend(this.tabs);
    front?.element.append(this.grip);
    const chosen = this.tabs.querySelector<HTMLElement>("[aria-selected=true]");
    chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) chosen?.focus();
  }

  private tab(frame: Frame): HTMLElement {
    const choose = () => {
      frame.fold(false);
      this.arrange([frame, ...this.stack.filter((other) => other !== frame)]);
    };
    const look = { role: "tab", ariaLabel: frame.caption, ariaSelected: String(frame === this.stack[0]) };
    return button(look, choose, pathIcon(frame.icon), frame.caption);
  }
}
