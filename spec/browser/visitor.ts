// Drives the page in a browser as a player would, and asks the host what became of it.
import assert from "node:assert/strict";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { type Server, until } from "../support/server";
import { near } from "./near";

export { launch } from "./browsers";

/** Tries an assertion until it holds, and throws its last failure if it never does. */
export async function eventually(check: () => unknown) {
  let failure: unknown;
  const holds = async () => {
    try {
      await check();
      return true;
    } catch (error) {
      failure = error;
      return false;
    }
  };
  await until(holds).catch(() => Promise.reject(failure));
}

/** The numbers in what the host prints for a Lua expression. */
export async function numbers(server: Server, expression: string): Promise<number[]> {
  const answer = await server.console(`lua print(${expression})`);
  assert.match(answer, /^[-\d.e+,\s]+$/);
  return answer.split(/[,\s]+/).map(Number);
}

export const hostHas = (server: Server, expression: string, wanted: number | number[], slack = 0.01) =>
  eventually(async () => near(await numbers(server, expression), wanted, slack));

export const hostSays = (server: Server, expression: string, wanted: string) =>
  eventually(async () => assert.equal(await server.console(`lua print(${expression})`), wanted));

interface Spot {
  x: number;
  y: number;
}

/** For a screenshot in Firefox, Playwright adds the style sheet `body {}`, which the page refuses by this hash. */
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

