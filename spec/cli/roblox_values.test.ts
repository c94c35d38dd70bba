// Every class and every type of value, in Roblox files and in Rojo's JSON.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { linesWith, place } from "../rojo/project";
import { folder, output } from "../support/binary";
import * as rbx from "../support/roblox";
import { serverFor, until } from "../support/server";
import { printed as outputOf } from "../support/tools";

const { item, xmlFile, u32, string, floats, floatPlanes, planes } = rbx;
const fileOf = (content: string | Uint8Array, name = "file") => join(folder({ [name]: content }), name);
const printed = (world: string, lua: string) => output(["run", fileOf(lua, "script.lua"), "--world", world]);

function imported(content: string | Uint8Array): string {
  const world = join(folder(), "world");
  output(["import", fileOf(content), "--world", world]);
  return world;
}

const EACH_PROPERTY = `
local reflection = game:GetService("ReflectionService")
local function eachProperty(class, visit)
  for _, row in ipairs(reflection:GetPropertiesOfClass(class)) do
    if row.Serialized and row.Permits.Write and row.Type.ScriptType ~= "Instance" then visit(row) end
  end
end`;

/** Makes one instance of each class, with a seeded value in each property and an attribute of each type. */
const ONE_OF_EACH = `${EACH_PROPERTY}
local random = Random.new(3)
local function n() return random:NextInteger(1, 63) / 64 end
local function color() return Color3.new(n(), n(), n()) end
local makers = {
  boolean = function() return n() < 0.5 end,
  number = n,
  string = function() return "<é> & " .. n() end,
  Vector2 = function() return Vector2.new(n(), -n()) end,
  Vector3 = function() return Vector3.new(n(), n(), n()) end,
  CFrame = function() return CFrame.new(n(), n(), n()) end,
  Color3 = color,
  BrickColor = function() return BrickColor.palette(n() * 64) end,
  UDim = function() return UDim.new(n(), -n() * 640) end,
  UDim2 = function() return UDim2.new(n(), n() * 640, -n(), -n() * 640) end,
  Rect = function() return Rect.new(-n(), -n(), n(), n()) end,
  NumberRange = function() return NumberRange.new(n(), 1 + n()) end,
  NumberSequence = function()
    local point = NumberSequenceKeypoint.new
    return NumberSequence.new({ point(0, n(), n()), point(n(), n(), n()), point(1, n()) })
  end,
  ColorSequence = function() return ColorSequence.new(color(), color()) end,
  Font = function() return Font.new("a <family> " .. n(), Enum.FontWeight.Bold, Enum.FontStyle.Italic) end,
  PhysicalProperties = function() return PhysicalProperties.new(1 + n(), n(), n(), n(), n()) end,
  Faces = function() return Faces.new(Enum.NormalId.Top) end,
  Axes = function() return Axes.new(Enum.Axis.Z) end,
}
local holder = Instance.new("Folder", game.ServerStorage)
for _, class in ipairs(reflection:GetClasses()) do
  if class.Permits.New and class.Name ~= "Camera" then
    local instance = Instance.new(class.Name)
    eachProperty(class.Name, function(row)
      local items = row.Type.EnumType and Enum[row.Type.EnumType]:GetEnumItems()
      instance[row.Name] = items and items[random:NextInteger(1, #items)]
        or row.Type.IsInteger and random:NextInteger(2, 9) or makers[row.Type.ScriptType]()
    end)
    if instance:IsA("BaseScript") then instance.Enabled, instance.RunContext = false, "Server" end
    instance.Parent = holder
  end
end
for name, make in pairs(makers) do
  if name ~= "PhysicalProperties" and name ~= "Faces" and name ~= "Axes" then holder:SetAttribute(name, make()) end
end`;

const DUMP = `${EACH_PROPERTY}
local holder, lines = game.ServerStorage.Folder, {}
for _, instance in ipairs(holder:GetChildren()) do
  eachProperty(instance.ClassName, function(row)
    table.insert(lines, ("%s.%s = %s"):format(instance.ClassName, row.Name, tostring(instance[row.Name])))
  end)
end
for name, value in pairs(holder:GetAttributes()) do table.insert(lines, name .. " = " .. tostring(value)) end
table.sort(lines)
for first = 1, #lines, 20 do print(table.concat(lines, "\\n", first, math.min(first + 19, #lines))) end`;

