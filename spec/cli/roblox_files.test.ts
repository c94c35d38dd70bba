import assert from "node:assert/strict";
import { existsSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import * as rbx from "../support/roblox";
import { serverFor, until } from "../support/server";

const { item, xmlFile, xyz, u32, string, floats } = rbx;
const newWorld = () => join(folder(), "world");
const fileOf = (content: string | Uint8Array, name = "file") => join(folder({ [name]: content }), name);
const printed = (world: string, source: string) => output(["run", fileOf(source, "script.lua"), "--world", world]);

function imported(content: string | Uint8Array, world = newWorld()) {
  return { world, report: output(["import", fileOf(content), "--world", world]) };
}

/** Prints everything about everything, bit for bit. */
const dump = `
local function show(value)
  local kind = typeof(value)
  if kind == "Instance" then return value:GetFullName() end
  if kind == "CFrame" then return ("%a "):rep(12):format(value:GetComponents()) end
  if kind == "Vector3" then return ("%a %a %a"):format(value.X, value.Y, value.Z) end
  if kind == "Color3" then return ("%a %a %a"):format(value.R, value.G, value.B) end
  if kind == "string" then return (value:gsub("[^ -~]", function(byte) return "\\\\" .. byte:byte() end)) end
  return kind == "number" and ("%q"):format(value) or tostring(value)
end
local names = ("Name CFrame Size Color Material Shape Transparency Reflectance Anchored Locked CanCollide Archivable "
  .. "Protected PivotOffset PrimaryPart WorldPivot Value Source Brightness Text Face KeyboardKeyCode Faces "
  .. "Scale Offset VertexColor MeshType MeshId TextureId Style Disabled MaxSpeed Range Angle"):split(" ")
for _, service in ipairs({ workspace, game:GetService("ServerStorage") }) do
  for _, instance in ipairs(service:GetDescendants()) do
    local line = { instance.ClassName, table.concat(instance:GetTags(), ",") }
    for _, name in ipairs(names) do
      local has, value = pcall(function() return instance[name] end)
      if has then line[#line + 1] = name .. "=" .. show(value) end
    end
    for i = 1, 12 do line[#line + 1] = show(instance:GetAttribute("a" .. i)) end
    print(table.concat(line, " "))
  end
end`;

const everything = `
local random = Random.new(7)
local function make(class, parent, properties)
  local instance = Instance.new(class)
  for name, value in pairs(properties) do instance[name] = value end
  instance.Parent = parent
  return instance
end
local function pose() return CFrame.new(random:NextUnitVector() * 99) * CFrame.Angles(random:NextNumber(), 2, 3) end
local bytes = {}
for i = 0, 255 do bytes[i + 1] = string.char(i) end
local awkward = " ]]> <![CDATA[ &#1; &amp; комната\\r\\n\\u{FFFE}\\u{FDD1}" .. table.concat(bytes)
local house = make("Model", workspace, { Name = " <añо> & co ", WorldPivot = pose() })
local link = make("ObjectValue", house, {})
for i = 1, 60 do
  local part = make(({ "Part", "WedgePart", "CornerWedgePart" })[i % 3 + 1], house, {
    CFrame = i % 2 == 0 and pose() or CFrame.Angles(0, math.pi / 2, 0), PivotOffset = pose(),
    Size = random:NextUnitVector():Abs() * 9, Color = Color3.fromRGB(i, 255, 3 * i), Material = "Wood",
    Transparency = random:NextNumber(), Reflectance = i / 100, Anchored = i % 2 == 0, Locked = i % 5 == 0,
    CanCollide = i % 7 == 0, Archivable = i % 11 > 0, Protected = i % 13 > 0,
  })
  if part.ClassName == "Part" then part.Shape = i % 5 end
  link.Value = part
end
make("Model", house, {})
house.PrimaryPart = link.Value
house:AddTag("one") house:AddTag("dos ñ")
for i, value in ipairs({ true, -7, 0.1, 2.0, math.huge, awkward, Vector3.new(1, -0.0, 1e-30), Vector2.new(1, 2), pose(),
  CFrame.new(1, 2, 3), Color3.new(0.1, 2, 0), Enum.Material.Brick, BrickColor.Red() }) do house:SetAttribute("a" .. i, value) end
for class, value in pairs({ BoolValue = true, IntValue = math.mininteger, NumberValue = 0.1, StringValue = awkward,
  Vector3Value = Vector3.new(1 / 0, 2, 3), CFrameValue = pose(), Color3Value = Color3.new(0.3, 0.2, 0.1) }) do
  make(class, house, { Value = value })
end
make("PointLight", link.Value, { Brightness = 0.3 })
make("SpotLight", link.Value, { Face = "Left", Angle = 45, Range = 8 })
make("SurfaceLight", link.Value, { Face = "Top", Angle = 180, Range = 60 })
make("BlockMesh", make("Seat", house, { Disabled = true, Shape = "Ball" }), { Scale = Vector3.new(-1, 0, 0.1) })
make("CylinderMesh", make("VehicleSeat", house, { MaxSpeed = 99 }), { Offset = Vector3.new(1, 2, -3) })
make("FileMesh", make("TrussPart", house, { Style = "NoSupports" }), { MeshId = "rbxassetid://1" })
make("SpecialMesh", link.Value, { MeshType = "FileMesh", MeshId = " ?a=<1>&b ", TextureId = "é", VertexColor = Vector3.yAxis })
make("Sign", link.Value, { Text = "¡hola!", Face = "Top" })
make("ProximityPrompt", link.Value, { KeyboardKeyCode = "F", MaxActivationDistance = math.huge })
make("Handles", house, { Faces = Faces.new(Enum.NormalId.Top) })
make("Script", house, { Source = awkward, Enabled = false })`;

test("a model and a place come back bit for bit", () => {
  const world = newWorld();
  printed(world, everything);
  for (const name of ["out.rbxmx", "out.rbxlx"]) {
    if (name === "out.rbxlx")
      printed(world, `Instance.new("ModuleScript", game.ServerStorage) workspace.Baseplate.Material = "Sand"`);
    const file = join(folder(), name);
    output(["export", file, "--world", world]);
    const again = imported(readFileSync(file));
    assert.match(
      again.report,
      /^Imported \d+ instances: 6[35] parts and [12] scripts? \(disabled\)\.\n.*: 2 meshes\..*\n$/,
    );
    assert.equal(printed(again.world, dump), printed(world, dump));
    assert.equal(readFileSync(file, "latin1").includes("Baseplate"), name === "out.rbxlx");
  }
});

test("a script comes back as Lua or as Roblox code, whichever it was", () => {
  const source = "return tostring(10 / 2)";
  const { world } = imported(xmlFile(item("ModuleScript", "Roblox", `<string name="Source">${source}</string>`)));
  printed(world, `local made = Instance.new("ModuleScript", workspace) made.Name, made.Source = "Lua", "${source}"`);
  const file = join(folder(), "out.rbxmx");
  output(["export", file, "--world", world]);
  const again = imported(readFileSync(file));
  assert.equal(printed(again.world, "print(require(workspace.Lua), (require(workspace.Roblox)))"), "5.0\t5\n");
});

const blob = Buffer.concat([
  u32(2),
  string("Gap"),
  Buffer.of(0x09),
  floats(1),
  u32(2),
  string("Hp"),
  Buffer.of(0x05),
  floats(2.5),
]);

function binaryHut(packing: rbx.Packing): Buffer {
  const instances = (id: number, name: string, ids: number[]) =>
    rbx.chunk("INST", packing, u32(id), string(name), "\0", u32(ids.length), rbx.referents(ids));
  const column = (id: number, name: string, type: number, ...values: Buffer[]) =>
    rbx.chunk("PROP", packing, u32(id), string(name), Buffer.of(type), ...values);
  return rbx.binaryFile(
    rbx.chunk("SSTR", packing, u32(0), u32(1), Buffer.alloc(16), string("Warm\0Dry")),
    instances(0, "Model", [7]),
    instances(1, "Part", [2, 0]),
    column(0, "Name", 0x01, string("Hut")),
    column(0, "PrimaryPart", 0x13, rbx.referents([0])),
    column(0, "Tags", 0x1c, rbx.planes([0])),
    column(0, "AttributesSerialize", 0x01, string(blob)),
    column(0, "WorldPivotData", 0x1e, Buffer.of(0x10, 2), rbx.vectorPlanes([[5, 6, 7]]), Buffer.of(2, 1)),
    column(1, "Name", 0x01, string("Pared ñ"), string("Roof")),
    column(
      1,
      "CFrame",
      0x10,
      Buffer.of(2, 0),
      floats(0, 0, 1, 0, 1, 0, -1, 0, 0),
      rbx.vectorPlanes([
        [1, 2, 3],
        [-4, 5.5, 6],
      ]),
    ),
    column(
      1,
      "size",
      0x0e,
      rbx.vectorPlanes([
        [8, 4, 1],
        [9, 1, 9],
      ]),
    ),
    column(1, "Color3uint8", 0x1a, Buffer.of(255, 1, 128, 2, 0, 3)),
    column(1, "shape", 0x12, rbx.planes([1, 3])),
    column(1, "Transparency", 0x04, rbx.floatPlanes([0.3, 0])),
    column(1, "Anchored", 0x02, Buffer.of(1, 0)),
    column(1, "TopSurface", 0x12, rbx.planes([0, 0])),
    column(1, "NotYetInvented", 0x7f, Buffer.of(1, 2, 3)),
    rbx.chunk("SIGN", packing, "a chunk from the future"),
    rbx.chunk("PRNT", packing, "\0", u32(3), rbx.referents([2, 0, 7]), rbx.referents([7, 7, -1])),
  );
}

const turned = "<R00>0</R00><R02>1</R02><R20>-1</R20><R22>0</R22>";
const wall = item(
  "Part",
  "Pared &#195;&#177;",
  `<CoordinateFrame name="CFrame">${xyz(1, 2, 3)}</CoordinateFrame>
  <Vector3 name="size">${xyz(8, 4, 1)}</Vector3><Color3uint8 name="Color3uint8">${0xffff8000}</Color3uint8>
  <int name="BrickColor">21</int><float name="Transparency">0.300000012</float><bool name="Anchored"> TRUE </bool>
  <token name="TopSurface">0</token><int64 name="SourceAssetId">-1</int64>`,
);
const roof = item(
  "Part",
  "Roof",
  `<CoordinateFrame name="CFrame">${xyz(-4, 5.5, 6)}${turned}</CoordinateFrame>
  <Vector3 name="size">${xyz(9, 1, 9)}</Vector3><Color3uint8 name="Color3uint8">${0xff010203}</Color3uint8>
  <bool name="Anchored">false</bool><token name="shape">3</token><Future name="NotYetInvented"><X>?</X></Future>`,
);
const xmlHut = xmlFile(
  item(
    "Model",
    "Hut",
    `<Ref name="PrimaryPart">Roof</Ref><SharedString name="Tags">key</SharedString>
    <BinaryString name="AttributesSerialize"><![CDATA[${blob.toString("base64").replace(/.{9}/g, "$&\r\n")}]]></BinaryString>
    <OptionalCoordinateFrame name="WorldPivotData"><CFrame>${xyz(5, 6, 7)}</CFrame></OptionalCoordinateFrame>`,
    wall + roof,
  ),
  `<SharedStrings><SharedString md5="key">${btoa("Warm\0Dry")}</SharedString></SharedStrings>`,
);

test("XML and each packing of the binary format give the same model", () => {
  const { world, report } = imported(`\uFEFF<?xml version="1.0" encoding="utf-8"?>\r\n${xmlHut}`);
  assert.equal(
    report,
    "Imported 3 instances: 2 parts and 0 scripts.\nProperties that Blockyard lacks (1): NotYetInvented.\n",
  );
  const facts = `local hut = workspace.Hut
    local roof, wall = hut.PrimaryPart, hut:GetChildren()[1]
    print(wall.Name, wall.Color:ToHex(), wall.Anchored, wall.Owner, roof.Shape.Name, roof.Orientation.Y, roof.Position.Y,
      hut.WorldPivot.Z, hut:GetAttribute("Hp"), hut:GetAttribute("Gap"), table.unpack(hut:GetTags()))`;
  assert.equal(printed(world, facts), "Pared ñ\tff8000\ttrue\t-1\tWedge\t90.0\t5.5\t7.0\t2.5\t1, 2\tWarm\tDry\n");
  for (const packing of ["plain", "lz4", "zstd"] as const) {
    const twin = imported(binaryHut(packing));
    assert.equal(twin.report, report);
    assert.equal(printed(twin.world, dump), printed(world, dump));
  }
});

test("what Blockyard lacks is counted, and no part is lost with it", () => {
  const mesh = item(
    "MeshPart",
    "Blade",
    `<Vector3 name="size">${xyz(1, 7, 2)}</Vector3><int name="BrickColor">21</int>`,
    item("Decal", "Rune", `<Content name="Texture"><url>rbxassetid://1</url></Content>`),
  );
  const script = item(
    "Script",
    "Swing",
    `<bool name="Disabled">false</bool><ProtectedString name="Source"><![CDATA[&#1;]]>&#1;</ProtectedString>`,
  );
  const lost = item(
    "Part",
    "Lost",
    `<CoordinateFrame name="CFrame"><X>NAN</X></CoordinateFrame><token name="Material">7</token>`,
  );
  const { world, report } = imported(
    xmlFile(item("Hat", "Sword", "", mesh + script), lost, item("SurfaceAppearance", "Other")),
  );
  assert.deepEqual(report.split("\n"), [
    "Imported 5 instances: 2 parts and 1 script (disabled).",
    "What needs Roblox's servers cannot come: 1 mesh, 2 pictures. Plain shapes stand in for the parts.",
    "Came in as plain boxes (1): MeshPart.",
    "Came in as folders, for what they hold (1): Hat.",
    "Instances left out (1): SurfaceAppearance.",
    "Values left out (2): CFrame, Material.",
    "",
  ]);
  const facts = `local s = workspace.Sword print(s.Blade.Size.Y, s.Blade.Color:ToHex(), s.Swing.Enabled, s.Swing.Source == "&#1;\\1")`;
  assert.equal(printed(world, facts), "7.0\tc4281c\tfalse\ttrue\n");
});

test("a place keeps what its other services hold, out of sight", () => {
  const place = xmlFile(
    item("Workspace", "Workspace", "", item("Part", "Floor")),
    item("Lighting", "Lighting", "", item("Part", "Spare")),
    item("Teams", "Teams"),
  );
  const { world } = imported(place);
  assert.equal(
    printed(world, "print(#workspace:GetChildren(), workspace.Floor, game.ServerStorage.Lighting.Spare)"),
    "3\tFloor\tSpare\n",
  );
});

test("a bad file changes nothing and says why", () => {
  const { world } = imported(xmlHut);
  const before = readFileSync(join(world, "world.db"));
  const folders = rbx.chunk("INST", "plain", u32(0), string("Folder"), "\0", u32(2), rbx.referents([0, 1]));
  const cycle = rbx.chunk("PRNT", "plain", "\0", u32(2), rbx.referents([0, 1]), rbx.referents([1, 0]));
  const huge = fileOf("");
  truncateSync(huge, 3 * 2 ** 30);
  const cases: [string, RegExp][] = [
    [fileOf(""), /it is empty/],
    [fileOf("PK\x03\x04"), /not a Roblox model/],
    [fileOf("<html></html>"), /not a Roblox model/],
    [fileOf(xmlHut.slice(0, -20)), /line \d+: it is cut short/],
    [fileOf(xmlHut.replace("5.5", "5,5")), /line \d+: '5,5' is not a number/],
    [fileOf(`<!DOCTYPE roblox [<!ENTITY a "b">]>${xmlHut}`), /no DOCTYPE/],
    [fileOf(xmlFile('<Item class="Folder">'.repeat(250) + "</Item>".repeat(250))), /nested more than 199 deep/],
    [fileOf(binaryHut("lz4").subarray(0, -30)), /cut short/],
    [fileOf(rbx.binaryFile(folders, cycle)), /has no place/],
    [
      fileOf(rbx.binaryFile(rbx.chunk("INST", "lz4", u32(0), string("Part"), "\0", u32(1e9)))),
      /damaged in the INST chunk at byte 32/,
    ],
    [fileOf(rbx.binaryFile(rbx.bomb(900))), /too large/],
    [folder(), /not a plain file/],
    [huge, /larger than the limit of 2048 MB/],
  ];
  for (const [file, message] of cases) {
    const { status, stderr } = blockyard(["import", file, "--world", world]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.ok(before.equals(readFileSync(join(world, "world.db"))));
  const unmade = newWorld();
  assert.equal(blockyard(["import", fileOf("?"), "--world", unmade]).status, 1);
  assert.match(blockyard(["export", join(folder(), "a.rbxmx"), "--world", unmade]).stderr, /no world at/);
  assert.ok(!existsSync(unmade));
  assert.equal(blockyard(["export", join(folder(), "a.rbxm"), "--world", world]).status, 2);
});

const scripted = xmlFile(
  item(
    "Model",
    "Lamp",
    "",
    item(
      "Part",
      "Bulb",
      `<bool name="Locked">true</bool>`,
      item("Script", "Glow", `<string name="Source">hush</string>`),
    ),
  ),
);

test("a pack loads the model files that it ships, and no others", () => {
  const pack = folder({
    "tools.lua": `return { name = "lamps", tools = { { name = "Lamp", key = "L", script = "lamp.lua", may = { "create" } } } }`,
    "models/lamp.rbxmx": scripted,
    "lamp.lua": `tool.Mouse.Button1Down:Connect(function()
      local lamp = game:GetObjects("models/lamp.rbxmx")[1]
      lamp:PivotTo(CFrame.new(30, 5, 0))
      lamp.Parent = workspace
      tool:Commit()
    end)`,
    "lamp_spec.lua": `it("loads", function()
      assert.is_false(game:GetObjects("./models/lamp.rbxmx")[1].Bulb.Glow.Enabled)
      assert.has_error(function() game:GetObjects("../file") end)
      local ana = sim.join("Ana")
      ana:press("L")
      ana:click(workspace.Baseplate)
      assert.are.same({}, workspace["Ana.reg"].Lamp.Bulb:GetChildren())
    end)`,
  });
  assert.match(output(["spec", pack]), /1 passed, 0 failed/);
});

test("a player places a file as an undoable edit, without scripts, within the player's quota", async (t) => {
  const { enter } = await serverFor(t, { settings: { parts_per_player: 5 } });
  const ana = await enter("Ana");
  const upload = async (file: string | Buffer): Promise<string> => {
    const heard = ana.messages.length;
    ana.send(["aim", [40, 100, 60], [0, -1, 0]], ["upload", "my.rbxm", Buffer.from(file)]);
    const answer = await until(() =>
      ana.messages.slice(heard).find(({ type }) => type === "chat" || type === "refusal"),
    );
    const text = JSON.stringify(answer);
    return /too many files/.test(text) ? upload(file) : text;
  };
  assert.match(await upload(scripted), /Imported 2 instances: 1 part and 0 scripts/);
  const bulb = await until(() => ana.named("Bulb")[0]);
  assert.equal(bulb.properties.Owner, ana.last("welcome")?.id);
  assert.match(await upload(xmlFile(wall, wall, wall, wall)), /my.rbxm was not placed: You can own at most 5/);
  assert.match(await upload(rbx.binaryFile(rbx.bomb(60))), /too large/);
  assert.match(await upload(xmlFile(item("Folder", "Empty"))), /holds no parts/);
  ana.send(["undo"]);
  await until(() => ana.named("Bulb").length === 0);
});

test("a world is exported while it is served, with its latest saved edits", async (t) => {
  const { server } = await serverFor(t, { world: imported(xmlHut).world });
  await server.console(`workspace.Hut.Name = "Shed"`);
  await server.console("history Shed"); // which waits for the disk
  const file = join(folder(), "live.rbxmx");
  assert.equal(output(["export", file, "--world", server.world]), "Exported 3 instances.\n");
  assert.match(readFileSync(file, "utf8"), />Shed</);
});

test("a player downloads the selection, without scripts", async (t) => {
  const world = imported(scripted.replace("true", "false")).world;
  printed(world, "workspace.Lamp.Bulb.Position = Vector3.new(40, 1, 60) workspace.Lamp.Bulb.Protected = false");
  const { enter } = await serverFor(t, { world });
  const ana = await enter("Ana");
  await ana.use("Move");
  ana.clickAt(40, 60);
  ana.send(["download"]);
  const file = Buffer.from((await until(() => ana.last("download"))).bytes);
  assert.doesNotMatch(file.toString(), /hush|Glow/);
  assert.match(imported(file).report, /: 1 part and 0 scripts/);
});
