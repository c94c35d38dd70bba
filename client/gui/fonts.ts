// Roblox's fonts, as the nearest that a browser has. No name that a pack gives reaches a style.
import type { Font } from "./scene";

/** Which families a list of the browser's stands for, and the size of its em as a share of TextSize. */
const FAMILIES: readonly (readonly [names: RegExp, list: string, em: number])[] = [
  [/Mono|Inconsolata|PressStart|SpecialElite|Code|Arcade/, "ui-monospace,Menlo,Consolas,monospace", 0.82],
  [/Merri|Guru|Accanthis|Balthazar|Antique|Fondamento|Grenze|Bodoni|Garamond|Fantasy/, "Georgia,serif", 0.8],
  [/Bangers|Luckiest|Creepster|Denk|Marker/, 'Impact,"Arial Black",sans-serif', 0.84],
  [/Comic|Cartoon|Indie|Kalam|Patrick|Amatic/, '"Comic Sans MS","Chalkboard SE","Comic Neue",sans-serif', 0.74],
  [/Fredoka|Nunito/, 'ui-rounded,"Arial Rounded MT Bold",system-ui,sans-serif', 0.8],
  [/Oswald|Condensed/, '"Arial Narrow","Roboto Condensed",sans-serif-condensed,sans-serif', 0.76],
  [/Gotham|Montserrat|Michroma/, "Montserrat,system-ui,sans-serif", 0.84],
  [/SourceSans/, '"Source Sans 3","Source Sans Pro",Arial,sans-serif', 0.77],
  [/Ari[am]/, "Arial,Helvetica,sans-serif", 0.86],
];
const OTHER = [/./, "system-ui,sans-serif", 0.8] as const;
/** These are heavy at every weight. */
const HEAVY = /Bangers|Luckiest|Creepster|Denk|Marker|Fredoka/;
/** These lists stand for wide fonts. */
const WIDE = /monospace|Montserrat/;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const MEASURED_SIZE = 100;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
let rulerFont = "";

function widthIn(font: string, text: string): number {
  if (font !== rulerFont) ruler.font = rulerFont = font;
  return ruler.measureText(text).width / MEASURED_SIZE;
}

const shrinkages = new Map<string, number>();

/** A browser's fallback can be far wider than the font that a GUI was made for, and is then drawn smaller. */
function shrinkageOf(list: string, isBold: boolean): number {
  const font = `${isBold ? 700 : 400} ${MEASURED_SIZE}px ${list}`;
  const widest = (WIDE.test(list) ? 0.62 : 0.5) * (isBold ? 1.08 : 1) * LETTERS.length;
  if (!shrinkages.has(font)) shrinkages.set(font, Math.min(widest / widthIn(font, LETTERS), 1));
  return shrinkages.get(font) as number;
}

/** The `font` of CSS, for a TextSize of `size`. */
export function cssFont({ family, weight, italic }: Font, size: number): string {
  const [, list, em] = FAMILIES.find(([names]) => names.test(family)) ?? OTHER;
  const drawn = Math.max(weight, HEAVY.test(family) ? 700 : 1);
  return `${italic ? "italic " : ""}${drawn} ${size * em * shrinkageOf(list, drawn >= 600)}px ${list}`;
}

/** The width of the text at a TextSize of 1. */
export const measure = (text: string, font: Font) => widthIn(cssFont(font, MEASURED_SIZE), text);
