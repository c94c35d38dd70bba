// What `backup` and `export` promise about damage, bad disks and being killed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, blockyard, execute, folder, output, succeeded } from "../support/binary";
import { startServer } from "../support/server";

const linuxOnly = { skip: process.platform !== "linux" };
const script = (source: string) => join(folder({ "script.lua": source }), "script.lua");
const build = (count: number) => `for i = 1, ${count} do Instance.new("Part", workspace).Name = "Brick" .. i end`;
const dump = script(`for _, it in ipairs(workspace:GetChildren()) do print(it.Name, it.CFrame, it.Size, it.Color) end`);

function worldOf(source: string) {
  const world = join(folder(), "a world?#%41");
  output(["run", script(source), "--world", world]);
  return world;
}

function backUpFlipped(database: Buffer, at: number, bit: number) {
  const flipped = Buffer.from(database);
  flipped[at] ^= 1 << bit;
  const cwd = folder({ "world/world.db": flipped });
  return { cwd, ...blockyard(["backup", "copy"], { cwd }) };
}

test("a flipped bit in any row, history included, is refused", () => {
  const world = worldOf(`${build(3)} workspace.Brick2:SetAttribute("Mark", "was here") workspace.Brick2:Destroy()`);
  const database = readFileSync(join(world, "world.db"));
  for (const at of [database.indexOf("Brick3"), database.lastIndexOf("Brick3"), database.lastIndexOf("was here")]) {
    const { cwd, status, stdout, stderr } = backUpFlipped(database, at, 0);
    assert.match(stderr, /^blockyard: world\/world.db is damaged/);
    assert.deepEqual([status, stdout, readdirSync(cwd)], [1, "", ["world"]]);
  }
});

test("whichever bit is flipped, a backup is refused or holds the whole world", () => {
  const world = worldOf(build(200));
  const [database, whole] = [readFileSync(join(world, "world.db")), output(["run", dump, "--world", world])];
  let [seed, refused] = [13, 0];
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let round = 0; round < 80; round++) {
    // Every other flip lands near the start of a page, where SQLite keeps its structure.
    const at = round % 2 ? random(database.length) : random(database.length / 4096) * 4096 + random(40);
    const { cwd, status } = backUpFlipped(database, at, random(8));
    if (status === 1) refused++;
    else assert.equal(output(["run", dump, "--world", "copy"], { cwd }), whole, `byte ${at}`);
  }
  assert.ok(refused > 30, `${refused} were refused`);
});

/** A world whose last change is only in its write-ahead log, as a crash leaves it. */
async function crashedWorld() {
  const server = await startServer();
  await server.console(`Instance.new("Part", workspace).Name = "Latest"`);
  while (!readFileSync(join(server.world, "world.db-wal")).includes("Latest")) await server.console("ps");
  await server.console("history Latest");
  await server.stop("SIGKILL");
  const world = join(folder(), "crashed");
  cpSync(server.world, world, { recursive: true, filter: (path) => !path.endsWith("-shm") });
  return world;
}

/** Permissions do not bind root, so root gives up that power. */
function unprivileged(...args: string[]) {
  if (process.getuid?.() !== 0) return output(args);
  return succeeded(execute("setpriv", ["--bounding-set=-dac_override", binary, ...args]));
}

test("a read-only world is backed up and exported, with a leftover log too", linuxOnly, async (t) => {
  for (const world of [worldOf(`Instance.new("Part", workspace).Name = "Latest"`), await crashedWorld()]) {
    const [names, out] = [readdirSync(world), folder()];
    for (const name of names) chmodSync(join(world, name), 0o400);
    chmodSync(world, 0o500);
    t.after(() => chmodSync(world, 0o700));
    unprivileged("backup", join(out, "copy"), "--world", world);
    unprivileged("export", join(out, "all.rbxmx"), "--world", world);
    assert.match(output(["run", dump, "--world", join(out, "copy")]), /Latest/);
    assert.match(readFileSync(join(out, "all.rbxmx"), "utf8"), /Latest/);
    assert.deepEqual(readdirSync(world), names);
  }
});

test("a limit on file size is an error like a full disk, in every command", linuxOnly, () => {
  const [world, cwd] = [worldOf(build(2000)), folder()];
  output(["export", "old.rbxmx", "--world", world], { cwd });
  const size = statSync(join(cwd, "old.rbxmx")).size;
  for (const args of [
    ["export", "old.rbxmx"],
    ["backup", "copy"],
    ["import", "old.rbxmx"],
    ["run", script(build(2000))],
  ]) {
    const { status, stderr } = execute("prlimit", ["--fsize=40000", binary, ...args, "--world", world], { cwd });
    assert.match(stderr, /^blockyard: .*(too large|cannot copy)/m);
    assert.equal(status, 1);
  }
  assert.equal(execute("prlimit", ["--fsize=4000", binary, "new", "lift"], { cwd }).status, 1);
  assert.deepEqual([readdirSync(cwd), statSync(join(cwd, "old.rbxmx")).size], [["old.rbxmx"], size]);
});

test("a killed command leaves nothing, or the next one clears it", linuxOnly, async () => {
  const world = worldOf(build(60000));
  const isWriting = (pid: number, out: string) =>
    execute("ls", ["-l", `/proc/${pid}/fd`]).stdout.includes(`-> ${out}/`);
  for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"] as const)
    for (const [command, name] of [
      ["backup", "copy"],
      ["export", "all.rbxmx"],
    ]) {
      const out = folder();
      const child = spawn(binary, [command, join(out, name), "--world", world]);
      while (!isWriting(child.pid!, out) && !existsSync(join(out, name)));
      child.kill(signal);
      await once(child, "close");
      if (signal === "SIGKILL" && command === "backup") output(["backup", join(out, "next"), "--world", world]);
      assert.deepEqual(
        readdirSync(out).filter((left) => left.startsWith(".")),
        [],
        `${command}, ${signal}`,
      );
    }
});

test("a draft that another command is still writing is left alone", linuxOnly, () => {
  const [world, cwd] = [worldOf(""), folder({ ".blockyard-7.part": "in use" })];
  writeFileSync(join(cwd, ".blockyard-8.part"), "abandoned");
  succeeded(execute("flock", [".blockyard-7.part", binary, "export", "all.rbxmx", "--world", world], { cwd }));
  assert.deepEqual(readdirSync(cwd), [".blockyard-7.part", "all.rbxmx"]);
});
