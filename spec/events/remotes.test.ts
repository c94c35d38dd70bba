import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { folder, output } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, serverFor, until } from "../support/server";
import { order, outputOf } from "./scenario";

const PACK = "spec/events/remotes";

/** What Ana has her probe do, and what it then prints. */
const STEPS: [action: string, ...lines: string[]][] = [
  ["values", "13\tbytes"],
  ["keys", "seven\tworld\tnil"],
  ["hidden", "nil\tnil\tWorkspace", "2\tnil"],
  ["fail", "false\tno such sword"],
  ["large", "1000000"],
  ["quick", "Hello Ana"],
  ["make", "Made 3000"],
  ["askMe", "true Ana"],
  ["askWrongly", "no idea", "false no idea"],
  ["early", "Fired"],
  ["listen", "1", "2", "3"],
  ["parting", "Goodbye"],
];

const prints = (guest: Guest, line: string) => until(() => outputOf(guest).includes(line));

async function stage(t: TestContext) {
  const { server, enter } = await serverFor(t, { packs: [PACK], args: ["--trust"] });
  const link = await linkFor(t, server, { roundTripMs: 40 });
  const [ana, bo] = [await enter("Ana", link.to(server.invite)), await enter("Bo")];
  await Promise.all([prints(ana, "Ready"), prints(bo, "Ready")]);
  return { server, link, ana, bo };
}

test("in a spec, remotes do what the steps say", () => {
  const lines = STEPS.map(
    ([name]) => `ana:set("Do", "${name}") task.wait(1) print("> " .. table.concat(ana:output(), "|"))`,
  );
  const source = `it("runs", function() local ana = sim.join("Ana") task.wait(1) ana:output()\n${lines.join("\n")}\nend)`;
  const printed = output(["spec", join(folder({ "a_spec.lua": source }), "a_spec.lua"), "--pack", PACK]).split("\n");
  assert.deepEqual(
    printed.filter((line) => line.startsWith("> ")),
    STEPS.map(([, ...says]) => `> ${says.join("|")}`),
  );
});

test("in a page they do the same, and another player hears none of it", async (t) => {
  const { ana, bo } = await stage(t);
  const expected = ["Ready"];
  for (const [name, ...says] of STEPS) {
    await order(ana, name);
    expected.push(...says);
    await until(() => outputOf(ana).length >= expected.length).catch(() => {});
    assert.deepEqual(outputOf(ana), expected);
  }
  assert.deepEqual(outputOf(bo), ["Ready"]);
});

test("events arrive once and in order, both ways, however the link drops", async (t) => {
  const { link, ana, bo } = await stage(t);
  const heardBy = async (guest: Guest, count: number) => {
    const numbers = Array.from({ length: count }, (_, index) => index + 1).join(" ");
    await prints(guest, `Heard ${count}`);
    await order(guest, "heard");
    await prints(guest, numbers);
  };
  link.hold("down");
  await order(ana, "count");
  await heardBy(bo, 100);
  link.unplug();
  await order(ana, "count");
  link.release();
  await heardBy(ana, 200);
  link.hold("up");
  await order(ana, "count");
  link.cut("page");
  link.release();
  await heardBy(ana, 300);
  await heardBy(bo, 300);
});

test("what is fired for all while a link is down arrives once it is back", async (t) => {
  const { server, link, ana, bo } = await stage(t);
  link.unplug();
  await until(() => server.log.includes("Ana left"));
  await order(bo, "count");
  await prints(bo, "Heard 100");
  link.release();
  await prints(ana, "Heard 100");
});

test("InvokeServer is answered over a dropped link, and raises after a restart", async (t) => {
  const { server, link, ana, bo } = await stage(t);
  await order(ana, "slow");
  await prints(ana, "Asked");
  link.unplug();
  await order(bo, "release");
  link.release();
  await prints(ana, "true\tReleased");
  await order(ana, "slow");
  await until(() => outputOf(ana).filter((line) => line === "Asked").length === 2);
  await server.restart();
  await prints(ana, "false\tthe connection to the server was lost");
  await order(ana, "fail");
  await prints(ana, "false\tno such sword");
});

test("InvokeClient raises when the player leaves", async (t) => {
  const { ana, bo } = await stage(t);
  await order(ana, "askBo");
  await prints(bo, "Silent");
  bo.close();
  await prints(ana, "false the player has left");
});

test("a place's LocalScripts, which start afresh after a dropped link, hear what was missed", async (t) => {
  const tree = {
    $className: "DataModel",
    ReplicatedStorage: { Say: { $className: "RemoteEvent" } },
    ServerScriptService: { Main: { $path: "main.server.luau" } },
    StarterPlayer: { StarterPlayerScripts: { Main: { $path: "main.client.luau" } } },
  };
  const place = folder({
    "default.project.json": JSON.stringify({ name: "echo", tree }),
    "main.server.luau": `local say = game.ReplicatedStorage.Say
      game.Players.PlayerAdded:Connect(function(player) say:FireClient(player, "Welcome") end)
      game.Players.PlayerRemoving:Connect(function() say:FireAllClients("Missed") end)
      say.OnServerEvent:Connect(function(player, part) say:FireClient(player, tostring(part)) end)`,
    "main.client.luau": `task.wait(0.1)
      game.ReplicatedStorage.Say.OnClientEvent:Connect(function(text) print(text) end)
      game.ReplicatedStorage.Say:FireServer(Instance.new("Part", workspace))`,
  });
  const { server, enter } = await serverFor(t, { packs: [place], args: ["--trust"] });
  const link = await linkFor(t, server);
  const ana = await enter("Ana", link.to(server.invite));
  await prints(ana, "nil");
  link.unplug();
  await until(() => server.log.includes("Ana left"));
  link.release();
  await until(() => outputOf(ana).length >= 5);
  assert.deepEqual(outputOf(ana), ["Welcome", "nil", "Missed", "Welcome", "nil"]);
});
