// The bar holds the stock tools that have keys, then the packs' tools for as long as there is room. The rest are under More.
import type { Input, ToolInfo } from "../wire/messages";
import { button, element, icon, pathIcon } from "./dom";
import { ICONS } from "./icons";
import { keyCap } from "./keycaps";
import { Menu } from "./menu";

const MOST_ON_BAR = 12;

const toolIcon = (tool: ToolInfo) => pathIcon(tool.icon ?? ICONS.block);
const stateOf = ({ running, beside }: ToolInfo) => `${beside ? "beside" : ""} ${running ? "on" : ""}`;
const menuCommand = (name: string, face: keyof typeof ICONS, action: () => void) =>
  button({ role: "menuitem", ariaLabel: name }, action, icon(face), element("b", {}, name));

/** With no tools, there is no bar. */
export class Toolbar {
  private readonly more = element("button", { type: "button", className: "tool more", ariaLabel: "More tools" });
  private readonly menu = new Menu(this.more);
  private readonly buttons = element("div", { className: "tools" });
  private readonly bar = element("div", { className: "bar panel" }, this.buttons, this.more);
  readonly element = element("nav", { className: "toolbar", ariaLabel: "Tools", hidden: true });
  private tools: readonly ToolInfo[] = [];
  private readonly resetItem: HTMLElement;
  private readonly editorItem: HTMLElement;
  private hasEditor = false;

  constructor(
    private readonly send: (input: Input) => void,
    resetWindows: () => void,
    openEditor: () => void,
  ) {
    this.resetItem = menuCommand("Reset windows", "windows", resetWindows);
    this.editorItem = menuCommand("Write a tool", "code", openEditor);
    this.element.append(this.bar, this.menu.element);
    window.addEventListener("resize", () => this.show(this.tools));
  }

  allowEditor(hasEditor: boolean): void {
    this.hasEditor = hasEditor;
    this.show(this.tools);
  }

  show(tools: readonly ToolInfo[]): void {
    const focused = (document.activeElement as HTMLElement | null)?.dataset.tool;
    this.tools = tools;
    this.element.hidden = tools.length === 0;
    const onBar = tools.filter((tool) => tool.key !== null || !tool.stock).slice(0, MOST_ON_BAR);
    const others = () => tools.filter((tool) => !onBar.includes(tool));
    this.buttons.replaceChildren(...onBar.map((tool) => this.barButton(tool)));
    this.showMore(others());
    while (this.bar.offsetWidth > this.element.clientWidth && onBar.pop()) {
      this.buttons.lastElementChild?.remove();
      this.showMore(others());
    }
    // What the bar has no room for comes first, so that a pack's new tool is seen as soon as the menu opens.
    const rank = (tool: ToolInfo) => Number(tool.stock && tool.key === null);
    const listed = others().sort((a, b) => rank(a) - rank(b));
    const commands = this.hasEditor ? [this.editorItem, this.resetItem] : [this.resetItem];
    this.menu.show([...listed.map((tool) => this.menuItem(tool)), ...commands]);
    this.element.style.setProperty("--bar-width", `${this.bar.offsetWidth}px`);
    if (focused) this.element.querySelector<HTMLElement>(`[data-tool="${CSS.escape(focused)}"]`)?.focus();
  }

  /** More takes the look of the tool in hand, if that is one of its own. */
  private showMore(tools: readonly ToolInfo[]): void {
    const held = tools.find((tool) => tool.running && !tool.beside);
    this.more.classList.toggle("on", held !== undefined);
    const face = held ? [toolIcon(held), icon("down")] : [icon("more")];
    this.more.replaceChildren(...face, element("span", {}, held?.name ?? "More"));
  }

  private barButton(tool: ToolInfo): HTMLElement {
    const look = { className: `tool ${stateOf(tool)}`, title: tool.description, ariaPressed: String(tool.running) };
    return this.switchFor(tool, look, toolIcon(tool), element("span", {}, tool.name), keyCap(tool.key));
  }

  private menuItem(tool: ToolInfo): HTMLElement {
    const { name, description, running } = tool;
    const look = { className: stateOf(tool), title: description, role: "menuitemcheckbox", ariaChecked: `${running}` };
    const words = element("span", {}, element("b", {}, name), element("small", {}, description));
    return this.switchFor(tool, look, toolIcon(tool), words, keyCap(tool.key), icon("check"));
  }

  private switchFor({ name, running }: ToolInfo, look: Parameters<typeof button>[0], ...content: Node[]): HTMLElement {
    const made = button({ ...look, ariaLabel: name }, () => this.send(["tool", name, !running]), ...content);
    made.dataset.tool = name;
    return made;
  }
}
