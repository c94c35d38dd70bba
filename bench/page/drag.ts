// From a move of the pointer to the changed picture, while the Move tool's handle is dragged.
import assert from "node:assert/strict";
import type { Vec3 } from "../../client/wire/messages";
import type { Sample } from "../measure";
import { type Tab, withTab } from "./tab";

export const ROUND_TRIPS = [0, 300];
export const SELECTIONS = [1, 1000];

/** Where each checked move takes the selection, in sides of a part. */
const STOPS = [-1, -2, -3, -4, -3, -2, -1, 0];
const TIMED_MOVES = 40;
const MOST_FRAMES = 30;
const COLUMNS = 40;
const SIDE = 2;
const DEPTH = -62;

/** A wall like a chessboard, so that a move by one part's side changes the colour at the place of every part. */
const WALL = `for i = 0, 999 do
  local column, row, part = i % ${COLUMNS}, i // ${COLUMNS}, Instance.new("Part", workspace)
  part.Size, part.Material = Vector3.new(${SIDE}, ${SIDE}, 0.2), Enum.Material.Neon
  part.Position = Vector3.new((column - ${COLUMNS / 2}) * ${SIDE}, 1 + row * ${SIDE}, ${DEPTH})
  part.Name, part.Color = "Tile", (column + row) % 2 == 0 and Color3.new(1, 0, 0) or Color3.new(0, 0, 0)
end
local lone = Instance.new("Part", workspace)
lone.Name, lone.Size, lone.Position = "Lone", Vector3.new(${SIDE}, ${SIDE}, 0.2), Vector3.new(8, 1, -18)
lone.Color, lone.Material = Color3.new(1, 0, 0), Enum.Material.Neon`;

interface Probe {
  point: Vec3;
  isRed: boolean;
}

/**
 * Runs in the page. Counts the frames from the next move of the pointer up to the first whose pixels have those colours.
 * A frame in which nothing was drawn reads as black.
 */
function watchPixels({ probes, most }: { probes: Probe[]; most: number }): { frames: Promise<number> } {
  const findWrong = () => {
    const colorAt = window.readPicture();
    return probes.find(({ point, isRed }) => {
      const { x = Number.NaN, y = Number.NaN } = window.game().locate(point) ?? {};
      const [red, green] = colorAt(x, y);
      return (red > 200 && green < 120) !== isRed;
    });
  };
  const watch = async () => {
    // This listener comes after the game's, and so does its turn in the frame.
    await new Promise((resume) => addEventListener("pointermove", resume, { once: true }));
    const wrong: Probe[] = [];
    while (wrong.length < most) {
      await new Promise(requestAnimationFrame);
      const probe = findWrong();
      if (!probe) return wrong.length + 1;
      wrong.push(probe);
      window.game().wake(); // This keeps the game's turn first in the next frame too.
    }
    throw new Error(`The picture did not follow the pointer, at ${wrong[0]?.point}.`);
  };
  return { frames: watch() };
}

/** Selects every part with that name, and gives the places and colours of those parts. */
async function select({ page, visitor }: Tab, name: string): Promise<Probe[]> {
  const parts = await page.evaluate((name) => {
    const { view } = window.game().connection;
    return view.named(name).flatMap(({ id }) => view.looks.part(id) ?? []);
  }, name);
  const corner = (pick: typeof Math.min, margin: number) =>
    visitor.locate([0, 1, 2].map((axis) => pick(...parts.map(({ position }) => position[axis] as number)) + margin));
  const [low, high] = [await corner(Math.min, -0.5), await corner(Math.max, 0.5)];
  await page.keyboard.press("Escape");
  if (parts.length === 1) await page.mouse.click((low.x + high.x) / 2, (low.y + high.y) / 2);
  else
    await visitor.drag([
      { x: low.x - 30, y: low.y + 2 },
      { x: high.x + 30, y: high.y - 20 },
    ]);
  await page.waitForFunction((count) => window.game().picture.selectedCount() === count, parts.length);
  return parts.map(({ position, color }) => ({ point: position, isRed: color !== 0 }));
}

/** Takes hold of the handle on the right. Gives a function that pulls it by so many studs from where it was. */
async function grab({ page, visitor }: Tab, probes: Probe[]): Promise<(studs: number) => Promise<void>> {
  const [x, y, z] = [0, 1, 2].map(
    (axis) => probes.reduce((sum, { point }) => sum + (point[axis] as number), 0) / probes.length,
  );
  const [start, , end] = await visitor.handlePath("Right", [x, y, z] as number[], [1, 0, 0]);
  assert.ok(start && end);
  await visitor.pull([start]);
  return (studs) => page.mouse.move(start.x + (end.x - start.x) * studs, start.y + (end.y - start.y) * studs);
}

/** Gives the most frames that a move took, and the script's time for one. The drag is then cancelled. */
async function timeDrag(tab: Tab, probes: Probe[]): Promise<{ frames: number; script: number }> {
  const pull = await grab(tab, probes);
  const shifted = ({ point: [x, y, z], isRed }: Probe, studs: number) => ({ point: [x + studs, y, z] as Vec3, isRed });
  await tab.setDrawing(true);
  let frames = 0;
  for (const [move, stop] of STOPS.entries()) {
    const from = STOPS[move - 1] ?? 0;
    const wanted = probes.map((probe) => shifted(probe, stop * SIDE));
    const left = { ...shifted(probes.at(stop < from ? -1 : 0) as Probe, from * SIDE), isRed: false };
    const watch = await tab.page.evaluateHandle(watchPixels, { probes: [...wanted, left], most: MOST_FRAMES });
    await pull(stop * SIDE);
    frames = Math.max(frames, await watch.evaluate((watch) => watch.frames));
  }
  await tab.setDrawing(false);
  const timed = await tab.timeFrames(async () => {
    for (let move = 0; move < TIMED_MOVES; move++) await pull(-Math.abs((move % 20) - 10));
  });
  await tab.page.keyboard.press("Escape");
  await tab.page.mouse.up();
  return { frames, script: (timed.script * timed.frames) / TIMED_MOVES };
}

export function dragParts(): Promise<Sample> {
  return withTab({ setup: WALL, viewport: { width: 840, height: 560 }, isLinked: true }, async (tab) => {
    await tab.join();
    await tab.visitor.use("Move");
    await tab.page.evaluate(() => {
      const { orbit, wake } = window.game();
      orbit.switchPerson();
      orbit.turn(0, 0.15);
      wake();
    });
    const costs: Sample["costs"] = {};
    for (const count of SELECTIONS) {
      const probes = await select(tab, count === 1 ? "Lone" : "Tile");
      assert.equal(probes.length, count);
      for (const roundTripMs of ROUND_TRIPS) {
        tab.link.options.roundTripMs = roundTripMs;
        const { frames, script } = await timeDrag(tab, probes);
        costs[`frames ${count} ${roundTripMs}`] = frames;
        costs[`script ${count} ${roundTripMs}`] = script;
      }
    }
    return { costs, answers: {} };
  });
}
