import type { Traits } from "../world/characters";
import { element } from "./dom";

/** The player's own health, which shows while the character is hurt. */
export class Health {
  readonly element = element("div", { className: "health", role: "meter", ariaLabel: "Health", hidden: true });
  private share = 1;

  show(traits: Traits | undefined): void {
    const share = traits && traits.health < traits.maxHealth ? traits.health / traits.maxHealth : 1;
    if (share === this.share) return;
    if (share < this.share && !matchMedia("(prefers-reduced-motion: reduce)").matches)
      this.element.animate({ boxShadow: ["0 0 14px 6px #ff3b30", "0 0 0 0 #ff3b3000"] }, 400);
    this.share = share;
    this.element.hidden = share === 1;
    this.element.ariaValueNow = String(Math.ceil(share * 100));
    this.element.style.setProperty("--share", String(share));
  }
}
