// Taking, changing and forgetting names, and the personal links that lead to them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { probePack } from "../support/probe_pack";
import { type Guest, join, newStorage, type Server, serverFor, until } from "../support/server";

const idOf = (guest: Guest) => guest.last("welcome")!.id;
const lua = (server: Server, expression: string) => server.console(`lua print(${expression})`);

async function build(guest: Guest, x: number): Promise<void> {
  const before = guest.named("Block").length;
  await guest.use("Put");
  guest.clickAt(x, 0);
  await until(() => guest.named("Block").length > before);
}

async function leave(server: Server, ...guests: Guest[]): Promise<void> {
  for (const guest of guests) guest.close();
  const names = guests.map((guest) => `${guest.last("welcome")?.name} `);
  await until(
    async () =>
      !(await server.console("players")).split("\n").some((row) => names.some((name) => row.startsWith(name))),
  );
}

test("one browser can take only so many names, and keeps those", async (t) => {
  const { server, enter } = await serverFor(t);
  const storage = newStorage();
  for (let i = 0; i < 8; i++) await enter(`Name${i}`, server.invite, { storage });
  await assert.rejects(join(server.invite, "Ninth", { storage }), /too many names/);
  await enter("Name0", server.invite, { storage });
  await enter("Ninth");
});

test("new names come at a limited rate, which refusals, admins and returning players do not use up", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { new_names_per_hour: 2 } });
  const ana = await enter("Ana");
  await enter("Root", server.admin);
  for (const name of ["Ana", "<>"]) await assert.rejects(join(server.invite, name), /taken|may hold only/);
  const ben = await enter("Ben");
  await assert.rejects(join(server.invite, "Cam"), /Too many new players/);
  await enter("", await ana.personalLink());
  await enter("Root2", server.admin);
  await leave(server, ben);
  await server.console("forget Ben");
  await enter("Cam");
});

test("as many as the world holds can join at once from one address", async (t) => {
  const { server, enter } = await serverFor(t);
  await Promise.all(Array.from({ length: 256 }, (_, i) => enter(`P${i}`)));
  assert.equal((await server.metrics()).players, 256);
});

test("forgetting makes room, loses nothing, lifts no ban and never gives a UserId out again", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()], settings: { max_known_players: 7 } });
  const guests = [];
  for (const name of ["Here", "Builder", "Robbed", "Banned", "Muted", "Idle", "Last"]) guests.push(await enter(name));
  const [here, builder, robbed, , , idle, last] = guests;
  await build(builder, 40);
  await build(robbed, 60);
  await server.console(`workspace["Robbed.reg"].Block:Destroy()`);
  here.send(["trust", idOf(idle), true]);
  await server.console("ban Banned");
  await server.console("mute Muted");
  await until(() => here.last("players")?.players.some(({ trusted }) => trusted));
  await leave(server, ...guests.slice(1));
  await server.restart();
  await until(() => here.all("welcome")[1] && here.last("players")?.away.length);
  await assert.rejects(join(server.invite, "New"), /no room/);

  const refusals = {
    Here: /connected/,
    Builder: /still owns/,
    Banned: /lift a ban/,
    Muted: /lift a mute/,
    X: /Nobody/,
  };
  for (const [name, reason] of Object.entries(refusals)) assert.match(await server.console(`forget ${name}`), reason);
  assert.match(await server.console("FORGET  Unused "), /forgotten: 2\. Kept: 5/);
  await until(() => here.last("players")?.away.length === 0 && here.named("Idle.reg").length === 0);
  assert.equal(here.named("Block").length, 1);
  await server.restart();
  await assert.rejects(join(server.address + new URL(await last.personalLink()).hash, ""), /not valid/);
  assert.equal(idOf(await enter("Last", server.invite, { storage: last.storage })), 8);
  assert.equal(idOf(await enter("Idle")), 9);
  await assert.rejects(join(server.invite, "Other", { storage: guests[3].storage }), /banned/);
});

test("a name's activity is saved though no player sends anything after it", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [ana, idle] = [await enter("Ana"), await enter("Idle")];
  await ana.use("Put");
  ana.send(["aim", [40, 100, 0], [0, -1, 0]], ["button", 1, true]);
  await until(() => ana.named("Block").length === 1);
  await leave(server, ana, idle);
  await server.console("clear Ana");
  await server.stop("SIGKILL");
  await server.start();
  assert.match(await server.console("players all"), /^Ana .* 0 owned/);
  assert.match(await server.console("forget unused"), /forgotten: 1\. Kept: 1/);
});

test("a player who comes back is not forgotten for building nothing", async (t) => {
  const { server, enter } = await serverFor(t);
  const [regular, passer] = [await enter("Regular"), await enter("Passer")];
  await leave(server, regular, passer);
  await leave(server, await enter("Regular", server.invite, { storage: regular.storage }));
  assert.match(await server.console("forget unused"), /forgotten: 1\./);
  assert.match(await server.console("players all"), /^Regular /);
});

