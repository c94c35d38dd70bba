// What the files of a Rojo project become.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import { item, library, linesWith, place, project, randomFrom, runWith, scriptItem, treeOf, xmlModel } from "./project";

test("each kind of file becomes its class, and an init file becomes its folder", () => {
  const pack = library({
    "src/init.luau": "return 1",
    "src/a.lua": "",
    "src/b.server.luau": "",
    "src/c.client.lua": "",
    "src/d/init.server.lua": "",
    "src/d/e.spec.luau": "",
    "src/f/init.meta.json": { className: "Model" },
    "src/f/g.txt": "",
    "src/h.json": [],
    "src/i.model.json": { Name: "Ignored", ClassName: "Part", Children: [{ className: "PointLight" }] },
    "src/j/default.project.json": { name: "Inner", tree: { $path: "lib" } },
    "src/j/lib/init.client.luau": "",
    "src/j/unused.lua": "",
    "src/k.project.json": { tree: { $className: "Folder", L: { $path: "a.lua" }, M: { $path: { optional: "no" } } } },
    "src/n.rbxmx": xmlModel(item("Model", "", item("Decal"))),
    "src/blank.model.json": " \n",
    "src/README.md": "",
    "src/._a.lua": "\0\u0005",
  });
  const children = `a:ModuleScript b:Script c:LocalScript d:Script d.e.spec:ModuleScript f:Model f.g:StringValue
    h:ModuleScript i:Part i.PointLight:PointLight Inner:LocalScript k:Folder k.L:ModuleScript n:Model n.Decal:Decal`;
  assert.deepEqual(treeOf(pack), ["Lib:ModuleScript", ...children.split(/\s+/).map((child) => `Lib.${child}`)]);
});

test("properties are implicit or explicit, and come with attributes, tags and references", () => {
  const turned = {
    position: [1, 2, 3],
    orientation: [
      [0, 0, 1],
      [0, 1, 0],
      [-1, 0, 0],
    ],
  };
  const pack = place({
    Lighting: { $properties: { ClockTime: 6 } },
    Workspace: {
      $attributes: { Round: 2 },
      Car: {
        $className: "Model",
        $attributes: { Rojo_Target_PrimaryPart: "body" },
        A: {
          $className: "Part",
          $id: "body",
          $properties: {
            Position: [7, 8, 9],
            CFrame: [0, 0, 0, 0, 0, 1, 0, 1, 0, -1, 0, 0],
            Material: "Wood",
            Tags: ["red"],
          },
          $attributes: { Text: "é", On: false, Spot: { Vector3: [1, 2, 3] } },
        },
        B: {
          $className: "MeshPart",
          $properties: { CFrame: { CFrame: turned }, Color: { Color3uint8: [255, 0, 51] }, Material: { Enum: 512 } },
        },
        C: {
          $className: "Part",
          $properties: { BrickColor: { BrickColor: 21 }, Locked: { Type: "Bool", Value: true } },
        },
      },
    },
  });
  const lua = `local car = workspace.Car
    print(car.PrimaryPart, car.A.Position, car.A.CFrame.LookVector.X, car.A.Material, car.A:HasTag("red"))
    print(car.A:GetAttribute("Text"), car.A:GetAttribute("On"), car.A:GetAttribute("Spot"))
    print(car.B.Position, car.B.CFrame.LookVector.X, car.B.Color:ToHex(), car.B.Material, car.C.Color:ToHex(), car.C.Locked)
    print(game.Lighting.ClockTime, workspace:GetAttribute("Round"))`;
  assert.deepEqual(linesWith(pack, lua), [
    "A\t7, 8, 9\t-1.0\tEnum.Material.Wood\ttrue",
    "é\tfalse\t1, 2, 3",
    "1, 2, 3\t-1.0\tff0033\tEnum.Material.Wood\tc4281c\ttrue",
    "6.0\t2",
  ]);
});

test("the server runs its enabled Scripts, from files and from models, and no client's code", () => {
  const says = (name: string, more = "") => scriptItem(name, "print(script.Name)", more);
  const files = {
    "src/On.server.lua": "print(script.Name)",
    "src/Off.server.lua": "print(script.Name)",
    "src/Off.meta.json": { properties: { Disabled: true } },
    "src/Local.client.lua": "print(script.Name)",
    "src/Tool.plugin.lua": "print(script.Name)",
    "src/Context.server.lua": "print(script.Name)",
    "src/Context.meta.json": { properties: { RunContext: "Client" } },
    "src/Pack.rbxmx": xmlModel(
      item(
        "Folder",
        "",
        says("Packed") +
          says("Idle", '<bool name="Disabled">true</bool>') +
          says("Far", '<token name="RunContext">2</token>'),
      ),
    ),
  };
  for (const emitLegacyScripts of [true, false]) {
    const pack = place({ ServerScriptService: { $path: "src" } }, files, { emitLegacyScripts });
    assert.deepEqual(linesWith(pack, 'print("look")'), ["On", "Packed", "look"]);
  }
});

