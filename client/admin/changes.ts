import { element } from "../ui/dom";
import type { Answer, ChangeRow } from "./requests";
import { type Author, action, actions, badge, ban, type Desk, Rows, spell, type View } from "./view";

/** A row has the time of the last change of its burst, so a rollback that is offered from it reaches this much further. */
const BURST_MINUTES = 2;

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function when(seconds: number): HTMLElement {
  const date = new Date(seconds * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return element("time", { dateTime: date.toISOString() }, (isToday ? timeOfDay : dayAndTime).format(date));
}

/** The latest changes: by all players, or by and to one player or pack. */
export class ChangesView implements View {
  private readonly summary = element("p", { className: "summary" });
  private readonly everyone = action("Show everyone's", "", () => this.showEveryone());
  private readonly rows = new Rows<ChangeRow>(
    "Recent changes",
    ({ time, author, change }) => `${time} ${author} ${change}`,
    (row) => this.draw(row),
  );
  readonly element = element(
    "div",
    { tabIndex: -1 },
    element("div", { className: "bar" }, this.everyone, this.summary),
    this.rows.element,
  );
  private author: Author | undefined;
  /** Of the list that is shown. The server sends no list while it holds. */
  private mark = 0;
  /** How many seconds the server's clock is ahead of this one. */
  private ahead = 0;

  constructor(private readonly desk: Desk) {
    this.choose(undefined);
  }

  choose(author: Author | undefined): void {
    this.author = author;
    this.mark = 0;
    this.everyone.hidden = !author;
    this.summary.textContent = "Reading history…";
    this.rows.clear();
  }

  async update(): Promise<Answer> {
    const { author } = this;
    const answer = await this.desk.requests.ask("changes", `${this.mark} ${author ? spell(author) : ""}`);
    // A host that has started again counts its marks afresh.
    if (answer.lines.length > 0) this.mark = 0;
    if (!answer.data || author !== this.author) return answer;
    const { mark, now, changes } = answer.data;
    this.mark = mark;
    this.ahead = now - Date.now() / 1000;
    this.rows.show(changes);
    const whose = author
      ? `by ${author.name}${author.kind === "player" ? ", or to that player's work" : ""}`
      : "by players";
    this.summary.textContent = changes.length > 0 ? `The latest changes ${whose}` : `No recent change ${whose}`;
    return answer;
  }

  private showEveryone(): void {
    this.choose(undefined);
    this.element.focus();
    this.desk.refresh();
  }

  private draw({ time, author, change, player, pack, others }: ChangeRow): HTMLElement[] {
    const { desk } = this;
    const heading = [element("b", {}, element("bdi", {}, author)), ...(others ? [badge("another's work", "bad")] : [])];
    const words = element("div", {}, ...heading, when(time), element("p", {}, change));
    const name = player ?? pack;
    if (!name) return [words];
    const culprit: Author = { kind: player ? "player" : "pack", name };
    const minutes = () => Math.ceil((Date.now() / 1000 + this.ahead - time) / 60) + BURST_MINUTES;
    const rollBack = action("Roll back…", name, () => desk.offerRollback(culprit, minutes()));
    if (!player || desk.isSelf(player)) return [words, actions(rollBack)];
    const kick = action("Kick", name, () => desk.act({ line: `kick ${name}` }));
    const bar = action("Ban", name, () => desk.act(ban(name)), "danger");
    return [words, actions(kick, bar, rollBack)];
  }
}
