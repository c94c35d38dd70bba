// A list, a tree or a gallery. The script owns the rows: this draws those in view, and reports what the player does.
import type { FieldInfo, ListAction, ListRow } from "../wire/messages";
import { arrange } from "./arrange";
import { element } from "./dom";
import type { Control, Edit } from "./fields";
import { RowView } from "./list_row";
import type { Pictures } from "./pictures";
import { textBox } from "./textbox";

/** This many lines are drawn beyond each edge, so that scrolling shows no gap. */
const SPARE_LINES = 4;
/** About how wide a row of a gallery is. */
const TILE_PIXELS = 88;
const DOUBLE_CLICK_MILLISECONDS = 450;

const hasModifier = (event: MouseEvent | KeyboardEvent) => event.shiftKey || event.ctrlKey || event.metaKey;
const isAdding = (event: MouseEvent) =>
  hasModifier(event) || document.querySelector(".adding[aria-pressed=true]") !== null;

export class List implements Control {
  private readonly sheet = element("div", { role: "none" });
  readonly element = element("div", { className: "list", tabIndex: 0 }, this.sheet);
  private rows: readonly ListRow[] = [];
  private pictures: Pictures = new Map();
  private views = new Map<ListRow["id"], RowView>();
  /** The index of the row that keys act on, or -1. */
  private cursor = -1;
  /** Whether the cursor is still to be scrolled to, which has to wait while the list is folded away. */
  private revealing = false;
  private showsCursor = false;
  private drawnHeight = 0;
  private renaming: ListRow["id"] | undefined;
  private lastClick: { id: ListRow["id"]; time: number } | undefined;

