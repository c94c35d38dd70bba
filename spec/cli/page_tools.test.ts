// Tools run in their player's page. This is what the server hears of them, and what it can tell them.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { encodeMessage } from "../../client/wire/outbox";
import { Channel } from "../../client/wire/protocol";
import { binary, folder } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, type Server, type ServerOptions, serverFor, until } from "../support/server";
import { chord, fieldOf, isRunning, joined, printed, type } from "../support/tools";

/** Ana, behind a link of her own, in a world with the tool Kit and its service. */
async function withTool(t: TestContext, tool: string, service = "", options: ServerOptions = {}) {
  const pack = folder({
    "tools.lua": `return { name = "kit", services = { { name = "Desk", script = "desk.lua" } },
      tools = { { name = "Kit", program = 0x20, script = "kit.lua", may = { "create" }, selects = true } } }`,
    "kit.lua": tool,
    "desk.lua": service,
  });
  const { server, enter } = await serverFor(t, { ...options, packs: [pack], args: ["--trust"] });
  const link = await linkFor(t, server);
  const ana = await enter("Ana", link.to(server.invite));
  /** Closes the page, and opens another. */
  const reopen = (page: Guest) => {
    page.close();
    return enter("Ana", link.to(server.invite), { storage: ana.storage });
  };
  return { server, enter, link, ana, reopen };
}

const onClick = (code: string) => `tool.Mouse.Button1Down:Connect(function() ${code} end)`;
const logged = (server: Server, pattern: RegExp) => server.log.match(new RegExp(pattern, "g"))?.length ?? 0;
const isListed = async (server: Server) => /kit\/Kit +Ana/.test(await server.console("ps"));

/** Waits until nothing has crossed the link for a while. */
async function quiet(link: { sent: { up: number; down: number } }) {
  for (let before = ""; before !== JSON.stringify(link.sent); await sleep(300)) before = JSON.stringify(link.sent);
}

test("a fault is logged on the server, as text, and its traceback goes to the player", async (t) => {
  const { server, ana } = await withTool(t, onClick(`print("hi") error("bad\\n\\27[2Jnews")`));
  await ana.use("Kit");
  ana.clickAt(40, 0);
  await until(() => server.log.includes("0x201 in kit/Kit for Ana: kit/kit.lua:1: bad\\x0A\\x1B[2Jnews\n"));
  assert.match(printed(ana).join("|"), /^hi\|kit\/kit.lua:1: bad/);
  assert.doesNotMatch(server.log, /hi\n/);
});

test("a runaway is logged though the button is still down, and is kept off until it is started", async (t) => {
  const settings = { stops_per_minute: 2 };
  const { server, ana, reopen } = await withTool(t, onClick("while true do end"), "", { settings });
  for (const stops of [1, 2]) {
    await ana.use("Kit");
    ana.send(["button", 1, true]);
    await until(() => logged(server, /0x202 in kit\/Kit for Ana: kit\/kit.lua:1: Kit of the pack kit was/) === stops);
    ana.send(["button", 1, false]);
  }
  await until(() => /kit\/Kit keeps faulting for Ana/.test(server.log));
  const again = await reopen(ana);
  again.send(["tool", "Kit", true]);
  assert.match((await until(() => again.last("chat"))).text, /is kept off/);
  await server.console("start Kit Ana");
  await until(() => isRunning(again, "Kit"));
  assert.equal(logged(server, /keeps faulting/), 1);
});

test("starting a tool that is kept off lifts that for a page that is offline just then", async (t) => {
  const settings = { stops_per_minute: 1 };
  const { server, enter, link, ana } = await withTool(t, onClick("while true do end"), "", { settings });
  await enter("Ben");
  await ana.use("Kit");
  ana.clickAt(40, 0);
  await until(() => /keeps faulting for Ana/.test(server.log));
  link.unplug();
  await until(() => /Ana left/.test(server.log));
  await server.console("start Kit Ben");
  link.release();
  await until(() => ana.all("welcome").length === 2 && ana.loaded);
  await ana.use("Kit");
});

test("a flood of errors makes few lines of log", async (t) => {
  const { server, ana } = await withTool(t, `for _ = 1, 600 do task.spawn(error, "again") task.wait() end`, "", {
    settings: { stops_per_minute: 1 },
  });
  await ana.use("Kit");
  await until(() => /keeps faulting/.test(server.log));
  assert.ok(logged(server, /again/) < 70);
});

