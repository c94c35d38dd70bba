// Everything that lies over the 3D view, and the host's messages that feed it.
import type { HostMessage, Input, MessageOf, ToolInfo, WindowInfo } from "../wire/messages";
import { AdminButton } from "./admin";
import { Chat } from "./chat";
import { Console } from "./console";
import { button, byId, element, icon, iconButton } from "./dom";
import { chooseFile, saveFile } from "./files";
import { Health } from "./health";
import { firstVisitHint, showHelp } from "./help";
import { keyLabel } from "./keycaps";
import { Players } from "./players";
import { Profile } from "./profile";
import { Status } from "./status";
import { canRemember } from "./storage";
import { Alert, Toasts } from "./toasts";
import { Toolbar } from "./toolbar";
import { Windows } from "./windows";

/** As in Roblox. */
const LEAST_INSET = 58;

const NOT_REMEMBERED =
  "This browser blocks site data, so it forgets who you are when this tab closes. Your blocks are kept: save your link to get back to them.";

export interface HudActions {
  readonly send: (input: Input) => void;
  readonly switchFlight: () => void;
  readonly switchPerson: () => void;
  readonly switchPlayer: () => void;
  readonly placeFile: (file: File) => void;
  readonly openEditor: () => void;
}

export class Hud {
  tools: readonly ToolInfo[] = [];
  readonly status = new Status();
  readonly toasts = new Toasts();
  readonly health = new Health();
  readonly players: Players;
  readonly chat: Chat;
  readonly console: Console;
  private readonly root = byId("hud");
  private readonly toolbar: Toolbar;
  private readonly windows: Windows;
  private readonly profile: Profile;
  private readonly admin: AdminButton;
  private readonly buttons: ReturnType<Hud["makeButtons"]>;
  private readonly addButton = button(
    { className: "adding panel", ariaLabel: "Add to the selection", ariaPressed: "false" },
    () => {
      this.addButton.ariaPressed = String(!this.adding);
    },
    icon("add"),
    "Add",
  );
  private readonly errorAlert = new Alert("Show", () => this.console.toggle());
  private lastError = "";
  private openWindows: readonly WindowInfo[] = [];
  private ownId = 0;

  constructor(actions: HudActions, touchControls: HTMLElement, mute: HTMLElement) {
    const { send } = actions;
    this.chat = new Chat(send);
    this.console = new Console(send, () => this.forgetErrors());
    this.toolbar = new Toolbar(send, () => this.windows.reset(), actions.openEditor);
    this.players = new Players(send);
    this.profile = new Profile(send, actions.switchPlayer);
    this.admin = new AdminButton(send, (text) => this.chat.add(null, text));
    this.buttons = this.makeButtons(actions);
    const { undo, redo, download, upload, fly, getOut, person, people, console, help } = this.buttons;
    const editing = element("div", { className: "cluster panel with-tools" }, undo, redo, download, upload);
    const viewing = element("div", { className: "cluster panel" }, fly, getOut, person, mute, people, console, help);
    touchControls.append(this.addButton);
    this.windows = new Windows(send, this.makeMiddle());
    const top = element("header", { className: "top" }, editing, this.toolbar.element, viewing);
    this.root.append(touchControls, top, this.windows.room);
  }

  /** On a touch screen, this takes the place of Shift. */
  get adding(): boolean {
    return this.addButton.ariaPressed === "true";
  }

  /** All that lies under the top bar. */
  get room(): HTMLElement {
    return this.windows.room;
  }

  /** Where ScreenGuis start. On a phone, the building tools give the bar a second row. */
  get inset(): number {
    return Math.max(LEAST_INSET, Math.ceil(this.buttons.help.getBoundingClientRect().bottom));
  }

  showHelp(): void {
    showHelp(this.tools, () => this.windows.reset());
  }

  showMotion(flying: boolean, canFly: boolean, firstPerson: boolean): void {
    this.root.classList.toggle("flying", flying);
    this.buttons.fly.hidden = !canFly;
    this.buttons.fly.ariaPressed = String(flying);
    this.buttons.person.ariaPressed = String(firstPerson);
  }

  receive(message: HostMessage): void {
    this.admin.receive(message);
    switch (message.type) {
      case "welcome":
        this.ownId = message.id;
        break;
      case "profile":
        this.console.allowCommands(message.admin !== null);
        this.toolbar.allowEditor(message.hasEditor);
        this.profile.show(message);
        break;
      case "denied":
        this.profile.close();
        break;
      case "tools":
        this.showTools(message.tools);
        break;
      case "windows":
        this.openWindows = message.windows;
        this.windows.show(this.openWindows, this.tools);
        break;
      case "selection":
        this.buttons.download.disabled = message.ids.length === 0;
        break;
      default:
        this.announce(message);
    }
  }

