// Enum.KeyCode by the key's place on the keyboard (KeyboardEvent.code), so that every layout plays alike.
import { isOtherScript } from "./layouts";

const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

type Row = readonly [code: string, name: string, value: number];

const ROWS: readonly Row[] = [
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter, i): Row => [`Key${letter}`, letter, 97 + i]),
  ...DIGITS.map((name, i): Row => [`Digit${i}`, name, 48 + i]),
  ...DIGITS.map((name, i): Row => [`Numpad${i}`, `Keypad${name}`, 256 + i]),
  ...Array.from({ length: 12 }, (_, i): Row => [`F${i + 1}`, `F${i + 1}`, 282 + i]),
  ["Backspace", "Backspace", 8],
  ["Enter", "Return", 13],
  ["Escape", "Escape", 27],
  ["Space", "Space", 32],
  ["Quote", "Quote", 39],
  ["Comma", "Comma", 44],
  ["Minus", "Minus", 45],
  ["Period", "Period", 46],
  ["Slash", "Slash", 47],
  ["Semicolon", "Semicolon", 59],
  ["Equal", "Equals", 61],
  ["BracketLeft", "LeftBracket", 91],
  ["Backslash", "BackSlash", 92],
  ["BracketRight", "RightBracket", 93],
  ["Backquote", "Backquote", 96],
  ["Delete", "Delete", 127],
  ["NumpadEnter", "KeypadEnter", 271],
  ["ArrowUp", "Up", 273],
  ["ArrowDown", "Down", 274],
  ["ArrowRight", "Right", 275],
  ["ArrowLeft", "Left", 276],
  ["Insert", "Insert", 277],
  ["Home", "Home", 278],
  ["End", "End", 279],
  ["PageUp", "PageUp", 280],
  ["PageDown", "PageDown", 281],
];

export const keyNameAt = (code: string) => ROWS.find((row) => row[0] === code)?.[1];
export const keyNameOf = (value: number) => ROWS.find((row) => row[2] === value)?.[1];
export const codeOf = (name: string) => ROWS.find((row) => row[1] === name)?.[0];

/** What is written on a key that is alike in all layouts. */
export const plainLabel = (name: string) => (DIGITS.includes(name) ? String(DIGITS.indexOf(name)) : name);

/**
 * The key that Control is held with. Ctrl+Z is on the key that types Z, as in any other program. In another script, it
 * is where QWERTY has Z.
 */
export function chordName({ key, code }: Pick<KeyboardEvent, "key" | "code">): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return code.startsWith("Key") && !isOtherScript(key) ? undefined : keyNameAt(code);
}