test("a banned browser's other names can be forgotten, and the browser stays banned", async (t) => {
  const { server, enter } = await serverFor(t);
  const storage = newStorage();
  for (const name of ["Spam1", "Spam2", "Spam3"]) await enter(name, server.invite, { storage });
  const phone = await enter("", await (await enter("Spam4", server.invite, { storage })).personalLink());
  await server.console("ban Spam2");
  assert.match(await server.console("forget unused"), /forgotten: 2\./);
  assert.match(await server.console("players all"), /^Spam2 .*banned\nSpam4 .*banned\n0 connected/);
  for (const browser of [storage, phone.storage])
    await assert.rejects(join(server.invite, "Spam1", { storage: browser }), /banned/);
});

test("a rollback brings back the blocks of a name that was forgotten since", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [ana, eve] = [await enter("Ana"), await enter("Eve", server.admin)];
  await build(ana, 40);
  await until(() => eve.named("Block").length === 1);
  await eve.use("Delete");
  eve.clickAt(40, 0);
  await until(() => eve.named("Block").length === 0);
  await leave(server, ana);
  assert.match(await server.console("forget ana"), /Ana is forgotten/);
  await enter("Ana");
  await server.console("rollback Eve 5");
  await until(() => eve.named("Block").length === 1);
  assert.equal(
    await lua(server, `workspace["Ana (forgotten).reg"].Block.Owner, #workspace["Ana.reg"]:GetChildren()`),
    "1\t0",
  );
});

test("a personal link works on any device, in a closed world and after a restart, and both devices go on working", async (t) => {
  const { server, enter } = await serverFor(t);
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  const link = await ana.personalLink();
  await server.console("close");
  await server.console("relink invite");
  await leave(server, ana, ben);
  await server.restart();
  const phone = await enter("Ignored", link);
  assert.deepEqual([idOf(phone), await phone.personalLink()], [idOf(ana), link]);
  for (const { storage } of [ana, phone, ana, phone])
    assert.equal(idOf(await enter("", server.address, { storage })), idOf(ana));
  await server.console("open");
  for (const name of ["Ben", "New"])
    await assert.rejects(join(server.address, name, { storage: phone.storage }), /need an invite link/);
  for (const id of [idOf(ben), 0, 99, 2 ** 32 + idOf(ana)])
    await assert.rejects(join(link.replace(/player-\d+/, `player-${id}`), "Ana"), /personal link is not valid/);
  await assert.rejects(join(link.slice(0, -33), "Ana"), /need an invite link/);
});

test("an admin can look up a personal link, and release ends it", async (t) => {
  const { server, enter } = await serverFor(t);
  const [ana, root] = [await enter("Ana"), await enter("Root", server.admin)];
  const link = await ana.personalLink();
  root.send(["console", "links ana"]);
  assert.equal((await until(() => root.last("output"))).text.split(" ")[0], link);
  const { storage } = await enter("", link);
  assert.match(await server.console("release Ana"), /can take it again.*`relink invite`/);
  await assert.rejects(join(link, ""), /not valid/);
  await enter("Ana", server.invite, { storage: ana.storage });
  await assert.rejects(join(link, "", { storage }), /not valid/);
});

test("replacing a leaked link shuts out whoever used it, but never the first browser", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana");
  const leaked = await ana.personalLink();
  const [tablet, thief] = [await enter("", leaked), await enter("", leaked)];
  await thief.ask(["relink"]);
  await assert.rejects(join(server.invite, "Ana", { storage: tablet.storage }), /taken/);
  await enter("", leaked, { storage: thief.storage });
  const back = await enter("", server.address, { storage: ana.storage });
  await back.ask(["relink"]);
  for (const link of [leaked, await thief.personalLink(), server.address])
    await assert.rejects(join(link, "Ana", { storage: thief.storage }), /not valid|need an invite/);
  assert.equal(idOf(await enter("", await back.personalLink())), idOf(ana));
});

test("past the limit on linked browsers, the one unused for longest is signed out", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { max_linked_browsers: 2 } });
  const ana = await enter("Ana");
  const link = await ana.personalLink();
  const [first, second] = [await enter("", link), await enter("", link)];
  await enter("", server.address, { storage: first.storage });
  const third = await enter("", link);
  for (const { storage } of [ana, first, third]) await enter("", server.address, { storage });
  await assert.rejects(join(server.address, "", { storage: second.storage }), /need an invite link/);
});