test("ps follows a tool's memory, and a drag or an idle page sends nothing", async (t) => {
  const tool = `local held = {} tool:Window({ { name = "Size", type = "number", default = 0 } })
    tool.Mouse.Move:Connect(function()
      table.insert(held, ("x"):rep(100000))
      tool.Settings.Size, tool.Memo, tool.Selection = #held, tostring(#held), { workspace.Part }
    end)`;
  const setup = `Instance.new("Part", workspace).Position = Vector3.new(0, 1, 80)`;
  const { server, link, ana } = await withTool(t, tool, "", { setup });
  await ana.use("Kit");
  await until(() => isListed(server));
  await quiet(link);
  let reports = 0;
  const send = ana.socket.send.bind(ana.socket);
  // An empty message only answers the server's sign of life.
  ana.socket.send = (bytes: Uint8Array) => {
    if (bytes.length > 0) reports++;
    send(bytes);
  };
  ana.send(["button", 1, true]);
  for (let step = 0; step < 30; step++, await sleep(20)) ana.send(["aim", [40 + step, 100, 0], [0, -1, 0]]);
  assert.equal(reports, 0);
  ana.send(["button", 1, false]);
  await until(async () => Number((await server.console("ps")).match(/Kit +Ana +\S+ +(\d+)/)?.[1]) > 2900);
  await sleep(1000);
  assert.equal(reports, 2); // the report, and the Memo
});

test("an order that the link lost is obeyed after the reconnect, and an old one is not obeyed again", async (t) => {
  const { server, link, ana, reopen } = await withTool(t, `print("started")`);
  link.hold();
  await server.console("start Kit Ana");
  link.cut();
  link.release();
  await until(() => isRunning(ana, "Kit"));
  await quiet(link);
  link.unplug();
  await ana.use("Build");
  link.release();
  await joined(ana, 3);
  await until(async () => /Build +Ana/.test(await server.console("ps")));
  assert.deepEqual([await isListed(server), printed(ana)], [false, ["started"]]);
  await server.console("stop Edit Ana");
  const again = await reopen(ana);
  assert.deepEqual(
    ["Build", "Kit", "Edit"].map((name) => isRunning(again, name)),
    [true, false, false],
  );
});

test("a drag goes on through a reconnect, and through a restart of the server", async (t) => {
  const setup = `local part = Instance.new("Part") part.Protected = false
    part.Position, part.Parent = Vector3.new(40, 1, 0), workspace`;
  const { server, link, ana } = await withTool(t, "", "", { setup });
  await ana.use("Move");
  ana.clickAt(40, 0);
  const isHandles = (id: number) => ana.view.get(id)?.className === "Handles";
  ana.send(["press", await until(() => [...ana.view.takeChanged()].find(isHandles)), 1], ["drag", 3]);
  link.cut();
  await joined(ana, 2);
  ana.send(["drag", 5]);
  await server.restart();
  await joined(ana, 3);
  ana.send(["drag", 7], ["release"]);
  await until(async () => (await server.console("workspace.Part.Position.Y")) === "8.0");
});

test("Send carries every kind of value, once, in order with the commits around it", async (t) => {
  const tool = onClick(`
    local part = Instance.new("Part")
    part.Name, part.Position = "New", Vector3.new(40, 1, 0)
    tool:Send("before", part, { part })
    tool:Commit(part)
    tool:Send("after", part, { part })
    tool:Send("values", nil, { 1, 2.5, [true] = { Color3.new(1, 0, 0) }, at = CFrame.new(1, 2, 3) }, "a\\0b", Enum.Material.Wood)`);
  const service = `service.Received:Connect(function(player, word, first, list, text, item)
    if word ~= "values" then return print(word, player, first, list[1], workspace:FindFirstChild("New", true)) end
    print(word, first, math.type(list[1]), list[2], list[true][1].R, list.at.Z, #text, item)
  end)`;
  const { server, link, ana } = await withTool(t, tool, service);
  await ana.use("Kit");
  link.hold("down");
  ana.clickAt(40, 0);
  await until(() => /values/.test(server.log));
  link.cut();
  link.release();
  await joined(ana, 2);
  await quiet(link);
  assert.deepEqual(
    [...server.log.matchAll(/kit\/Desk: (.*)/g)].map((line) => line[1]?.replaceAll("\t", " ")),
    ["before Ana nil nil nil", "after Ana New New New", "values nil integer 2.5 1.0 3.0 3 Enum.Material.Wood"],
  );
});

