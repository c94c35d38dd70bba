// The button that opens the admin's window, whose code is fetched when it is first pressed.
import type { AdminWindow } from "../admin/window";
import { loadPart } from "../parts";
import type { HostMessage, Input } from "../wire/messages";
import { button, pathIcon } from "./dom";

const SHIELD = "M12 3l7 3v5c0 5-3 8-7 10-4-2-7-5-7-10V6z";

export class AdminButton {
  readonly element = button(
    { className: "own-link panel", title: "Players, recent changes and packs", hidden: true },
    () => this.open(),
    pathIcon(SHIELD),
    "Admin",
  );
  private window: AdminWindow | undefined;
  private loading: Promise<AdminWindow> | undefined;
  private ownName = "";

  constructor(
    private readonly send: (input: Input) => void,
    private readonly say: (text: string) => void,
  ) {}

  receive(message: HostMessage): void {
    if (message.type === "profile") this.ownName = message.name;
    if (message.type === "profile") this.element.hidden = message.admin === null;
    if (message.type === "denied") this.element.hidden = true;
    if (this.element.hidden) this.window?.close();
    this.window?.requests.receive(message);
  }

  private async open(): Promise<void> {
    const explain = () => this.say("The admin's window did not arrive. Trying again…");
    this.loading ??= loadPart(() => import("../admin/window"), explain).then((part) => new part.AdminWindow(this.send));
    this.window = await this.loading;
    if (!this.element.hidden) this.window.open(this.ownName);
  }
}
