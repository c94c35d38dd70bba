// One GuiObject, layer or folder. Its face and its children lie side by side in its element, so that a button never
// holds another, and so that ZIndex can order all the faces of a layer.
import { element } from "../ui/dom";
import type { Id } from "../wire/messages";
import type { Media } from "../world/media";
import { channelsOf, cssGradient, opacityOf, rgba, Tint } from "./colors";
import { Field, hasLines } from "./field";
import { Picture } from "./image";
import type { Send } from "./input";
import type { Decor, Fit, Frame, News, Pair, Properties, Run } from "./scene";
import { Words } from "./words";

const FACELESS = /Gui$|^Folder$/;
const WIDEST_BORDER = 1000;
/** How much of a border lies outside the edge, by BorderMode. */
const OUTSIDE: Record<string, number> = { Outline: 1, Middle: 0.5, Inset: 0 };

export const cssDepth = (depth: number) => `${Math.min(Math.max(Math.round(depth), -(2 ** 30)), 2 ** 30)}`;

export interface Surroundings {
  readonly media: Media;
  readonly send: Send;
}

export class Box {
  readonly element = element("div", { className: "gui-box" });
  frame: Frame = [0, 0, 0, 0, 1, 0];
  children: readonly Box[] = [];
  field: Field | undefined;
  private readonly face: HTMLElement | undefined;
  private readonly p = {} as Properties;
  private decor: Decor = {};
  private fit: Fit | undefined;
  private runs: readonly Run[] = [];
  private holder: HTMLElement | undefined;
  private scroller: HTMLElement | undefined;
  private words: Words | undefined;
  private picture: Picture | undefined;
  private tint: Tint | undefined;
  /** The CanvasPosition that the element is yet to be scrolled to. */
  private scroll: Pair | undefined;
  private scrolled: Pair = [0, 0];

  constructor(
    readonly id: Id,
    private readonly kind: string,
    private readonly around: Surroundings,
  ) {
    if (FACELESS.test(kind)) return;
    this.face = kind.endsWith("Button") ? element("button", { type: "button", value: `${id}` }) : element("div");
    this.face.className = "gui-face";
    this.element.classList.add("gui-object");
    this.element.append(this.face);
    if (kind === "ScrollingFrame") this.makeScroller();
  }

  /** An object that has only moved is not painted again. */
  apply({ properties, box, decor, text, runs }: News): void {
    const isResized = box?.some((number, i) => i !== 0 && i !== 1 && i !== 5 && number !== this.frame[i]);
    Object.assign(this.p, properties);
    // The runtime repeats where the player has scrolled to, and going there would stop a flick.
    if (properties?.CanvasPosition?.some((pixels, i) => Math.fround(this.scrolled[i] as number) !== pixels))
      this.scroll = properties.CanvasPosition;
    this.decor = decor ?? this.decor;
    this.fit = text ?? this.fit;
    this.runs = runs ?? this.runs;
    if (box) this.place(box);
    if (isResized || properties || decor || text || runs) this.paint();
  }

  /** Moves only the elements that are out of order, as moving one takes away its focus. */
  hold(children: readonly Box[]): void {
    this.children = children;
    const holder = this.makeHolder();
    let next = holder.firstElementChild;
    for (const child of children) {
      if (child.element === next) next = next.nextElementSibling;
      else child.insert(holder, next);
    }
    this.name();
  }

  /** An element can be scrolled only once it is in the page. */
  settle(): void {
    const { scroller, scroll } = this;
    this.scroll = undefined;
    if (!scroller || !scroll) return;
    scroller.scrollTo(...scroll);
    // The runtime chooses a long list's rows by its CanvasPosition, so it must hear when the canvas is too short for that.
    if (scroll[0] >= scroller.scrollLeft + 1 || scroll[1] >= scroller.scrollTop + 1) this.tellScroll(scroller);
  }

  paint(): void {
    const { p, face, element, kind } = this;
    const clips = p.ClipsDescendants || kind === "CanvasGroup";
    element.classList.toggle("gui-clips", clips === true);
    if (kind.endsWith("Gui")) element.classList.toggle("gui-global", p.ZIndexBehavior === "Global");
    if (!face) return;
    element.style.setProperty("--z", cssDepth(p.ZIndex));
    face.classList.toggle("gui-active", p.Active);
    face.classList.toggle("gui-modal", p.Modal === true);
    face.classList.toggle("gui-shades", p.AutoButtonColor === true);
    if (face instanceof HTMLButtonElement) face.disabled = !p.Interactable;
    this.paintBackground(face);
    if (this.fit) this.paintText(face, this.fit);
    if (kind.startsWith("Image")) this.paintImage(face);
    if (this.scroller) this.paintScroller(this.scroller, this.makeHolder());
    if (kind === "CanvasGroup") this.paintGroup();
  }

  private insert(holder: HTMLElement, next: Element | null): void {
    holder.insertBefore(this.element, next);
    this.scrollBack();
  }

  /** A browser sends an element that is moved back to its start, and fires no event for that. */
  private scrollBack(): void {
    if (this.scrolled.some(Boolean)) this.scroller?.scrollTo(...this.scrolled);
    for (const child of this.children) child.scrollBack();
  }