test("a tool hears the latest of a service's changes, and every one of its events", async (t) => {
  const { ana } = await withTool(
    t,
    `local board = game:GetService("ReplicatedStorage").Board
    for _, signal in ipairs({ board.Changed, board.AttributeChanged, board.ChildAdded, board.Bell.Event }) do
      signal:Connect(print)
    end
    tool:Send()`,
    `local board = Instance.new("IntValue", game:GetService("ReplicatedStorage"))
    local bell = Instance.new("BindableEvent", board)
    board.Name, bell.Name = "Board", "Bell"
    service.Received:Connect(function()
      for count = 1, 2 do
        board.Value = count
        board:SetAttribute("Flash", count == 1 or nil)
        Instance.new("Folder", board):Destroy()
        bell:Fire("ring " .. count)
      end
    end)`,
  );
  await ana.use("Kit");
  await until(() => printed(ana).includes("ring 2"));
  assert.deepEqual(printed(ana), ["2", "ring 1", "ring 2"]);
});

test("all that Send has accepted arrives, however long the link was held", async (t) => {
  const tool = `local sent = 0
    for _ = 1, 60 do
      for _ = 1, 30 do sent = sent + (tool:Send(sent + 1) and 1 or 0) end
      task.wait()
    end
    print(sent)`;
  const service = `local last = 0
    service.Received:Connect(function(_, n) assert(n == last + 1) last = n workspace:SetAttribute("Last", n) end)`;
  const { server, link, ana } = await withTool(t, tool, service, { settings: { sends_per_second: 100 } });
  link.hold();
  await ana.use("Kit");
  assert.equal(await until(() => printed(ana)[0]), "200");
  link.release();
  await until(async () => (await server.console(`workspace:GetAttribute("Last")`)) === "200");
});

test("a hand-made Send brings no hidden instance, no flood, and nothing to a pack without tools", async (t) => {
  const listener = `service.Received:Connect(function(_, list)
    for _, item in pairs(list) do assert(not item:IsDescendantOf(game.ServerStorage)) workspace:AddTag(item.Name) end
    workspace:SetAttribute(service.Name, (workspace:GetAttribute(service.Name) or 0) + 1)
  end)`;
  const [kit, bare] = ["kit", "bare"].map((name) =>
    folder({
      "tools.lua": `return { name = "${name}", services = { { name = "${name}", script = "listener.lua" } },
        tools = { ${name === "kit" ? `{ name = "Tool", script = "tool.lua" }` : ""} } }`,
      "listener.lua": listener,
      "tool.lua": "",
    }),
  );
  const { server, enter } = await serverFor(t, {
    packs: [kit ?? "", bare ?? ""],
    args: ["--trust"],
    setup: `Instance.new("Part", game.ServerStorage)`,
    settings: { sends_per_second: 1 },
  });
  const ana = await enter("Ana");
  const [SEND, INSTANCE, TABLE] = [0, 10, 13];
  const varint = (n: number) => [(n & 127) | 128, n >> 7];
  const everything = Array.from({ length: 400 }, (_, id) => [INSTANCE, ...varint(id)]).flat();
  const send = (pack: string, ...value: number[]) =>
    ana.socket.send(
      encodeMessage(["runtime", Channel.programs], Uint8Array.of(SEND, pack.length, ...Buffer.from(pack), 1, ...value)),
    );
  for (const pack of ["bare", "absent", ...Array(50).fill("kit")]) send(pack, TABLE, ...varint(400), 0, ...everything);
  send("kit", TABLE, 0xff, 0xff, 0x7f, 0);
  await until(() => /malformed/.test(server.log));
  const heard = `workspace:GetAttribute("bare"), workspace:GetAttribute("kit") < 10, workspace:HasTag("Baseplate")`;
  assert.equal(await server.console(heard), "nil\ttrue\ttrue");
  assert.doesNotMatch(server.log, /assertion/);
});

