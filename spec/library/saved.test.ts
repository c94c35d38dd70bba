// Saved items between a real server and the page's runtime.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { folder, output } from "../support/binary";
import { linkFor } from "../support/link";
import { daysAgo } from "../support/past";
import { type Guest, serverFor, until } from "../support/server";
import { fieldOf, isRunning, joined, printed, type } from "../support/tools";

const packs = ["spec/library"];

/** Makes the call in shelf.lua, and waits for its results. */
async function call(guest: Guest, ...parts: unknown[]) {
  await guest.use("Shelf");
  const count = printed(guest).length;
  await type(guest, "Call", JSON.stringify(parts));
  return JSON.parse(await until(() => printed(guest)[count]));
}

const names = async (guest: Guest) => (await call(guest, "ListSaved"))[0].map(({ Name }: { Name: string }) => Name);

test("what is called saved outlasts a kill, and follows a rename, the personal link and a backup", async (t) => {
  const { server, enter } = await serverFor(t, { packs, settings: { save_interval: 1 } });
  const ana = await enter("Ana");
  const link = await ana.personalLink();
  await ana.ask(["rename", "Anna"]);
  assert.deepEqual(await call(ana, "Save", "first", "one"), [true]);
  assert.deepEqual(await call(ana, "SaveLong", "long", 3e6), [true]);
  await server.stop("SIGKILL");
  ana.close();
  await server.start();
  const phone = await enter("", link);
  assert.deepEqual(await names(phone), ["first", "long"]);
  assert.deepEqual(await call(phone, "Length", "long"), [3e6]);
  assert.deepEqual(await names(await enter("Ana")), []);

  await server.console("rollback Anna 10");
  assert.match(await server.console("history Anna"), /holds no change/);
  const world = join(folder(), "backup");
  output(["backup", world, "--world", server.world]);
  const restored = await serverFor(t, { packs, world });
  const again = await restored.enter("", link.replace(server.address, restored.server.address));
  assert.deepEqual(await call(again, "LoadSaved", "first"), ["one"]);
});

test("a change is made once, whatever is lost on the way", async (t) => {
  const { server, enter } = await serverFor(t, { packs, settings: { save_interval: 0.5 } });
  const link = await linkFor(t, server);
  const ana = await enter("Ana", link.to(server.invite));
  const sent = async (direction: "up" | "down", ...parts: unknown[]) => {
    await ana.answered();
    link.hold(direction);
    const before = link.sent[direction];
    const results = call(ana, ...parts);
    await until(() => link.sent[direction] > before && ana.connection.hasUnsent);
    return { results };
  };
  const mishaps = {
    cut: () => link.cut(),
    restart: () => server.restart().then(() => link.cut()),
    kill: async () => {
      await server.stop("SIGKILL");
      link.cut();
      await server.start();
    },
  };
  await call(ana, "Save", "0", "text");
  let step = 0;
  for (const direction of ["up", "down"] as const)
    for (const mishap of Object.values(mishaps)) {
      // A second try at the same rename would be refused.
      const { results } = await sent(direction, "RenameSaved", `${step}`, `${++step}`);
      await mishap();
      link.release();
      assert.deepEqual(await results, [true]);
    }
  assert.deepEqual(await names(ana), ["6"]);

  for (const [parts, wanted] of [
    [
      ["Save", "6", "other"],
      [false, 'The name "6" is taken.'],
    ],
    [["LoadSaved", "6"], ["text"]],
  ]) {
    link.hold("down");
    const [before, joins] = [link.sent.down, ana.all("welcome").length];
    const results = call(ana, ...parts);
    await until(() => link.sent.down > before);
    link.cut();
    link.release();
    await joined(ana, joins + 1);
    assert.deepEqual(await results, wanted);
  }
});

