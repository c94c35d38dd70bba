// A player's page in Chromium, with a clock for its script and a way to read what it has drawn.
import type { CDPSession, Page } from "playwright-core";
import type { Game } from "../../client/game";
import { launchChromium } from "../../spec/browser/browsers";
import { open, type Visitor } from "../../spec/browser/visitor";
import { Link } from "../../spec/support/link";
import { type Server, type ServerOptions, startServer } from "../../spec/support/server";

export type Pixel = [red: number, green: number, blue: number];

declare global {
  interface Window {
    /** While it is set, every call to draw is still made, but for one triangle at most. */
    skipsDrawing: boolean;
    game(): Game;
    /** Reads the canvas, and gives its colour at any place. Call it in a frame, after the game has drawn. */
    readPicture(): (x: number, y: number) => Pixel;
  }
}

/** Runs in the page, before the player joins. */
function equip(): void {
  const calls = WebGL2RenderingContext.prototype;
  const { drawElements, drawElementsInstanced, drawArraysInstanced } = calls;
  calls.drawElements = function (mode, count, type, offset) {
    drawElements.call(this, mode, window.skipsDrawing ? 0 : count, type, offset);
  };
  calls.drawElementsInstanced = function (mode, count, type, offset, instances) {
    if (window.skipsDrawing) drawElementsInstanced.call(this, mode, 3, type, offset, 1);
    else drawElementsInstanced.call(this, mode, count, type, offset, instances);
  };
  calls.drawArraysInstanced = function (mode, first, count, instances) {
    if (window.skipsDrawing) drawArraysInstanced.call(this, mode, first, 3, 1);
    else drawArraysInstanced.call(this, mode, first, count, instances);
  };
  window.skipsDrawing = true;
  window.game = () => window.blockyard as Game;
  window.readPicture = () => {
    const gl = (document.getElementById("world") as HTMLCanvasElement).getContext("webgl2") as WebGL2RenderingContext;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const bytes = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return (x, y) => {
      const start = ((height - 1 - Math.floor(y)) * width + Math.floor(x)) * 4;
      return [...bytes.subarray(start, start + 3)] as Pixel;
    };
  };
}

/** A text that a player waits to see in an element, or to see no more. */
export interface Sight {
  within: string;
  text: string;
  isGone?: boolean;
}

/** Runs in the page. Gives the milliseconds from the player's next act until a frame with that sight has been painted. */
function watchFor({ within, text, isGone = false }: Sight): { waited: Promise<number> } {
  const isSeen = () =>
    [...document.querySelectorAll(within)].some((each) => each.textContent?.includes(text)) !== isGone;
  if (isSeen()) throw new Error(`There is nothing to wait for: "${text}" in ${within}`);
  const channel = new MessageChannel();
  const painted = () =>
    new Promise((resume) => {
      channel.port1.onmessage = resume;
      requestAnimationFrame(() => channel.port2.postMessage(0));
    });
  const watch = async () => {
    const { timeStamp } = await new Promise<Event>((resume) => {
      for (const type of ["pointerup", "keydown", "input"])
        addEventListener(type, resume, { capture: true, once: true });
    });
    do await painted();
    while (!isSeen() && performance.now() - timeStamp < 20_000);
    if (!isSeen()) throw new Error(`The player waited in vain for "${text}" in ${within}`);
    return performance.now() - timeStamp;
  };
  return { waited: watch() };
}

export class Tab {
  readonly page: Page;

  constructor(
    readonly visitor: Visitor,
    readonly server: Server,
    readonly link: Link,
    private readonly devtools: CDPSession,
  ) {
    this.page = visitor.page;
  }

  /** Joins, and returns once the player has the whole world. */
  async join(): Promise<void> {
    await this.visitor.enter("Ana");
    await this.page.waitForFunction(
      () => window.blockyard?.pilot.character && !document.querySelector(".banner:not([hidden])"),
    );
    await this.page.waitForFunction(() => !window.game().picture.scenery.behind);
  }

  /** Chromium draws in software here, which would slow the frames down to a crawl. So a page starts without drawing. */
  setDrawing(isOn: boolean): Promise<void> {
    return this.page.evaluate((isOn) => {
      window.skipsDrawing = !isOn;
      window.dispatchEvent(new Event("resize"));
    }, isOn);
  }

  /**
   * The CPU time that the page's thread takes during the work, in milliseconds for each frame. `script` is all of its
   * script, between frames too, and `thread` adds the browser's own styling, layout and painting.
   */
  async timeFrames(work: () => Promise<unknown>): Promise<{ script: number; thread: number; frames: number }> {
    const before = await this.readClocks();
    await work();
    const after = await this.readClocks();
    const frames = after.frames - before.frames;
    return { script: (after.script - before.script) / frames, thread: (after.thread - before.thread) / frames, frames };
  }

  /** How long the player waits for that sight after a click or a key, in milliseconds. */
  async timeWait(act: () => Promise<unknown>, sight: Sight): Promise<number> {
    const watch = await this.page.evaluateHandle(watchFor, sight);
    await act();
    return watch.evaluate(({ waited }) => waited);
  }

  /** Turns the wheel over the middle of that element, once in each of so many frames. */
  async scroll(selector: string, frames: number, pixels: number): Promise<void> {
    const box = await this.page.locator(selector).boundingBox();
    if (!box) throw new Error(`${selector} is not shown.`);
    await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    for (let i = 0; i < frames; i++) await this.page.mouse.wheel(0, pixels);
  }

  private async readClocks() {
    const [{ metrics }, frames] = await Promise.all([
      this.devtools.send("Performance.getMetrics"),
      this.page.evaluate(() => window.game().frames.count),
    ]);
    const read = (wanted: string) => (metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN) * 1000;
    return { script: read("ScriptDuration"), thread: read("TaskDuration"), frames };
  }
}

export interface TabOptions extends ServerOptions {
  viewport: { width: number; height: number };
  /** Whether the page goes through `Tab.link`. */
  isLinked?: boolean;
}

/** Serves a world, opens a page at its join screen, and closes both after the work. An error in the page fails it. */
export async function withTab<T>(options: TabOptions, work: (tab: Tab) => Promise<T>): Promise<T> {
  // Putting the page's layers together through an emulated GPU would take most of every wait.
  const [browser, server] = await Promise.all([launchChromium("--disable-gpu-compositing"), startServer(options)]);
  const link = await Link.open(server.port);
  try {
    const address = options.isLinked ? link.to(server.admin) : server.admin;
    const visitor = await open(browser, address, { viewport: options.viewport });
    await visitor.page.evaluate(equip);
    const devtools = await visitor.page.context().newCDPSession(visitor.page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const result = await work(new Tab(visitor, server, link, devtools));
    await visitor.leave();
    return result;
  } finally {
    link.close();
    await Promise.all([browser.close(), server.stop()]);
  }
}
