import { element } from "./dom";

const SAVING_WORDS = { saving: "Saving…", saved: "Saved", failing: "Not saved: the host cannot write" };

/** Whether the player's edits are on the host's disk, how much of the world has come, and whether the link is down. */
export class Status {
  readonly saved = element("span", { className: "saved", role: "status" });
  private readonly words = element("span");
  private readonly progress = element("progress", { ariaLabel: "Loading" });
  readonly banner = element(
    "div",
    { className: "banner panel", role: "status", hidden: true },
    this.words,
    this.progress,
  );

  showSaving(state: keyof typeof SAVING_WORDS): void {
    this.saved.textContent = SAVING_WORDS[state];
    this.saved.dataset.state = state;
  }

  showLoading(loaded: number, total: number): void {
    this.banner.hidden = loaded >= total;
    this.words.textContent = `Loading the world: ${loaded.toLocaleString()} of ${total.toLocaleString()}`;
    this.progress.value = loaded / Math.max(total, 1);
  }

  showOffline(): void {
    this.banner.hidden = false;
    this.words.textContent = "Connection lost. Reconnecting…";
    this.progress.removeAttribute("value");
  }
}
