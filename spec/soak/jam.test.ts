// The one kind of runaway that cannot be stopped ends `run` with a name, and has a server start again without its pack.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import { serverFor, until } from "../support/server";

const WEAK_CHAIN = `local keys, weak = {}, setmetatable({}, { __mode = "k" })
  local function slowly(step)
    for i = 1, 200000 do
      step(i)
      if i % 2000 == 0 then task.wait() end
    end
  end
  slowly(function(i)
    local other = math.random(i)
    keys[i] = keys[other]
    keys[other] = {}
  end)
  slowly(function(i) weak[keys[i]] = keys[i + 1] end)
  keys = { keys[1] }
  while task.wait() do keys[math.random(2, 50)] = ("x"):rep(1e6) end`;

test("a script that jams the collector is named", () => {
  const cwd = folder({ "jam.lua": WEAK_CHAIN });
  const { status, stderr } = blockyard(["run", "jam.lua", "--budget-ms", "200", "--memory-mb", "64"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /operator has jammed the Lua interpreter/);
});

test("a server carries on without a pack that jams it", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "sticky", tools = { { name = "Jam", script = "jam.lua" } } }`,
    "jam.lua": WEAK_CHAIN,
  });
  const { server, enter } = await serverFor(t, { packs: [pack] });
  const ana = await enter("Ana");
  await ana.use("Build");
  ana.clickAt(30, 30);
  await until(() => ana.named("Part").length === 1 && ana.last("saved")?.state === "saved");
  await ana.use("Jam");
  await until(() => server.log.includes("started again without the pack sticky"), 120);
  await until(() => ana.all("welcome").length > 1 && ana.loaded, 60);
  await ana.use("Build");
  ana.clickAt(40, 40);
  await until(() => ana.named("Part").length === 2);
  assert.ok(!ana.last("tools")?.tools.some((tool) => tool.name === "Jam"));
});

test("the restart keeps the operator's choices, and only a reload by name brings the pack back", async (t) => {
  const world = join(folder(), "world");
  const sticky = folder({
    "tools.lua": `return { name = "sticky", tools = { { name = "Jam", script = "jam.lua" } } }`,
    "jam.lua": WEAK_CHAIN,
  });
  const quiet = folder({
    "tools.lua": `return { name = "quiet", services = { { name = "Quiet", script = "quiet.lua", enabled = false } } }`,
    "quiet.lua": "",
  });
  output(["pack", "add", sticky, "--world", world]);
  const { server, enter } = await serverFor(t, { world, packs: [quiet], args: ["--trust", "--start", "Adventure"] });
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  for (const line of ["stop Adventure", "stop RoomSamples", "stop Edit Ben", "start Color Ben", "start Quiet"])
    await server.console(line);
  await ana.use("Jam");
  await until(() => server.log.includes("started again without the pack sticky"), 120);
  await until(() => [ana, ben].every((guest) => guest.all("welcome").length > 1 && guest.loaded), 60);
  await server.console("reload");
  const running = (await server.console("ps")).match(/(?<=\/)\w+ +\S+/g)?.map((row) => row.replace(/ +/, " "));
  assert.deepEqual(running?.sort(), ["Color Ben", "Creatures -", "Edit Ana", "Quiet -"]);
  assert.match(await server.console("start Jam Ana"), /No pack has/);
  await server.console("reload Sticky");
  await until(() => ana.last("tools")?.tools.some((tool) => tool.name === "Jam"));
});
