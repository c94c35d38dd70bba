import { element } from "../ui/dom";
import type { Answer, Questions } from "./requests";
import { type Author, action, actions, count, type Desk, spell, type View } from "./view";

const SPANS = [1, 5, 15, 60, 6 * 60, 24 * 60, 7 * 24 * 60]; // minutes
const USUAL_SPAN = 15;

function describeSpan(minutes: number): string {
  if (minutes % (24 * 60) === 0) return count(minutes / (24 * 60), "day");
  return minutes % 60 === 0 ? count(minutes / 60, "hour") : count(minutes, "minute");
}

const tableRow = (tag: "th" | "td", ...cells: string[]) =>
  element("tr", {}, ...cells.map((text) => element(tag, {}, element("bdi", {}, text))));

function describe({ owners, kept, is_partial }: Questions["preview"]): HTMLElement[] {
  const notes = [
    owners.length === 0 && "Nothing from that time is left to take back.",
    kept > 0 && `${count(kept, "change")} will stay, because later work rests on ${kept === 1 ? "it" : "them"}.`,
    is_partial && "History had no room for some older changes, so those will stay.",
  ].flatMap((note) => (note ? [element("p", {}, note)] : []));
  if (owners.length === 0) return notes;
  const rows = owners.map(({ owner, removed, returned, changed }) =>
    tableRow("td", owner, ...[removed, returned, changed].map((amount) => amount.toLocaleString("en"))),
  );
  return [element("table", {}, tableRow("th", "Owner", "Removed", "Brought back", "Changed back"), ...rows), ...notes];
}

/** Shows what a rollback would take back, and does it only when asked again. */
export class RollbackView implements View {
  private readonly span = element("select", { ariaLabel: "How far back", onchange: () => this.choose() });
  private readonly outcome = element("div", { className: "outcome", role: "status" });
  private readonly confirm = action("Roll back", "", () => this.rollBack(), "primary");
  readonly element = element("div", { className: "rollback" });
  /** When the span was chosen. Its start stays there, however long the admin reads. */
  private chosenAt = 0;
  /** A preview may read a week of history, so the slower it is, the less often it is made again. */
  private dueAt = 0;

  constructor(
    private readonly desk: Desk,
    private readonly author: Author,
    minutes: number | undefined,
    private readonly leave: () => void,
  ) {
    const spans = [...new Set([...SPANS, minutes ?? USUAL_SPAN])].sort((a, b) => a - b);
    this.span.append(...spans.map((span) => element("option", { value: `${span}` }, `The last ${describeSpan(span)}`)));
    this.span.value = `${minutes ?? USUAL_SPAN}`;
    const title = element(
      "h3",
      {},
      `Roll back ${author.kind === "pack" ? "the pack " : ""}`,
      element("bdi", {}, author.name),
    );
    const undoLast = action("Undo the last rollback", "", () => this.run({ line: `unrollback ${spell(author)}` }));
    this.element.append(title, this.span, this.outcome, actions(undoLast, action("Cancel", "", leave), this.confirm));
    this.choose();
  }

  async update(): Promise<Answer> {
    const { chosenAt } = this;
    const began = performance.now();
    if (began < this.dueAt) return { lines: [] };
    const answer = await this.desk.requests.ask("preview", this.reach);
    if (!answer.data || chosenAt !== this.chosenAt) return answer;
    this.dueAt = began + (performance.now() - began) * 10;
    const parts = describe(answer.data);
    // The same words are left alone, or a screen reader would say them again.
    if (parts.map((part) => part.textContent).join("") !== this.outcome.textContent)
      this.outcome.replaceChildren(...parts);
    this.confirm.disabled = answer.data.owners.length === 0;
    return answer;
  }

  private get reach(): string {
    const minutes = Number(this.span.value) + (performance.now() - this.chosenAt) / 60_000;
    return `${spell(this.author)} ${minutes.toFixed(3)}`;
  }

  private choose(): void {
    this.chosenAt = performance.now();
    this.dueAt = 0;
    this.confirm.disabled = true;
    this.outcome.replaceChildren(element("p", {}, "Reading history…"));
    this.desk.refresh();
  }

  private rollBack(): void {
    const undo = { label: "Undo the rollback", line: `unrollback ${spell(this.author)}` };
    this.run({ line: `rollback ${this.reach}`, undo });
  }

  private run(command: Parameters<Desk["act"]>[0]): void {
    this.desk.act(command);
    this.leave();
  }
}
