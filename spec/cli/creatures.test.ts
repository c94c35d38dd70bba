import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary.ts";
import { type Guest, serverFor, until } from "../support/server.ts";

const PRELUDE = 'local creatures = require("@stock/creatures") local clock = game:GetService("Clock")\n';
const script = (source: string) => join(folder({ "main.lua": PRELUDE + source }), "main.lua");
const adventure = (lines: string[], ...options: string[]) =>
  output(["play", "--start", "Adventure", ...options], { input: `${lines.join("\n")}\n` });

const ARM = ["north", "west", "take sword", "wield sword", "take mail", "wear mail", "east"];
const FIGHT = Array(14).fill("attack");
const WALKTHROUGH = [...ARM, "east", "take key", "west", "north", ...FIGHT, "take bone key", "north", "take bell"];

test("the adventure can be played to its end", () => {
  const told = adventure([...WALKTHROUGH, "quit", "look"], "--seed", "1");
  assert.match(told, /watchman says.*unlock the way north.*The troll dies.*== Belfry ==.*You have won.*Goodbye\.\n$/s);
});

test("a player who dies in the adventure is back at the landing", () => {
  const told = adventure(
    ["north", "east", "take key", "west", "north", "wait 500", ...Array(8).fill("wait 99")],
    "--seed",
    "1",
  );
  assert.match(told, /You die\..*== Landing ==.*You come back to life\.\nYour move\./s);
});

test("the adventure starts afresh on request", () => {
  const told = adventure(["take lantern", "north", "restart", "inventory"]);
  assert.match(told, /> restart\n.*== Landing ==.*Here: the lantern.*You carry nothing/s);
});

test("the adventure can be won in a few long lines", () => {
  const lines = [
    "pick the lantern up, then n, w. Take all but the sword and wear it",
    "take sword and wield it. put mail on and go back. e. get key. back then north",
    `attack troll${". g".repeat(13)}`,
    "take all. exits. n. x bell and take it",
  ];
  assert.match(adventure(lines, "--seed", "1"), /The troll dies.*Exits: south, north \(locked\).*You have won/s);
});

const duel = (settings: string) =>
  folder({
    "tools.lua": 'return { name = "duel", services = { { name = "Duel", script = "main.lua" } } }',
    "main.lua": `${PRELUDE}
      clock.Mode = Enum.ClockMode.Synchronous
      creatures.configure({ ${settings} })
      print("rolled", math.random(1e9), Random.new():NextInteger(1, 1e9))
      local pit = creatures.room({ name = "Pit" })
      creatures.creature({ name = "troll", room = pit, hostile = true, hp = 99 })
      game:GetService("Players").PlayerAdded:Connect(function(player)
        creatures.enlist(player, { room = pit, prefix = "" })
      end)`,
  });

test("play --seed and --trace reach a pack that starts by itself, whatever it configures", () => {
  for (const pack of [duel(""), duel("seed = 4, trace = false")]) {
    const play = (...options: string[]) =>
      output(["play", "--pack", pack, "--trace", ...options], { input: "attack\n".repeat(9) });
    const told = play("--seed", "7");
    assert.match(told, /The seed is 7\..*rolled.*\[\d+\] The troll swings/s);
    assert.doesNotMatch(told, /The seed is 4/);
    assert.equal(play("--seed", "7", "--start", "Duel"), told);
    assert.notEqual(play("--seed", "8").replaceAll("is 8", "is 7"), told);
  }
});

test("play leaves nothing of its options in a world, and needs a game", () => {
  const world = ["--world", join(folder(), "world")];
  adventure(["look"], "--seed", "7", "--trace", ...world);
  const look = script('print(creatures.configure({}).trace, game.ServerStorage:FindFirstChild("CreatureOptions"))');
  assert.equal(output(["run", look, ...world]), "false\tnil\n");
  assert.match(blockyard(["play"]).stderr, /name the game with --start/);
});

test("the seed in a trace replays the run, and another seed does not", () => {
  const first = adventure(WALKTHROUGH, "--trace");
  const seed = /The seed is (\d+)/.exec(first)?.[1] ?? "";
  assert.match(first, /^\[\d+\] Player takes the sword\.$/m);
  assert.equal(adventure(WALKTHROUGH, "--trace", "--seed", seed), first);
  assert.notEqual(adventure(WALKTHROUGH, "--seed", "1"), adventure(WALKTHROUGH, "--seed", "2"));
});

