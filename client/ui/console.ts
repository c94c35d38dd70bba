import type { Input } from "../wire/messages";
import { appendLine, element, iconButton } from "./dom";

const MOST_LINES = 500;

/** What the player's tools print, and for an admin, the host's console. */
export class Console {
  private readonly log = element("div", { className: "log", role: "log", ariaLabel: "Output" });
  private readonly input = element("input", {
    type: "text",
    ariaLabel: "Command",
    placeholder: "A command or Lua; try help",
    spellcheck: false,
    autocomplete: "off",
    hidden: true,
  });
  private readonly title = element("h2", {}, "Output");
  readonly element = element("section", { className: "console panel", hidden: true });
  private readonly history: string[] = [];
  private recalled = 0;
  /** Output opens the panel, until the player has closed it. */
  private dismissed = false;

  constructor(private readonly send: (input: Input) => void) {
    const header = element(
      "header",
      {},
      this.title,
      iconButton("close", "Close output", () => this.toggle()),
    );
    this.element.append(header, this.log, this.input);
    this.input.addEventListener("keydown", (event) => this.edit(event));
  }

  allowCommands(admin: boolean): void {
    this.input.hidden = !admin;
    this.title.textContent = admin ? "Console" : "Output";
  }

  toggle(): void {
    this.dismissed = this.element.hidden = !this.element.hidden;
    if (this.dismissed) this.input.blur();
    else this.input.focus();
    this.log.scrollTo(0, this.log.scrollHeight);
  }

  add(source: string, text: string, error: boolean): void {
    if (!this.dismissed) this.element.hidden = false;
    const line = element("p", { className: error ? "error" : "" }, element("b", {}, source), element("span", {}, text));
    appendLine(this.log, line, MOST_LINES);
  }

  private run(command: string): void {
    this.dismissed = false;
    this.add("›", command, false);
    this.send(["console", command]);
  }

  private edit(event: KeyboardEvent): void {
    if (event.key === "Escape") this.toggle();
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      this.recall(this.recalled + (event.key === "ArrowUp" ? -1 : 1));
    } else if (event.key === "Enter" && this.input.value.trim() !== "") {
      this.run(this.input.value);
      this.recall(this.history.push(this.input.value));
    }
  }

  private recall(index: number): void {
    this.recalled = Math.max(0, Math.min(index, this.history.length));
    this.input.value = this.history[this.recalled] ?? "";
  }
}