test("what Blockyard lacks keeps its place in the tree, and is named once", () => {
  const pack = place(
    {
      StarterPlayer: { StarterPlayerScripts: { Main: { $path: "main.client.lua" } } },
      TestService: { Ping: { $className: "Sky", $properties: { StarCount: 3 } } },
      Lighting: { $properties: { Technology: "Voxel" } },
      Stash: { $className: "Folder" },
      Workspace: { Pad: { $className: "Part", $properties: { Material: "Cheese" } } },
    },
    {
      "main.client.lua": "",
      "spec/a_spec.lua": `it("a", function() assert(game:GetService("StarterPlayer").StarterPlayerScripts.Main) end)`,
      "spec/b_spec.luau": `it("b", function() assert(game:GetService("TestService").Ping and game.ServerStorage.Stash) end)`,
    },
  );
  const { stdout, stderr } = blockyard(["spec", pack]);
  assert.match(stdout, /^2 passed, 0 failed$/m);
  for (const word of ["Sky", "Technology", "Stash", "Cheese"])
    assert.equal(stderr.split(word).length, 2, `${word} in ${stderr}`);
});

test("require takes instances and paths, runs a module once, and names the file and line of an error", () => {
  const pack = library({
    "src/init.luau": 'return { require("@self/a"), require(script.a), require("@game/ReplicatedStorage/Lib/a") }',
    "src/a.lua": 'print("ran") return { require("./deep/b") }',
    "src/deep/b.luau": 'return require("../data").word',
    "src/data.json": '// a comment\r\n{ "word": "\\ud83d\\ude00\\n", /* another */ }',
    "src/x.lua": "return require(script.Parent.y)",
    "src/y.lua": "\r\nlocal x = require(script.Parent.x)",
  });
  const lua = `local lib = game.ReplicatedStorage.Lib
    local all = require(lib)
    print(all[1] == all[2] and all[2] == all[3], all[1][1] == "😀\\n")
    print(select(2, pcall(require, lib.x)))`;
  assert.deepEqual(linesWith(pack, lua), [
    "ran",
    "true\ttrue",
    "Lib/src/y.lua:2: the module x was required recursively",
  ]);
});

test("Wally's packages load where they are mapped, or beside a library, and their absence is explained", () => {
  const packages = {
    "Packages/Dep.lua": 'return require(script.Parent._Index["ana_dep@1.0.0"]["dep"])',
    "Packages/_Index/ana_dep@1.0.0/dep/default.project.json": { name: "dep", tree: { $path: "lib" } },
    "Packages/_Index/ana_dep@1.0.0/dep/lib/init.lua": 'return "found"',
  };
  const services = { ReplicatedStorage: { Packages: { $path: "Packages" } } };
  const own = {
    "src/init.lua": "return require(script.Parent.Dep)",
    "wally.toml": '[dependencies]\nDep = "ana/dep@1"',
  };
  assert.deepEqual(linesWith(place(services, packages), "print(require(game.ReplicatedStorage.Packages.Dep))"), [
    "found",
  ]);
  assert.deepEqual(linesWith(library({ ...own, ...packages }), "print(require(game.ReplicatedStorage.Lib))"), [
    "found",
  ]);
  for (const pack of [place(services), library(own)]) {
    const { status, stderr } = runWith(pack, "");
    assert.equal(status, 0);
    assert.match(stderr, /run `wally install`.*: Packages$/m);
  }
});

test("a path may be spelled as on Windows, and a name need not suit a pack", () => {
  const pack = project({
    "default.project.json": `\uFEFF${JSON.stringify({ name: "@ana/my lib", tree: { $path: ".\\SRC\\main.lua" } })}`,
    "src/Main.lua": "\uFEFFerror('here')",
  });
  assert.match(
    runWith(pack, 'require(game.ReplicatedStorage["@ana/my lib"])').stderr,
    /^ana-my-lib\/src\/Main.lua:1: here/,
  );
});

test("syncRules say how other files are read", () => {
  const syncRules = [
    { pattern: "*.note.md", suffix: ".note.md", use: "text" },
    { pattern: "*.lua", exclude: "**/keep.lua", use: "ignore" },
  ];
  const pack = library({ "src/a.note.md": "", "src/drop.lua": "", "src/keep.lua": "" }, { syncRules });
  assert.deepEqual(treeOf(pack), ["Lib:Folder", "Lib.a:StringValue", "Lib.keep:ModuleScript"]);
});