test("an unknown order is answered, and costs no time", () => {
  const traced = (told: string) => told.match(/^\[.*/gm);
  const told = adventure(["dance", "\u001b[2J", "go up", "take lantern"], "--trace", "--seed", "1");
  assert.match(told, /I do not know how to "dance"\. Orders: go/);
  assert.ok(!told.includes("\u001b"));
  assert.deepEqual(traced(told), traced(adventure(["take lantern"], "--trace", "--seed", "1")));
});

test("play refuses a service that does not exist", () => {
  const { status, stderr } = blockyard(["play", "--start", "Nothing"]);
  assert.equal(status, 1);
  assert.match(stderr, /no service named 'Nothing'/);
});

test("the same orders have the same outcome in either mode, and across switches", () => {
  const duel = script(`
    local mode = ...
    clock.Mode = Enum.ClockMode[mode == "Switching" and "RealTime" or mode]
    creatures.configure({ seed = 5, trace = true })
    local hall, yard = creatures.room({ name = "Hall" }), creatures.room({ name = "Yard" })
    creatures.path({ from = hall, to = yard, name = "north", length = 7 })
    local orders, given = { "attack", "block", "north", "wait 3", "attack", "dodge", "south" }, 0
    creatures.on("ask", function(event)
      given = given + 1
      if mode == "Switching" then clock.Mode = Enum.ClockMode[given % 6 < 3 and "RealTime" or "Synchronous"] end
      if given > 60 then return creatures.set(event.creature, "DEAD") end
      creatures.order(event.creature, orders[given % #orders + 1])
      if creatures.doing(event.creature) == "IDLE" then creatures.order(event.creature, "wait") end
    end)
    for _, name in ipairs({ "Ana", "Bo" }) do
      creatures.creature({ name = name, room = hall, controlled = true, hp = 500, damage = 3, blockTime = 4, stun = 4 })
    end
    creatures.creature({ name = "troll", room = hall, hostile = true, hp = 500, damage = 4, blockTime = 6, stun = 4 })
    task.wait(1000)`);
  const real = output(["run", duel, "--", "RealTime"]);
  assert.match(real, /hits.*Ana dies/s);
  assert.equal(output(["run", duel, "--", "Synchronous"]), real);
  assert.equal(output(["run", duel, "--", "Switching"]), real);
});

test("synchronous time waits for an order while the tick goes on, until the timeout", () => {
  const pair = script(`
    clock.Mode = Enum.ClockMode.Synchronous
    creatures.configure({ timeout = 30 })
    local hall = creatures.room({ name = "Hall" })
    local ana = creatures.creature({ name = "Ana", room = hall, controlled = true })
    local bo = creatures.creature({ name = "Bo", room = hall, controlled = true })
    creatures.order(bo, "wait 500")
    task.wait(10) print(clock.Now)
    creatures.order(ana, "wait 100")
    task.wait(29) print(clock.Now)
    task.wait(10) print(clock.Now)
    task.wait(500) print(clock.Now)`);
  assert.equal(output(["run", pair]), "1\n101\n501\n502\n");
});

test("an override that fails is reported, and the default runs", () => {
  const failing = script(`
    local hall, yard = creatures.room({ name = "Hall" }), creatures.room({ name = "Yard" })
    local rat = creatures.creature({ name = "rat", room = hall })
    creatures.override(rat, function() error("oops") end)
    creatures.set(rat, "MOVING", 3, yard)
    task.wait(1)
    print(creatures.where(rat))`);
  const { stdout, stderr } = blockyard(["run", failing]);
  assert.equal(stdout, "Yard\n");
  assert.match(stderr, /override failed for rat, so the default runs: .*oops/);
});

test("a saved creature carries on from the middle of its move", () => {
  const world = ["--world", join(folder(), "world")];
  const declare = script(`
    local hall, yard = creatures.room({ name = "Hall" }), creatures.room({ name = "Yard" })
    creatures.path({ from = hall, to = yard, length = 50 })
    local rat = creatures.creature({ name = "rat", room = hall, carries = { { name = "cheese" } } })
    creatures.order(rat, "go yard")
    task.wait(2.05)
    print(creatures.doing(rat))`);
  const resume = script(`
    print(creatures.doing(workspace.rat))
    task.wait(4)
    print(creatures.where(workspace.rat), creatures.inside(workspace.rat)[1])`);
  assert.equal(output(["run", declare, ...world]), "MOVING\tYard\t31\n");
  assert.equal(output(["run", resume, ...world]), "MOVING\tYard\t31\nYard\tcheese\n");
});

test("Keep saves what a creature carries, still in use, and what it knows", async (t) => {
  const pack = folder({
    "tools.lua": 'return { name = "keeper", services = { { name = "Keeper", script = "main.lua", enabled = false } } }',
    "main.lua": `${PRELUDE}
      local hall = creatures.room({ name = "Hall" })
      local carries, spells = { { name = "club", damage = 2, inUse = true } }, { { name = "roar" } }
      local troll = creatures.creature({ name = "troll", room = hall, carries = carries, spells = spells })
      hall:Keep() troll:Keep()
      creatures.put(creatures.item({ name = "bone" }), troll)
      creatures.set(troll, "SLEEPING", -1)
      creatures.item({ name = "straw", room = hall })`,
  });
  const { server } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  await server.console("start Keeper");
  await server.console("stop Keeper");
  const saved = await server.inspect(`${PRELUDE}
    task.wait(1)
    print(creatures.doing(workspace.troll))
    print(workspace.club:GetAttribute("inUse"), workspace:FindFirstChild("straw"))
    print(table.unpack(creatures.inside(workspace.troll)))`);
  assert.deepEqual(saved, ["SLEEPING\tnil\t-1", "true\tnil", "club\tbone\troar"]);
});

test("an upload does not become a creature, even after a restart, and the operator's import does", async (t) => {
  const file = join(folder(), "statue.rbxmx");
  const made = ["--world", join(folder(), "made")];
  const carve = `workspace:ClearAllChildren()
    local statue = Instance.new("Part", workspace) statue.Name = "Statue" statue:AddTag("Creature")`;
  output(["run", script(`${carve} task.wait() statue:SetAttribute("state", nil)`), ...made]);
  output(["export", file, ...made]);
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana");
  ana.send(["aim", [40, 100, 60], [0, -1, 0]], ["upload", "statue.rbxmx", readFileSync(file)]);
  await until(() => ana.named("Statue")[0]);
  const ask = `local statue = workspace:FindFirstChild("Statue", true)
    print(statue:HasTag("Creature"), (pcall(require("@stock/creatures").order, statue, "wait")))`.replace("\n", " ");
  assert.match(await server.console(`lua ${ask}`), /true\s+false/);
  await server.restart();
  assert.match(await server.console(`lua ${ask}`), /true\s+false/);
  const imported = ["--world", join(folder(), "imported")];
  output(["import", file, ...imported]);
  assert.equal(output(["run", script(ask), ...imported]), "true\ttrue\n");
});

const hears = (guest: Guest, text: string) => until(() => guest.all("chat").some((line) => line.text.includes(text)));

test("two players take turns in a served adventure, and it goes on when one leaves", async (t) => {
  const { server, enter } = await serverFor(t, { args: ["--start", "Adventure"] });
  const ana = await enter("Ana");
  await hears(ana, "Your move.");
  const bo = await enter("Bo");
  await hears(bo, "Waiting for Ana.");
  bo.send(["chat", "take lantern"]);
  ana.send(["chat", "north"]);
  await hears(ana, "Bo takes the lantern.");
  await hears(ana, "Waiting for Bo.");
  assert.equal(await server.console("lua print(workspace.Ana.Humanoid.Status)"), "MOVING 13");
  bo.close();
  await hears(ana, "== Courtyard ==");
  const saved = await server.inspect('print(workspace:FindFirstChild("Adventure"), game:GetService("Clock").Mode)');
  assert.deepEqual(saved, ["nil\tEnum.ClockMode.RealTime"]);
});

test("creatures and overrides outlast a restart of the service", async (t) => {
  const { server, enter } = await serverFor(t, { args: ["--start", "Adventure"] });
  await server.console("stop Creatures");
  await server.console("start Creatures");
  const ana = await enter("Ana");
  await hears(ana, "Your move.");
  ana.send(["chat", "take lantern"], ["chat", "north"], ["chat", "wait 3"]);
  await hears(ana, "The watchman says");
  assert.doesNotMatch(server.log, /warning|0x9/);
});
