// Draws a player's GUIs with the browser's own elements. This module is loaded when the first GUI appears. All that it
// draws is clipped, and lies under the host's own controls.
import { byId, element, overlay } from "../ui/dom";
import type { Id, Input } from "../wire/messages";
import type { Runtime } from "../wire/runtime";
import { Box, cssDepth } from "./box";
import css from "./gui.css";
import { GuiInput, isField, type Send } from "./input";
import { Notifications } from "./notifications";
import { type Pin, type PinOptions, Pins } from "./pinned";
import { type Layer, type News, type Pair, Scene } from "./scene";

/** Billboards and surfaces, in all. The nearest are drawn. */
const MOST_PINS = 64;
/** The class that hides each Enum.CoreGuiType, by its number. */
const CORE_CLASSES = ["no-playerlist", "no-health", "no-backpack", "no-chat"];
/** After the player has pressed Escape or Tab in a box, no script can take the keyboard for this long, or until a click. */
const ESCAPE_MILLISECONDS = 1500;

const TOO_MUCH = "This game's GUI is too large, so some of it is not shown.";
const TYPING = "The game reads what you type here. Never give it your link.";

export interface GuiOptions extends Pick<PinOptions, "stage" | "crowd" | "self"> {
  readonly runtime: Runtime;
  readonly send: (input: Input) => void;
  readonly say: (text: string) => void;
}

export class Gui {
  private readonly world = element("div", { className: "gui-world" });
  private readonly screens = element("div", { className: "gui-screens" });
  private readonly root = element(
    "section",
    { id: "gui", ariaLabel: "The game's own controls" },
    this.world,
    this.screens,
  );
  private readonly scene: Scene;
  private readonly pins: Pins;
  private readonly notifications: Notifications;
  private readonly layers = new Map<Id, Layer>();
  private readonly boxes = new Map<Id, Box>();
  /** What holds each layer that is drawn. */
  private readonly mounts = new Map<Id, HTMLElement>();
  private pinned: readonly Pin[] = [];
  private focus = 0;
  private escapedAt = -Infinity;
  private hasWarned = false;

  constructor(private readonly options: GuiOptions) {
    const { runtime, stage, crowd, self } = options;
    const { view } = runtime;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    this.scene = new Scene(runtime);
    this.pins = new Pins({ stage, view, scene: this.scene, crowd, self });
    this.notifications = new Notifications(view.media);
    this.screens.append(this.notifications.element);
    const canvas = byId("world");
    overlay.after(this.root);
    byId("hud").append(element("p", { className: "gui-typing panel" }, TYPING));
    new GuiInput({ root: this.root, canvas, send: this.send, locate: (...place) => this.locate(...place) });
    const noteEscape = ({ key, target }: KeyboardEvent) => {
      if ((key === "Escape" || key === "Tab") && isField(target)) this.escapedAt = performance.now();
    };
    this.root.addEventListener("keydown", noteEscape, { capture: true });
    window.addEventListener("click", () => this.forgetEscape(), { capture: true });
    view.media.onChange(() => {
      for (const box of this.boxes.values()) box.paint();
    });
  }

  /** Whether a Modal button is on the screen, which frees a locked mouse. */
  get hasModal(): boolean {
    return this.screens.querySelector(".gui-modal") !== null;
  }

  /** Call it in each frame, after the world is drawn. `hasMoved` says whether the 3D view looks any different. */
  update(hasMoved: boolean): void {
    const news = this.scene.layers();
    if (!news) return;
    if (news.isNew) this.clear();
    for (const layer of news.layers) {
      const isShown = layer.class && layer.properties.Enabled && layer.properties.PlayerToHideFrom !== news.player;
      if (isShown) this.layers.set(layer.id, layer);
      else this.layers.delete(layer.id);
    }
    for (const notification of news.notifications) this.notifications.show(notification);
    for (const [bit, name] of CORE_CLASSES.entries())
      byId("hud").classList.toggle(name, (this.scene.hiddenCore & (1 << bit)) !== 0);
    const all = [...this.layers.values()];
    const isOutdated = hasMoved || news.layers.length > 0;
    if (isOutdated)
      this.pinned = this.pins.find(all.filter((layer) => layer.class !== "ScreenGui")).slice(0, MOST_PINS);
    const screens = all.filter((layer) => layer.class === "ScreenGui").sort((a, b) => a.id - b.id);
    this.draw(screens, isOutdated);
  }

  private readonly send: Send = (action, id, value = false, finger = 0) =>
    this.options.send(["gui", action, id, finger, value]);

  private forgetEscape(): void {
    this.escapedAt = -Infinity;
  }

