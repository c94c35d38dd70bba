// The same gestures by a mouse or by a finger, so that one test serves for both.
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import type { Visitor } from "./visitor";

type Spot = { x: number; y: number };

export abstract class Hand {
  constructor(protected readonly visitor: Visitor) {}

  protected abstract down(spot: Spot): Promise<unknown>;
  protected abstract move(spot: Spot): Promise<unknown>;
  abstract up(): Promise<unknown>;
  abstract press(control: Locator): Promise<unknown>;
  /** Gives up the drag that is under way. */
  abstract cancel(): Promise<unknown>;
  /** What makes a drag on the ground draw a box. */
  protected rest(): void {}

  /** A point of the world, or a spot on the screen. */
  private async spotOf(place: number[] | Spot): Promise<Spot> {
    return Array.isArray(place) ? this.visitor.locate(place) : place;
  }

  /** Presses at the first place and moves through the rest, without letting go. */
  async pull(places: (number[] | Spot)[], { rests = false } = {}) {
    const [first, ...rest] = await Promise.all(places.map((place) => this.spotOf(place)));
    assert.equal(await this.visitor.elementAt(first), "world", `${first.x}, ${first.y} is covered`);
    await this.down(first);
    if (rests) this.rest();
    for (const spot of rest) await this.move(spot);
  }

  async drag(places: (number[] | Spot)[], options = {}) {
    await this.pull(places, options);
    await this.up();
  }

  tap(place: number[] | Spot) {
    return this.drag([place]);
  }

  /** Both presses are sent at once, so that a busy machine does not part them. */
  async doubleTap(point: number[]) {
    const spot = await this.spotOf(point);
    await this.tapTwice(spot, { x: spot.x + 3, y: spot.y + 2 });
  }

  protected abstract tapTwice(first: Spot, second: Spot): Promise<unknown>;
}

export class Mouse extends Hand {
  private readonly mouse = this.visitor.page.mouse;

  protected async down(spot: Spot) {
    await this.move(spot);
    await this.mouse.down();
  }

  protected move({ x, y }: Spot) {
    return this.mouse.move(x, y);
  }

  up() {
    return this.mouse.up();
  }

  press(control: Locator) {
    return control.click();
  }

  cancel() {
    return this.visitor.page.keyboard.press("Escape");
  }

  protected tapTwice({ x, y }: Spot) {
    return this.mouse.dblclick(x, y);
  }
}

export class Finger extends Hand {
  private readonly screen = this.visitor.page.context().newCDPSession(this.visitor.page);
  /** The touches carry their own clock, so that a busy machine does not make a swipe a rest. */
  private timestamp = Date.now() / 1000;
  private spot = { x: 0, y: 0 };

  private async touch(type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: Spot[]) {
    this.spot = touchPoints[0] ?? this.spot;
    await (await this.screen).send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: this.timestamp });
  }

  protected down(spot: Spot) {
    this.timestamp = Math.max(this.timestamp, Date.now() / 1000);
    return this.touch("touchStart", spot);
  }

  protected move(spot: Spot) {
    return this.touch("touchMove", spot);
  }

  protected rest() {
    this.timestamp += 0.6;
  }

  up() {
    return this.touch("touchEnd");
  }

  press(control: Locator) {
    return control.tap();
  }

  cancel() {
    return this.touch("touchStart", this.spot, { x: this.spot.x - 40, y: this.spot.y });
  }

  protected tapTwice(first: Spot, second: Spot) {
    return Promise.all([this.down(first), this.up(), this.down(second), this.up()]);
  }
}