test("a ban follows a personal link, and spares others who only opened it", async (t) => {
  const { server, enter } = await serverFor(t);
  const [eve, ben, cam] = [await enter("Eve"), await enter("Ben"), await enter("Cam")];
  const link = await eve.personalLink();
  await enter("", link, { storage: ben.storage });
  const phone = await enter("", link);
  const borrowed = await enter("", await cam.personalLink(), { storage: eve.storage });
  await server.console("ban Eve");
  await until(() => phone.last("denied") && borrowed.last("denied"));
  await assert.rejects(join(link, ""), /banned/);
  for (const name of ["Eve", "Eve2"])
    await assert.rejects(join(server.invite, name, { storage: phone.storage }), /banned/);
  await assert.rejects(join(server.address, "Cam", { storage: eve.storage }), /banned/);
  await enter("Ben", server.address, { storage: ben.storage });
  await enter("Cam", server.address, { storage: cam.storage });
});

test("renaming keeps blocks, trust, the folder, the link and other devices in step", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [laptop, ben] = [await enter("Ana"), await enter("Ben")];
  const link = await laptop.personalLink();
  const ana = await enter("", link);
  await build(ana, 40);
  ben.send(["trust", idOf(ana), true]);
  assert.match(`${(await ana.ask(["rename", " BEN "])).problem}`, /Ben is taken/);
  assert.match(`${(await ana.ask(["rename", "<b>"])).problem}`, /may hold only/);
  assert.equal((await ana.ask(["rename", "ANA"])).name, "ANA");
  assert.equal((await ana.ask(["rename", " Zoe\u0308  Li "])).name, "Zoë Li");
  await until(() => ben.last("players")?.players.some(({ name, trusted }) => name === "Zoë Li" && trusted));
  assert.equal(ben.last("chat")?.text, "ANA is now called Zoë Li");
  assert.equal(
    await lua(server, `game.Players["Zoë Li"].Character.Name, #workspace["Zoë Li.reg"]:GetChildren()`),
    "Zoë Li\t1",
  );
  assert.notEqual(idOf(await enter("Ana")), idOf(ana));

  await server.restart();
  await until(() => ana.all("welcome")[1]);
  const back = await enter("Ana", server.invite, { storage: laptop.storage });
  assert.deepEqual([idOf(back), back.last("welcome")?.name, await back.personalLink()], [idOf(ana), "Zoë Li", link]);
  await build(back, 60);
  await leave(server, back);
  assert.match(await server.console("rename zoë li: Zed"), /now called Zed/);
  await until(() => ben.last("players")?.away[0]?.name === "Zed");
  await server.console("rollback Zed 5");
  await until(() => ben.named("Block").length === 0);
  assert.deepEqual([ben.named("Zed.reg").length, ben.named("Zoë Li.reg").length], [1, 0]);
});

test("renaming is limited, and is no way round a mute", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { renames_per_hour: 2 } });
  const ana = await enter("Ana");
  await server.console("mute Ana");
  assert.match(`${(await ana.ask(["rename", "Hello all"])).problem}`, /muted/);
  await server.console("unmute Ana");
  for (const name of ["One", "Two"]) assert.equal((await ana.ask(["rename", name])).problem, null);
  const back = await enter("", server.address, { storage: ana.storage });
  assert.match(`${(await back.ask(["rename", "Three"])).problem}`, /2 times an hour/);
});

test("trust in a friend who is away is listed, and can be withdrawn", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [ana, ben, cam] = [await enter("Ana"), await enter("Ben"), await enter("Cam")];
  await build(ana, 40);
  ana.send(["trust", idOf(ben), true]);
  await leave(server, ben, cam);
  await server.restart();
  await until(() => ana.all("welcome")[1] && ana.last("players")?.away.length);
  assert.deepEqual(ana.last("players")?.away, [{ id: idOf(ben), name: "Ben" }]);
  ana.send(["trust", idOf(ben), false]);
  await until(() => ana.last("players")?.away.length === 0);
  const back = await enter("Ben", server.address, { storage: ben.storage });
  await back.use("Delete");
  back.clickAt(40, 0);
  assert.equal((await until(() => back.last("refusal"))).code, 0xbe);
});

test("a player can trust 1,000 others, is told at the limit, and can then make room", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { new_names_per_hour: 2000 } });
  const ids: number[] = [];
  while (ids.length < 1030) {
    const guests = await Promise.all(Array.from({ length: 10 }, (_, i) => join(server.invite, `P${ids.length + i}`)));
    ids.push(...guests.map(idOf));
    for (const guest of guests) guest.close();
  }
  await until(async () => (await server.metrics()).players === 0);
  const ana = await enter("Ana");
  const trusted = () => ana.last("players")?.away.map(({ id }) => id) ?? [];
  for (const id of ids) ana.send(["trust", id, true]);
  await until(() => ana.last("chat")?.text.includes("cannot trust more") && trusted().length >= 1000);
  const last = ids.at(-1)!;
  assert.ok(!trusted().includes(last));
  ana.send(["trust", ids[0], false], ["trust", last, true]);
  await until(() => trusted().includes(last) && !trusted().includes(ids[0]));
});
