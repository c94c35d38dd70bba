// The admin's window: its tabs, the answers to commands, and keeping the tab that is shown up to date. It holds no rule.
// Each button sends a console command, and the server decides.
import { element, iconButton } from "../ui/dom";
import type { Input } from "../wire/messages";
import css from "./admin.css";
import { ChangesView } from "./changes";
import { PacksView } from "./packs";
import { PlayersView } from "./players";
import { Requests } from "./requests";
import { RollbackView } from "./rollback";
import { type Author, action, type Command, type Desk, type View } from "./view";

/** Between questions, the window rests many times as long as the last answer took, within these bounds. */
const REST = { factor: 8, leastMs: 1500, mostMs: 6000 };
/** After this long with no answer, the window says that what it shows may be old. */
const PATIENCE_MS = 4000;
const ANSWERS_KEPT = 3;

export class AdminWindow implements Desk {
  readonly requests: Requests;
  private readonly changes = new ChangesView(this);
  private readonly players = new PlayersView(this);
  private readonly tabs = new Map<View, HTMLButtonElement>();
  private readonly body = element("div", { className: "body", role: "tabpanel" });
  private readonly problem = element("p", { className: "problem", role: "alert" });
  private readonly answers = element("div", { className: "answers", role: "log", ariaLabel: "Answers" });
  private readonly dialog = element("dialog", { className: "admin panel", ariaLabel: "Admin", tabIndex: -1 });
  private tab: View = this.players;
  /** The tab, or a rollback that covers it. */
  private shown: View = this.players;
  private leaveRollback: (() => void) | undefined;
  private ownName = "";
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isUpdating = false;
  private isStale = false;

  constructor(send: (input: Input) => void) {
    this.requests = new Requests(send);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    const close = iconButton("close", "Close", () => this.close());
    const header = element("header", {}, element("h2", {}, "Admin"), this.makeTabs(), close);
    this.dialog.append(header, this.problem, this.body, this.answers);
    this.dialog.addEventListener("close", () => this.dialog.open || this.dialog.remove());
    this.dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.leaveRollback) return;
      event.preventDefault();
      this.leaveRollback();
    });
  }

  open(ownName: string): void {
    if (this.dialog.open) return;
    this.ownName = ownName;
    document.body.appendChild(this.dialog).showModal();
    this.changes.choose(undefined);
    this.select(this.tab);
  }

  close(): void {
    this.dialog.close();
  }

  isSelf(player: string): boolean {
    return player === this.ownName;
  }

  async act({ line, undo }: Command): Promise<void> {
    const words = element("div", {}, element("p", {}, "Working…"));
    const entry = element("div", {}, words);
    this.answers.prepend(entry);
    while (this.answers.childElementCount > ANSWERS_KEPT) this.answers.lastElementChild?.remove();
    this.answers.scrollTop = 0;
    const { lines } = await this.requests.run(line);
    words.replaceChildren(...lines.map(({ text, error }) => element("p", { className: error ? "error" : "" }, text)));
    if (undo && !lines[0]?.error) {
      const takeBack = action(undo.label, "", () => {
        entry.remove();
        this.keepFocus();
        this.act({ line: undo.line });
      });
      // The same command would take back only the latest, so an older answer loses its button.
      for (const older of this.answers.querySelectorAll("button")) if (older.value === undo.line) older.remove();
      takeBack.value = undo.line;
      entry.append(takeBack);
    }
    this.refresh();
  }

  showChanges(author: Author): void {
    this.changes.choose(author);
    this.select(this.changes);
  }

  offerRollback(author: Author, minutes?: number): void {
    const opener = document.activeElement as HTMLElement | null;
    this.leaveRollback = () => {
      this.select(this.tab);
      opener?.focus();
    };
    const view = new RollbackView(this, author, minutes, this.leaveRollback);
    // The tab is hidden and not removed, so that it keeps its place in a long list.
    this.tab.element.classList.add("covered");
    this.body.append(view.element);
    this.shown = view;
    view.element.querySelector("select")?.focus();
  }

  /** Only one question is under way at a time, so a slow host or link is never asked for more than it can give. */
  refresh(): void {
    this.isStale = true;
    if (!this.isUpdating) this.wait(0);
  }

  private wait(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(), milliseconds);
  }

  private async update(): Promise<void> {
    if (!this.dialog.open) return;
    const began = performance.now();
    this.isStale = false;
    if (!document.hidden) {
      this.isUpdating = true;
      const patience = setTimeout(() => this.complain("Waiting for the host. This may be out of date."), PATIENCE_MS);
      const { lines } = await this.shown.update().finally(() => (this.isUpdating = false));
      clearTimeout(patience);
      this.complain(lines[0]?.text ?? "");
      this.keepFocus();
    }
    const rest = Math.min(Math.max((performance.now() - began) * REST.factor, REST.leastMs), REST.mostMs);
    this.wait(this.isStale ? 0 : rest);
  }

  private complain(text: string): void {
    if (text !== this.problem.textContent) this.problem.textContent = text;
  }

  /** If the focused button has gone, keys would reach the world behind the window. */
  private keepFocus(): void {
    if (this.dialog.open && !this.dialog.contains(document.activeElement)) this.dialog.focus();
  }

  private select(tab: View): void {
    if (this.shown !== this.tab) this.shown.element.remove();
    this.leaveRollback = undefined;
    this.tab = this.shown = tab;
    tab.element.classList.remove("covered");
    if (tab.element.parentElement !== this.body) this.body.replaceChildren(tab.element);
    for (const [view, button] of this.tabs) {
      button.ariaSelected = String(view === tab);
      button.tabIndex = view === tab ? 0 : -1;
    }
    this.tabs.get(tab)?.focus();
    this.refresh();
  }

  private makeTabs(): HTMLElement {
    const named = { Players: this.players, Changes: this.changes, Packs: new PacksView(this) };
    const views: View[] = Object.values(named);
    for (const [name, view] of Object.entries(named))
      this.tabs.set(view, element("button", { type: "button", role: "tab", onclick: () => this.select(view) }, name));
    const onkeydown = ({ key }: KeyboardEvent) => {
      const step = { ArrowRight: 1, ArrowLeft: views.length - 1 }[key];
      if (step) this.select(views[(views.indexOf(this.tab) + step) % views.length] as View);
    };
    return element("div", { role: "tablist", ariaLabel: "Admin", onkeydown }, ...this.tabs.values());
  }
}
