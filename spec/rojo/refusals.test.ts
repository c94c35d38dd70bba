// A project may be a stranger's, or simply wrong.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder } from "../support/binary";
import { type Files, item, library, place, project, randomFrom, runWith, treeOf, xmlModel } from "./project";

function assertRefused(pack: string, reason: RegExp) {
  const { status, stderr } = blockyard(["check", "."], { cwd: pack });
  assert.equal(status, 1);
  assert.match(stderr, reason);
}

const withTree = (tree: string) => ({ "default.project.json": `{\n"tree":\n${tree}\n}` });
const doubling = Object.fromEntries(
  Array.from({ length: 40 }, (_, i) => {
    const next = i < 39 ? { $path: `${i + 1}.project.json` } : { $className: "Folder" };
    return [`${i}.project.json`, { tree: { $className: "Folder", A: next, B: next } }];
  }),
);

const MISTAKES: Record<string, [Files, RegExp]> = {
  "a missing comma": [
    withTree('{ "$path": "src"\n"A": {} }'),
    /^default.project.json:4: expected `,` or `}`, but found `"`/,
  ],
  "an open string": [{ "src/a.json": '\n["a]' }, /^src\/a.json:2: this string is not closed/],
  "an open comment": [
    { "src/a.meta.json": "/* {}", "src/a.lua": "" },
    /^src\/a.meta.json:1: this comment is never closed/,
  ],
  "a lone backslash": [withTree('{ "$path": "src\\main" }'), /:3: this string has a bad escape/],
  "Latin-1": [{ "src/a.txt": Buffer.from("\ncafé", "latin1") }, /^src\/a.txt:2: this line is not UTF-8/],
  "UTF-16": [{ "src/a.lua": Buffer.from("\uFEFFreturn 1", "utf16le") }, /^src\/a.lua: it is UTF-16/],
  "no tree": [{ "default.project.json": "{}" }, /:1: `tree` is missing/],
  "a misspelt key": [
    withTree('{ "$classname": "Folder" }'),
    /:3: `\$classname` is unknown; did you mean \$className\?/,
  ],
  "a misspelt path": [withTree('{ "$path": "scr" }'), /:3: there is no scr in the project's folder/],
  "no class": [withTree('{ "$className": "DataModel",\n"Workspaec": {} }'), /:4: Workspaec needs a `\$className`/],
  "two classes": [withTree('{ "$className": "Part", "$path": "src/x.lua" }'), /:3: .* src\/x.lua is a ModuleScript/],
  "a short vector": [
    withTree('{ "$className": "Part", "$properties": {\n"Size": [1] } }'),
    /:4: `Size` must be a list of 3/,
  ],
  "a model with two roots": [{ "src/a.rbxmx": xmlModel(item("Part"), item("Part")) }, /^src\/a.rbxmx: .* this has 2/],
  "a damaged model": [{ "src/a.rbxm": "hello" }, /^src\/a.rbxm: it is not a Roblox model/],
  "a path to above": [withTree('{ "$path": "src/../../x" }'), /:3: src\/..\/..\/x is outside the project's folder/],
  "an absolute path": [withTree('{ "$path": "/x.txt" }'), /:3: \/x.txt is outside the project's folder/],
  "a project in itself": [withTree('{ "$path": "." }'), /^default.project.json: it leads back to itself/],
  "projects that double": [
    { ...doubling, ...withTree('{ "$path": "0.project.json" }') },
    /more than 50000 files and entries|more than \d+ s/,
  ],
  "deep JSON": [{ "src/a.json": "[".repeat(100000) }, /^src\/a.json:1: it is nested more than 250 deep/],
  "deep entries": [
    withTree(`${'{"$className":"Folder","A":'.repeat(220)}{"$className":"Folder"}${"}".repeat(220)}`),
    /nested more than 200 deep/,
  ],
  "deep folders": [{ [`src/${"a/".repeat(120)}b.lua`]: "" }, /nested more than 100 deep/],
  "a huge file": [{ "src/a.txt": "a".repeat(5 << 20) }, /^src\/a.txt: .* larger than 4 MB/],
  "a long script": [{ "src/a.lua": " ".repeat(2 << 20) }, /^src\/a.lua: Source is longer than 1048576 characters/],
  "an open glob": [
    { "default.project.json": { globIgnorePaths: ["{a"], tree: { $path: "src" } } },
    /:3: this is not a glob/,
  ],
};

for (const [name, [files, reason]] of Object.entries(MISTAKES))
  test(`the error for ${name} says where and why`, () => assertRefused(library({ "src/x.lua": "", ...files }), reason));

test("a link brings in nothing from outside, and cannot make a cycle", () => {
  const outside = folder({ "secret.txt": "hush", "default.project.json": '{ "tree": { "$className": "Part" } }' });
  const pack = library({ "src/own.txt": "" });
  symlinkSync(outside, join(pack, "src/folder"));
  symlinkSync(join(outside, "secret.txt"), join(pack, "src/file.txt"));
  symlinkSync("own.txt", join(pack, "src/twin.txt"));
  assert.deepEqual(treeOf(pack), ["Lib:Folder", "Lib.own:StringValue", "Lib.twin:StringValue"]);
  assert.match(runWith(pack, "").stderr, /left out: src\/file.txt .*, src\/folder /);
  symlinkSync(".", join(pack, "src/again"));
  assertRefused(pack, /^src\/again: it leads back to itself/);

  const linked = project({});
  symlinkSync(join(outside, "default.project.json"), join(linked, "default.project.json"));
  assertRefused(linked, /it is not a file in the project's folder/);
});

test("a glob with many stars takes no time", () => {
  const pack = library({ [`src/${"a".repeat(90)}.txt`]: "" }, { globIgnorePaths: [`${"*a".repeat(60)}b`] });
  assert.equal(treeOf(pack).length, 2);
});

test("a project cannot set what is the host's", () => {
  const $properties = { Owner: 5, Pack: "stock", File: "elsewhere", Source: "error('here')" };
  const pack = place({ ReplicatedStorage: { Odd: { $className: "ModuleScript", $properties } } });
  const { stdout, stderr } = runWith(
    pack,
    "print(game.ReplicatedStorage.Odd.Owner) require(game.ReplicatedStorage.Odd)",
  );
  assert.equal(stdout, "-1\n");
  assert.match(stderr, /lacks: File, Owner, Pack\n.*game\/default.project.json\/Odd:1: here/s);
});

test("whatever stands in place of a value, the project loads or the error names its file", () => {
  const pick = randomFrom(3);
  const frame = {
    CFrame: {
      position: [0, 0, 0],
      orientation: [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ],
    },
  };
  const properties = { Size: [1, 2, 3], CFrame: frame, Tags: ["a"], BrickColor: 21, Attributes: { A: { Bool: true } } };
  const whole = JSON.stringify({
    name: "game",
    globIgnorePaths: ["*.md"],
    syncRules: [{ pattern: "*.x", use: "text", suffix: ".x", exclude: "y" }],
    tree: {
      $className: "DataModel",
      Lighting: { $properties: { ClockTime: 3 }, $attributes: { Rojo_Target_X: "p" } },
      Workspace: {
        Part: { $className: "Part", $id: "p", $properties: properties, $attributes: { Rojo_Id: "q" } },
        Code: { $className: "Script", $path: { optional: "src" }, $properties: { RunContext: "Server", Source: "" } },
      },
    },
  });
  const oddities = [
    null,
    true,
    -1,
    1e300,
    "",
    "\0",
    "DataModel",
    "Workspace",
    "ServerStorage",
    [],
    [[]],
    {},
    { Enum: 9e18 },
    { Instance: 1 },
    { Vector3: [1e39, 0, 0] },
  ];
  for (let round = 0; round < 200; round++) {
    let left = pick(...Array(60).keys());
    const changed = JSON.parse(whole, (_, value) => (left-- === 0 ? pick<unknown>(...oddities) : value));
    const { status, stderr } = runWith(project({ "default.project.json": JSON.stringify(changed), "src/a.x": "" }), "");
    if (status !== 0)
      assert.match(stderr, /^(blockyard: \S+default.project.json|game\/src\/Code):\d+: /m, JSON.stringify(changed));
  }
});
