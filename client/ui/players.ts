import type { Input, MessageOf, PlayerInfo } from "../wire/messages";
import type { Score, Scores, Team } from "../world/characters";
import { arrange } from "./arrange";
import { button, element, isCramped } from "./dom";

const MOST_COLUMNS = 4;
/** A larger number is shortened, as in 1.23M. */
const LARGEST_IN_FULL = 999_999;

const inFull = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const shortened = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

type Stat = number | string | undefined;

const statOf = (score: Score | undefined, column: string | undefined): Stat =>
  score?.stats.find(([name]) => name === column)?.[1];
const amountOf = (stat: Stat) => (typeof stat === "number" && !Number.isNaN(stat) ? stat : 0);

function wording(stat: Stat): string {
  if (typeof stat !== "number") return stat ?? "-";
  if (Math.abs(stat) >= 1e15) return stat.toExponential(0);
  return (Math.abs(stat) > LARGEST_IN_FULL ? shortened : inFull).format(stat);
}

interface Row {
  readonly element: HTMLElement;
  readonly stats: HTMLElement;
}

/** Who is here, on which team and with which leaderstats; and who may change the player's blocks, here or away. */
export class Players {
  readonly element = element("ul", { className: "players panel", ariaLabel: "Players", hidden: isCramped() });
  /** By UserId. A new score keeps the row, so that a press of its button is not lost. */
  private present = new Map<number, Row>();
  private away: readonly HTMLElement[] = [];
  private scores: Scores = { teams: [], players: [] };

  constructor(private readonly send: (input: Input) => void) {}

  show({ players, away }: MessageOf<"players">, ownId: number): void {
    this.present = new Map(players.map((one) => [one.id, this.row(one, one.admin ? "admin" : "", one.id === ownId)]));
    this.away = away.map((friend) => this.row({ ...friend, trusted: true }, "away").element);
    for (const row of this.away) row.className = "away";
    this.showScores(this.scores);
  }

  /** Each team's players are listed under it, the best first by the first column. */
  showScores(scores: Scores): void {
    this.scores = scores;
    const names = scores.players.flatMap(({ stats }) => stats.map(([name]) => name));
    const columns = [...new Set(names)].slice(0, MOST_COLUMNS);
    const byPlayer = new Map(scores.players.map((score) => [score.player, score]));
    const first = (id: number) => amountOf(statOf(byPlayer.get(id), columns[0]));
    const ranked = [...this.present.keys()].sort((a, b) => first(b) - first(a));
    const teamOf = (id: number) => scores.teams.find((team) => team.id === byPlayer.get(id)?.team);
    const rows = columns.length > 0 ? [this.heading("columns", "", columns)] : [];
    for (const team of [undefined, ...scores.teams]) {
      const members = ranked.filter((id) => teamOf(id) === team);
      const table = members.map((id) => columns.map((column) => statOf(byPlayer.get(id), column)));
      if (team) rows.push(this.teamRow(team, columns, table));
      for (const [i, id] of members.entries()) {
        const row = this.present.get(id) as Row;
        fill(row.stats, (table[i] as Stat[]).map(wording), columns);
        rows.push(row.element);
      }
    }
    this.element.classList.toggle("scored", columns.length > 0);
    arrange(this.element, [...rows, ...this.away]);
  }

  private teamRow({ name, color }: Team, columns: readonly string[], table: readonly Stat[][]): HTMLElement {
    const totals = columns.map((_, i) => {
      const numbers = table.map((stats) => stats[i]).filter((stat) => typeof stat === "number");
      return numbers.length > 0 ? wording(numbers.reduce((sum, amount) => sum + amount)) : "";
    });
    const row = this.heading("team", name, totals, columns);
    row.style.setProperty("--team", `#${color.toString(16).padStart(6, "0")}`);
    return row;
  }

  private heading(className: string, name: string, texts: readonly string[], columns = texts): HTMLElement {
    const stats = element("span", { className: "stats" });
    fill(stats, texts, columns);
    return element("li", { className }, element("b", { dir: "auto" }, name), stats, element("small"));
  }

  private row({ id, name, trusted }: Omit<PlayerInfo, "admin">, remark: string, own = false): Row {
    const title = trusted ? `${name} may change your blocks. Click to stop that` : `Let ${name} change your blocks`;
    const trust = button(
      { title, ariaLabel: `Trust ${name}`, ariaPressed: String(trusted) },
      () => this.send(["trust", id, !trusted]),
      trusted ? "Trusted" : "Trust",
    );
    const badge = element("small", { className: "badge" }, remark);
    const stats = element("span", { className: "stats" });
    const last = own ? element("small", {}, "you") : trust;
    return { element: element("li", {}, element("bdi", {}, name), badge, stats, last), stats };
  }
}

function fill(cells: HTMLElement, texts: readonly string[], columns: readonly string[]): void {
  const titles = texts.map((text, i) => (text === columns[i] ? text : `${columns[i]}: ${text}`));
  if (String(titles) === String([...cells.children].map((cell) => (cell as HTMLElement).title))) return;
  cells.replaceChildren(...texts.map((text, i) => element("span", { dir: "auto", title: titles[i] as string }, text)));
}