  private showTools(tools: readonly ToolInfo[]): void {
    this.tools = tools;
    const running = tools.filter((tool) => tool.running);
    const inHand = running.find((tool) => !tool.beside);
    this.root.classList.toggle("tooled", tools.length > 0);
    this.root.classList.toggle(
      "selecting",
      (inHand ? [inHand] : running).some((tool) => tool.selects),
    );
    this.addButton.ariaPressed = "false";
    this.toolbar.show(tools);
    this.windows.show(this.openWindows, tools);
  }

  private announce(message: HostMessage): void {
    if (message.type === "loading") this.status.showLoading(message.loaded, message.total);
    else if (message.type === "saved") this.status.showSaving(message.state);
    else if (message.type === "players") this.players.show(message, this.ownId);
    else if (message.type === "refusal") this.toasts.refuse(message.code, message.severity, message.message);
    else if (message.type === "chat") this.chat.add(message.from, message.text);
    else if (message.type === "output") this.showOutput(message);
    else if (message.type === "download") saveFile(message.name, message.bytes);
  }

  /** While the console is closed, an error marks its button, and its first line shows unless a refusal says the same. */
  private showOutput({ source, text, error, quiet }: MessageOf<"output">): void {
    this.console.add(source, text, error, quiet);
    const [line = ""] = text.split("\n");
    if (source === "reload" && !error) this.forgetErrorOf(line.replace(/^pack | was reloaded$/g, ""));
    if (!error || !this.console.element.hidden) return;
    this.buttons.console.classList.add("unread");
    if (quiet) return;
    const isNews = source === "reload" || line !== this.lastError;
    if (isNews && !this.toasts.shows(line)) this.errorAlert.show(source === "reload" ? line : `${source}: ${line}`);
    this.lastError = line;
  }

  /** An error starts with its pack's name, or with the path of a file in that pack. */
  private forgetErrorOf(pack: string): void {
    if (![`pack ${pack} `, `${pack}/`].some((start) => this.lastError.startsWith(start))) return;
    this.lastError = "";
    this.forgetErrors();
  }

  private forgetErrors(): void {
    this.errorAlert.hide();
    this.buttons.console.classList.remove("unread");
  }

  private makeMiddle(): HTMLElement {
    const { status, profile, errorAlert } = this;
    const storageAlert = new Alert("Your link", () => profile.opener.click());
    if (!canRemember) storageAlert.show(NOT_REMEMBERED);
    const notices = [status.banner, this.toasts.element, errorAlert.element, storageAlert.element, firstVisitHint()];
    const openers = element("div", { className: "openers" }, this.admin.element, profile.opener);
    return element(
      "div",
      { className: "middle" },
      element("div", { className: "notices" }, ...notices),
      element("div", { className: "side" }, this.health.element, openers, this.players.element, status.saved),
      element("div", { className: "bottom" }, this.chat.element, this.console.element),
    );
  }

  private makeButtons({ send, switchFlight, switchPerson, placeFile }: HudActions) {
    return {
      undo: iconButton(
        "undo",
        "Undo",
        () => send(["undo"]),
        () => "Ctrl+Z",
      ),
      redo: iconButton(
        "redo",
        "Redo",
        () => send(["redo"]),
        () => "Ctrl+Y",
      ),
      download: Object.assign(
        iconButton("download", "Download the selection", () => send(["download"])),
        { disabled: true },
      ),
      upload: iconButton(
        "upload",
        "Place a model file",
        () => chooseFile(placeFile),
        () => "or drop one in",
      ),
      fly: iconButton("fly", "Fly", switchFlight, () => keyLabel("G")),
      getOut: iconButton(
        "door",
        "Get out, if blocks shut you in",
        () => send(["get out"]),
        () => "Home",
      ),
      person: iconButton("eye", "First person", switchPerson, () => keyLabel("V")),
      people: iconButton("people", "Show or hide players", () => this.players.element.toggleAttribute("hidden")),
      console: iconButton(
        "console",
        "Output and console",
        () => this.console.toggle(),
        () => keyLabel("Backquote"),
      ),
      help: iconButton(
        "help",
        "Keys",
        () => this.showHelp(),
        () => "?",
      ),
    };
  }
}