test("a full library adds nothing to anyone's join, and each limit is explained", async (t) => {
  const settings = { saved_items_per_player: 20, saved_mb_per_player: 2, saved_mb_per_world: 3, save_interval: 0 };
  const { server, enter } = await serverFor(t, { packs, settings });
  const link = await linkFor(t, server);
  const joining = async (name: string, address = server.invite) => {
    const before = link.sent.down;
    const guest = await enter(name, link.to(address));
    return { guest, bytes: link.sent.down - before };
  };
  const { guest: ana, bytes: plain } = await joining("Ana");
  assert.deepEqual(await call(ana, "Fill", 30, 100), [20, "You can keep at most 20 saved items. Delete one first."]);
  assert.deepEqual(await call(ana, "SaveLong", "Item 1", 2e6), [true]);
  assert.match((await call(ana, "SaveLong", "Item 2", 2e5))[1], /at most 2 MB of saved items/);
  const personal = await ana.personalLink();
  ana.close();
  await server.restart();
  const { guest: ben, bytes: bens } = await joining("Ben");
  const { guest: back, bytes: anas } = await joining("", personal);
  assert.ok(Math.max(anas, bens) < plain + 2000, `${anas} and ${bens} bytes, against ${plain}`);
  assert.match((await call(ben, "SaveLong", "a", 2e6))[1], /can raise saved_mb_per_world/);
  await call(back, "DeleteSaved", "Item 1");
  assert.deepEqual(await call(ben, "SaveLong", "a", 2e6), [true]);
});

test("`forget NAME` says what goes", async (t) => {
  const { server, enter } = await serverFor(t, { packs });
  const ana = await enter("Ana");
  await call(ana, "Save", "a", "one");
  ana.close();
  await until(async () => /0 connected/.test(await server.console("players")));
  assert.match(await server.console("forget Ana"), /Saved items that went with it: 1$/);
  assert.deepEqual(await names(await enter("Ana")), []);
});

test("nothing is called saved while the disk is full", async (t) => {
  const { server, enter } = await serverFor(t, { packs });
  const ana = await enter("Ana");
  await call(ana, "Save", "a", "one");
  server.limitFiles(0);
  const count = printed(ana).length;
  const results = call(ana, "Save", "b", "two");
  await until(() => /cannot be saved/.test(server.log));
  assert.equal(printed(ana).length, count);
  server.limitFiles("unlimited");
  assert.deepEqual(await results, [true]);
});

test("the player hears of a save that is refused after the Library has been closed", async (t) => {
  const setup = 'Instance.new("Part", workspace).Position = Vector3.new(40, 1, 40)';
  const { server, enter } = await serverFor(t, { setup, settings: { saved_items_per_player: 1 } });
  const link = await linkFor(t, server);
  const ana = await enter("Ana", link.to(server.invite));
  const shows = (text: string) => until(() => `${fieldOf(ana, "Status")?.value}`.startsWith(text));
  const save = async () => {
    ana.clickAt(40, 40);
    ana.send(["field", (await until(() => fieldOf(ana, "Save"))).window, "Save", true]);
  };
  const heard = () => ana.all("chat").flatMap(({ text }) => (/not saved/.test(text) ? [text] : []));
  await ana.use("Library");
  await save();
  await shows("Saved");
  await save();
  await shows("Not saved");
  link.hold("down");
  await save();
  await shows("Saving");
  await ana.use("Build");
  await until(() => !isRunning(ana, "Library"));
  link.release();
  await until(() => heard().length > 0);
  assert.deepEqual(heard(), ['"Build 2" was not saved. You can keep at most 1 saved items. Delete one first.']);
});

test("`forget unused` spares a name that has a library, however long it has been away", async (t) => {
  const { server, enter } = await daysAgo(8, () => serverFor(t, { packs }));
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  for (const guest of [ana, ben]) await call(guest, "Save", "a", "one");
  await call(ben, "DeleteSaved", "a");
  for (const guest of [ana, ben]) guest.close();
  await server.restart();
  assert.match(await server.console("forget unused"), /forgotten: 1\./);
  assert.deepEqual(await names(await enter("Ana", server.invite, { storage: ana.storage })), ["a"]);
});
