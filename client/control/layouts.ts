// Works out what is written on the player's keys, from the few that the page has seen.

/** What a key types with no modifier, by its place (KeyboardEvent.code). */
export type SeenKeys = Readonly<Record<string, string>>;

const letters = (row: string) => [...row].map((letter) => `Key${letter}`);

/** The keys whose labels differ between layouts. The digits are not among them: AZERTY prints those too. */
const PLACES = [
  ...["Backquote", "Minus", "Equal"],
  ...[...letters("QWERTYUIOP"), "BracketLeft", "BracketRight"],
  ...[...letters("ASDFGHJKL"), "Semicolon", "Quote", "Backslash"],
  ...[...letters("ZXCVBNM"), "Comma", "Period", "Slash"],
];

/** What each of those places types. */
const QWERTY = "`-=qwertyuiop[]asdfghjkl;'\\zxcvbnm,./";
const AZERTY = "²)=azertyuiop^$qsdfghjklmù*wxcvbn,;:!";
const QWERTZ = "^ß´qwertzuiopü+asdfghjklöä#yxcvbnm,.-";
const DVORAK = "`[]',.pyfgcrl/=aoeuidhtns-\\;qjkxbmwvz";
const COLEMAK = "`-=qwfpgjluy;[]arstdhneio'\\zxcvbkm,./";

/** A keyboard for another script has Latin letters on it too, as QWERTY has them. */
export const isOtherScript = (key: string) => /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u.test(key);

function usualLayout(language: string): string {
  if (/^(de|cs|sk|hu|sl|hr)\b|^(fr|it)-CH/i.test(language)) return QWERTZ;
  return /^fr\b(?!-CA)|^nl-BE/i.test(language) ? AZERTY : QWERTY;
}

/** Returns `seen` itself if the key is no news. One that has changed means another layout, so the rest are forgotten. */
export function withKey(seen: SeenKeys, code: string, key: string): SeenKeys {
  const typed = key.toLowerCase();
  if (!PLACES.includes(code) || key.length !== 1 || isOtherScript(key) || seen[code] === typed) return seen;
  const contradicts = code in seen || (/[a-z]/.test(typed) && Object.values(seen).includes(typed));
  return { ...(contradicts ? {} : seen), [code]: typed };
}

/** Until keys say otherwise, the layout is the one that is usual for the browser's language. */
function likeliestLayout(seen: SeenKeys, language: string): string {
  const matches = (layout: string) => PLACES.filter((code, i) => seen[code] === layout[i]).length;
  const layouts = [usualLayout(language), QWERTY, QWERTZ, AZERTY, DVORAK, COLEMAK];
  return layouts.reduce((best, layout) => (matches(layout) > matches(best) ? layout : best));
}

/** What is written on the key at that place, or nothing for a key that is alike in all layouts. */
export function labelAt(code: string, seen: SeenKeys, language: string): string | undefined {
  const typed = seen[code] ?? likeliestLayout(seen, language)[PLACES.indexOf(code)];
  return typed === "ß" ? typed : typed?.toUpperCase();
}