  private draw(screens: readonly Layer[], isOutdated: boolean): void {
    const zooms = this.pinned.map(({ layer, zoom }) => [layer.id, zoom] as const);
    const drawing = this.scene.draw([...screens.map(({ id }) => [id, 1] as const), ...zooms]);
    if (!drawing) return;
    for (const id of drawing.gone) this.remove(this.boxes.get(id));
    this.apply(drawing.records);
    for (const { id, properties } of screens)
      this.mount(id, this.screens)?.style.setProperty("z-index", cssDepth(properties.DisplayOrder));
    if (isOutdated || drawing.records.length > 0)
      for (const [rank, pin] of this.pinned.entries()) this.place(pin, rank, isOutdated);
    for (const { id } of drawing.records) this.boxes.get(id)?.settle();
    this.moveFocus(drawing.focus);
    if (drawing.isCut && !this.hasWarned) this.options.say(TOO_MUCH);
    this.hasWarned ||= drawing.isCut;
  }

  private apply(records: readonly News[]): void {
    const around = { media: this.options.runtime.view.media, send: this.send };
    for (const record of records) {
      if (record.class) this.boxes.set(record.id, new Box(record.id, record.class, around));
      this.boxes.get(record.id)?.apply(record);
    }
    for (const { id, children } of records)
      if (children) this.boxes.get(id)?.hold(children.flatMap((child) => this.boxes.get(child) ?? []));
  }

  private remove(box: Box | undefined): void {
    if (!box) return;
    box.element.remove();
    this.mounts.get(box.id)?.remove();
    this.mounts.delete(box.id);
    const within = [box];
    for (const each of within)
      if (this.boxes.get(each.id) === each && this.boxes.delete(each.id)) within.push(...each.children);
  }

  private clear(): void {
    for (const id of this.mounts.keys()) this.remove(this.boxes.get(id));
    this.layers.clear();
    this.pinned = [];
  }

  /** Returns undefined if there was no room to draw the layer. Layers are kept in the order of their ids. */
  private mount(id: Id, parent: HTMLElement): HTMLElement | undefined {
    const box = this.boxes.get(id);
    if (box && !this.mounts.has(id)) {
      const later = [...this.mounts].filter(([other, mount]) => other > id && mount.parentNode === parent);
      const mount = element("div", { className: "gui-mount" }, box.element);
      parent.insertBefore(mount, later.sort(([a], [b]) => a - b)[0]?.[1] ?? null);
      this.mounts.set(id, mount);
    }
    return this.mounts.get(id);
  }

  private place(pin: Pin, rank: number, isOutdated: boolean): void {
    const { id, properties } = pin.layer;
    const [isNew, mount, frame] = [!this.mounts.has(id), this.mount(id, this.world), this.boxes.get(id)?.frame];
    if (!mount || !frame || !(isOutdated || isNew)) return;
    const size: Pair = [Math.max(frame[2] * frame[4], 1), Math.max(frame[3] * frame[4], 1)];
    const pieces = properties.AlwaysOnTop ? undefined : this.pins.uncovered(pin, size);
    const path = pieces?.map((piece) => `M${piece.map((point) => point.map((n) => n.toFixed(1))).join("L")}Z`).join("");
    Object.assign(mount.style, {
      transform: `${this.pins.toScreen(pin, size)}`,
      zIndex: (properties.AlwaysOnTop ? MOST_PINS : 0) - rank,
      visibility: path === "" ? "hidden" : "",
      clipPath: path ? `path("${path}")` : "",
    });
  }

  private locate(target: Node, [x, y]: Pair): [layer: Id, point: Pair] | undefined {
    if (!this.world.contains(target)) return undefined;
    const [id, mount] = [...this.mounts].find(([, each]) => each.contains(target)) ?? [];
    const point = new DOMMatrix(mount?.style.transform).inverse().transformPoint({ x, y });
    return id ? [id, [point.x / point.w, point.y / point.w]] : undefined;
  }

  /** A script cannot take the keyboard from the host's own boxes and dialogs, or keep it from a player who leaves. */
  private moveFocus(id: Id): void {
    const [before, active] = [this.focus, document.activeElement];
    const field = this.boxes.get(id)?.field?.element;
    this.focus = id;
    if (id === before && (id === 0 || field === active)) return;
    if (id === 0) {
      this.boxes.get(before)?.field?.element.blur();
      this.send("blur", before);
    } else if (field !== active) {
      const isHosts = active?.closest("input, select, textarea, dialog, .editor") && !this.root.contains(active);
      if (!isHosts && performance.now() - this.escapedAt > ESCAPE_MILLISECONDS) field?.focus({ preventScroll: true });
      if (document.activeElement !== field) this.send("blur", id);
    }
  }
}
