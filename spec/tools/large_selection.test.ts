// The stock tools on a served world, with as many parts selected as one commit may change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Input, Node, Pose, Vec3 } from "../../client/wire/messages";
import { binary } from "../support/binary";
import { type Guest, serverFor, until } from "../support/server";
import { chord, fieldOf } from "../support/tools";

const COUNT = 10_000;
const UP: Input = ["nudge", [0, 1, 0]];
const [TOP_FACE, Y_AXIS] = [1, 1];

const setup = `
for i = 0, ${COUNT - 1} do
  local part = Instance.new("Part")
  part.Name, part.Size, part.Protected = "Cube", Vector3.one, false
  part.Position, part.Parent = Vector3.new(20 + i % 100 * 2, 1, 20 + i // 100 * 2), workspace
end`;

const position = (cube: Node) => (cube.properties.CFrame as Pose | null)?.position ?? [];
const height = (cube: Node) => position(cube)[1];

/** Waits until that is true of the cubes. A refusal, which includes a tool being stopped, fails at once. */
const cubesBecome = (guest: Guest, holds: (cubes: Node[]) => boolean) =>
  until(() => {
    assert.deepEqual([...guest.all("refusal"), ...guest.all("output")], []);
    return holds(guest.named("Cube"));
  }, 60);
const allCubes = (guest: Guest, holds: (cube: Node) => boolean) => cubesBecome(guest, (cubes) => cubes.every(holds));

/** Ana has the tool in hand and every cube selected. */
async function holding(t: Parameters<typeof serverFor>[0], tool: string) {
  // Sanitizers slow the host several times over, so only the plain build is held to the default budget.
  const settings = binary.includes("sanitize") ? { budget_ms: 2000 } : undefined;
  const { enter } = await serverFor(t, { setup, settings });
  const ana = await enter("Ana");
  await ana.use(tool);
  const corner = (x: number, z: number) => [x, -300, z] as const;
  ana.send(["box", [120, 300, 120], [corner(-105, -105), corner(105, -105), corner(105, 105), corner(-105, 105)]]);
  await until(() => ana.last("selection")?.ids.length === COUNT);
  return ana;
}

/** Presses a handle, pulls it there in 200 steps with no pause between them, and lets go. */
async function dragFast(guest: Guest, handle: number, amount: number): Promise<void> {
  const { view } = guest;
  const handles = await until(() => [...view.takeChanged()].find((id) => view.get(id)?.className.endsWith("Handles")));
  guest.send(["press", handles, handle]);
  for (let step = 1; step <= 200; step++) guest.send(["drag", (amount * step) / 200]);
  guest.send(["release"]);
}

for (const tool of ["Move", "Color"])
  test(`with ${tool} in hand, every nudge of a held key or a burst moves 10,000 parts`, async (t) => {
    const ana = await holding(t, tool);
    for (let repeat = 0; repeat < 20; repeat++, await sleep(33)) ana.send(UP);
    ana.send(...Array<Input>(20).fill(UP), ["undo"], ["undo"], ["redo"], ["nudge", [1, 0, 0]]);
    await allCubes(ana, (cube) => height(cube) === 40 && (position(cube)[0] ?? 0) % 2 === 1);
  });

test("Move commits a fast drag of 10,000 parts, and the nudge after it", async (t) => {
  const ana = await holding(t, "Move");
  await dragFast(ana, TOP_FACE, 50);
  ana.send(UP);
  await allCubes(ana, (cube) => height(cube) === 52);
});

test("Scale commits a fast drag and a burst of nudges on 10,000 parts", async (t) => {
  const ana = await holding(t, "Scale");
  await dragFast(ana, TOP_FACE, 10);
  ana.send(...Array<Input>(20).fill(UP));
  await allCubes(ana, (cube) => (cube.properties.Size as Vec3)[1] === 31 && height(cube) === 16);
});

test("Rotate commits a fast drag and a burst of nudges on 10,000 parts", async (t) => {
  const ana = await holding(t, "Rotate");
  const [first] = ana.named("Cube").filter((cube) => `${position(cube)}` === "20,1,20");
  await dragFast(ana, Y_AXIS, Math.PI / 2);
  ana.send(...Array<Input>(6).fill(UP));
  const isOpposite = (cube: Node) => Math.hypot((position(cube)[0] ?? 0) - 218, (position(cube)[2] ?? 0) - 218) < 0.01;
  await cubesBecome(ana, (cubes) => cubes.some((cube) => cube.id === first?.id && isOpposite(cube)));
});

test("Rotate turns each of 10,000 parts about its own centre, by drag, nudges and a typed angle", async (t) => {
  const ana = await holding(t, "Rotate");
  const poses = () => ana.named("Cube").map((cube) => JSON.stringify(cube.properties.CFrame));
  const before = poses();
  const { window } = await until(() => fieldOf(ana, "Pivot"));
  ana.send(["field", window, "Pivot", "Each"]);
  await dragFast(ana, Y_AXIS, Math.PI / 2);
  ana.send(...Array<Input>(3).fill(UP));
  const angle = () => Math.round((fieldOf(ana, "Orientation")?.value as Vec3 | undefined)?.[1] ?? 0);
  await cubesBecome(ana, () => angle() === 135 && poses().every((pose, i) => pose !== before[i]));
  ana.send(["field", window, "Orientation", "0, 0, 0"]);
  await cubesBecome(ana, () => poses().every((pose, i) => pose === before[i]));
});

const aimDownAt = (x: number, z: number): Input => ["aim", [x, 100, z], [0, -1, 0]];
const CLICK: Input[] = [
  ["button", 1, true],
  ["button", 1, false],
];

test("Move carries 10,000 parts over the ground", async (t) => {
  const ana = await holding(t, "Move");
  ana.send(aimDownAt(20, 20), ["grab", false]);
  for (let x = 21; x <= 41; x++) ana.send(aimDownAt(x, 20));
  ana.send(["release"]);
  await allCubes(ana, (cube) => height(cube) === 0.5 && (position(cube)[0] ?? 0) > 40);
});

test("Scale extends 10,000 parts to the ground", async (t) => {
  const ana = await holding(t, "Scale");
  const { window } = await until(() => fieldOf(ana, "Extend"));
  ana.send(["field", window, "Extend", true], ["aim", [20, 0.1, 20], [0, 1, 0]], ...CLICK);
  ana.send(aimDownAt(-30, 20), aimDownAt(-31, 20), ...CLICK);
  await allCubes(ana, (cube) => height(cube) === 0.75);
});

test("Edit runs a burst of commands on 10,000 parts, in order", async (t) => {
  const ana = await holding(t, "Move");
  ana.send(...chord("M"), ...chord("D"), ...chord("D"), ...chord("X"));
  ana.send(["aim", [-120, 100, -120], [0, -1, 0]], ...chord("V"), UP);
  const isPasted = (cube: Node) => height(cube) === 1.5 && (position(cube)[0] ?? 0) < 0;
  await cubesBecome(ana, (cubes) => cubes.filter(isPasted).length === COUNT);
  assert.deepEqual(
    [1, 2, 3].map((y) => ana.named("Cube").filter((cube) => height(cube) === y).length),
    [COUNT, COUNT, 0],
  );
});
