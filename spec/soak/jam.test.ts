// Outside the page, a jam cannot be stopped. It ends `run` with a name, and has a server start again without its pack.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import { weakChain } from "../support/jams";
import { serverFor, until } from "../support/server";

const WEAK_CHAIN = weakChain(200_000, "task.wait()");

const stickyPack = (source: string) =>
  folder({
    "tools.lua": `return { name = "sticky", services = { { name = "Jam", script = "jam.lua", enabled = false } },
      tools = { { name = "Stick", script = "stick.lua" } } }`,
    "jam.lua": source,
    "stick.lua": "",
  });

test("a script that jams the collector is named", () => {
  const cwd = folder({ "jam.lua": WEAK_CHAIN });
  const { status, stderr } = blockyard(["run", "jam.lua", "--budget-ms", "200", "--memory-mb", "64"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /operator has jammed the Lua interpreter/);
});

test("a server carries on without a pack whose service jams it", async (t) => {
  const pack = stickyPack(WEAK_CHAIN);
  const { server, enter } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const ana = await enter("Ana");
  await ana.use("Build");
  ana.clickAt(30, 30);
  await until(() => ana.named("Part").length === 1 && ana.last("saved")?.state === "saved");
  await server.console("start Jam");
  await until(() => server.log.includes("started again without the pack sticky"), 120);
  await until(() => ana.all("welcome").length > 1 && ana.loaded, 60);
  await ana.use("Build");
  ana.clickAt(40, 40);
  await until(() => ana.named("Part").length === 2);
  assert.ok(!ana.last("tools")?.tools.some((tool) => tool.name === "Stick"));
});

test("a service that jams the server for a second or two, again and again, is named", async (t) => {
  const ballast = `local ballast = {} for i = 1, 150 do ballast[i] = ("b"):rep(1e6) task.wait() end`;
  const pack = stickyPack(`${ballast} ${weakChain(30_000, "task.wait()")}`);
  const { server } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  await server.console("start Jam");
  await until(() => /the pack sticky held the server up for [\d.]+ s, in one garbage collection/.test(server.log), 120);
});

test("the restart keeps the operator's choices, and only a reload by name brings the pack back", async (t) => {
  const world = join(folder(), "world");
  const sticky = stickyPack(WEAK_CHAIN);
  const quiet = folder({
    "tools.lua": `return { name = "quiet", services = { { name = "Quiet", script = "quiet.lua", enabled = false } } }`,
    "quiet.lua": "",
  });
  output(["pack", "add", sticky, "--world", world]);
  output(["pack", "trust", "sticky", "--world", world]);
  const { server, enter } = await serverFor(t, { world, packs: [quiet], args: ["--trust", "--start", "Adventure"] });
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  for (const line of ["stop Adventure", "stop RoomSamples", "stop Edit Ben", "start Color Ben", "start Quiet"])
    await server.console(line);
  await server.console("start Jam");
  await until(() => server.log.includes("started again without the pack sticky"), 120);
  await until(() => [ana, ben].every((guest) => guest.all("welcome").length > 1 && guest.loaded), 60);
  await server.console("reload");
  const running = (await server.console("ps")).match(/(?<=\/)\w+ +\S+/g)?.map((row) => row.replace(/ +/, " "));
  assert.deepEqual(running?.sort(), [
    "Borders Ana",
    "Borders Ben",
    "Color Ben",
    "Creatures -",
    "Edit Ana",
    "Grabber -",
    "Plots -",
    "Quiet -",
  ]);
  assert.match(await server.console("start Jam"), /No pack has/);
  await server.console("reload Sticky");
  await until(() => ana.last("tools")?.tools.some((tool) => tool.name === "Stick"));
});