  private place(frame: Frame): void {
    const [x, y, width, height, scale, degrees] = frame;
    const isPlain = scale === 1 && degrees === 0;
    this.frame = frame;
    this.element.classList.toggle("gui-whole", !isPlain || this.kind === "CanvasGroup");
    Object.assign(this.element.style, {
      left: `${x + (width * (scale - 1)) / 2}px`,
      top: `${y + (height * (scale - 1)) / 2}px`,
      width: `${width}px`,
      height: `${height}px`,
      transform: isPlain ? "" : `rotate(${degrees}deg) scale(${scale})`,
    });
  }

  private paintBackground(face: HTMLElement): void {
    const { p, decor, frame } = this;
    const [corner, gradient] = [decor.UICorner?.[0]?.CornerRadius, decor.UIGradient?.[0]];
    const side = Math.min(frame[2], frame[3]);
    const strokes = (decor.UIStroke ?? []).filter((stroke) => stroke.ApplyStrokeMode === "Border" || !this.fit);
    const lines = strokes.map((stroke) => `0 0 0 ${stroke.Thickness}px ${rgba(stroke.Color, stroke.Transparency)}`);
    if (!corner && lines.length === 0 && p.BorderSizePixel > 0 && p.BackgroundTransparency < 1) {
      const [width, outside] = [Math.min(p.BorderSizePixel, WIDEST_BORDER), OUTSIDE[p.BorderMode] ?? 1];
      const color = rgba(p.BorderColor3, p.BackgroundTransparency);
      lines.push(`0 0 0 ${width * outside}px ${color}`, `inset 0 0 0 ${width * (1 - outside)}px ${color}`);
    }
    const fill = [p.BackgroundColor3, p.BackgroundTransparency, p.AutoButtonColor] as const;
    const radius = corner ? Math.min(Math.max(corner[0] * side + corner[1], 0), side / 2) : 0;
    this.element.style.borderRadius = `${radius}px`;
    face.style.background = gradient ? cssGradient(gradient, ...fill) : rgba(...fill);
    face.style.boxShadow = lines.join();
  }

  private paintText(face: HTMLElement, fit: Fit): void {
    const { p, decor } = this;
    if (this.kind !== "TextBox") {
      this.words ??= new Words();
      if (!this.words.element.parentNode) face.append(this.words.element);
      this.words.show(p, fit, this.runs, decor);
      this.name();
      return;
    }
    if (this.field?.hasLines !== hasLines(p)) {
      this.field = new Field(this.id, hasLines(p), this.around.send);
      face.replaceChildren(this.field.element);
    }
    this.field.show(p, fit, decor);
  }

  private paintImage(face: HTMLElement): void {
    this.picture ??= new Picture(this.around.media, () => this.paint());
    if (!this.picture.element.parentNode) face.append(this.picture.element);
    this.picture.show(this.p, [this.frame[2], this.frame[3]], this.decor);
    this.name();
  }

  /** A button with no text goes by the text that it holds, or else by its Name. That shows in place of a lost image. */
  private name(): void {
    const { face, holder, p } = this;
    if (!(face instanceof HTMLButtonElement)) return;
    const isMute = !this.runs.some((run) => run.text.trim());
    face.ariaLabel = isMute ? p.Name : null;
    if (holder) holder.id = `gui-within-${this.id}`;
    if (holder && isMute) face.setAttribute("aria-labelledby", holder.id);
    else face.removeAttribute("aria-labelledby");
    const isLost = this.picture?.isMissing && p.Image !== "" && p.ImageTransparency < 1 && this.children.length === 0;
    face.classList.toggle("gui-lost", isLost === true);
  }

  private paintScroller({ style }: HTMLElement, canvas: HTMLElement): void {
    const { p, frame } = this;
    const scrolls = (axis: string) => (p.ScrollingEnabled && p.ScrollingDirection.includes(axis) ? "auto" : "hidden");
    const [, , width, height, , , canvasWidth = 0, canvasHeight = 0] = frame;
    style.overflowX = canvasWidth > width + 0.5 ? scrolls("X") : "hidden";
    style.overflowY = canvasHeight > height + 0.5 ? scrolls("Y") : "hidden";
    Object.assign(canvas.style, { width: `${canvasWidth}px`, height: `${canvasHeight}px` });
    style.setProperty(
      "scrollbar-width",
      p.ScrollBarThickness <= 0 ? "none" : p.ScrollBarThickness < 12 ? "thin" : "auto",
    );
    style.setProperty("scrollbar-color", `${rgba(p.ScrollBarImageColor3, p.ScrollBarImageTransparency)} transparent`);
  }

  private paintGroup(): void {
    this.element.style.opacity = `${opacityOf(this.p.GroupTransparency)}`;
    this.tint ??= new Tint(this.element);
    this.tint.apply(this.element, channelsOf(this.p.GroupColor3));
  }

  private makeHolder(): HTMLElement {
    this.holder ??= this.element.appendChild(element("div", { className: "gui-holder" }));
    return this.holder;
  }

  /** The children are in a canvas, so that those that reach beyond it add nothing to scroll to. */
  private makeScroller(): void {
    const scroller = element("div", { className: "gui-scroller" }, this.makeHolder());
    this.scroller = this.element.appendChild(scroller);
    scroller.addEventListener("scroll", () => this.tellScroll(scroller));
  }

  private tellScroll({ scrollLeft, scrollTop }: HTMLElement): void {
    this.scrolled = [scrollLeft, scrollTop];
    this.around.send("scroll", this.id, [...this.scrolled, 0]);
  }
}
