// The server's end of the admin's window, and the console commands that came with it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Requests } from "../../client/admin/requests";
import { folder } from "../support/binary";
import { probePack, put } from "../support/probe_pack";
import { type Guest, type Server, serverFor, until } from "../support/server";

function windowOf(guest: Guest): Requests {
  const requests = new Requests((input) => guest.send(input));
  let read = guest.messages.length;
  guest.onChange = () => {
    while (read < guest.messages.length) requests.receive(guest.messages[read++]);
  };
  return requests;
}

const POSITIONS = `local all = {}
for _, part in ipairs(workspace:GetDescendants()) do
  if part.Name == "Block" then table.insert(all, tostring(part.Position)) end
end
table.sort(all) print(table.concat(all, "; "))`.replaceAll("\n", " ");
const blocks = (server: Server) => server.console(`lua ${POSITIONS}`);

async function edit(guest: Guest, tool: "Put" | "Lift", x: number, button: 1 | 2 = 1) {
  await guest.use(tool);
  guest.send(["aim", [x, 100, 0], [0, -1, 0]], ["button", button, true], ["button", button, false]);
  await guest.answered();
}

/** Ana builds three blocks. Mal, whom she trusts, deletes one, lifts one twice, and builds two, of which he deletes one. */
async function grief(server: Server, ana: Guest, mal: Guest) {
  for (const x of [20, 30, 40]) await edit(ana, "Put", x);
  ana.send(["trust", mal.last("welcome")!.id, true], ["chat", "Come in"]);
  await until(() => mal.named("Block").length === 3 && mal.last("chat")?.text === "Come in");
  const before = await blocks(server);
  await edit(mal, "Lift", 20, 2);
  for (const _ of [1, 2]) await edit(mal, "Lift", 30);
  for (const x of [50, 60]) await edit(mal, "Put", x);
  await edit(mal, "Lift", 60, 2);
  return { before, after: await blocks(server) };
}

test("a preview changes nothing and foretells the rollback, which can be taken back and done again", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const { before, after } = await grief(server, await enter("Ana"), await enter("Mal"));
  assert.notEqual(before, after);
  assert.match(await server.console("unrollback Mal"), /No rollback of Mal/);
  for (const author of ["Mal", "player: mal"]) {
    assert.deepEqual((await server.console(`preview ${author} 5`)).split("\n").slice(0, 2), [
      "Owned by Ana: 0 removed, 1 brought back, 1 changed back",
      "Owned by Mal: 1 removed, 0 brought back, 0 changed back",
    ]);
    const foretold = (await server.console(`preview ${author} 5`)).match(/about (\d+) changes/)?.[1];
    assert.equal(await blocks(server), after);
    assert.match(await server.console(`rollback ${author} 5`), new RegExp(`^${foretold} changes undone; 0 kept`));
    assert.equal(await blocks(server), before);
    assert.match(await server.console(`preview ${author} 5`), /^That rollback would undo about 0 changes/);
    assert.match(await server.console("unrollback pack:probe"), /No rollback of/);
    assert.match(await server.console(`unrollback ${author}`), /^\d+ changes undone; 0 kept[^\n]*$/);
    assert.equal(await blocks(server), after);
    assert.match(await server.console(`unrollback ${author}`), /No rollback of/);
  }
  await server.console("rollback pack:probe 5");
  assert.equal(await blocks(server), "");
  await server.console("unrollback pack:probe");
  await server.restart();
  assert.equal(await blocks(server), after);
  await server.console("rollback Mal 5");
  assert.equal(await blocks(server), before);
});

test("taking a rollback back keeps what was done since", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const ana = await enter("Ana");
  await grief(server, ana, await enter("Mal"));
  await server.console("rollback Mal 5");
  await until(() => JSON.stringify(ana.named("Block").map((block) => block.properties.CFrame)).includes("[20,"));
  await edit(ana, "Lift", 20);
  assert.match(await server.console("unrollback Mal"), /undone; 1 kept/);
  assert.equal(await blocks(server), "20, 10, 0; 30, 20, 0; 40, 0, 0; 50, 0, 0");
  assert.match(await server.console("recent"), /^.* Mal \(probe\) /);
});

test("the window's answers go to it alone, and only while its player is an admin", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [root, ana, mal] = [await enter("Root", server.admin), await enter("Ana"), await enter("Mal")];
  const window = windowOf(root);
  await grief(server, ana, mal);

  const { mark, changes } = (await window.ask("changes", "0")).data!;
  assert.deepEqual([changes[0].player, changes[0].pack, changes.at(-1)!.player], ["Mal", "probe", "Ana"]);
  assert.ok(changes.some(({ change, others }) => others && /^removed Ana's Block/.test(change)));
  assert.deepEqual(await window.ask("changes", `${mark}`), { lines: [] });

  const [rolled, players] = await Promise.all([window.run("rollback player:Mal 5"), window.ask("players", "MA")]);
  assert.match(rolled.lines[0].text, /changes undone/);
  assert.deepEqual(
    players.data!.players.map(({ name, owned }) => [name, owned]),
    [["Mal", 0]],
  );
  for (const line of ["print(1)", "", "?", "?nothing", "?changes", "?preview Mal", "kick Nobody", "kick =1"])
    assert.equal((await window.run(line)).lines[0].error, true, line);
  assert.deepEqual(root.all("output"), []);
  assert.match(server.log, /Root asked in the admin's window: rollback player:Mal 5/);
  assert.doesNotMatch(server.log, /\?players/);

  await server.console("relink admin");
  for (const guest of [root, mal]) {
    const answers = guest.all("admin").length;
    guest.send(["admin", 1, "?players"], ["admin", 2, "kick Ana"]);
    await until(() => guest.all("output").filter(({ text }) => text === "The console is for admins.").length === 2);
    assert.equal(guest.all("admin").length, answers);
  }
  assert.match(await server.console("players"), /3 connected/);
});

test("the window lists packs with their services and faults", async (t) => {
  const manifest = `return { name = "shop", tools = { { name = "Put", script = "put.lua" } },
    services = { { name = "Till", script = "till.lua" } } }`;
  const pack = folder({
    "tools.lua": manifest,
    "put.lua": put,
    "till.lua": "task.spawn(error, 'empty') task.wait(99)",
  });
  const { server, enter } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const window = windowOf(await enter("Root", server.admin));
  const shop = async () => (await window.ask("packs")).data!.packs.find(({ name }) => name === "shop")!;
  const till = async () => (await shop()).programs.find(({ name }) => name === "Till")!;
  assert.deepEqual([(await shop()).trusted, (await till()).running], [true, true]);
  assert.match((await till()).trouble!, /empty/);
  await window.run("stop shop/Till");
  assert.equal((await till()).running, false);
});
