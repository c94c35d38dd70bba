// One window: its title bar, the tabs of the tools that share it, and its fields.
import type { Input, ToolInfo, WindowInfo } from "../wire/messages";
import { button, element, iconButton } from "./dom";
import { Form } from "./form";
import { ICONS } from "./icons";
import { keyCap } from "./keycaps";

/** Whose it is: the tool's in hand or a service's; a tool's that runs beside that one; or one's that starts by itself. */
export type Kind = "held" | "beside" | "standing";

export class Frame {
  private readonly title = element("h2");
  private readonly tabs = element("div", { className: "tabs", role: "tablist" });
  private readonly form: Form;
  private readonly foldButton = iconButton("up", "Fold", () => this.fold(!this.folded));
  readonly header = element("header", {}, this.title, this.foldButton);
  readonly element = element("section", { className: "window panel", role: "dialog" });
  /** Its title; or if tools share it, the name of the one that it shows. */
  caption = "";
  /** Its tool's icon, as SVG path data. */
  icon: string = ICONS.windows;
  private tabNames = "";
  private id = 0;

  /** Its place is remembered by `name`. */
  constructor(
    readonly name: string,
    readonly kind: Kind,
    private readonly send: (input: Input) => void,
  ) {
    this.form = new Form(send);
    this.header.append(iconButton("close", "Close", () => send(["close", this.id])));
    this.element.append(this.header, this.tabs, this.form.element);
    this.foldButton.classList.add("fold");
    this.fold(false);
  }

  get folded(): boolean {
    return this.foldButton.ariaExpanded === "false";
  }

  fold(folded: boolean): void {
    this.element.classList.toggle("folded", folded);
    this.foldButton.ariaExpanded = String(!folded);
  }

  show(info: WindowInfo, title: string, tabs: readonly ToolInfo[]): void {
    this.id = info.id;
    this.title.textContent = this.element.ariaLabel = title;
    this.caption = tabs.length > 1 ? (info.tool ?? title) : title;
    this.showTabs(tabs.length > 1 ? tabs : [], info.tool);
    this.form.show(info);
  }

  private showTabs(tools: readonly ToolInfo[], current: string | null): void {
    const names = JSON.stringify([current, tools.map((tool) => tool.name)]);
    if (names === this.tabNames) return;
    this.tabNames = names;
    const tab = ({ name, key }: ToolInfo) =>
      button(
        { role: "tab", ariaLabel: name, ariaSelected: String(name === current) },
        () => this.send(["tool", name, true]),
        name,
        keyCap(key),
      );
    this.tabs.replaceChildren(...tools.map(tab));
  }
}
