// The script's time in a frame, while a player walks down a street and looks about.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Vec3 } from "../../client/wire/messages";
import type { Sample } from "../measure";
import { type Tab, withTab } from "./tab";

const VIEWPORT = { width: 480, height: 270 };
const WARMING_SECONDS = 2;
const WALKING_SECONDS = 4;
const SWEEP_PIXELS = 110;
/** Round shapes are drawn with flat faces, and the player's figure hides a little. */
const LEAST_AGREEMENT = 0.9;

export const town = (parts: number) =>
  `local function build(...)\n${readFileSync("bench/page/town.lua", "utf8")}\nend\nbuild(${parts})`;

/** Holds a key, and sweeps the camera from side to side by the right button, once a second. */
async function walk({ page }: Tab, key: string, seconds: number): Promise<void> {
  const [x, y] = [VIEWPORT.width / 2, VIEWPORT.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down({ button: "right" });
  await page.keyboard.down(key);
  const began = performance.now();
  for (let passed = 0; passed < seconds; passed = (performance.now() - began) / 1000)
    await page.mouse.move(x + SWEEP_PIXELS * Math.sin(passed * 2 * Math.PI), y);
  await page.mouse.move(x, y);
  await page.keyboard.up(key);
  await page.mouse.up({ button: "right" });
}

/** Walks up the street and back, from the spawn. */
async function timeWalk(tab: Tab): Promise<number> {
  await walk(tab, "W", WARMING_SECONDS);
  const [, , before = 0] = await tab.visitor.position();
  const { script } = await tab.timeFrames(async () => {
    await walk(tab, "W", WALKING_SECONDS / 2);
    const [, , after = 0] = await tab.visitor.position();
    assert.ok(before - after > 10, "The player did not walk.");
    await walk(tab, "S", WALKING_SECONDS / 2);
  });
  return script;
}

/**
 * Runs in the page. Draws a frame, and compares it with what the replica's index says that rays through its pixels hit,
 * and with where the flock's parts are. Both are given as how many were looked for, and how many were there.
 */
async function compareWithWorld() {
  const { stage, picture, connection, wake } = window.game();
  const { looks } = connection.view;
  const exports = connection.runtime.instance.exports as { gui_blocker(...line: number[]): number };
  const horizon = stage.light.uniforms.horizon.value.toArray();
  window.skipsDrawing = false;
  stage.shadows.invalidate();
  picture.invalidate();
  wake();
  await new Promise(requestAnimationFrame);
  const began = performance.now();
  const colorAt = window.readPicture();
  const drawing = performance.now() - began;
  window.skipsDrawing = true;

  const isBird = ([red = 0, green = 0, blue = 0]: number[]) => red > 240 && blue > 240 && green < 160;
  // Far parts take few pixels, so each band of 150 studs of distance is counted apart.
  const bands = Array.from({ length: 6 }, () => ({ sought: 0, seen: 0 }));
  for (let y = 0.5; y < innerHeight; y += 3)
    for (let x = 0.5; x < innerWidth; x += 3) {
      const { origin, direction } = stage.rayThrough(x, y);
      const part = looks.part(exports.gui_blocker(...origin, ...direction.multiplyScalar(900).add(origin), 0));
      const channel = [0xff0000, 0x00ff00, 0x0000ff].indexOf(part?.color ?? 0);
      if (!part || channel < 0 || isBird(colorAt(x, y))) continue;
      // Haze adds the horizon's colour, so each channel is taken as a share of that.
      const shares = colorAt(x, y).map((value, i) => value ** 2 / (horizon[i] as number));
      const band = bands[Math.floor(origin.distanceTo(direction.fromArray(part.position)) / 150)];
      if (band) band.sought++;
      if (band && shares.indexOf(Math.max(...shares)) === channel) band.seen++;
    }

  const birds = { sought: 0, seen: 0 };
  for (const id of connection.view.children(connection.view.named("Flock")[0]?.id ?? 0)) {
    const position = looks.part(id)?.position as Vec3;
    const spot = window.game().locate(position);
    if (!spot || position[1] < 0 || spot.x < 0 || spot.y < 0 || spot.x >= innerWidth || spot.y >= innerHeight) continue;
    const blocker = looks.part(exports.gui_blocker(...stage.camera.position, ...position, id));
    if (blocker) continue;
    birds.sought++;
    if (isBird(colorAt(spot.x, spot.y))) birds.seen++;
  }
  return { bands, birds, drawing };
}

function checkSeen(what: string, count: { sought: number; seen: number } | undefined, least: number): void {
  const { sought = 0, seen = 0 } = count ?? {};
  assert.ok(sought >= least && seen >= sought * LEAST_AGREEMENT, `The picture shows ${seen} of ${sought} ${what}.`);
}

/** Looks up the street, and then over the roofs. Returns the milliseconds that Chromium took to draw the first. */
async function checkPicture({ page }: Tab, parts: number, hasFlock: boolean): Promise<number> {
  await page.evaluate(() => window.game().orbit.turn(0, 0.35));
  const street = await page.evaluate(compareWithWorld);
  checkSeen("points of houses", street.bands[0], 1000);
  if (hasFlock) checkSeen("moving parts", street.birds, 100);
  await page.evaluate(() => {
    const { orbit } = window.game();
    orbit.turn(0, -0.3);
    orbit.zoom(100);
  });
  const roofs = await page.evaluate(compareWithWorld);
  // A small town ends in the third band.
  const filled = roofs.bands.slice(0, parts < 1_000_000 ? 3 : undefined);
  for (const [i, band] of filled.entries()) checkSeen(`points of roofs in band ${i + 1}`, band, 100);
  return street.drawing;
}

/** `withFlock` times a second walk, under 1,000 moving parts. Without it, the cost `moving` is that of the first. */
export function walkThroughTown(parts: number, withFlock: boolean): Promise<Sample> {
  const options = { setup: town(parts), packs: ["bench/page/flock"], args: ["--trust"], viewport: VIEWPORT };
  return withTab(options, async (tab) => {
    const { page, server } = tab;
    const began = performance.now();
    const pictured = page
      .waitForFunction(() => window.blockyard?.frames.count && window.game().picture.chunks.partCount > 0)
      .then(() => performance.now() - began);
    await tab.join();
    await page.waitForFunction((all) => window.game().picture.chunks.partCount > all, parts);
    const [whole, first] = [performance.now() - began, await pictured];
    const still = await timeWalk(tab);
    if (withFlock) await server.console('lua workspace.Flock:SetAttribute("Flying", true)');
    const moving = withFlock ? await timeWalk(tab) : still;
    const drawing = await checkPicture(tab, parts, withFlock);
    return { costs: { first, whole, still, moving, drawing }, answers: {} };
  });
}