  constructor(
    private readonly field: FieldInfo,
    private readonly edit: Edit,
  ) {
    this.element.ariaLabel = field.label;
    this.element.ariaMultiSelectable = "true";
    this.element.style.setProperty("--lines", String(field.lines));
    this.element.addEventListener("scroll", () => this.draw());
    this.element.addEventListener("keydown", (event) => this.keyDown(event));
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  show(value: unknown, { placeholder = "" }: FieldInfo, pictures: Pictures): void {
    const rows = (value ?? []) as readonly ListRow[];
    this.sheet.dataset.placeholder = placeholder;
    this.pictures = pictures;
    if (rows !== this.rows) this.take(rows);
    this.draw();
  }

  private take(rows: readonly ListRow[]): void {
    const wasSelected = new Set(this.rows.filter((row) => row.selected).map((row) => row.id));
    const isFresh = (row?: ListRow) => row?.selected === true && !wasSelected.has(row.id);
    const cursorId = this.rows[this.cursor]?.id;
    const cursor = rows.findIndex((row) => row.id === cursorId);
    const fresh = isFresh(rows[cursor]) ? cursor : rows.findIndex(isFresh);
    const isKept = (id?: ListRow["id"]) => rows.some((row) => row.id === id);
    // Other rows altogether, such as the results of a search, are read from the top.
    if (!isKept(this.rows[0]?.id) && ![...this.views.keys()].some(isKept)) this.element.scrollTop = 0;
    this.revealing ||= fresh >= 0 || (this.showsCursor && cursor >= 0 && cursor !== this.cursor);
    this.rows = rows;
    this.cursor = fresh >= 0 ? fresh : cursor >= 0 ? cursor : Math.min(this.cursor, rows.length - 1);
    this.element.role = rows.some((row) => row.open !== undefined || row.depth) ? "tree" : "listbox";
    this.element.classList.toggle(
      "gallery",
      rows.some((row) => row.picture !== undefined),
    );
  }

  /** The style sheet says how high a line is, and how many rows share it. */
  private measure() {
    const style = getComputedStyle(this.element);
    const read = (name: string) => Number.parseFloat(style.getPropertyValue(name)) || 1;
    return { height: read("--line-height"), columns: read("--columns") };
  }

  private draw(): void {
    const { element: box, rows } = this;
    box.style.setProperty("--across", String(Math.max(2, Math.round(box.clientWidth / TILE_PIXELS))));
    const { height, columns } = this.measure();
    this.sheet.style.height = `${Math.ceil(rows.length / columns) * height}px`;
    const top = Math.floor(this.cursor / columns) * height;
    // A window beside this one may grow because of the selection, and must not hide its row.
    this.revealing ||= this.showsCursor && box.clientHeight !== this.drawnHeight;
    this.drawnHeight = box.clientHeight;
    if (this.revealing && box.clientHeight > 0) this.reveal(top, height);
    this.showsCursor = top + 1 >= box.scrollTop && top < box.scrollTop + box.clientHeight;
    const first = (Math.floor(box.scrollTop / height) - SPARE_LINES) * columns;
    const end = (Math.ceil((box.scrollTop + box.clientHeight) / height) + SPARE_LINES) * columns;
    const before = this.views;
    this.views = new Map();
    for (const [i, row] of rows.entries()) {
      if ((i < first || i >= end) && i !== this.cursor && row.id !== this.renaming) continue;
      const view = before.get(row.id) ?? this.makeView(row.id);
      view.show(row, box.role === "tree", i === this.cursor);
      view.showPicture(this.pictures.get(row.picture ?? 0) ?? undefined);
      view.element.style.setProperty("--offset", `${(i % columns) * 100}%`);
      view.element.style.translate = `var(--offset) ${Math.floor(i / columns) * height}px`;
      this.views.set(row.id, view);
    }
    arrange(
      this.sheet,
      [...this.views.values()].map((view) => view.element),
    );
    const current = this.rows[this.cursor];
    box.setAttribute("aria-activedescendant", (current && this.views.get(current.id)?.element.id) ?? "");
  }

  private reveal(top: number, height: number): void {
    const box = this.element;
    this.revealing = false;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + height - box.clientHeight));
  }

  private makeView(id: ListRow["id"]): RowView {
    const view = new RowView();
    view.element.addEventListener("click", (event) => {
      const target = event.target as Element;
      if (target.closest("input")) return;
      const from = event.shiftKey ? this.rows[this.cursor]?.id : undefined;
      this.cursor = this.rows.findIndex((row) => row.id === id);
      if (target.closest(".rename")) this.rename();
      else if (target.closest("[aria-expanded] > .arrow")) this.act("toggle");
      else if (from !== undefined && from !== id) this.edit(["select", id, "", true, from]);
      else this.click(id, event);
      this.draw();
    });
    return view;
  }

  /** Double clicks are timed here, because not every browser reports a double tap. */
  private click(id: ListRow["id"], event: MouseEvent): void {
    const adds = isAdding(event);
    const isSecond = this.lastClick?.id === id && event.timeStamp - this.lastClick.time < DOUBLE_CLICK_MILLISECONDS;
    this.lastClick = isSecond ? undefined : { id, time: event.timeStamp };
    this.act(isSecond && !adds ? "activate" : "select", adds);
  }

  private act(action: ListAction, adds = false): void {
    const row = this.rows[this.cursor];
    if (row) this.edit([action, row.id, "", adds]);
  }

  private rename(): void {
    const row = this.rows[this.cursor];
    if (!row?.renamable || this.field.readOnly) return;
    const { input, show } = textBox("New name", (text) => {
      if (text.trim() !== "" && text !== row.text) this.edit(["rename", row.id, text, false]);
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === "Escape") this.element.focus();
    });
    input.addEventListener("blur", () => {
      this.renaming = undefined;
      // The blur may come from the row's own removal, which has to finish first.
      queueMicrotask(() => input.remove());
    });
    show(row.text);
    this.renaming = row.id;
    this.revealing = true;
    this.draw();
    this.views.get(row.id)?.element.append(input);
    input.focus();
  }

  private keyDown(event: KeyboardEvent): void {
    if (event.target !== this.element) return;
    if (event.key === "Escape") this.element.blur();
    if (!this.obey(event)) return;
    // These keys would otherwise also move the selection in the world.
    event.preventDefault();
    event.stopPropagation();
    this.draw();
  }

  /** Returns whether the key is the list's. */
  private obey(event: KeyboardEvent): boolean {
    const { key } = event;
    const open = this.rows[this.cursor]?.open;
    const goal = this.goalOf(key);
    if ((key === "ArrowRight" && open === false) || (key === "ArrowLeft" && open === true)) this.act("toggle");
    else if (goal !== undefined) this.moveTo(goal, event);
    else if (key === "Enter") this.act("activate");
    else if (key === "F2") this.rename();
    else if (key === " " && hasModifier(event)) this.act("select", true);
    else return false;
    return true;
  }

  private goalOf(key: string): number | undefined {
    const { cursor, rows } = this;
    const { height, columns } = this.measure();
    const page = Math.max(1, Math.floor(this.element.clientHeight / height)) * columns;
    const depth = rows[cursor]?.depth ?? 0;
    const parent = rows
      .slice(0, Math.max(0, cursor))
      .map((row) => (row.depth ?? 0) < depth)
      .lastIndexOf(true);
    const goals: Record<string, number> = {
      ArrowDown: cursor < 0 ? 0 : cursor + columns,
      ArrowUp: cursor - columns,
      ArrowRight: columns > 1 || rows[cursor]?.open ? cursor + 1 : cursor,
      ArrowLeft: columns > 1 ? cursor - 1 : parent >= 0 ? parent : cursor,
      PageDown: cursor + page,
      PageUp: cursor - page,
      Home: 0,
      End: rows.length - 1,
    };
    return goals[key];
  }

  /** Selects the row, or with Shift adds it. With Control the cursor moves alone. */
  private moveTo(goal: number, { shiftKey, ctrlKey, metaKey }: KeyboardEvent): void {
    const cursor = Math.min(Math.max(0, goal), this.rows.length - 1);
    if (cursor === this.cursor) return;
    this.cursor = cursor;
    this.revealing = true;
    if (!ctrlKey && !metaKey && !(shiftKey && this.rows[cursor]?.selected)) this.act("select", shiftKey);
  }
}
