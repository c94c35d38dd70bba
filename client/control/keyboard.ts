// Keys either steer, work the page or go to the host; none does anything while the player is typing.
import { Vector3 } from "three";
import type { Input, ToolInfo } from "../wire/messages";
import { chordName, keyNameAt } from "./keycodes";
import type { Orbit } from "./orbit";
import type { Pilot } from "./pilot";
import type { Prompts } from "./prompts";

const NUDGES: Record<string, Vector3> = {
  Left: new Vector3(-1, 0, 0),
  Right: new Vector3(1, 0, 0),
  Up: new Vector3(0, 0, -1),
  Down: new Vector3(0, 0, 1),
  PageUp: new Vector3(0, 1, 0),
  PageDown: new Vector3(0, -1, 0),
};

/** A tool needs time for each part that is nudged. Faster repeats would queue up, and outlast the key press. */
const REPEAT_MS_PER_INSTANCE = 0.01;

/** With Control, these stay the browser's: reloading, tabs, zoom and its own tools. */
const BROWSER_CHORDS = /^(R|T|W|N|Q|I|J|L|Zero|PageUp|PageDown)$/;
const ZOOM_KEYS = /^[-+=_0]$/;

/** These open the chat, the console and the help, or get the character out. No script hears them, or can take them. */
const WAYS_OUT = new Set(["Home", "Return", "KeypadEnter", "Slash", "Backquote", "?"]);

/** Copying also stays the browser's, while some chat or output is selected. */
const isBrowsers = (chord: string) => BROWSER_CHORDS.test(chord) || (chord === "C" && String(getSelection()) !== "");

export interface KeyboardOptions {
  readonly pilot: Pilot;
  readonly orbit: Orbit;
  readonly prompts: Prompts;
  /** The page's own keys, by name, and "?". A tool or an action can take any but the ways out. */
  readonly shortcuts: Record<string, () => void>;
  readonly isToolKey: (name: string) => boolean;
  /** Whether a game's action sank the key that was just sent. */
  readonly isSunk: () => boolean;
  /** How many instances are selected, counting those inside models. */
  readonly selectedCount: () => number;
  readonly send: (input: Input) => void;
  readonly wake: () => void;
}

function isTyping({ target, code, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  return (
    target.closest(code === "Space" || key === "Enter" ? "input, select, button, dialog" : "input, select, dialog") !==
    null
  );
}

export class Keyboard {
  /** The keys that the host believes are down. */
  private readonly held = new Set<string>();
  /** Those of them that an action sank, and that therefore do not steer. */
  private readonly sunk = new Set<string>();
  private nudgedAt = 0;
  /** What was pressed before the first tools came, latest first. */
  private early: string[] | undefined = [];

  constructor(private readonly options: KeyboardOptions) {
    window.addEventListener("keydown", (event) => this.down(event));
    window.addEventListener("keyup", (event) => this.up(event));
    window.addEventListener("blur", () => this.releaseAll());
    window.addEventListener("focusin", () => this.releaseAll());
  }

  /** Every event says which modifiers are down, even if their own presses were missed. */
  syncModifiers(event: KeyboardEvent | MouseEvent, asIfShifted = false): void {
    this.hold("LeftShift", event.shiftKey || asIfShifted);
    this.hold("LeftControl", event.ctrlKey || event.metaKey);
    this.hold("LeftAlt", event.altKey);
  }

  /** The first time, takes in hand the last of these tools whose key the player pressed while waiting for them. */
  takeAwaited(tools: readonly ToolInfo[]): void {
    const awaited = this.early?.map((key) => tools.find((tool) => tool.key === key)).find(Boolean);
    this.early = undefined;
    if (awaited) this.options.send(["tool", awaited.name, true]);
  }

  private down(event: KeyboardEvent): void {
    if (isTyping(event) || event.getModifierState("AltGraph")) return;
    this.syncModifiers(event);
    const chord = event.ctrlKey || event.metaKey;
    const name = chord ? chordName(event) : event.key === "?" ? "?" : keyNameAt(event.code);
    if (name === undefined || (chord && (isBrowsers(name) || ZOOM_KEYS.test(event.key)))) return;
    if (!/^F\d/.test(name)) event.preventDefault();
    if (chord) this.chord(name, event);
    else this.press(name, event.repeat);
    this.steer();
  }

  private chord(name: string, { shiftKey, repeat }: KeyboardEvent): void {
    if (name === "Z" || name === "Y") this.options.send([name === "Y" || shiftKey ? "redo" : "undo"]);
    // A Mac reports no release of a key that went down with Command.
    else if (!repeat) for (const down of [true, false]) this.options.send(["key", name, down]);
  }

  private press(name: string, repeat: boolean): void {
    const { pilot, prompts, shortcuts, isToolKey } = this.options;
    const nudge = NUDGES[name];
    if (nudge) this.nudge(nudge, repeat);
    if (repeat) return;
    if (!WAYS_OUT.has(name)) {
      if (prompts.press(name)) return;
      if (!this.held.has("LeftAlt")) this.early?.unshift(name);
      this.hold(name, true);
      if (this.sunk.has(name) || isToolKey(name)) return;
    }
    if (name === "Space") pilot.jump();
    shortcuts[name]?.();
  }

  private nudge(direction: Vector3, repeat: boolean): void {
    const { orbit, selectedCount, send } = this.options;
    if (repeat && performance.now() - this.nudgedAt < selectedCount() * REPEAT_MS_PER_INSTANCE) return;
    this.nudgedAt = performance.now();
    send(["nudge", orbit.worldAxis(direction).toArray()]);
  }

  private up(event: KeyboardEvent): void {
    const name = keyNameAt(event.code);
    if (name) this.hold(name, false);
    if (name) this.options.prompts.release(name);
    if (!isTyping(event)) this.syncModifiers(event);
    this.steer();
  }

  private releaseAll(): void {
    for (const name of this.held) this.hold(name, false);
    this.options.prompts.release();
    this.steer();
  }

  private hold(name: string, down: boolean): void {
    if (this.held.has(name) === down) return;
    if (down) this.held.add(name);
    else this.held.delete(name);
    this.options.send(["key", name, down]);
    if (down && this.options.isSunk()) this.sunk.add(name);
    else this.sunk.delete(name);
  }

  private steer(): void {
    const { pilot, wake } = this.options;
    const amount = (name: string) => Number(this.held.has(name) && !this.sunk.has(name));
    pilot.keys.set(amount("D") - amount("A"), amount("S") - amount("W"));
    pilot.lift = amount("Space") * (this.held.has("LeftShift") ? -1 : 1);
    wake();
  }
}