test("the costliest hand-made Sends stop no service", async (t) => {
  const service = `service.Received:Connect(function(_, word) print(word) end)`;
  // Sanitizers slow the host several times over, so only the plain build is held to the default budget.
  const settings = { sends_per_second: 1000, budget_ms: binary.includes("sanitize") ? 500 : 50 };
  const { server, ana } = await withTool(t, "", service, { settings });
  const [INTEGER, TEXT, FRAME, TABLE] = [2, 4, 6, 13];
  const varint = (n: number): number[] => (n < 128 ? [n] : [(n % 128) | 128, ...varint(Math.floor(n / 128))]);
  const send = (word: string, pairs: number, pair: (i: number) => number[]) => {
    const head = [0, 3, ...Buffer.from("kit"), 2, TEXT, word.length, ...Buffer.from(word), TABLE, 0, ...varint(pairs)];
    const items = Array.from({ length: pairs }, (_, i) => pair(i)).flat();
    ana.socket.send(encodeMessage(["runtime", Channel.programs], Uint8Array.from(head.concat(items))));
  };
  // Lua finds an integer's place in a table of 2 ^ n slots from its remainder by 2 ^ n - 1.
  const colliding = (slots: number) => (i: number) => [INTEGER, ...varint(2 * (i + 1) * (slots - 1)), 1, 1];
  const frame = [FRAME, 2, ...Array(12).fill(0)];
  send("too many", 200_000, colliding(2 ** 18));
  send("colliding", 2048, colliding(2048));
  send("too many", 200_000, () => [TABLE, 0, 0, TABLE, 0, 0]);
  send("frames", 24_000, () => [...frame, ...frame]);
  send("tables", 24_000, () => [TABLE, 0, 0, TABLE, 0, 0]);
  await until(() => /tables|stopped/.test(server.log));
  assert.deepEqual(server.log.match(/Desk.*/g), ["Desk: colliding", "Desk: frames", "Desk: tables"]);
});

test("a LocalScript runs in its own player's page alone, and is listed and logged", async (t) => {
  const { server, enter, ana } = await withTool(t, "");
  const ben = await enter("Ben");
  await until(() => ben.named("Humanoid").length === 2);
  await server.console(
    `lua local s = Instance.new("LocalScript") s.Source = "print(tool.Player) error('oops')" s.Parent = workspace.Ana`,
  );
  await until(() => /0x91 in operator\/Workspace.Ana.LocalScript for Ana: .*oops/.test(server.log));
  assert.match(await server.console("ps"), /operator\/Workspace.Ana.LocalScript +Ana/);
  assert.deepEqual([printed(ana)[0], printed(ben)], ["Ana", []]);
});

test("a new page has the tool in hand, its selection, Memo and clipboard, and remembered values outlast a restart", async (t) => {
  const tool = `tool:Window({ { name = "Word", type = "text", default = "none" } })
    local kept = tool:GetClipboard()[1]
    print(tool.Settings.Word, #tool.Memo, tool.Selection[1], kept and kept.PrimaryPart:GetAttribute("Note"))
    ${onClick(`local model = Instance.new("Model")
      model.PrimaryPart = Instance.new("Part", model)
      model.PrimaryPart:SetAttribute("Note", "copied")
      tool:SetClipboard({ model })
      tool.Memo = ("\\0"):rep(65536)`)}`;
  const setup = `Instance.new("Part", workspace).Position = Vector3.new(40, 1, 0)`;
  const { server, link, ana, reopen } = await withTool(t, tool, "", { setup });
  link.unplug();
  await ana.use("Kit");
  await type(ana, "Word", "typed");
  ana.clickAt(40, 0);
  link.release();
  await joined(ana, 2);
  await quiet(link);
  const second = await reopen(ana);
  assert.deepEqual(printed(second), ["typed\t65536\tPart\tcopied"]);

  await server.restart();
  await joined(second, 2);
  await quiet(link);
  const third = await reopen(second);
  assert.deepEqual(printed(third), ["typed\t65536\tPart\tcopied"]);

  third.close();
  await server.restart();
  const fourth = await reopen(third);
  await fourth.use("Kit");
  assert.deepEqual(printed(fourth), ["typed\t0\tnil\tnil"]);
});

