// What the editor offers at a place in a script, from the tables that a real server lists.
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, Completer } from "../../client/editor/api";
import { EditorHost } from "../../client/editor/host";
import { join, startServer } from "../support/server";
import { printed } from "../support/tools";

const server = await startServer();
const api = (await (await fetch(`${server.address}api.json`)).json()) as Api;
const completer = new Completer(api);
const labels = (before: string) => completer.suggest(before).map(({ label }) => label);

/** What comes before the cursor, a word that is offered there, and one that is not. */
const CASES = [
  ["", "tool", "service"],
  ["", "ipairs", "sim"],
  ["local speed, size = 1, 2\n", "size", "script"],
  ["tool.", "Mouse", "Commit"],
  ["tool:", "Commit", "Mouse"],
  ["print(tool.Mouse.Target.", "Transparency", "Volume"],
  ["tool.Mouse.Hit.Position.", "Magnitude", "new"],
  ["tool.Mouse.Button1Down:", "Connect", "Destroy"],
  ["Vector3.", "new", "Magnitude"],
  ["Vector3.new(f(1), (2), 3):", "Cross", "Inverse"],
  ["math.", "floor", "format"],
  ["math.", "clamp", "rep"],
  ["string.", "format", "dump"],
  ["task.", "wait", "Name"],
  ["Enum.", "Material", "Glass"],
  ["part.Material = Enum.Material.", "Glass", "Material"],
  ["Enum.Material.Glass.", "Value", "Glass"],
  ['local light = Instance.new("PointLight")\nlight.', "Brightness", "Size"],
  ["local a = tool.Mouse\nlocal b = a.Target\nlocal c = b:Clone()\nc.", "Color", "Target"],
  ["local a = Vector3.one\nlocal a = CFrame.new()\na.", "LookVector", "Magnitude"],
  ['game:GetService("Players"):', "GetPlayers", "Raycast"],
  ["workspace.Tower.", "Position", "Gravity"],
  ["for _, item in ipairs(tool.Selection) do\n  item:", "PivotTo", "Commit"],
  ["tool.Selection[1].", "Name", "Mouse"],
  ["tool.Nudged:Connect(function(direction)\n  direction.", "X", "Name"],
  ['print("a" ..', "tostring", "X"],
];

test("members follow from the types of globals, calls, locals and parameters", () => {
  for (const [before, offered, other] of CASES) {
    assert.ok(labels(before).includes(offered), `${offered} after ${before}`);
    assert.ok(!labels(before).includes(other), `${other} after ${before}`);
  }
});

test("nothing is offered for a new name, or for what is unknown", () => {
  for (const before of ["local ", "nothing.", "local a = a\na.", "constructor.", "Enum.constructor.", "1.", ")."])
    assert.deepEqual(labels(before), [], before);
});

test("the names of classes are offered in the strings that take one", () => {
  const inString = (before: string) => completer.suggestInString(before).map(({ label }) => label);
  assert.ok(inString('Instance.new("').includes("Part") && !inString('Instance.new("').includes("Workspace"));
  assert.ok(inString("game:GetService('").includes("Players") && !inString("game:GetService('").includes("Part"));
  assert.ok(inString('x:IsA("').includes("BasePart"));
  assert.deepEqual(inString('print("'), []);
});

test("every global and library function that is offered exists in a tool", async (t) => {
  const ana = await join(server.admin, "Ana");
  t.after(() => {
    ana.close();
    return server.stop();
  });
  const globals = completer.suggest("").filter(({ type }) => type !== "keyword");
  const instances = ["tool", "game", "workspace", "Workspace"];
  const libraries = globals.map(({ label }) => label).filter((name) => !instances.includes(name));
  const paths = libraries.flatMap((name) => [name, ...labels(`${name}.`).map((member) => `${name}.${member}`)]);
  const lines = paths.map((path) => `if not pcall(function() assert(${path}) end) then print("${path}") end`);
  const source = `${lines.join("\n")}\nprint("done")`;
  new EditorHost(ana.connection.runtime).load({ name: "All", source, selects: false }, true);
  assert.ok(paths.includes("Color3.fromHex"));
  assert.deepEqual(printed(ana), ["done"]);
});
