// A page draws while its first world is still coming, and that enters by a quicker way than later changes do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { PageBuffer } from "../../client/world/buffer";
import { Guest, serverFor, until } from "../support/server";

const HEAVY_SIGN = `local sign = Instance.new("SurfaceGui", workspace.SpawnLocation)
  for i = 1, 100 do
    local frame = Instance.new("Frame", sign)
    frame.Size = UDim2.fromOffset(10, 10)
    frame:SetAttribute("Load", ("x"):rep(2000) .. i)
  end`;

test("a GUI that is first drawn while the world is loading gets the rest of its objects", async (t) => {
  const { server } = await serverFor(t, { setup: HEAVY_SIGN });
  const guest = new Guest(server.invite, "Ana");
  t.after(() => guest.close());
  const { runtime } = guest.connection;
  const exports = runtime.instance.exports as Record<string, () => number>;
  const buffer = new PageBuffer(runtime.instance);
  const drawn = new Set<number>();
  const counts: number[] = [];
  let sign = 0;
  guest.onChange = () => {
    if (!runtime.hasGui) return;
    if (counts.length === 0) exports.gui_start();
    exports.gui_layers();
    const { layers } = decode(buffer.bytes()) as { layers: { id: number }[] };
    sign ||= layers[0]?.id ?? 0;
    buffer.fill(new Float64Array([sign, 1]));
    exports.gui_draw();
    for (const { id } of (decode(buffer.bytes()) as { records: { id: number }[] }).records) drawn.add(id);
    counts.push(drawn.size);
  };
  await until(() => guest.loaded);
  guest.onChange();
  assert.ok(counts[0]! < 100 && drawn.size === 101, `${counts} were drawn`);
});
