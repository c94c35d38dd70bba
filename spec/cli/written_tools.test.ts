// Tools that players write in the page: their rights, and how their texts are kept. The panel has a browser test.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { EXAMPLE } from "../../client/editor/example";
import { EditorHost, errorIn, type ToolText } from "../../client/editor/host";
import { packOf } from "../../client/editor/pack";
import { Shelf } from "../../client/editor/shelf";
import { blockyard, folder, output } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, serverFor, until } from "../support/server";
import { isRunning, joined, printed } from "../support/tools";

const FOR_EVERYONE = { settings: { editor_for_everyone: "yes" } };

function editorOf(guest: Guest) {
  const host = new EditorHost(guest.connection.runtime);
  let heard = guest.messages.length;
  guest.onChange = () => {
    while (heard < guest.messages.length) host.receive(guest.messages[heard++]);
  };
  const quiet = { onChange() {}, onNotice() {} };
  const shelf = new Shelf({ server: host, browser: guest.storage, place: () => "unsent", ...quiet });
  const run = (source: string, name = "Mine") => host.load({ name, source, selects: false }, true);
  const texts = () => shelf.tools.map(({ text }) => `${text.name}: ${text.source}`).sort();
  return { host, shelf, run, texts };
}

const text = (name: string, source: string): ToolText => ({ name, source, selects: false });
const BUILD = `local part = Instance.new("Part") part.Name, part.Position = "Made", Vector3.new(30, 1, 0) tool:Commit(part)`;

test("a written tool builds as its player, history names it, and nobody else has it", async (t) => {
  const { server, enter } = await serverFor(t);
  const [ana, bo] = [await enter("Ana", server.admin), await enter("Bo")];
  editorOf(ana).run(`print("running") ${BUILD}`, "Früh 1");
  await until(() => bo.named("Made").length === 1);
  assert.deepEqual(printed(ana), ["running"]);
  assert.equal(isRunning(bo, "Früh 1"), undefined);
  assert.doesNotMatch(server.stdout + server.log, /running/);
  assert.match(await server.console("history Ana"), /Ana \(editor:Früh 1\) added/);
  ana.send(["undo"]);
  await until(() => bo.named("Made").length === 0);
});

test("an admin can roll back what one written tool did, and saving a text is no change", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana", server.admin);
  const { host, run } = editorOf(ana);
  run(BUILD, "Oops");
  run(BUILD.replace('"Made"', '"Kept"'), "Good");
  await host.save("key", "text");
  assert.equal((await server.console("history Ana")).match(/editor:/g)?.length, 2);
  await server.console("rollback pack:editor:Oops 10");
  await until(() => ana.named("Made").length === 0);
  assert.equal(ana.named("Kept").length, 1);
  assert.equal(await host.read("key"), "text");
});

test("it has no admin's power, even for an admin", async (t) => {
  const { server, enter } = await serverFor(t, FOR_EVERYONE);
  const [ana, bo] = [await enter("Ana", server.admin), await enter("Bo")];
  editorOf(bo).run(BUILD);
  await until(() => ana.named("Made").length === 1);
  const { run } = editorOf(ana);
  run(`print(tool:Commit(workspace["Bo.reg"].Made, { Transparency = 1 }))`);
  run(
    `local part = Instance.new("Part") part.Position, part.Locked = Vector3.new(40, 1, 0), true print(tool:Commit(part))`,
  );
  assert.equal(printed(ana).length, 2);
  for (const line of printed(ana)) assert.match(line, new RegExp(`^false\t${0xede}\t`));
});

test("the server refuses the commits and the saves of a player who may not have the editor", async (t) => {
  const { server, enter } = await serverFor(t);
  const bo = await enter("Bo");
  assert.equal((await until(() => bo.last("profile"))).hasEditor, false);
  const { host, run } = editorOf(bo);
  run(BUILD);
  const { code, message } = await until(() => bo.last("refusal"));
  assert.deepEqual([code, message], [0xede, "Only admins may write tools in this world"]);
  await until(() => bo.named("Made").length === 0);
  await assert.rejects(host.save("key", "text"), /Only admins/);
  run(`print(tool:Save("key", "text"))`);
  await until(() => /^false\tOnly admins/.test(`${printed(bo)}`));
  assert.deepEqual(await server.inspect(`print(workspace:FindFirstChild("Made", true))`), ["nil"]);
});

