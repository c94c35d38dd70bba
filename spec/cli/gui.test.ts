// What the page's module tells its script to draw of a GUI.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { PageBuffer } from "../../client/world/buffer";
import { folder } from "../support/binary";
import { serverFor, until } from "../support/server";

interface Drawing {
  gone: number[];
  records: object[];
}

const place = folder({
  "default.project.json": JSON.stringify({
    name: "board",
    tree: {
      $className: "DataModel",
      StarterPlayer: { StarterPlayerScripts: { Board: { $path: "board.client.luau" } } },
    },
  }),
  "board.client.luau": `game.StarterGui:SetCoreGuiEnabled("Chat", false)
    local screen = Instance.new("ScreenGui")
    local panel = Instance.new("Frame", screen)
    panel.Size = UDim2.fromScale(1, 1)
    Instance.new("UIGridLayout", panel)
    for _ = 1, 1000 do Instance.new("TextLabel", panel) end
    screen.Parent = game.Players.LocalPlayer.PlayerGui
    game:GetService("UserInputService").InputBegan:Connect(function(input)
      if input.KeyCode.Name == "J" then panel.Position += UDim2.fromOffset(1, 0) end
      if input.KeyCode.Name == "K" then panel.TextLabel.TextColor3 = Color3.new(1, 0, 0) end
      if input.KeyCode.Name == "L" then panel.Visible = false end
    end)`,
});

test("only what has changed is drawn again, and all goes with the pack", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [place], args: ["--trust"] });
  const { connection } = await enter("Ana");
  const { runtime } = connection;
  const exports = runtime.instance.exports as Record<string, () => number>;
  const buffer = new PageBuffer(runtime.instance);
  const layers = () => {
    exports.gui_layers();
    return (decode(buffer.bytes()) as { layers: { id: number }[] }).layers;
  };
  await until(() => runtime.hasGui);
  exports.gui_start();
  const { id } = await until(() => layers()[0]);
  const drawAfter = (key?: string) => {
    for (const down of key ? [true, false] : []) runtime.input(["key", key!, down]);
    buffer.fill(new Float64Array([id, 1]));
    exports.gui_draw();
    const { gone, records } = decode(buffer.bytes()) as Drawing;
    return { gone: gone.length, records: records.map((record) => Object.keys(record).sort().join()) };
  };
  assert.equal(drawAfter().records.length, 1002);
  assert.deepEqual(drawAfter(), { gone: 0, records: [] });
  assert.deepEqual(drawAfter("J"), { gone: 0, records: ["box,id"] });
  assert.deepEqual(drawAfter("K"), { gone: 0, records: ["id,properties"] });
  assert.deepEqual(drawAfter("L"), { gone: 1, records: ["children,id"] });

  assert.equal(exports.gui_hidden_core(), 1 << 3);
  await server.console("stop board/Project");
  await until(() => exports.gui_hidden_core() === 0);
  assert.deepEqual(await until(() => layers()[0]), { id });
});
