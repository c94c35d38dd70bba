// The body of a window: a row for each field. A row lasts as long as its field, and so do its focus and its typing.
import type { FieldInfo, Id, Input, WindowInfo } from "../wire/messages";
import { arrange } from "./arrange";
import { element } from "./dom";
import { type Control, controlFor, type Edit } from "./fields";
import type { Pictures } from "./pictures";

const UNCAPTIONED: readonly FieldInfo["type"][] = ["button", "heading", "preview", "wheel", "list"];
/** Stands in a box whose value is mixed or missing. */
const NO_VALUE = "–";

/** All that a control is built from. The rest of a field can change under it. */
const layoutOf = ({ value, error, hint, placeholder, ...layout }: FieldInfo) => JSON.stringify(layout);

export class Row {
  readonly element: HTMLElement;
  private readonly control: Control;
  private readonly error = element("p", { className: "error", role: "alert" });

  constructor(
    readonly field: FieldInfo,
    edit: Edit,
  ) {
    const { type, label, readOnly } = field;
    this.control = controlFor(field, readOnly ? () => {} : edit);
    this.element = element("div", { className: `field is-${type}` }, this.control.element, this.error);
    if (label && !UNCAPTIONED.includes(type)) this.element.prepend(element("span", { className: "name" }, label));
    if (readOnly) this.lock();
  }

  show(field: FieldInfo, pictures: Pictures = new Map()): void {
    const isBlank = field.value === "";
    this.element.title = field.hint ?? "";
    for (const box of this.element.querySelectorAll("input"))
      box.placeholder = field.placeholder ?? (isBlank || field.type === "list" ? "" : NO_VALUE);
    this.control.show(field.value, field, pictures);
    if (this.error.textContent !== (field.error ?? "")) this.error.textContent = field.error ?? "";
    this.element.classList.toggle("wrong", Boolean(field.error));
  }

  /** One that is being typed in serves until it is left, even if its bounds or its caption have changed. */
  serves(field: FieldInfo): boolean {
    if (layoutOf(field) === layoutOf(this.field)) return true;
    return field.type === this.field.type && this.element.querySelector("[type=text]:focus, .list:focus") !== null;
  }

  /** Text stays in reach, so that it can be copied. */
  private lock(): void {
    this.element.classList.add("locked");
    for (const control of this.element.querySelectorAll<HTMLInputElement>("input, button, select"))
      control[control.type === "text" ? "readOnly" : "disabled"] = true;
  }
}

export class Form {
  readonly element = element("div", { className: "fields" });
  private rows = new Map<string, Row>();
  private info: WindowInfo | undefined;

  constructor(private readonly send: (input: Input) => void) {
    // A row that was kept for its typing is replaced once the focus has settled elsewhere.
    this.element.addEventListener("focusout", () => setTimeout(() => this.replaceOutdated()));
  }

  show(info: WindowInfo): void {
    const before = info.id === this.info?.id ? this.rows : new Map<string, Row>();
    const focused = [...before.values()].find((row) => row.element.contains(document.activeElement));
    this.info = info;
    this.rows = new Map();
    for (const field of info.fields) {
      const old = before.get(field.name);
      this.rows.set(field.name, old?.serves(field) ? old : this.makeRow(info.id, field));
    }
    this.place();
    const pictures = new Map(info.pictures);
    for (const field of info.fields) this.rows.get(field.name)?.show(field, pictures);
    const heir = focused && this.rows.get(focused.field.name)?.element;
    if (heir && document.activeElement === document.body)
      heir.querySelector<HTMLElement>("input, button, select")?.focus();
  }

  private replaceOutdated(): void {
    if (this.info?.fields.some((field) => !this.rows.get(field.name)?.serves(field))) this.show(this.info);
  }

  private makeRow(window: Id, field: FieldInfo): Row {
    const row = new Row(field, (value) => this.send(["field", window, field.name, value]));
    if (field.submits)
      row.element.addEventListener("keydown", ({ key }) => key === "Enter" && this.pressButtonAfter(field.name));
    return row;
  }

  private pressButtonAfter(name: string): void {
    const rows = [...this.rows.values()];
    const place = rows.findIndex((row) => row.field.name === name);
    const next = rows.find((row, i) => place >= 0 && i > place && row.field.type === "button");
    next?.element.querySelector("button")?.click();
  }

  /** Buttons that follow each other share a line. */
  private place(): void {
    const lines = new Map<Element, Element[]>();
    let buttons: Element[] | undefined;
    for (const { field, element: row } of this.rows.values()) {
      if (field.type !== "button") {
        buttons = undefined;
        lines.set(row, []);
      } else if (buttons) buttons.push(row);
      else {
        buttons = [row];
        const old = row.parentElement;
        lines.set(old && !lines.has(old) ? old : element("div", { className: "buttons" }), buttons);
      }
    }
    arrange(this.element, [...lines.keys()]);
    for (const [line, rows] of lines) if (rows.length > 0) arrange(line, rows);
  }
}
