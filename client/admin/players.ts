import { element } from "../ui/dom";
import type { Answer, PlayerRow } from "./requests";
import { action, actions, badge, ban, count, type Desk, Rows, type View } from "./view";

/** Who is here and who has been, and the rules for newcomers and for building. */
export class PlayersView implements View {
  private readonly search = element("input", {
    type: "text",
    ariaLabel: "Find a player",
    placeholder: "Find a player",
    maxLength: 100,
    spellcheck: false,
    oninput: () => this.filter(false),
  });
  private readonly reason = element("input", {
    type: "text",
    ariaLabel: "Reason",
    placeholder: "Reason (optional)",
    title: "The next player whom you kick or ban is told this",
    maxLength: 200,
  });
  private readonly onlyBanned = action("Only banned or muted", "", () => this.filter(!this.isOnlyBanned));
  private readonly closed = this.rule("Close to newcomers", "close", "open");
  private readonly locked = this.rule("Lock building", "lock", "unlock");
  private readonly summary = element("p", { className: "summary" });
  private readonly rows = new Rows<PlayerRow>(
    "Everyone",
    ({ id }) => `${id}`,
    (row) => this.draw(row),
  );
  readonly element = element(
    "div",
    {},
    element("div", { className: "bar" }, this.search, this.reason),
    element("div", { className: "bar" }, this.onlyBanned, this.closed, this.locked, this.summary),
    this.rows.element,
  );
  private shownFor = "";

  constructor(private readonly desk: Desk) {
    this.onlyBanned.ariaPressed = "false";
  }

  async update(): Promise<Answer> {
    const wanted = this.isOnlyBanned ? "is:banned" : this.search.value;
    const answer = await this.desk.requests.ask("players", wanted);
    if (!answer.data) return answer;
    const { players, connected, more, closed, locked } = answer.data;
    if (wanted !== this.shownFor) this.rows.clear();
    this.shownFor = wanted;
    this.rows.show(players);
    this.closed.ariaPressed = String(closed);
    this.locked.ariaPressed = String(locked);
    const rest = players.length === 0 ? "; nobody fits" : more > 0 ? `; search for ${more} more who are away` : "";
    this.summary.textContent = `${connected} connected${rest}`;
    return answer;
  }

  private get isOnlyBanned(): boolean {
    return this.onlyBanned.ariaPressed === "true";
  }

  private filter(onlyBanned: boolean): void {
    this.onlyBanned.ariaPressed = String(onlyBanned);
    if (onlyBanned) this.search.value = "";
    this.desk.refresh();
  }

  private rule(label: string, on: string, off: string): HTMLButtonElement {
    const made = action(label, "", () => this.desk.act({ line: made.ariaPressed === "true" ? off : on }));
    return made;
  }

  /** A reason is given once, so that the next player is not told the last one's. */
  private takeReason(): string {
    const reason = this.reason.value.trim();
    this.reason.value = "";
    return reason && `: ${reason}`;
  }

  private draw({ name, peer, admin, banned, muted, owned }: PlayerRow): HTMLElement[] {
    const { desk } = this;
    const author = { kind: "player", name } as const;
    const mute = action(muted ? "Unmute" : "Mute", name, () => desk.act({ line: `${muted ? "un" : ""}mute ${name}` }));
    const kick = action("Kick", name, () => desk.act({ line: `kick ${name}${this.takeReason()}` }));
    const bar = banned
      ? action("Unban", name, () => desk.act({ line: `unban ${name}` }))
      : action("Ban", name, () => desk.act(ban(name, this.takeReason())), "danger");
    kick.disabled = !peer || desk.isSelf(name);
    bar.disabled = desk.isSelf(name);
    const changes = action("Changes", `by ${name}`, () => desk.showChanges(author));
    const rollBack = action("Roll back…", name, () => desk.offerRollback(author));
    const tags = [admin && badge("admin"), banned && badge("banned", "bad"), muted && badge("muted", "bad")];
    const title = element("b", { className: peer ? "here" : "gone" }, element("bdi", {}, name));
    const detail = element("small", {}, `${peer ?? "away"} · owns ${count(owned, "thing")}`);
    return [
      element("div", {}, title, ...tags.filter((tag) => tag !== undefined), detail),
      actions(changes, mute, kick, bar, rollBack),
    ];
  }
}
