// The three boxes of a vector. Each takes effect when it is left, but an answer can say the same thing in other
// numbers: an orientation of 180, 0, 0 is also 0, 180, 180. So while the player goes from box to box, an answer that
// contradicts what was typed is held back.
import type { FieldInfo } from "../wire/messages";
import { element } from "./dom";
import type { Control, Edit } from "./fields";
import { numberText, textBox } from "./textbox";

type Components = readonly (number | null)[] | null;

const AXES = ["X", "Y", "Z"] as const;
/** Matches several numbers, as when "4, 1, 2" is pasted into one box. */
const THREE_WORDS = /[\s,;][^\s,;]+[\s,;]/;

export function vector({ label }: FieldInfo, edit: Edit): Control {
  /** What the boxes stand for. One that is left alone goes back in full, not as rounded for showing. */
  let texts: [string, string, string] = ["", "", ""];
  /** The boxes that were typed in since the focus entered the vector. */
  const typedIn = new Set<number>();
  let answer: Components = null;
  let awaiting = false;
  /** A tool answers at once, while the focus is between two boxes, and `document.activeElement` is neither. */
  let hasFocus = false;

  const submit = (i: number, text: string) => {
    if (text === "" && texts[i] === "") return;
    awaiting = true;
    if (THREE_WORDS.test(text.trim())) {
      typedIn.clear();
      return edit(text);
    }
    texts[i] = text;
    typedIn.add(i);
    edit([...texts, AXES[i]]);
  };
  const boxes = AXES.map((axis, i) => textBox(`${label} ${axis}`, (text) => submit(i, text)));
  const isAsTyped = (i: number) => numberText(Number(texts[i]?.replace(",", "."))) === numberText(answer?.[i]);
  const draw = () => {
    if (![...typedIn].every(isAsTyped)) return;
    texts = [`${answer?.[0] ?? ""}`, `${answer?.[1] ?? ""}`, `${answer?.[2] ?? ""}`];
    for (const [i, box] of boxes.entries()) {
      box.show(numberText(answer?.[i]));
      box.input.style.setProperty("--length", `${box.input.value.length || 1}`);
    }
  };

  const row = element("div", { className: "vector" }, ...boxes.map((box) => box.input));
  row.addEventListener("focusin", () => {
    hasFocus = true;
  });
  row.addEventListener("focusout", ({ relatedTarget }) => {
    hasFocus = row.contains(relatedTarget as Node | null);
    // A vector with no value needs all three numbers, however long they take.
    if (answer === null || hasFocus) return;
    typedIn.clear();
    if (!awaiting) draw();
  });
  return {
    element: row,
    show(value, { error }) {
      answer = value as Components;
      awaiting = false;
      const isOver = answer === null ? !error : error || !hasFocus;
      if (isOver) typedIn.clear();
      draw();
    },
  };
}