test("Run replaces the last version, even one that was kept off, and the tool outlasts a pack's reload", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "kit", tools = { { name = "Kit", script = "kit.lua" } } }`,
    "kit.lua": "",
  });
  const { server, enter } = await serverFor(t, { packs: [pack], settings: { stops_per_minute: 1 } });
  const ana = await enter("Ana", server.admin);
  const { host, run } = editorOf(ana);
  run("print(0)\nwhile true do end");
  assert.equal(errorIn("Mine", await until(() => printed(ana)[1]))?.line, 2);
  for (const version of [1, 2]) run(`tool.Mouse.Button1Down:Connect(function() print("version ${version}") end)`);
  writeFileSync(join(pack, "tools.lua"), `return { name = "kit", tools = { { name = "Other", script = "kit.lua" } } }`);
  await until(() => isRunning(ana, "Other") === false);
  ana.clickAt(40, 0);
  assert.deepEqual(
    printed(ana).filter((line) => line.startsWith("version")),
    ["version 2"],
  );
  host.unload("Mine");
  assert.equal(isRunning(ana, "Mine"), undefined);
});

test("errors are found at their lines", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana", server.admin);
  const { host, run } = editorOf(ana);
  assert.equal(host.check(`print("ran") local n: number = 1 n += 1`), undefined);
  assert.equal(host.check(""), undefined);
  assert.equal(host.check("\n\nif x then")?.line, 3);
  assert.equal(host.check("\nprint(“curly”)")?.line, 2);
  assert.ok(host.check("(".repeat(100_000)));
  assert.deepEqual(printed(ana), []);
  const name = "N".repeat(40);
  for (const source of ["error('no')", "error({})", "error('no', 0)", "tool:Window(5)", "local x = nil + 1"]) {
    run(`local function fail()\n\n  ${source}\nend\nfail()`, name);
    assert.equal(errorIn(name, `${printed(ana).at(-1)}`)?.line, 3, source);
  }
});

test("written tools share saved items, which are apart from the texts", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana", server.admin);
  const { host, run } = editorOf(ana);
  await host.save("key", "a text");
  run(`print(tool:Save("item", "kept"))`, "One");
  await until(() => printed(ana).length === 1);
  run(`print(#tool:ListSaved(), tool:LoadSaved("item"))`, "Two");
  assert.equal(await until(() => printed(ana)[1]), "1\tkept");
  assert.deepEqual(await host.list(), ["key"]);
});

test("texts are kept over a restart, for their player in any browser, and for nobody else", async (t) => {
  const { server, enter } = await serverFor(t, FOR_EVERYONE);
  const ana = await enter("Ana");
  const { shelf } = editorOf(ana);
  const large = "-- 😀\n".repeat(16_000);
  const [one, two] = [shelf.add(text("One", "1")), shelf.add(text("Two", "2"))];
  await shelf.save();
  shelf.change(one, { name: "Uno", source: large });
  await shelf.remove(two);
  await shelf.save();
  const link = await ana.personalLink();
  ana.close();
  await server.stop("SIGKILL");
  await server.start();
  const [again, bo] = [editorOf(await enter("", link)), editorOf(await enter("Bo"))];
  await Promise.all([again.shelf.refresh(), bo.shelf.refresh()]);
  assert.deepEqual([again.texts(), bo.texts()], [[`Uno: ${large}`], []]);
  assert.equal((await again.host.list()).length, 1);
});

test("a page that comes back over a dropped link does not write over what another has saved", async (t) => {
  const { server, enter } = await serverFor(t, FOR_EVERYONE);
  const link = await linkFor(t, server);
  const ana = await enter("Ana", link.to(server.invite));
  const first = editorOf(ana);
  const tool = first.shelf.add(text("Lift", "old"));
  await first.shelf.save();
  link.unplug();
  first.shelf.change(tool, { source: "typed offline" });
  first.shelf.save();
  const second = editorOf(await enter("", await ana.personalLink()));
  await second.shelf.refresh();
  second.shelf.change(second.shelf.tools[0], { source: "typed elsewhere" });
  await second.shelf.save();
  link.release();
  await joined(ana, 2);
  await first.shelf.refresh();
  await first.shelf.save();
  assert.deepEqual(first.texts(), ["Lift 2: typed elsewhere", "Lift: typed offline"]);
  assert.equal((await first.host.list()).length, 2);
});

test("a text that the server has no room for stays in the browser, and says why", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { saved_mb_per_player: 0.01 } });
  const ana = await enter("Ana", server.admin);
  const { shelf } = editorOf(ana);
  shelf.add(text("Large", "x".repeat(20_000)));
  await shelf.save();
  assert.match(shelf.problem, /at most 0.01 MB/);
  ana.close();
  const again = editorOf(await enter("Ana", server.admin, { storage: ana.storage }));
  await again.shelf.refresh();
  assert.equal(again.shelf.tools[0].text.source.length, 20_000);
  again.shelf.change(again.shelf.tools[0], { source: "small" });
  await again.shelf.save();
  assert.deepEqual([again.shelf.isSaved, again.shelf.problem], [true, ""]);
});

function unpacked(tool: ToolText): string {
  const { fileName, bytes } = packOf(tool);
  return join(folder(unzipSync(bytes)), fileName.replace(/\.zip$/, ""));
}

test("a downloaded pack passes its check and its spec, whatever the tool is called", () => {
  for (const name of ["My tool", "Stock", "Move", "-1", "家を建てる", "İ".repeat(20)]) {
    const pack = unpacked({ ...EXAMPLE, name, selects: name === "Move" });
    assert.match(output(["check", pack]), / 0 mistakes/, name);
    assert.match(output(["spec", pack]), /2 passed/, name);
  }
});

test("the zip installs as it is", () => {
  const { fileName, bytes } = packOf(EXAMPLE);
  const place = folder({ [fileName]: bytes });
  const world = ["--world", join(place, "world")];
  output(["run", join(folder({ "nothing.lua": "" }), "nothing.lua"), ...world]);
  output(["pack", "add", join(place, fileName), ...world]);
  assert.match(output(["pack", "list", ...world]), /my-tool/);
});

test("its spec fails for a tool that does", () => {
  const { status, stdout } = blockyard(["spec", unpacked(text("Bad", `tool.Mouse.Button1Down:Connect(error)`))]);
  assert.equal(status, 1);
  assert.match(stdout, /1 passed/);
});