export class Visitor {
  /** Uncaught errors and console errors, breaches of the content security policy among them. */
  readonly errors: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => {
      if (!error.message.includes(SCREENSHOT_STYLE)) this.errors.push(error.stack ?? error.message);
    });
    page.on("console", (line) => {
      if (line.type() === "error" && !line.text().startsWith("WebSocket connection")) this.errors.push(line.text());
    });
  }

  async enter(name: string) {
    await this.page.getByLabel("Your name").fill(name);
    await this.page.keyboard.press("Enter");
  }

  async arrived() {
    await this.page.waitForFunction(
      () => window.blockyard?.pilot.character && !document.querySelector(".banner:not([hidden])"),
    );
    await this.settled();
  }

  async settled() {
    await this.page.waitForFunction(() => window.blockyard!.frames.idle);
  }

  position(): Promise<number[]> {
    return this.page.evaluate(() => window.blockyard!.pilot.position.toArray());
  }

  /** Where a point of the world is on the player's screen. */
  async locate(point: number[]): Promise<Spot> {
    await this.settled();
    const spot = await this.page.evaluate(
      (at) => ({ ...window.blockyard!.locate(at) }),
      point as [number, number, number],
    );
    assert.ok(spot.x !== undefined, `${point} is behind the player`);
    return spot as Spot;
  }

  async pointAt(point: number[]) {
    const { x, y } = await this.locate(point);
    await this.page.mouse.move(x, y);
  }

  /** The id of what is uppermost there. */
  elementAt(spot: Spot) {
    return this.page.evaluate(({ x, y }) => document.elementFromPoint(x, y)?.id, spot);
  }

  async click(point: number[]) {
    const { x, y } = await this.locate(point);
    assert.equal(await this.elementAt({ x, y }), "world", `${point} is out of sight, at ${x}, ${y}`);
    await this.page.mouse.click(x, y);
  }

  /** Presses at the first spot and moves through the rest, without letting go. */
  async pull([first, ...rest]: Spot[], button: "left" | "right" = "left") {
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down({ button });
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
  }

  async drag(spots: Spot[], button: "left" | "right" = "left") {
    await this.pull(spots, button);
    await this.page.mouse.up({ button });
  }

  /** The way that a face's handle goes if it is pulled by `shift`, from the middle of that face. */
  async handlePath(face: string, middle: number[], shift: number[]): Promise<Spot[]> {
    const knob = this.page.locator(`[data-handle=${face}] .reach`);
    await knob.waitFor();
    const at = (share: number) => this.locate(middle.map((value, i) => value + shift[i] * share));
    const [start, end] = [await at(0), await at(1)];
    const { x, y, width, height } = (await knob.boundingBox())!;
    const grip = { x: x + width / 2, y: y + height / 2 };
    const lead = Math.hypot(grip.x - start.x, grip.y - start.y) / Math.hypot(end.x - start.x, end.y - start.y);
    const outward = Math.sign((grip.x - start.x) * (end.x - start.x) + (grip.y - start.y) * (end.y - start.y));
    return [grip, await at(lead * outward + 0.5), await at(lead * outward + 1)];
  }

  /** Its button, which is hidden while it is under More and that menu is closed. */
  tool(name: string) {
    return this.page.locator(`[data-tool="${name}"]`);
  }

  async holds(name: string) {
    await this.page.locator(`[data-tool="${name}"].on`).waitFor({ state: "attached" });
  }

  /** Presses a tool's button, on the bar or under More, by touch if the screen has it. */
  async pressTool(name: string) {
    const press = (await this.page.evaluate(() => matchMedia("(pointer: coarse)").matches)) ? "tap" : "click";
    await this.tool(name).waitFor({ state: "attached" });
    if (await this.tool(name).isHidden()) await this.page.getByRole("button", { name: "More tools" })[press]();
    await this.tool(name)[press]();
  }

  async use(name: string) {
    if (!(await this.tool(name).getAttribute("class"))!.split(" ").includes("on")) await this.pressTool(name);
    await this.holds(name);
  }

  async putAway(name: string) {
    await this.holds(name);
    await this.pressTool(name);
    await this.page.locator(`[data-tool="${name}"]:not(.on)`).waitFor({ state: "attached" });
  }

  /** On a small screen, brings that window to the front of the sheet. */
  async showWindow(title: string | RegExp) {
    await this.page.getByRole("tablist", { name: "Windows" }).getByRole("tab", { name: title }).click();
  }

  field(label: string) {
    return this.page.getByRole("dialog").getByLabel(label, { exact: true });
  }

  async type(label: string, text: string) {
    await this.field(label).fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** The red, green and blue that the player's screen shows at a point of the world. */
  async colorAt(point: number[]): Promise<number[]> {
    const { x, y } = await this.locate(point);
    const clip = { x: Math.round(x), y: Math.round(y), width: 1, height: 1 };
    // To hide the caret, Playwright would add a style sheet, which the page's content security policy forbids.
    const png = await this.page.screenshot({ clip, caret: "initial" });
    const decode = async (bytes: number[]) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    };
    return this.page.evaluate(decode, [...png]);
  }

  /** Waits until that channel is the strongest there. The baseplate is green. */
  sees(point: number[], channel: "red" | "green" | "blue") {
    return eventually(async () => {
      const color = await this.colorAt(point);
      assert.equal(["red", "green", "blue"][color.indexOf(Math.max(...color))], channel, `${point} shows ${color}`);
    });
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }
}

export interface VisitOptions extends BrowserContextOptions {
  preferences?: object;
}

/** A new browser profile at the join screen. Software WebGL is slow, so the window is small and the graphics plain. */
export async function open(browser: Browser, link: string, { preferences, ...options }: VisitOptions = {}) {
  const value = JSON.stringify({ quality: "fast", hinted: true, ...preferences });
  const storageState = {
    cookies: [],
    origins: [{ origin: new URL(link).origin, localStorage: [{ name: "blockyard.page", value }] }],
  };
  const context = await browser.newContext({
    viewport: { width: 840, height: 560 },
    reducedMotion: "reduce",
    storageState,
    ...options,
  });
  const visitor = new Visitor(await context.newPage());
  await visitor.page.goto(link);
  return visitor;
}

export async function visit(browser: Browser, link: string, name: string, options: VisitOptions = {}) {
  const visitor = await open(browser, link, options);
  await visitor.enter(name);
  await visitor.arrived();
  return visitor;
}