test("every property of every class comes back from an exported place as it was", () => {
  const [world, file] = [join(folder(), "world"), join(folder(), "out.rbxlx")];
  printed(world, ONE_OF_EACH);
  output(["export", file, "--world", world]);
  const before = printed(world, DUMP).trimEnd().split("\n");
  assert.ok(before.length > 500);
  assert.deepEqual(linesWith(file, DUMP), before);
});

const FAMILY = "rbxasset://fonts/families/Arimo.json";
const zigzags = (...values: number[]) => values.map((value) => planes([(value << 1) ^ (value >> 31)]));
const each = (...values: number[]) => values.map((value) => floatPlanes([value]));

/** One property in each of its forms. `binary` is its type's number and then its bytes. */
const SAMPLES = [
  {
    className: "UIPadding",
    name: "PaddingTop",
    shown: "0.5, -7",
    json: { UDim: [0.5, -7] },
    xml: ["UDim", "<S>0.5</S><O>-7</O>"],
    binary: [Buffer.of(0x06), ...each(0.5), ...zigzags(-7)],
  },
  {
    className: "Frame",
    name: "Size",
    shown: "{0.5, -7}, {2, 30}",
    json: {
      UDim2: [
        [0.5, -7],
        [2, 30],
      ],
    },
    xml: ["UDim2", "<XS>0.5</XS><XO>-7</XO><YS>2</YS><YO>30</YO>"],
    binary: [Buffer.of(0x07), ...each(0.5, 2), ...zigzags(-7, 30)],
  },
  {
    className: "ImageLabel",
    name: "SliceCenter",
    shown: "1, 2, 3, 4",
    json: {
      Rect: [
        [1, 2],
        [3, 4],
      ],
    },
    xml: ["Rect2D", "<min><X>1</X><Y>2</Y></min><max><X>3</X><Y>4</Y></max>"],
    binary: [Buffer.of(0x18), ...each(1, 2, 3, 4)],
  },
  {
    className: "UIGradient",
    name: "Transparency",
    shown: "0 1 0.5 1 0.25 0 ",
    json: {
      NumberSequence: {
        keypoints: [
          { time: 0, value: 1, envelope: 0.5 },
          { time: 1, value: 0.25 },
        ],
      },
    },
    xml: ["NumberSequence", "0 1 0.5 1 0.25 0 "],
    binary: [Buffer.of(0x15), u32(2), floats(0, 1, 0.5, 1, 0.25, 0)],
  },
  {
    className: "UIGradient",
    name: "Color",
    shown: "0 1 0.5 0 0 1 0 0 1 0 ",
    json: {
      ColorSequence: {
        keypoints: [
          { time: 0, color: [1, 0.5, 0] },
          { time: 1, color: [0, 0, 1] },
        ],
      },
    },
    xml: ["ColorSequence", "0 1 0.5 0 0 1 0 0 1 0 "],
    binary: [Buffer.of(0x16), u32(2), floats(0, 1, 0.5, 0, 0, 1, 0, 0, 1, 0)],
  },
  {
    className: "TextLabel",
    name: "FontFace",
    shown: `Font { Family = ${FAMILY}, Weight = Bold, Style = Italic }`,
    json: { Font: { family: FAMILY, weight: "Bold", style: "Italic" } },
    xml: [
      "Font",
      `<Family><url>${FAMILY}</url></Family><Weight>700</Weight><Style>Italic</Style><CachedFaceId><url>x</url></CachedFaceId>`,
    ],
    binary: [Buffer.of(0x20), string(FAMILY), Buffer.of(0xbc, 2, 1), string("x")],
  },
  {
    className: "ImageLabel",
    name: "ImageContent",
    readAs: "Image",
    shown: "rbxassetid://5",
    json: { Content: { Uri: "rbxassetid://5" } },
    xml: ["Content", "<uri>rbxassetid://5</uri>"],
    binary: [Buffer.of(0x22), ...zigzags(1), u32(1), string("rbxassetid://5"), u32(0), u32(0)],
  },
];

