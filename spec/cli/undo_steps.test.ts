// A generator that passes the limit of one commit, from a page's own runtime.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { folder } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, serverFor, until } from "../support/server";
import { printed } from "../support/tools";

/** The first click lays one block. Each later one lays 4,000, and all of those are one step. */
const GENERATOR = `local clicks = 0
tool.Mouse.Button1Down:Connect(function()
  clicks += 1
  if clicks == 2 then tool:BeginUndoStep() end
  for index = 1, clicks == 1 and 1 or 4000 do
    local part = Instance.new("Part")
    part.Name, part.Size = "Tile", Vector3.one
    part.Position, part.Parent = Vector3.new(20 + index % 100, clicks * 2, index // 100), workspace
    if index % 500 == 0 then task.wait() end
  end
  print(tool:Commit())
end)`;

async function begin(t: TestContext) {
  const pack = folder({
    "tools.lua": `return { name = "tiles", tools = { { name = "Tiles", script = "tiles.lua", may = { "create" } } } }`,
    "tiles.lua": GENERATOR,
  });
  const { server, enter } = await serverFor(t, { packs: [pack] });
  const link = await linkFor(t, server);
  const [ana, ben] = [await enter("Ana", link.to(server.invite)), await enter("Ben")];
  await ana.use("Tiles");
  const lay = async () => {
    const before = printed(ana).length;
    ana.clickAt(-40, 0);
    assert.equal(await until(() => printed(ana)[before]), "true");
  };
  const bothSee = (count: number) =>
    until(() => [ana, ben].every((page: Guest) => page.named("Tile").length === count));
  await lay();
  return { link, ana, lay, bothSee };
}

test("12,000 blocks in three commits are undone and redone as one", async (t) => {
  const { ana, lay, bothSee } = await begin(t);
  for (let round = 0; round < 3; round++) await lay();
  await bothSee(12001);
  for (const [action, count] of [
    ["undo", 1],
    ["redo", 12001],
    ["undo", 1],
    ["undo", 0],
  ] as const) {
    ana.send([action]);
    await bothSee(count);
  }
  assert.deepEqual(ana.all("refusal"), []);
});

test("a step stays whole over dropped links, and its undo is made once", async (t) => {
  const { link, ana, lay, bothSee } = await begin(t);
  await lay();
  await ana.answered();
  link.unplug();
  await lay();
  link.release();
  await bothSee(8001);
  await lay(); // The page has forgotten the step's first two commits.
  await bothSee(12001);
  link.hold("down");
  ana.send(["undo"]);
  link.cut();
  link.release();
  await ana.answered();
  await bothSee(1);
  link.unplug();
  ana.send(["redo"]);
  link.release();
  await bothSee(12001);
  assert.deepEqual(ana.all("refusal"), []);
});
