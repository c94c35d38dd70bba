// What SetCore's SendNotification shows. These are the pack's words, so they look nothing like the host's own notices.
import { element } from "../ui/dom";
import type { Media } from "../world/media";
import type { Notification } from "./scene";

const MOST_SHOWN = 3;

export class Notifications {
  readonly element = element("div", { className: "gui-notifications", role: "status" });

  constructor(private readonly media: Media) {}

  show({ title, text, icon, seconds }: Notification): void {
    const src = this.media.url(icon);
    const words = element("div", {}, element("b", {}, title), element("p", {}, text));
    const card = element("div", {}, ...(src ? [element("img", { src, alt: "" })] : []), words);
    this.element.append(card);
    if (this.element.childElementCount > MOST_SHOWN) this.element.firstElementChild?.remove();
    setTimeout(() => card.remove(), seconds * 1000);
  }
}
