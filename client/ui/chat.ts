import type { Input } from "../wire/messages";
import { appendLine, element } from "./dom";

const MOST_LINES = 200;
const MOST_WAITING_LINES = 4;
const FRESH_MILLISECONDS = 30_000;

/** Old lines show only while the player is in the chat. */
export class Chat {
  private readonly log = element("div", { className: "log", role: "log", ariaLabel: "Chat" });
  private readonly input = element("input", {
    type: "text",
    ariaLabel: "Say",
    placeholder: matchMedia("(pointer: coarse)").matches ? "Chat" : "Enter to chat",
    maxLength: 200,
    autocomplete: "off",
    enterKeyHint: "send",
  });
  private readonly waiting = element("div", { className: "waiting", role: "status", ariaLabel: "Not sent yet" });
  readonly element = element("div", { className: "chat" }, this.log, this.waiting, this.input);
  private waitingLines = "";

  constructor(send: (input: Input) => void) {
    this.input.addEventListener("focus", () => this.log.scrollTo(0, this.log.scrollHeight));
    this.input.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter" && key !== "Escape") return;
      if (key === "Enter" && this.input.value.trim() !== "") send(["chat", this.input.value]);
      this.input.value = "";
      this.input.blur();
    });
  }

  open(): void {
    this.input.focus();
  }

  /** Shows the last of the player's lines that the host has yet to answer. */
  showWaiting(lines: readonly string[]): void {
    if (JSON.stringify(lines) === this.waitingLines) return;
    this.waitingLines = JSON.stringify(lines);
    const row = (text: string) => element("p", {}, element("b", {}, "Sending"), element("bdi", {}, text));
    this.waiting.replaceChildren(...lines.slice(-MOST_WAITING_LINES).map(row));
  }

  add(from: string | null, text: string): void {
    const speaker = from === null ? [] : [element("b", {}, element("bdi", {}, from))];
    const line = element(
      "p",
      { className: from === null ? "fresh notice" : "fresh" },
      ...speaker,
      element("bdi", {}, text),
    );
    appendLine(this.log, line, MOST_LINES);
    setTimeout(() => line.classList.remove("fresh"), FRESH_MILLISECONDS);
  }
}
