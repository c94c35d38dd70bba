// The text of a label or a button. It is only ever text nodes, in spans that are styled from numbers.
import { element } from "../ui/dom";
import { cssGradient, rgba } from "./colors";
import { cssFont } from "./fonts";
import type { Decor, Fit, Properties, Run } from "./scene";

const PLACES: Record<string, string> = { Left: "flex-start", Top: "flex-start", Right: "flex-end", Bottom: "flex-end" };

/** The line around the letters, from a UIStroke or else from the object's own properties. */
function outlineOf(p: Properties, decor: Decor): { width: number; color: string } | undefined {
  const stroke = decor.UIStroke?.find(({ ApplyStrokeMode }) => ApplyStrokeMode === "Contextual");
  if (stroke) return { width: stroke.Thickness, color: rgba(stroke.Color, stroke.Transparency) };
  const transparency = Math.max(p.TextStrokeTransparency, p.TextTransparency);
  return transparency < 1 ? { width: 1, color: rgba(p.TextStrokeColor3, transparency) } : undefined;
}

/** What a label and a box to type in have in common. */
export function textStyle(p: Properties, fit: Fit, decor: Decor): Partial<CSSStyleDeclaration> {
  const outline = outlineOf(p, decor);
  return {
    font: cssFont(p.FontFace, fit.size),
    lineHeight: `${fit.size * p.LineHeight}px`,
    color: rgba(p.TextColor3, p.TextTransparency),
    textAlign: p.TextXAlignment.toLowerCase(),
    webkitTextStroke: outline ? `${outline.width * 2}px ${outline.color}` : "",
  };
}

function styled(text: string, { style }: Run, p: Properties, fit: Fit): Node | string {
  if (Object.keys(style).length === 0) return text;
  const span = element("span", {}, text);
  const { family = p.FontFace.family, weight = p.FontFace.weight, italic = p.FontFace.italic } = style;
  const size = (fit.size * (style.size ?? p.TextSize)) / p.TextSize;
  const hasColor = style.color !== undefined || style.transparency !== undefined;
  Object.assign(span.style, {
    font: cssFont({ family, weight, italic }, size),
    lineHeight: `${size * p.LineHeight}px`,
    color: hasColor ? rgba(style.color ?? p.TextColor3, Math.max(style.transparency ?? 0, p.TextTransparency)) : "",
    textDecoration: `${style.underline ? "underline" : ""} ${style.strike ? "line-through" : ""}`,
    textTransform: style.upper ? "uppercase" : "",
    fontVariantCaps: style.smallCaps ? "small-caps" : "",
    background: style.mark === undefined ? "" : rgba(style.mark),
    webkitTextStroke: style.stroke === undefined ? "" : `${(style.thickness ?? 1) * 2}px ${rgba(style.stroke)}`,
  });
  return span;
}

/** Characters past MaxVisibleGraphemes keep their room, so that a text does not move as it is revealed. */
function spell(runs: readonly Run[], p: Properties, fit: Fit): (Node | string)[] {
  if (p.MaxVisibleGraphemes < 0) return runs.map((run) => styled(run.text, run, p, fit));
  let left = p.MaxVisibleGraphemes;
  return runs.flatMap((run) => {
    const characters = [...run.text];
    const shown = characters.splice(0, left);
    left -= shown.length;
    const rest = element("span", { className: "gui-unseen" }, styled(characters.join(""), run, p, fit));
    return [styled(shown.join(""), run, p, fit), rest];
  });
}

export class Words {
  private readonly lines = element("span");
  readonly element = element("span", { className: "gui-words" }, this.lines);
  private plain: string | undefined;

  show(p: Properties, fit: Fit, runs: readonly Run[], decor: Decor): void {
    const [left, top, width, height] = fit.box;
    Object.assign(this.element.style, textStyle(p, fit, decor), {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
      justifyContent: PLACES[p.TextXAlignment] ?? "center",
      alignItems: PLACES[p.TextYAlignment] ?? "center",
    });
    this.cut(p, fit);
    this.shade(p, decor);
    const pieces = spell(runs, p, fit);
    const plain = pieces.length === 1 && typeof pieces[0] === "string" ? pieces[0] : undefined;
    if (plain === undefined || plain !== this.plain) this.lines.replaceChildren(...pieces);
    this.plain = plain;
  }

  /** A wrapped text loses the lines for which there is no room. */
  private cut(p: Properties, { size, wraps, fits, box }: Fit): void {
    const room = Math.max(Math.floor((box[3] + 1) / (size * p.LineHeight)), 1);
    const endsInDots = !fits && p.TextTruncate !== "None";
    this.lines.className = `${wraps ? "gui-wrapped" : ""} ${endsInDots ? "gui-dotted" : ""}`;
    Object.assign(this.lines.style, {
      maxHeight: wraps && !fits ? `${room * size * p.LineHeight}px` : "",
      overflow: !fits && (wraps || endsInDots) ? "hidden" : "",
      webkitLineClamp: `${room}`,
    });
  }

  /** A gradient shows through the letters, and a stroke of CSS would hide it, so shadows stand in for that. */
  private shade(p: Properties, decor: Decor): void {
    const [gradient, outline] = [decor.UIGradient?.[0], outlineOf(p, decor)];
    const { style, classList } = this.element;
    classList.toggle("gui-shaded", gradient !== undefined);
    style.backgroundImage = gradient ? cssGradient(gradient, p.TextColor3, p.TextTransparency) : "";
    style.filter = "";
    if (!gradient) return;
    Object.assign(style, { color: "transparent", webkitTextStroke: "" });
    if (!outline) return;
    const { width, color } = outline;
    const offsets = [`${width}px 0`, `${-width}px 0`, `0 ${width}px`, `0 ${-width}px`];
    style.filter = offsets.map((offset) => `drop-shadow(${offset} 0 ${color})`).join(" ");
  }
}
