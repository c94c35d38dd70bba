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
const MEASURED_SIZE = 100;

/** The `font` of CSS, for a TextSize of `size`. */
export function cssFont({ family, weight, italic }: Font, size: number): string {
  const [, list, em] = FAMILIES.find(([names]) => names.test(family)) ?? OTHER;
  return `${italic ? "italic " : ""}${Math.max(weight, HEAVY.test(family) ? 700 : 1)} ${size * em}px ${list}`;
}

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
let rulerFont = "";

/** The width of the text at a TextSize of 1. */
export function measure(text: string, font: Font): number {
  const wanted = cssFont(font, MEASURED_SIZE);
  if (wanted !== rulerFont) ruler.font = rulerFont = wanted;
  return ruler.measureText(text).width / MEASURED_SIZE;
}
