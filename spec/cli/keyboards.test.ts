// What the page makes of the keys that it has seen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chordName } from "../../client/control/keycodes";
import { labelAt, type SeenKeys, withKey } from "../../client/control/layouts";

const CODES = [..."QWERTYUIOPASDFGHJKLZXCVBNM"].map((letter) => `Key${letter}`);
const LAYOUTS = {
  qwerty: "qwertyuiopasdfghjklzxcvbnm",
  azerty: "azertyuiopqsdfghjklwxcvbn,",
  qwertz: "qwertzuiopasdfghjklyxcvbnm",
  dvorak: "',.pyfgcrlaoeuidhtn;qjkxbm",
  turkish: "fgğıodrnhpuieaütkmljövcçzs",
};
const RUSSIAN = "йцукенгшщзфывапролдячсмить";

const labels = (seen: SeenKeys, language = "en") => CODES.map((code) => labelAt(code, seen, language)).join("");
const typed = (layout: string, places: number[], seen: SeenKeys = {}) =>
  places.reduce((keys, i) => withKey(keys, CODES[i], layout[i]), seen);

test("before any key, the language decides; one telling key overrules it", () => {
  const usual = { en: "qwerty", "fr-FR": "azerty", "fr-CA": "qwerty", "fr-CH": "qwertz", de: "qwertz", ru: "qwerty" };
  for (const [language, name] of Object.entries(usual)) assert.equal(labels({}, language), LAYOUTS[name].toUpperCase());
  assert.equal(labels({ KeyA: "a" }, "fr"), LAYOUTS.qwerty.toUpperCase());
  assert.equal(labels({ KeyA: "q" }, "en"), LAYOUTS.azerty.toUpperCase());
  assert.equal(labels({ KeyS: "o" }, "de"), LAYOUTS.dvorak.toUpperCase());
});

test("whatever came before, a key is labelled as it last typed, and in the end all are", () => {
  let seed = 16;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const layouts = Object.values(LAYOUTS);
  let seen: SeenKeys = {};
  for (let round = 0; round < 200; round++) {
    const layout = layouts[random(layouts.length)];
    const places = Array.from({ length: 1 + random(8) }, () => random(CODES.length));
    seen = typed(layout, places, seen);
    const last = places.at(-1)!;
    assert.equal(labelAt(CODES[last], seen, "en"), layout[last].toUpperCase());
    assert.equal(labels(typed(layout, [...CODES.keys(), ...CODES.keys()], seen)), layout.toUpperCase());
  }
});

test("a keyboard for another script keeps its Latin labels, and its chords", () => {
  assert.equal(labels(typed(RUSSIAN, [...CODES.keys()])), LAYOUTS.qwerty.toUpperCase());
  for (const key of ["я", "Я", "ζ", "ז", "ئ", "ผ", "ㅋ", "ं"]) assert.equal(chordName({ code: "KeyZ", key }), "Z");
});

test("a Latin keyboard has one key for each chord", () => {
  for (const layout of Object.values(LAYOUTS))
    for (const [i, code] of CODES.entries()) {
      const key = layout[i];
      assert.equal(chordName({ code, key }), /[a-z]/.test(key) ? key.toUpperCase() : undefined);
    }
  assert.equal(chordName({ code: "Backspace", key: "Backspace" }), "Backspace");
});
