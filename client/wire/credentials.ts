// What a browser keeps in order to get into one world. Worlds under different paths of one origin share a storage, so
// every key ends with the world's path.
import type { MessageOf, Person } from "./messages";
import { sha256 } from "./sha256";

export type Store = Pick<Storage, "getItem" | "setItem">;

/** The admin link's secret stays with the player who used it, so that switching player does not hand it on. */
interface Remembered extends Person {
  readonly admin?: string;
}

const MOST_LINKS = 4;
const LONGEST_FRAGMENT = 64;

/** Earlier pages kept these for all the worlds of an origin together, so nothing says which world they are from. */
const SHARED = { identity: "blockyard.identity", link: "blockyard.link", name: "blockyard.name" };

const fold = (name: string) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** A link's fragment, without any punctuation that was pasted along with it. */
function fragmentOf(link: string): string {
  const fragment = new URL(link).hash.slice(1).toLowerCase();
  return fragment.match(/(player-\d{1,10}-)?[0-9a-f]{32}/)?.[0] ?? fragment.slice(0, LONGEST_FRAGMENT);
}

export class Credentials {
  /** The fragment of the address, if that is a personal link. */
  readonly personal: string | undefined;
  private readonly path: string;

  /** If `address` is an invite or admin link, its secret is kept. */
  constructor(
    address: string,
    private readonly store: Store,
  ) {
    this.path = new URL(".", address).pathname;
    const fragment = fragmentOf(address);
    if (fragment.startsWith("player-")) this.personal = fragment;
    else if (fragment) this.keepLink(fragment);
  }

  /** The secret that proves to this world which browser this is. It is made when it is first needed. */
  get identity(): string {
    if (!this.get("identity")) {
      const random = crypto.getRandomValues(new Uint8Array(24));
      this.set("identity", Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join(""));
    }
    return this.get("identity");
  }

  /** Those who have joined from this browser, the latest first. */
  get players(): readonly Remembered[] {
    return JSON.parse(this.get("players") || "[]");
  }

  /** The name to join under without asking; empty if there is none. */
  get name(): string {
    return this.get("name");
  }

  /** Makes the next visit ask who is playing. */
  leavePlayer(): void {
    this.set("name", "");
  }

  /** The fragment that asks to come back as that player. With no `id`, the player is looked up by name. */
  claim(name: string, id = this.players.find((player) => fold(player.name) === fold(name))?.id): string {
    return id ? `player-${id}` : "";
  }

  /** What a "join" shows: a claim or a personal link's fragment, and the links that go with it. */
  secrets(claim: string): string {
    const id = Number.parseInt(claim.slice("player-".length), 10);
    const admin = this.players.find((player) => player.id === id)?.admin;
    return [claim, admin, this.get("links")].filter(Boolean).join(" ");
  }

  remember({ id, name }: Person, admin = this.players.find((player) => player.id === id)?.admin): void {
    const others = this.players.filter((player) => player.id !== id && fold(player.name) !== fold(name));
    this.set("players", JSON.stringify([{ id, name, admin }, ...others]));
    this.set("name", name);
  }

  noteProfile(profile: MessageOf<"profile">): void {
    this.remember(profile, profile.admin ?? undefined);
    if (profile.invite) this.set("links", profile.invite);
  }

  /** Whether the host should be asked which of the shared secrets are its own: until someone has got in. */
  get mustRecall(): boolean {
    return this.players.length === 0 && Boolean(this.shared("identity") || this.shared("link"));
  }

  /** The first halves of the hashes of the shared link and identity. See runtime/server/recall.h. */
  recallQuestion(): [link: string, identity: string] {
    return [sha256(this.shared("link")).slice(0, 32), sha256(this.shared("identity")).slice(0, 32)];
  }

  /** Takes over each shared secret whose whole hash the host knew. Other worlds may still need the identity. */
  noteRecalled({ link, identity, players }: MessageOf<"recalled">): void {
    if (!this.mustRecall) return;
    if (link === sha256(this.shared("link"))) {
      this.keepLink(this.shared("link"));
      this.store.setItem(SHARED.link, "");
    }
    if (identity !== sha256(this.shared("identity"))) return;
    this.set("identity", this.shared("identity"));
    this.set("players", JSON.stringify(players));
    this.set("name", (players.find(({ name }) => name === this.shared("name")) ?? players.at(-1))?.name ?? "");
  }

  // A page cannot tell a good link from a stale one, nor an invite from an admin link, so it keeps the last few.
  private keepLink(secret: string): void {
    const links = new Set([secret, ...this.get("links").split(" ").filter(Boolean)]);
    this.set("links", [...links].slice(0, MOST_LINKS).join(" "));
  }

  private shared(key: keyof typeof SHARED): string {
    return this.store.getItem(SHARED[key]) ?? "";
  }

  private get(key: string): string {
    return this.store.getItem(`blockyard.${key}:${this.path}`) ?? "";
  }

  private set(key: string, value: string): void {
    this.store.setItem(`blockyard.${key}:${this.path}`, value);
  }
}
