import type { Input } from "../wire/messages";
import { appendLine, element, iconButton, isCramped } from "./dom";

const MOST_LINES = 500;
const ANSWER_MILLISECONDS = 2000;
/** The source of the host's answers to commands. */
const HOST = "console";

/** Text that the host has set in columns keeps them. Its last column wraps by itself, or goes below on a phone. */
function columns(text: string): HTMLElement[] {
  const split = text.includes("\n") ? null : text.match(/^(.*\S {2,})(\S.*)$/);
  return (split?.slice(1) ?? [text]).map((column) => element("span", {}, column));
}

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
  /** Output opens the panel, until the player has closed it. A phone has no room for that. */
  private dismissed = isCramped();
  /** The last command, while its answer is coming: a long answer is read from the top. */
  private asked: HTMLElement | undefined;
  private answerTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly send: (input: Input) => void,
    private readonly onOpen: () => void,
  ) {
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
    if (!this.dismissed) this.onOpen();
    this.log.scrollTo(0, this.log.scrollHeight);
  }

  add(source: string, text: string, error: boolean, quiet = false): void {
    if (!this.dismissed && !quiet) this.element.hidden = false;
    // Lua that prints on and on after its answer is followed, as any other output is.
    this.answerTimer ??= setTimeout(() => (this.asked = undefined), ANSWER_MILLISECONDS);
    const content = source === HOST ? columns(text) : [element("b", {}, source), element("span", {}, text)];
    const className = error ? "error" : source === HOST && content.length > 1 ? "columns" : "";
    this.append(element("p", { className }, ...content));
  }

  private append(line: HTMLElement): void {
    appendLine(this.log, line, MOST_LINES, () => (this.asked?.isConnected ? this.asked : undefined));
  }

  private run(command: string): void {
    clearTimeout(this.answerTimer);
    this.answerTimer = undefined;
    this.asked = element("p", { className: "asked" }, element("b", {}, "›"), element("span", {}, command));
    this.append(this.asked);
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
