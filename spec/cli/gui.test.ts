// What the page's module tells its script to draw of a GUI.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { decode } from "@msgpack/msgpack";
import type { News } from "../../client/gui/scene";
import { PageBuffer } from "../../client/world/buffer";
import { folder } from "../support/binary";
import { serverFor, until } from "../support/server";

interface Drawing {
  gone: number[];
  records: News[];
}

const PROJECT = JSON.stringify({
  name: "board",
  tree: {
    $className: "DataModel",
    StarterPlayer: { StarterPlayerScripts: { Board: { $path: "board.client.luau" } } },
  },
});

const BOARD = `game.StarterGui:SetCoreGuiEnabled("Chat", false)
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
    end)`;

/** Runs that LocalScript, which makes one ScreenGui. `draw` presses any key, and then asks what is to be drawn. */
async function show(t: TestContext, script: string) {
  const place = folder({ "default.project.json": PROJECT, "board.client.luau": script });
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
  const draw = (key?: string) => {
    for (const down of key ? [true, false] : []) runtime.input(["key", key!, down]);
    buffer.fill(new Float64Array([id, 1]));
    exports.gui_draw();
    return decode(buffer.bytes()) as Drawing;
  };
  return { server, exports, layers, id, draw };
}

test("only what has changed is drawn again, and all goes with the pack", async (t) => {
  const { server, exports, layers, id, draw } = await show(t, BOARD);
  const drawAfter = (key?: string) => {
    const { gone, records } = draw(key);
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

/** At each J it changes something at random, and then says in a label which texts are in the window, and their heights. */
const LONG_LIST = `local screen = Instance.new("ScreenGui")
  local answer, window = Instance.new("TextLabel", screen), Instance.new("ScrollingFrame", screen)
  answer.Name, answer.Text = "Answer", "[]"
  window.Size, window.AutomaticCanvasSize = UDim2.fromOffset(300, 200), "Y"
  local list = Instance.new("Frame", window)
  list.Size, list.AutomaticSize = UDim2.fromOffset(300, 0), "Y"
  local scale = Instance.new("UIScale", list)
  Instance.new("UIListLayout", list).SortOrder = "LayoutOrder"
  local random, rows, made = Random.new(5), {}, 0
  local function between(least, most) return random:NextInteger(least, most) end
  local function rename(label) made += 1; label.Text = tostring(made) end
  local function add()
    local row = Instance.new("TextBox", list)
    row.Size, row.LayoutOrder, row.ClearTextOnFocus = UDim2.fromOffset(200, 30), between(1, 999), false
    Instance.new("TextLabel", row).Size = UDim2.fromOffset(50, 20)
    rename(row); rename(row.TextLabel); table.insert(rows, row)
  end
  for _ = 1, 400 do add() end
  local function top(object) return object.AbsolutePosition.Y - window.AbsolutePosition.Y end
  local changes = {
    add,
    function(row) table.remove(rows, table.find(rows, row)):Destroy() end,
    function(row) for _, each in rows do rename(each.TextLabel) end end,
    function(row) row.Visible = not row.Visible end,
    function(row) row.Size = UDim2.fromOffset(200, between(10, 400)) end,
    function(row) row.TextLabel.Position = UDim2.fromOffset(0, (between(0, 150) - top(row)) / scale.Scale) end,
    function(row) row:CaptureFocus() end,
    function() scale.Scale = between(5, 15) / 10 end,
    function() list.Position = UDim2.fromOffset(0, between(0, 900)) end,
    function() window.CanvasPosition += Vector2.new(0, between(-200, 200)) end,
    function() window.CanvasPosition = Vector2.new(0, between(0, 9000)) end,
  }
  screen.Parent = game.Players.LocalPlayer.PlayerGui
  game:GetService("UserInputService").InputBegan:Connect(function()
    changes[between(1, #changes)](rows[between(1, #rows)])
    local seen = {}
    for _, row in rows do
      for _, each in row.Visible and { row, row.TextLabel } or {} do
        local isSeen = top(each) < 200 and top(each) + each.AbsoluteSize.Y > 0
        if isSeen or each == row and row:IsFocused() then table.insert(seen, { each.Text, each.Size.Y.Offset }) end
      end
    end
    answer.Text = game:GetService("HttpService"):JSONEncode(seen)
  end)`;

test("of a long list, all that is in the window or has the focus is drawn as it is, and little else", async (t) => {
  const { id, draw } = await show(t, LONG_LIST);
  const drawn = new Map<number, News>();
  const within = (id: number): News[] => [drawn.get(id)!, ...(drawn.get(id)!.children ?? []).flatMap(within)];
  let checked = 0;
  for (let step = 0; step < 150; step++) {
    const { gone, records } = draw("J");
    for (const each of gone.flatMap(within)) drawn.delete(each.id);
    for (const record of records) {
      const before = drawn.get(record.id);
      assert.ok(before || record.class, "news of an object that is not drawn");
      drawn.set(record.id, { ...before, ...record, properties: { ...before?.properties, ...record.properties } });
    }
    const all = within(id);
    const heights = new Map(all.map(({ runs, box }) => [runs?.[0]?.text, box![3]]));
    const seen = JSON.parse(all.find(({ properties }) => properties!.Name === "Answer")!.properties!.Text!);
    for (const [text, height] of seen) assert.equal(heights.get(text), height, `${text} at step ${step}`);
    assert.ok(all.length === drawn.size && all.length < 300, `${all.length} are drawn, of ${drawn.size} that are kept`);
    checked += seen.length;
  }
  assert.ok(checked > 1000, `${checked} were in the window`);
});
