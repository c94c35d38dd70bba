// A player's written tools, in the page: their texts, and those of them that are on the top bar. This module is loaded
// for a player who has written a tool, or who opens the editor. The editor's panel is loaded only then.
import { loadPart } from "../parts";
import { canRemember, store } from "../ui/storage";
import type { Connection } from "../wire/connection";
import type { HostMessage, MessageOf } from "../wire/messages";
import type { Editor } from "./editor";
import { EditorHost, type LineError, type ToolText } from "./host";
import { Shelf, type WrittenTool } from "./shelf";

/** Without site data, the page's store is the tab's history, which cannot take a write for each key press. */
const NO_STORE = { getItem: () => null, setItem: () => {} };

/** The version of a tool that is on the top bar. */
export interface Loaded {
  readonly text: ToolText;
  /** Those that it has raised, by line. */
  readonly errors: Map<number, LineError>;
}

export interface WorkshopOptions {
  readonly connection: Connection;
  readonly profile: MessageOf<"profile">;
  /** The panel goes in it, beside the docks. */
  readonly room: HTMLElement;
  readonly say: (text: string) => void;
}

export class Workshop {
  readonly host: EditorHost;
  readonly shelf: Shelf;
  readonly loaded = new Map<WrittenTool, Loaded>();
  private profile: MessageOf<"profile">;
  private editor: Editor | undefined;
  private hasTexts = false;

  constructor(readonly options: WorkshopOptions) {
    this.profile = options.profile;
    this.host = new EditorHost(options.connection.runtime);
    this.shelf = new Shelf({
      server: this.host,
      browser: canRemember ? store : NO_STORE,
      place: () => `blockyard.editor.${this.profile.id}.${this.profile.name}`,
      onChange: () => this.editor?.showShelf(),
      onNotice: (text) => (this.editor?.isOpen ? this.editor.say(text) : options.say(text)),
    });
    this.refresh();
  }

  async openEditor(): Promise<void> {
    const explain = () => this.options.say("The editor did not arrive. Trying again…");
    const { Editor } = await loadPart(() => import("./editor"), explain);
    if (!this.profile.hasEditor) return;
    this.editor ??= new Editor(this);
    if (this.hasTexts) this.editor.showSomeTool();
    this.editor.open();
  }

  /** Returns whether the message is output that the player now sees in the editor. */
  receive(message: HostMessage): boolean {
    this.host.receive(message);
    if (message.type === "welcome") this.refresh();
    if (message.type === "profile") this.profile = message;
    // The runtime is not called while its messages are being passed on.
    if (message.type === "profile") queueMicrotask(() => this.matchBar());
    return this.editor?.receive(message) ?? false;
  }

  /** Puts the tool on the top bar as it is now, and starts it. */
  run(tool: WrittenTool): void {
    if (!tool.text.isOnBar) this.shelf.change(tool, { isOnBar: true });
    this.shelf.save();
    this.load(tool, true);
  }

  /** Call it after a tool has been renamed, removed or taken off the bar. It starts nothing. */
  matchBar(): void {
    const wanted = this.shelf.tools.filter(({ text }) => text.isOnBar && this.profile.hasEditor);
    for (const [tool, { text }] of this.loaded) {
      if (wanted.includes(tool) && text.name === tool.text.name) continue;
      this.loaded.delete(tool);
      this.host.unload(text.name);
    }
    for (const tool of wanted) if (!this.loaded.has(tool)) this.load(tool, false);
  }

  private load(tool: WrittenTool, starts: boolean): void {
    this.loaded.set(tool, { text: tool.text, errors: new Map() });
    this.host.load(tool.text, starts);
  }

  private async refresh(): Promise<void> {
    await this.shelf.refresh();
    this.hasTexts = true;
    this.matchBar();
    this.editor?.showSomeTool();
  }
}
