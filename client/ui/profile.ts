// The sheet where a player finds the personal link, changes name or switches to another player.
import type { Input, MessageOf } from "../wire/messages";
import { button, element, icon, iconButton } from "./dom";
import { selectOnEntry } from "./textbox";

const isLoopback = (address: string) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(address).hostname);

/** The page's own address is known to work, but on the host's machine it may mean nothing to another device. */
function bestAddress(hostAddress: string): string {
  const own = new URL(".", location.href).href;
  return isLoopback(own) && !isLoopback(hostAddress) ? hostAddress : own;
}

const section = (title: string, ...content: HTMLElement[]) =>
  element("section", {}, element("h3", {}, title), ...content);
const row = (...content: HTMLElement[]) => element("div", { className: "row" }, ...content);

export class Profile {
  readonly opener = button(
    { className: "own-link panel", title: "Your personal link, your name, and switching player" },
    () => this.open(),
    icon("link"),
    "Your link",
  );
  private readonly link = element("textarea", { readOnly: true, rows: 2, ariaLabel: "Personal link" });
  private readonly name = element("input", {
    type: "text",
    ariaLabel: "New name",
    maxLength: 100,
    required: true,
    spellcheck: false,
  });
  private readonly linkNews = element("p", { className: "news", role: "status" });
  private readonly nameNews = element("p", { className: "news", role: "status" });
  private readonly confirmation = row(
    element("p", {}, "The old link will stop working, and other devices that used it will be signed out."),
    button({ className: "primary" }, () => this.replaceLink(), "Yes, replace it"),
  );
  private readonly sheet = element("dialog", { className: "help profile panel", ariaLabel: "You", tabIndex: -1 });
  private shownName = "";

  constructor(
    private readonly send: (input: Input) => void,
    switchPlayer: () => void,
  ) {
    const close = () => this.sheet.close();
    const switching = row(
      element("p", {}, "Join as someone else. This browser remembers you."),
      button({}, switchPlayer, "Switch player"),
    );
    this.sheet.append(
      element("header", {}, element("h2", {}, "You"), iconButton("close", "Close", close)),
      element("div", {}, this.linkSection(), this.nameSection(), section("Player", switching)),
    );
    this.sheet.addEventListener("click", ({ target }) => target === this.sheet && close());
    this.sheet.addEventListener("close", () => this.sheet.remove());
    selectOnEntry(this.link);
  }

  show({ name, address, personal, problem }: MessageOf<"profile">): void {
    const link = `${bestAddress(address)}#${personal}`;
    if (link !== this.link.value) this.linkNews.textContent = "This is your new link. Save it in place of the old one.";
    if (name !== this.shownName) this.name.value = name;
    if (problem || name !== this.shownName) this.nameNews.textContent = problem ?? `You are now called ${name}.`;
    this.link.value = link;
    this.shownName = name;
  }

  /** The sheet would otherwise cover the reason why the player was put out. */
  close(): void {
    this.sheet.close();
  }

  private open(): void {
    this.linkNews.textContent = this.nameNews.textContent = "";
    this.name.value = this.shownName;
    this.confirmation.hidden = true;
    document.body.appendChild(this.sheet).showModal();
    this.sheet.focus();
  }

  private linkSection(): HTMLElement {
    const advice =
      "Save this link. It lets you in from another device, and from this one if the browser forgets you. " +
      "Anyone who has it can play as you, so do not invite friends with it.";
    const askToReplace = () => this.confirmation.toggleAttribute("hidden");
    return section(
      "Personal link",
      element("p", {}, advice),
      this.link,
      row(
        button({ className: "primary" }, () => this.copyLink(), "Copy"),
        button({}, askToReplace, "Replace…"),
      ),
      this.confirmation,
      this.linkNews,
    );
  }

  private nameSection(): HTMLElement {
    const form = element("form", { className: "row" }, this.name, element("button", { type: "submit" }, "Rename"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.nameNews.textContent = "";
      this.send(["rename", this.name.value]);
    });
    return section("Name", element("p", {}, "Your blocks, friends and link stay yours."), form, this.nameNews);
  }

  // The newer clipboard API is missing from pages that came over plain HTTP.
  private copyLink(): void {
    this.link.focus();
    this.link.setSelectionRange(0, this.link.value.length);
    this.linkNews.textContent = document.execCommand("copy") ? "Copied." : "Copy the selected text yourself.";
  }

  private replaceLink(): void {
    this.confirmation.hidden = true;
    this.send(["relink"]);
  }
}