test("XML, the binary format and Rojo's JSON give the same values", () => {
  for (const { className, name, readAs, shown, json, xml, binary } of SAMPLES) {
    const show = `print(workspace:FindFirstChildOfClass("${className}").${readAs ?? name})`;
    const binaryFile = rbx.binaryFile(
      rbx.chunk("INST", "plain", u32(0), string(className), "\0", u32(1), rbx.referents([0])),
      rbx.chunk("PROP", "plain", u32(0), string(name), ...binary),
      rbx.chunk("PRNT", "plain", "\0", u32(1), rbx.referents([0]), rbx.referents([-1])),
    );
    for (const file of [binaryFile, xmlFile(item(className, "It", `<${xml[0]} name="${name}">${xml[1]}</${xml[0]}>`))])
      assert.equal(printed(imported(file), show), `${shown}\n`, name);
    for (const value of readAs ? [json] : [json, Object.values(json)[0]]) {
      const pack = place({ Workspace: { It: { $className: className, $properties: { [name]: value } } } });
      assert.deepEqual(linesWith(pack, show), [shown.trimEnd()], name);
    }
  }
});

test("an old file's GUI keeps its font, its size and its order", () => {
  const old = '<token name="Font">4</token><token name="FontSize">7</token><bool name="TextWrap">true</bool>';
  const world = imported(xmlFile(item("ScreenGui", "Gui", "", item("TextLabel", "Label", old))));
  const show = `local it = workspace.Gui.Label print(it.FontFace.Bold, it.TextSize, it.TextWrapped, it.Parent.ZIndexBehavior.Name)`;
  assert.equal(printed(world, show), "true\t24.0\ttrue\tGlobal\n");
});

test("a dropped file keeps its looks, but brings no GUI, Tool or script, and plays no sound", async (t) => {
  const noise =
    '<bool name="Playing">true</bool><bool name="PlayOnRemove">true</bool><float name="EmitterSize">7</float>';
  const held = [
    item("Decal", "Decal"),
    item("Sound", "Sound", noise),
    item("BillboardGui", "Sign", "", item("TextLabel", "Words")),
    item("LocalScript", "Code"),
  ];
  const file = xmlFile(item("Tool", "Radio", "", item("Part", "Handle", "", held.join(""))));
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana", server.admin);
  ana.send(["aim", [40, 100, 60], [0, -1, 0]], ["upload", "radio.rbxmx", Buffer.from(file)]);
  await until(() => ana.named("Handle")[0]);
  const facts = `local radio = workspace:FindFirstChild("Handle", true).Parent local sound = radio.Handle.Sound print(radio.ClassName, #radio:GetDescendants(), sound.Playing, sound.PlayOnRemove, sound.RollOffMinDistance)`;
  assert.equal(await server.console(facts), "Folder\t3\tfalse\tfalse\t7.0");

  const bo = await enter("Bo");
  bo.send(["aim", [80, 100, 60], [0, -1, 0]], ["upload", "radio.rbxmx", Buffer.from(file)]);
  await until(() => bo.named("Handle")[1]);
  assert.deepEqual([bo.named("Decal").length, bo.named("Sound").length], [2, 1], "only an admin's file has sounds");
});

test("a tool's sequences and fonts reach the server, another player and the disk, and can be undone", async (t) => {
  const show = 'local it = workspace.Box print(it:GetAttribute("Fade"), it:GetAttribute("Face"))';
  const pack = folder({
    "tools.lua": `return { name = "kit", tools = {
      { name = "Set", script = "set.lua", may = { "attributes" } }, { name = "Show", script = "show.lua" } } }`,
    "set.lua": `for step = 1, 2 do
      workspace.Box:SetAttribute("Fade", NumberSequence.new(step, 0))
      workspace.Box:SetAttribute("Face", Font.new("face " .. step))
      local ok, _, why = tool:Commit() assert(ok, why) task.wait(1)
    end print("done")`,
    "show.lua": show,
  });
  const setup = 'local box = Instance.new("Part", workspace) box.Name, box.Protected = "Box", false';
  const { server, enter } = await serverFor(t, { packs: [pack], setup });
  const shown = (step: number) =>
    `0 ${step} 0 1 0 0 \tFont { Family = face ${step}, Weight = Regular, Style = Normal }`;
  const ana = await enter("Ana");
  await ana.use("Set");
  assert.equal(await until(() => outputOf(ana)[0]), "done");
  await ana.answered();
  const ben = await enter("Ben");
  await ben.use("Show");
  assert.equal(await until(() => outputOf(ben)[0]), shown(2));
  ana.send(["undo"]);
  await until(async () => (await server.console(show)) === shown(1));
  await server.stop();
  assert.deepEqual(await server.inspect(show), [shown(1)]);
});