test("a large clipboard holds up no chat on a slow link, survives cuts, and crosses only once each way", async (t) => {
  const tool = `tool.Nudged:Connect(function()
      local items = {}
      for i = 1, 8 do
        items[i] = Instance.new("Folder")
        items[i]:SetAttribute("Text", tostring(i):rep(100000))
      end
      tool:SetClipboard(items)
    end)
    repeat task.wait(0.05) until tool.ClipboardCount > 0
    print(tool.ClipboardCount, tool:GetClipboard()[8]:GetAttribute("Text") == ("8"):rep(100000))`;
  const { link, ana, reopen } = await withTool(t, tool);
  Object.assign(link.options, { roundTripMs: 20, bitsPerSecond: 2e6 });
  const SIZE = 800_000;
  const chatsDuring = async (guest: Guest, direction: "up" | "down", start: number) => {
    await until(() => link.sent[direction] > start + SIZE / 4);
    guest.send(["chat", direction]);
    await until(() => guest.last("chat")?.text === direction);
    assert.ok(link.sent[direction] < start + SIZE * 0.75);
    link.cut();
    await until(() => link.sent[direction] > start + SIZE);
    await quiet(link);
    link.cut();
    await joined(guest, 3);
    await quiet(link);
    assert.ok(link.sent[direction] < start + SIZE * 1.3);
  };
  await ana.use("Kit");
  ana.send(["nudge", [0, 1, 0]]);
  await chatsDuring(ana, "up", link.sent.up);
  const [up, down] = [link.sent.up, link.sent.down];
  const again = await reopen(ana);
  await chatsDuring(again, "down", down);
  assert.deepEqual(printed(again), ["8\ttrue"]);
  assert.ok(link.sent.up < up + 20_000);
});

test("the stock tools cut in one page and paste in the next", async (t) => {
  const { link, ana, reopen } = await withTool(t, "");
  await ana.use("Build");
  await type(ana, "Size", "7 1 3");
  ana.clickAt(40, 40);
  await ana.use("Move");
  ana.clickAt(40, 40);
  ana.send(...chord("X"));
  await quiet(link);
  const again = await reopen(ana);
  again.send(["aim", [60, 100, 60], [0, -1, 0]], ...chord("V"));
  assert.equal(String(again.named("Part")[0]?.properties.Size), "7,1,3");
});

test("every example tool works with the link held", async (t) => {
  const packs = ["array", "door", "ruler", "stairs"].map((name) => `examples/${name}`);
  const { server, enter } = await serverFor(t, { packs, args: ["--trust"] });
  const link = await linkFor(t, server);
  const [ana, ben] = [await enter("Ana", link.to(server.invite)), await enter("Ben")];
  link.hold();
  await ana.use("Ruler");
  ana.clickAt(20, 20);
  ana.clickAt(23, 24);
  assert.equal(fieldOf(ana, "Distance")?.value, "5.00 studs");
  await ana.use("Stairs");
  ana.clickAt(-60, 0);
  await ana.use("Door");
  ana.clickAt(60, 0);
  await ana.use("Array");
  ana.clickAt(60, 0);
  await type(ana, "Repeat", "");
  assert.deepEqual([...ana.all("refusal"), ...printed(ana)], []);
  link.release();
  await until(() => ben.named("Door").length === 4 && ben.named("Staircase").length === 1);
});

test("an infinite range and a BrickColor cross the link both ways", async (t) => {
  const copy = `local far, part = workspace.ClickDetector, Instance.new("Part")
    local own = Instance.new("ClickDetector", part)
    own.MaxActivationDistance = far.MaxActivationDistance
    own:SetAttribute("Team", far:GetAttribute("Team"))
    part.Position, part.Parent = Vector3.new(40, 9, 0), workspace
    assert(tool:Commit())`;
  const service = `local far = Instance.new("ClickDetector", workspace)
    far.MaxActivationDistance = math.huge
    far:SetAttribute("Team", BrickColor.Red())
    workspace.DescendantAdded:Connect(function(it)
      if it:IsA("ClickDetector") then print(it.MaxActivationDistance .. " " .. it:GetAttribute("Team").Name) end
    end)`;
  const { server, ana } = await withTool(t, onClick(copy), service);
  await ana.use("Kit");
  ana.clickAt(40, 0);
  await until(() => server.log.includes("inf Bright red"));
});