test("globIgnorePaths hides what a regular expression of the same meaning matches", () => {
  const pick = randomFrom(7);
  const pieces = {
    a: "a",
    b: "b",
    "/": "/",
    "*": ".*",
    "?": ".",
    "[a-c]": "[a-c]",
    "[!a]": "[^a]",
    "{a,b/}": "(a|b/)",
  };
  const paths = ["a", "b", "ab", "c/a", "c/b", "c/bb/a", "ba/ab"].map((name) => `src/${name}.txt`);
  for (let round = 0; round < 40; round++) {
    const chosen = Array.from({ length: pick(1, 2, 3) }, () => pick(...Object.entries(pieces)));
    const [start, startPattern] = pick(["**/", "(.*/)?"], ["src/", "src/"]);
    const glob = `${start}${chosen.map(([piece]) => piece).join("")}.txt`.replace(/(?<=.)\*\*+\//, "*/");
    const pattern = new RegExp(`^${startPattern}${chosen.map(([, meaning]) => meaning).join("")}\\.txt$`);
    const pack = library(Object.fromEntries(paths.map((path) => [path, ""])), {
      globIgnorePaths: [glob, "!src/b.txt"],
    });
    const kept = treeOf(pack).filter((line) => line.endsWith("Value"));
    const expected = paths.filter((path) => path === "src/b.txt" || !pattern.test(path));
    const names = expected.map((path) => `Lib.${path.slice(4, -4).replaceAll("/", ".")}:StringValue`);
    assert.deepEqual(kept.sort(), names.sort(), glob);
  }
});

test("a JSON module gives back what was written", () => {
  const pick = randomFrom(11);
  const text = () => Array.from({ length: pick(1, 3, 6) }, () => pick(...'a1"\\\n\r\t]é😀\u0001/*')).join("");
  const value = (depth: number): unknown => {
    const some = () => Array.from({ length: pick(1, 2, 4) }, () => value(depth - 1));
    const plain = [text, () => pick(true, false), () => pick(0, -7, 0.1, 1e-7, 2 ** 53, 1.5e300)];
    const nested = [some, () => Object.fromEntries(some().map((member) => [text(), member]))];
    return pick<() => unknown>(...plain, ...(depth ? [...nested, ...nested] : []))();
  };
  const data = Array.from({ length: 60 }, () => value(4));
  const lua = 'print(game:GetService("HttpService"):JSONEncode(require(game.ReplicatedStorage.Lib.data)))';
  assert.deepEqual(JSON.parse(linesWith(library({ "src/data.json": data }), lua)[0]), data);
});

test("check reads the project's scripts alone, and pack add copies all that its tree needs", () => {
  const files = {
    "src/.gitkeep": "",
    "node_modules/dep/a.luau": "\nreturn gmae",
    "build.lua": "io.write()",
    "real/b.lua": "",
  };
  const entries = { Empty: { $path: "src" }, Dep: { $path: "node_modules/dep" }, Linked: { $path: "link" } };
  const pack = place({ ReplicatedStorage: entries }, files);
  symlinkSync("real", join(pack, "link"));
  const { status, stderr } = blockyard(["check", pack]);
  assert.equal(status, 1);
  assert.match(stderr, /^\S+\/node_modules\/dep\/a.luau:2: unknown global 'gmae'; did you mean game\?\n$/);
  const world = join(folder(), "world");
  assert.match(output(["pack", "add", pack, "--world", world]), /stays off until you trust the pack/);
  assert.deepEqual(treeOf(join(world, "packs/game")), treeOf(pack));
});

test("a script gets a service that Blockyard lacks, and a place's own comes before a library's empty one", () => {
  const helper = library({
    "src/init.lua": 'return { game:GetService("TeleportService"), game:GetService "StarterGui" }',
  });
  const game = place({ StarterGui: { Menu: { $className: "Folder" } } });
  const lua = "local got = require(game.ReplicatedStorage.Lib) print(got[1], got[2].Menu)";
  assert.equal(runWith(helper, lua, "--pack", game).stdout, "TeleportService\tMenu\n");
});

test("a Script may require megabytes of modules at once, but still may not run away", () => {
  const code = `local t = {}\n${"function t.f(a: number): number a += 1 return a end\n".repeat(400)}return t`;
  const modules = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`src/m${i}.luau`, code]));
  const main = "for _, module in script:GetChildren() do require(module) end print('loaded') while true do end";
  const { stdout, stderr } = runWith(
    place({ Workspace: { Main: { $path: "src" } } }, { ...modules, "src/init.server.luau": main }),
    "",
  );
  assert.equal(stdout, "loaded\n");
  assert.match(stderr, /^game\/src\/init.server.luau:1: .* was stopped/);
});

test("a .luau file of an ordinary pack has a script, which a tool cannot bring into the world", () => {
  const pack = project({
    "tools.lua": 'return { name = "kit", tools = { { name = "Kit", script = "kit.luau", may = { "create" } } } }',
    "kit.luau": "script.Parent = workspace tool:Commit()",
    "twin.lua": 'return "lua"',
    "twin.luau": "return script.ClassName .. script.Name",
    "kit_spec.luau": `it("works", function()
      assert.same({ "lua", "ModuleScripttwin" }, { require("./twin"), (require("./twin.luau")) })
      local ana = sim.join("Ana")
      ana:tool("Kit", true)
      assert.truthy(ana:refusal())
      assert.is_nil(workspace:FindFirstChild("kit"))
    end)`,
  });
  assert.match(output(["spec", pack]), /^1 passed, 0 failed$/m);
});
