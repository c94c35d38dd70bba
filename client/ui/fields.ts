// A control for each type of field.
import type { FieldEdit, FieldInfo, FieldType, FieldValue } from "../wire/messages";
import { palette, picker, wheel } from "./colors";
import { button, cssColor, element, switchButton } from "./dom";
import { Row } from "./form";
import { List } from "./list";
import { type Pictures, preview } from "./pictures";
import { numberText, textBox } from "./textbox";
import { vector } from "./vector";

export type Edit = (value: FieldEdit) => void;

export interface Control {
  readonly element: HTMLElement;
  show(value: FieldValue, field: FieldInfo, pictures: Pictures): void;
}

const MOST_CHIPS = 7;
/** Chips with more letters than this do not fit beside their label. */
const ROW_LETTERS = 18;

function typed({ label, type, live }: FieldInfo, edit: Edit, format: (value: FieldValue) => string): Control {
  const box = textBox(label, edit, live && type === "text");
  return { element: box.input, show: (value) => box.show(format(value)) };
}

function slider(field: FieldInfo, edit: Edit): Control {
  const { min = 0, max = 1, step = (max - min) / 100 } = field;
  const range = element("input", {
    type: "range",
    ariaLabel: `${field.label} slider`,
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  });
  const box = textBox(field.label, edit);
  range.addEventListener("input", () => box.show(range.value));
  range.addEventListener("change", () => edit(range.valueAsNumber));
  range.addEventListener("pointerup", () => range.blur());
  return {
    element: element("div", { className: "slider" }, range, box.input),
    show(value) {
      if (range.matches(":active")) return;
      range.value = String(value ?? min);
      box.show(numberText(value));
    },
  };
}

function toggle({ label }: FieldInfo, edit: Edit): Control {
  const control = switchButton(label, edit);
  return {
    element: control,
    show(value) {
      control.ariaChecked = String(value === true);
      control.classList.toggle("mixed", value === null);
      control.title = value === null ? "Mixed" : "";
    },
  };
}

function chips({ label, options = [] }: FieldInfo, edit: Edit): Control {
  const buttons = options.map((option) => button({ role: "radio" }, () => edit(option), option));
  return {
    element: element(
      "div",
      {
        className: options.join("").length > ROW_LETTERS ? "chips wide" : "chips",
        role: "radiogroup",
        ariaLabel: label,
      },
      ...buttons,
    ),
    show(value) {
      for (const [i, chip] of buttons.entries()) chip.ariaChecked = String(options[i] === value);
    },
  };
}

function menu({ label, options = [] }: FieldInfo, edit: Edit): Control {
  const select = element(
    "select",
    { ariaLabel: label },
    ...options.map((value) => element("option", { value }, value)),
  );
  select.addEventListener("change", () => {
    edit(select.value);
    select.blur();
  });
  return {
    element: select,
    show(value) {
      select.selectedIndex = options.indexOf(value as string);
    },
  };
}

const hexText = (value: FieldValue) => (value === null ? "" : cssColor(Number(value)));

function hex(field: FieldInfo, edit: Edit): Control {
  const box = typed(field, edit, hexText);
  const swatch = element("i", { className: "swatch" });
  return {
    element: element("div", { className: "hex" }, swatch, box.element),
    show(value, ...rest) {
      box.show(value, ...rest);
      swatch.style.background = hexText(value);
    },
  };
}

function compactColor(field: FieldInfo, edit: Edit): Control {
  const controls = [picker(edit, `${field.label} picker`), typed(field, edit, hexText)];
  return {
    element: element("div", { className: "hex" }, ...controls.map((control) => control.element)),
    show(...shown) {
      for (const control of controls) control.show(...shown);
    },
  };
}

function words(): Control {
  const text = element("p");
  return { element: text, show: (value) => text.replaceChildren(String(value ?? "")) };
}

const CONTROLS: Record<FieldType, (field: FieldInfo, edit: Edit) => Control> = {
  number: (field, edit) => (field.slider ? slider(field, edit) : typed(field, edit, numberText)),
  vector3: vector,
  boolean: toggle,
  text: (field, edit) => typed(field, edit, (value) => String(value ?? "")),
  choice: (field, edit) => ((field.options?.length ?? 0) <= MOST_CHIPS ? chips : menu)(field, edit),
  color: (field, edit) => (field.compact ? compactColor(field, edit) : palette(edit, field.label)),
  hex,
  wheel: (_, edit) => wheel(edit),
  button: (field, edit) => ({ element: button({}, () => edit(true), field.label), show() {} }),
  label: words,
  heading: ({ label }) => ({ element: element("h3", {}, label), show() {} }),
  preview,
  list: (field, edit) => new List(field, edit),
};

/** A field without a caption still needs a name for screen readers. */
export const controlFor = (field: FieldInfo, edit: Edit) =>
  CONTROLS[field.type]({ ...field, label: field.label || field.name }, edit);

export const fieldRow = (field: FieldInfo, edit: Edit) => new Row(field, edit);
