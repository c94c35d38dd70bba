import type { Input, MessageOf, PlayerInfo } from "../wire/messages";
import { button, element, isCramped } from "./dom";

/** Who is here, and who may change the player's blocks, here or away. */
export class Players {
  readonly element = element("ul", { className: "players panel", ariaLabel: "Players", hidden: isCramped() });

  constructor(private readonly send: (input: Input) => void) {}

  show({ players, away }: MessageOf<"players">, ownId: number): void {
    this.element.replaceChildren(
      ...players.map((player) => this.row(player, player.admin ? "admin" : "", player.id === ownId)),
      ...away.map((friend) => Object.assign(this.row({ ...friend, trusted: true }, "away"), { className: "away" })),
    );
  }

  private row({ id, name, trusted }: Omit<PlayerInfo, "admin">, remark: string, own = false): HTMLElement {
    const title = trusted ? `${name} may change your blocks. Click to stop that` : `Let ${name} change your blocks`;
    const trust = button(
      { title, ariaLabel: `Trust ${name}`, ariaPressed: String(trusted) },
      () => this.send(["trust", id, !trusted]),
      trusted ? "Trusted" : "Trust",
    );
    const badge = element("small", { className: "badge" }, remark);
    return element("li", {}, element("bdi", {}, name), badge, own ? element("small", {}, "you") : trust);
  }
}
