// How one row of a list looks.
import type { ListRow } from "../wire/messages";
import { element, icon, pathIcon } from "./dom";
import { showThumbnail, THUMBNAIL_PIXELS } from "./pictures";

const PENCIL = "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4";

let made = 0;

export class RowView {
  private readonly text = element("span", { className: "text" });
  private readonly detail = element("span", { className: "detail" });
  // Keys reach these two through the list, so they are hidden from screen readers and take no focus.
  private readonly arrow = element("span", { className: "arrow", ariaHidden: "true" }, icon("down"));
  private readonly pencil = element(
    "span",
    { className: "rename", ariaHidden: "true", title: "Rename (F2)" },
    pathIcon(PENCIL),
  );
  readonly element = element(
    "div",
    { className: "row", id: `row-${++made}` },
    this.arrow,
    this.text,
    this.detail,
    this.pencil,
  );
  private canvas: HTMLCanvasElement | undefined;
  private looks: Uint8Array | undefined;

  show(row: ListRow, inTree: boolean, isCursor: boolean): void {
    const { element: view } = this;
    view.role = inTree ? "treeitem" : "option";
    view.ariaLevel = inTree ? String((row.depth ?? 0) + 1) : null;
    view.ariaExpanded = row.open === undefined ? null : String(row.open);
    view.ariaSelected = String(row.selected === true);
    view.title = row.detail ? `${row.text} (${row.detail})` : row.text;
    view.classList.toggle("cursor", isCursor);
    view.style.setProperty("--depth", String(row.depth ?? 0));
    this.arrow.hidden = !inTree;
    this.pencil.hidden = !(row.renamable && isCursor);
    if (this.text.textContent !== row.text) this.text.textContent = row.text;
    if (this.detail.textContent !== (row.detail ?? "")) this.detail.textContent = row.detail ?? "";
  }

  showPicture(looks: Uint8Array | undefined): void {
    if (looks === this.looks) return;
    this.looks = looks;
    this.canvas ??= this.element.appendChild(element("canvas", THUMBNAIL_PIXELS));
    showThumbnail(this.canvas, looks);
  }
}
