// What depends on a world's settings, its disk or a reload: the tools' limits, what is kept for a player who is away,
// and the order in which parts came to overlap.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folder } from "../support/binary";
import { linkFor } from "../support/link";
import { MOVEMENT } from "../support/movement";
import { type Guest, serverFor, until } from "../support/server";
import { chord, fieldOf, type } from "../support/tools";

const sizes = (guest: Guest) => guest.named("Part").map((part) => String(part.properties.Size));

async function buildAndSelect(guest: Guest, x: number, tool: string) {
  const count = sizes(guest).length;
  await guest.use("Build");
  guest.clickAt(x, 40);
  await until(() => sizes(guest).length > count);
  await guest.use(tool);
  guest.clickAt(x, 40);
  await until(() => guest.last("selection")?.ids.length);
}

test("Build and Scale keep to a lower largest_side and a higher smallest_side", async (t) => {
  const { enter } = await serverFor(t, { settings: { smallest_side: 2.5, largest_side: 3 } });
  const ana = await enter("Ana");
  await buildAndSelect(ana, 40, "Scale");
  assert.deepEqual(sizes(ana), ["3,2.5,3"]);
  await type(ana, "Increment", "0");
  ana.send(["nudge", [0, 1, 0]], ["key", "LeftShift", true], ["nudge", [1, 0, 0]]);
  await until(() => sizes(ana)[0] === "2.5,3,3");
  await ana.use("Build");
  await until(() => fieldOf(ana, "Grid"));
  await type(ana, "Size", "4 3 3");
  assert.match(await until(() => fieldOf(ana, "Size")?.error), /from 2.5 to 3/);
  assert.deepEqual(ana.all("refusal"), []);
});

test("Build and Scale reach a higher largest_side", async (t) => {
  const { enter } = await serverFor(t, { settings: { largest_side: 1000 } });
  const ana = await enter("Ana");
  await ana.use("Build");
  await type(ana, "Size", "900 2 4");
  await buildAndSelect(ana, 40, "Scale");
  ana.send(["nudge", [1, 0, 0]]);
  await until(() => sizes(ana)[0] === "901,2,4");
});

test("when the memory for absent players is full, whoever left first is forgotten", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { away_megabytes: 0.5 } });
  const link = await linkFor(t, server);
  const guests = { Ana: await enter("Ana", link.to(server.invite)), Ben: await enter("Ben", link.to(server.invite)) };
  for (const [name, guest] of Object.entries(guests)) {
    await buildAndSelect(guest, 40, "Move");
    // Undo holds one copy of this text, and the clipboard another. Those of both players pass the limit only together.
    await until(async () => (await server.console(`#workspace["${name}.reg"]:GetChildren()`)) === "1");
    const part = `workspace["${name}.reg"].Part`;
    const fill = `for i = 1, 50 do ${part}:SetAttribute("Text" .. i, i .. ("x"):rep(3000)) end`;
    await server.console(`lua ${fill} ${part}.Size = Vector3.one`);
    await until(() => sizes(guest)[0] === "1,1,1");
    const before = link.sent.up;
    guest.send(...chord("X"));
    await until(() => sizes(guests.Ben).length === 0 && link.sent.up > before + 150_000);
    guest.close();
    await until(() => server.log.includes(`${name} left`));
  }
  const ana = await enter("Ana", server.invite, { storage: guests.Ana.storage });
  ana.send(["undo"]);
  assert.equal((await until(() => ana.last("chat"))).text, "There is nothing to undo.");
  const ben = await enter("Ben", server.invite, { storage: guests.Ben.storage });
  ben.send(["undo"]);
  await until(() => sizes(ben).length === 1);
});

test("a pack's clipboard outlives a reload, and no other pack can read it", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "keeper", tools = { { name = "Keeper", script = "keeper.lua", group = "own" } } }`,
    "keeper.lua": `local kept = tool:GetClipboard()[1]
print(kept and kept.Name or "empty", tool.ClipboardCount)
tool:SetClipboard({ Instance.new("Folder") })`,
  });
  const { server, enter } = await serverFor(t, { packs: [pack] });
  const ana = await enter("Ana");
  await buildAndSelect(ana, 40, "Move");
  ana.send(...chord("X"));
  await ana.use("Keeper");
  await server.console("reload");
  await until(() => ana.all("output").length === 2);
  assert.deepEqual(
    ana.all("output").map(({ text }) => text),
    ["empty\t0", "Folder\t1"],
  );
  ana.send(...chord("V"));
  await until(() => sizes(ana).length === 1);
});

test("after a restart, an older block that was pushed into a newer one is still the intruder", async (t) => {
  const { server, enter } = await serverFor(t);
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  await buildAndSelect(ana, 40, "Move");
  await until(() => sizes(ben).length === 1);
  await buildAndSelect(ben, 60, "Move");
  await until(() => sizes(ana).length === 2);
  await type(ana, "Position", "62 1 40");
  await until(() => JSON.stringify(ben.named("Part")).includes("[62,1,40]"));
  await server.restart();
  await until(() => [ana, ben].every((guest) => guest.all("welcome").length === 2 && guest.loaded));
  await Promise.all([ana.use("Delete"), ben.use("Delete")]);
  ana.clickAt(59, 40);
  assert.equal((await until(() => ana.last("refusal"))).code, 0xbe);
  ben.clickAt(63, 40);
  await until(() => sizes(ben).length === 1);
  assert.match(JSON.stringify(ben.named("Part")), /\[60,1,40\]/);
});

test("a page is told how characters move", async (t) => {
  const { enter } = await serverFor(t);
  assert.deepEqual((await enter("Ana")).last("welcome")?.movement, MOVEMENT);
});
