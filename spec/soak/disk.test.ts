// A filesystem that really fills up. Mounting one takes root.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, execute, folder, output } from "../support/binary";
import { batchPack, clickBatch, showsSaved } from "../support/kills";
import { join as enter, startServer, until } from "../support/server";

const script = (source: string) => join(folder({ "script.lua": source }), "script.lua");

async function onSmallDisk(disk: string) {
  const [world, filler] = [join(disk, "world"), join(disk, "filler")];
  const fill = () => assert.throws(() => writeFileSync(filler, Buffer.alloc(16 << 20)), /ENOSPC/);
  const count = () => blockyard(["run", script("print(#workspace['Ana.reg']:GetChildren())"), "--world", world]);
  const server = await startServer({ world, packs: [batchPack()] });
  const ana = await enter(server.invite, "Ana");
  try {
    await ana.use("Batch");
    // If the disk filled before the join was saved, the next batch would rightly be refused.
    const first = clickBatch(ana, "Ana", 1);
    await ana.answered();
    await until(() => showsSaved(ana, first));
    fill();
    const batch = clickBatch(ana, "Ana", 2);
    await until(() => ana.last("saved")?.state === "failing");
    assert.equal((await fetch(`${server.address}healthz`)).status, 503);
    output(["backup", join(folder(), "rescued"), "--world", world]);
    rmSync(filler);
    await until(() => showsSaved(ana, batch));
  } finally {
    ana.close();
    await server.stop();
  }
  const before = count().stdout;
  assert.ok(Number(before) >= 50);
  fill();
  assert.match(count().stderr, /world.db: the disk is full/);
  output(["backup", join(folder(), "rescued"), "--world", world]);
  output(["export", join(folder(), "rescued.rbxmx"), "--world", world]);
  rmSync(filler);
  const tooMuch = script(
    `for _ = 1, 1000 do Instance.new("StringValue", workspace["Ana.reg"]).Value = ("x"):rep(1e5) end`,
  );
  assert.match(blockyard(["run", tooMuch, "--world", world]).stderr, /not saved: .* the disk is full/);
  assert.equal(count().stdout, before);
}

test("a full filesystem is reported, and costs no saved edit", async (t) => {
  const disk = folder();
  if (execute("mount", ["-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]).status !== 0) return t.skip("cannot mount");
  await onSmallDisk(disk).finally(() => execute("umount", [disk]));
});
