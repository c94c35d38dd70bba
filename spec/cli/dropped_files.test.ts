// Where a dropped file lands, and that what can be downloaded can be dropped again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Input, Vec3 } from "../../client/wire/messages";
import { scatter } from "../support/probe_pack";
import { item, xmlFile, xyz } from "../support/roblox";
import { type Guest, serverFor, until } from "../support/server";

/** The first thing that the host answers with. After a large file it asks the player to wait. */
async function ask(guest: Guest, ...inputs: Input[]): Promise<string | Uint8Array> {
  const heard = guest.messages.length;
  guest.send(...inputs);
  const answer = await until(() =>
    guest.messages.slice(heard).find(({ type }) => ["chat", "refusal", "download", "output"].includes(type)),
  );
  if (answer.type === "download") return answer.bytes;
  const text = JSON.stringify(answer);
  return /too many files/.test(text) ? sleep(200).then(() => ask(guest, ...inputs)) : text;
}

const drop = async (guest: Guest, file: string | Uint8Array, origin: Vec3, direction: Vec3 = [0, -1, 0]) =>
  `${await ask(guest, ["aim", origin, direction], ["upload", "file.rbxmx", Buffer.from(file)])}`;

const block = `function block(name, pose, size, parent)
  local part = Instance.new("Part")
  part.Name, part.CFrame, part.Size, part.Parent = name, pose, size, parent or workspace
  return part
end
`;

const crate = xmlFile(item("Part", "Crate", `<Vector3 name="size">${xyz(4, 6, 8)}</Vector3>`));

test("a file lands against a floor, a wall, a ceiling or a slope, and never in it", async (t) => {
  const setup = `${block}
    block("Wall", CFrame.new(-60, 20, 0), Vector3.new(2, 40, 40))
    local random = Random.new(16)
    for index = 1, 12 do
      local turn = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 3))
      block("Slab" .. index, turn + Vector3.new(index % 4 * 70 - 100, 100, index // 4 * 70 - 100), Vector3.new(40, 2, 40))
    end`;
  const { server, enter } = await serverFor(t, { setup });
  const ana = await enter("Ana");
  const numbers = async (lua: string) => (await server.console(`lua print(${lua})`)).split(/[,\s]+/).map(Number);
  const landed = async (origin: Vec3, direction: Vec3, lua = "%.Position") => {
    assert.match(await drop(ana, crate, origin, direction), /1 part/);
    const result = await numbers(lua.replaceAll("%", 'workspace["Ana.reg"].Crate'));
    ana.send(["undo"]);
    await ana.answered();
    return result;
  };
  assert.deepEqual(await landed([30.2, 50, 30.4], [0, -1, 0]), [30, 3, 30]);
  assert.deepEqual(await landed([-30, 20.3, 5.2], [-1, 0, 0]), [-57, 20, 5]);
  assert.deepEqual(await landed([-90, 20, 5], [1, 0, 0]), [-63, 20, 5]);
  assert.deepEqual(await landed([-60, 20, 50], [0, 0, -1]), [-60, 20, 24]);
  assert.deepEqual(await landed([-30, 0.5, 5], [-1, 0, 0]), [-57, 3, 5], "at the foot of the wall");
  for (let index = 1; index <= 12; index++) {
    const slab = `workspace.Slab${index}.CFrame`;
    const side = index % 2 ? 1 : -1;
    const origin = await numbers(`${slab} * Vector3.new(1, ${side * 10}, 2)`);
    const direction = await numbers(`${slab}.UpVector * ${-side}`);
    const gap = `(function(frame, size) return math.abs(${slab}:PointToObjectSpace(frame.Position).Y) - size.Y / 2 - 1 end)`;
    const [studs] = await landed(
      origin as never,
      direction as never,
      `${gap}(workspace:BulkGetBoundingBox({ % }, ${slab}))`,
    );
    assert.ok(Math.abs(studs) < 1e-3, `${studs} studs from slab ${index}`);
  }
});

test("an empty file, or one that is not Roblox's, is explained", async (t) => {
  const { enter } = await serverFor(t);
  const ana = await enter("Ana");
  assert.match(await drop(ana, "", [30, 50, 30]), /file.rbxmx was not placed: it is empty/);
  assert.match(await drop(ana, "\x89PNG", [30, 50, 30]), /it is not a Roblox model or place/);
});

/** Lua that groups what `fill` adds to `model` with a flag at x, 30, by which a player selects it. */
const grouped = (x: number, fill: string) => `do
  local model = Instance.new("Model")
  model.Parent = workspace
  block("Flag", CFrame.new(${x}, 1, 30), Vector3.one * 2, model)
  ${fill}
end
`;

async function download(guest: Guest, x: number) {
  await guest.use("Move");
  guest.clickAt(x, 30);
  return ask(guest, ["download"]);
}

test("the largest download can be dropped again", async (t) => {
  const fill = scatter(9998, 400).replace(
    "part.Parent = workspace",
    `part.Material, part.Transparency = "Wood", 0.3
    part.Name, part.Anchored, part.PivotOffset, part.Parent = "A long name for a plank", true, part.CFrame, model`,
  );
  const { server, enter } = await serverFor(t, { setup: block + grouped(30, fill) });
  const file = await download(await enter("Ana"), 30);
  assert.ok(file instanceof Uint8Array && file.length > 8 * 2 ** 20, `${file.slice(0, 200)}`);
  assert.match(await drop(await enter("Ben"), file, [-220, 50, 0]), /9,?999 parts/);
  assert.equal(await server.console(`lua print(#workspace["Ben.reg"]:GetDescendants())`), "10000");
});

test("a download that could not be dropped again is refused, with the reason", async (t) => {
  const child = (count: number, className: string, more = "") => `for _ = 1, ${count} do
    local child = Instance.new("${className}") child.Parent = model ${more} end`;
  const cases: [string, RegExp][] = [
    [child(9999, "BoolValue"), /more than 10000 parts, groups/],
    [child(300, "StringValue", `child.Value = ("x"):rep(4000)`), /limit of 1 MB/],
    [child(198, "Folder", "model = child"), /nested too deep/],
    [`block("Long", CFrame.new(0, 300, 0), Vector3.new(600, 1, 1), model)`, /a side of 600 is outside/],
    [`block("Far", CFrame.new(0, 300, 3000), Vector3.one, model)`, /more than 1000 studs away/],
  ];
  const setup = block + cases.map(([fill], index) => grouped(30 + 10 * index, fill)).join("");
  const { enter } = await serverFor(t, { setup, settings: { upload_mb: 1 } });
  for (const [index, [, reason]] of cases.entries()) {
    const answer = `${await download(await enter(`Player ${index}`), 30 + 10 * index)}`.slice(0, 300);
    assert.match(answer, /could not be dropped in again/);
    assert.match(answer, reason);
  }
});
