// Locks the mouse to the middle of the picture while a game asks for that. Escape always frees it, and then only a
// click on the world locks it again.
import { element, overlay } from "../ui/dom";

export class PointerLock {
  private isWanted = false;
  private isFreedByPlayer = false;
  private readonly sight = overlay.appendChild(element("i", { className: "sight", hidden: true }));

  constructor(private readonly canvas: HTMLCanvasElement) {
    canvas.addEventListener("click", () => this.request());
    document.addEventListener("pointerlockchange", () => {
      this.isFreedByPlayer = this.isWanted && !this.isLocked;
    });
  }

  get isLocked(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  /** Keeps a press's events on the canvas. A browser refuses from a moment before the lock shows, and none is needed then. */
  capture(pointer: number): void {
    try {
      this.canvas.setPointerCapture(pointer);
    } catch (error) {
      if ((error as DOMException).name !== "InvalidStateError") throw error;
    }
  }

  follow(isWanted: boolean, hidesPointer: boolean): void {
    this.sight.hidden = !this.isLocked || hidesPointer;
    this.canvas.classList.toggle("no-pointer", hidesPointer);
    const isNews = isWanted !== this.isWanted;
    this.isWanted = isWanted;
    if (!isWanted && this.isLocked) document.exitPointerLock();
    if (isNews && !this.isFreedByPlayer) this.request();
  }

  /** A browser refuses unless the player has just pressed something. The next click then asks again. */
  private request(): void {
    if (this.isWanted && !this.isLocked && matchMedia("(pointer: fine)").matches)
      Promise.resolve(this.canvas.requestPointerLock()).catch(() => {});
  }
}
