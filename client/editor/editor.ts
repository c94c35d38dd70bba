// The panel in which a player writes tools. This module, with its libraries, is loaded when the panel is first opened.
import { chordName } from "../control/keycodes";
import { appendLine, button, element, iconButton } from "../ui/dom";
import { saveFile } from "../ui/files";
import type { HostMessage, MessageOf } from "../wire/messages";
import { Completer } from "./api";
import { Code } from "./code";
import css from "./editor.css";
import { EXAMPLE } from "./example";
import { errorIn, fullName, type LineError, WRITTEN_PROGRAM } from "./host";
import { packOf } from "./pack";
import { MOST_CHARACTERS, MOST_TOOLS, type Shelf, tidyName, type WrittenTool } from "./shelf";
import type { Workshop } from "./workshop";

const MOST_LINES = 300;
const CHECK_AFTER_MS = 500;
/** The last digit of a refusal's code is lower than this for a script's fault. */
const FIRST_RUNG = 8;

/** editor.css has the same test. */
const coversWorld = () => matchMedia("(max-width: 999px), (max-height: 450px)").matches;

export class Editor {
  private readonly panel = element("section", { className: "editor panel", ariaLabel: "Editor", hidden: true });
  private readonly list = element("select", { ariaLabel: "Your tools", onchange: () => this.choose() });
  private readonly name = element("input", { type: "text", ariaLabel: "Name of the tool", spellcheck: false });
  private readonly selects = element("input", { type: "checkbox" });
  private readonly runButton = button({ className: "primary", title: "Ctrl+Enter" }, () => this.run(), "Run");
  private readonly stopButton = button({ title: "Take it off the top bar" }, () => this.stop(), "Stop");
  private readonly syntax = element("div", { className: "syntax", role: "status" });
  private readonly state = element("small", {}, "Fetching your tools…");
  private readonly log = element("div", {
    className: "log",
    role: "log",
    ariaLabel: "What the tool prints",
    tabIndex: 0,
  });
  private readonly body = element("fieldset", { disabled: true });
  /** On a small screen, the panel makes way for the tool that it has started, and this brings it back. */
  private readonly reopener = button({ className: "panel", hidden: true }, () => this.open(), "Back to the code");
  private readonly code = new Code({
    completer: () => this.completer,
    onEdit: (source) => this.edit(source),
    onTooLong: () => this.say(`A script holds at most ${MOST_CHARACTERS.toLocaleString("en")} characters.`, "error"),
    onEscape: () => this.runButton.focus(),
  });
  private readonly shelf: Shelf;
  private tool: WrittenTool | undefined;
  private completer: Completer | undefined;
  private checkTimer: ReturnType<typeof setTimeout> | undefined;
  /** A fault comes as a refusal and then as output, which a flood of prints may crowd out. This one has been shown. */
  private shownFault: string | undefined;
  private namesOnBar: string[] = [];

  constructor(private readonly workshop: Workshop) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    this.shelf = workshop.shelf;
    this.build();
    this.listen();
    const { room } = workshop.options;
    room.append(this.panel);
    room.querySelector(".side")?.append(this.reopener);
  }

  get isOpen(): boolean {
    return !this.panel.hidden;
  }

  open(): void {
    this.panel.hidden = false;
    this.reopener.hidden = true;
    this.log.scrollTop = this.log.scrollHeight;
    this.code.focus();
    this.fetchApi();
  }

  /** Returns whether the message is output that the player now sees here. */
  receive(message: HostMessage): boolean {
    if (message.type === "profile" && !message.hasEditor) this.close();
    if (message.type === "saved") this.showState();
    if (message.type === "tools") this.namesOnBar = message.tools.map(({ name }) => name);
    if (message.type === "refusal" && message.code >> 4 === WRITTEN_PROGRAM) this.showRefusal(message);
    return message.type === "output" && this.showOutput(message) && this.isOpen;
  }

  /** Call it once the shelf has been refreshed, as the tool that is shown may have been replaced. */
  showSomeTool(): void {
    const { tool, shelf } = this;
    if (tool && shelf.tools.includes(tool)) return;
    this.show(shelf.tools.find(({ text }) => text.name === tool?.text.name) ?? shelf.tools.at(-1));
    if (!tool && this.isOpen) this.code.focus();
  }

  showShelf(): void {
    const names = this.shelf.tools
      .map(({ text }) => text.name)
      .sort((a, b) => a.localeCompare(b, [], { numeric: true }));
    // Replacing the options would close the list while the player is choosing.
    if (`${names}` !== `${[...this.list.options].map(({ value }) => value)}`)
      this.list.replaceChildren(...names.map((value) => element("option", { value }, value)));
    if (this.tool && this.list.value !== this.tool.text.name) this.list.value = this.tool.text.name;
    this.showState();
  }

  say(text: string, className = "note"): void {
    this.append(className, text);
  }

  private build(): void {
    const close = iconButton("close", "Close the editor", () => this.close());
    const download = iconButton("download", "Download as a pack", () => this.download());
    const selects = element("label", { title: "Clicks and boxes change tool.Selection" }, this.selects, "Selects");
    const row = (...children: HTMLElement[]) => element("div", { className: "row" }, ...children);
    const [add, remove] = [button({}, () => this.add(), "New"), button({}, () => this.remove(), "Delete")];
    // The buttons are above the code, where a phone's keyboard does not cover them.
    this.body.append(
      row(this.list, this.name, add, remove),
      row(this.runButton, this.stopButton, selects, download),
      this.code.element,
      element("div", { className: "reports" }, this.syntax, this.log),
    );
    this.panel.append(element("header", {}, element("h2", {}, "Write a tool"), this.state, close), this.body);
  }

  private listen(): void {
    const { panel, name, selects, shelf } = this;
    name.addEventListener("change", () => this.rename());
    selects.addEventListener("change", () => this.tool && shelf.change(this.tool, { selects: selects.checked }));
    // These come before CodeMirror, which has another use for Ctrl+Enter.
    panel.addEventListener("keydown", (event) => this.shortcut(event), { capture: true });
    panel.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && this.close());
    // The game would take a key for its own, and a drop for a model.
    for (const type of ["keydown", "keyup"]) panel.addEventListener(type, (event) => event.stopPropagation());
    for (const type of ["dragover", "drop"])
      this.code.element.addEventListener(type, (event) => event.stopPropagation());
    document.addEventListener("visibilitychange", () => shelf.save());
    window.addEventListener("beforeunload", (event) => {
      if (shelf.isSaved || this.workshop.options.connection.status === "closed") return;
      shelf.save();
      event.preventDefault();
    });
  }

  private shortcut(event: KeyboardEvent): void {
    const key = chordName(event);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (event.key !== "Enter" && key !== "S")) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "S") this.shelf.save();
    else this.run();
  }

  private close(): void {
    if (this.panel.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
    this.panel.hidden = this.reopener.hidden = true;
    this.shelf.save();
  }

  private async fetchApi(): Promise<void> {
    try {
      this.completer ??= new Completer(await (await fetch("api.json")).json());
    } catch {
      this.say("The words for completion did not arrive. They are asked for again when you next open the editor.");
    }
  }

  private show(tool = this.shelf.add(EXAMPLE)): void {
    this.tool = tool;
    this.body.disabled = false;
    this.name.value = tool.text.name;
    this.selects.checked = tool.text.selects;
    this.code.show(tool, tool.text.source);
    this.showShelf();
    this.check();
  }

  private showState(): void {
    const { problem, isSaved } = this.shelf;
    const waiting = this.workshop.options.connection.status === "online" ? "Saving…" : "Waiting for the host";
    if (this.tool) this.state.textContent = problem ? `Not saved: ${problem}` : isSaved ? "Saved" : waiting;
    this.state.classList.toggle("error", problem !== "");
    this.stopButton.disabled = !this.tool?.text.isOnBar;
  }

  private choose(): void {
    this.show(this.shelf.tools.find(({ text }) => text.name === this.list.value));
  }

  private add(): void {
    if (this.shelf.tools.length >= MOST_TOOLS) {
      this.say(`You can keep at most ${MOST_TOOLS} tools. Download one and delete it first.`, "error");
      return;
    }
    this.show();
    this.name.focus();
    this.name.select();
  }

  private remove(): void {
    if (!this.tool || !confirm(`Delete ${this.tool.text.name}? Its text cannot be brought back.`)) return;
    this.shelf.remove(this.tool);
    this.workshop.matchBar();
    this.show(this.shelf.tools.at(-1));
  }

  private rename(): void {
    const { tool, shelf } = this;
    if (!tool) return;
    const name = tidyName(this.name.value);
    const fault = shelf.faultOfName(name, tool);
    if (fault) this.say(fault, "error");
    else if (name !== tool.text.name) shelf.change(tool, { name });
    this.workshop.matchBar();
    this.name.value = tool.text.name;
  }

  private edit(source: string): void {
    if (this.tool) this.shelf.change(this.tool, { source });
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => this.check(), CHECK_AFTER_MS);
  }

  /** Marks the script's errors, and returns its syntax error. */
  private check(): LineError | undefined {
    if (!this.tool) return undefined;
    const { source } = this.tool.text;
    const error = this.workshop.host.check(source);
    const loaded = this.workshop.loaded.get(this.tool);
    // The lines of a run's errors mean nothing once the script has changed.
    this.code.mark(error ? [error] : loaded?.text.source === source ? [...loaded.errors.values()] : []);
    this.syntax.replaceChildren(...(error ? this.describe(this.tool, error) : []));
    return error;
  }

  private describe(tool: WrittenTool, { line, message }: LineError): (HTMLElement | string)[] {
    const goTo = () => {
      if (tool !== this.tool && this.shelf.tools.includes(tool)) this.show(tool);
      this.code.goTo(line);
    };
    return [button({ className: "line" }, goTo, `Line ${line}`), ` ${message}`];
  }

  private run(): void {
    const { tool, workshop } = this;
    if (!tool) return;
    this.log.replaceChildren();
    this.rename();
    const error = this.check();
    if (error) {
      this.say("It was not started, as it has a syntax error.", "error");
      this.code.goTo(error.line);
      return;
    }
    this.code.mark([]);
    this.say(`Started ${tool.text.name}.`);
    workshop.run(tool);
    if (!coversWorld() || workshop.loaded.get(tool)?.errors.size) return;
    this.close();
    this.reopener.hidden = false;
  }

  private stop(): void {
    if (!this.tool) return;
    this.shelf.change(this.tool, { isOnBar: false });
    this.workshop.matchBar();
    this.say(`Stopped ${this.tool.text.name}.`);
  }

  private download(): void {
    if (!this.tool) return;
    const { fileName, bytes } = packOf(this.tool.text);
    saveFile(fileName, bytes);
    if (this.check()) this.say(`${fileName} has a syntax error, so its spec will fail.`, "error");
  }

  private showRefusal({ code, message }: MessageOf<"refusal">): void {
    if (code % 16 >= FIRST_RUNG) this.say(`The commit was refused: ${message}`, "error");
    else this.shownFault = this.showFault(message) ? message : undefined;
  }

  /** Returns whether it came from a written tool. */
  private showOutput({ source, text, error }: MessageOf<"output">): boolean {
    const isSource = (name: string) =>
      source === fullName(name) || (source === name && !this.namesOnBar.includes(fullName(name)));
    if (![...this.workshop.loaded.values()].some((loaded) => isSource(loaded.text.name))) return false;
    const isShown = error && ((this.shownFault && text.startsWith(this.shownFault)) || this.showFault(text));
    if (!isShown) this.say(text, error ? "error" : "");
    this.shownFault = undefined;
    return true;
  }

  /** Returns false if the report names no line of a written tool. */
  private showFault(report: string): boolean {
    for (const [tool, { text, errors }] of this.workshop.loaded) {
      const error = errorIn(text.name, report);
      if (!error) continue;
      this.append("error", ...this.describe(tool, error));
      // The runtime is not called while its messages are being passed on.
      if (!errors.has(error.line)) queueMicrotask(() => this.check());
      errors.set(error.line, error);
      return true;
    }
    return false;
  }

  private append(className: string, ...content: (HTMLElement | string)[]): void {
    appendLine(this.log, element("p", { className }, ...content), MOST_LINES);
  }
}
