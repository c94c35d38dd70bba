// Several pages edit one player's written tools, and are closed at any moment. No text that was typed may be lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { Shelf } from "../../client/editor/shelf";
import { newStorage } from "../support/server";

function randomFrom(seed: number) {
  return (count: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) % count;
  };
}

/** A page whose requests are carried out one at a time, by `step`. */
function openPage(items: Map<string, string>, browser = newStorage()) {
  const waiting: (() => void)[] = [];
  const later = <Result>(act: () => Result) => new Promise<void>((resume) => waiting.push(resume)).then(act);
  const missing = () => assert.fail("Nothing is saved under that key.");
  const server = {
    list: () => later(() => [...items.keys()]),
    read: (key: string) => later(() => items.get(key) ?? missing()),
    save: (key: string, content: string) => later(() => void items.set(key, content)),
    delete: (key: string) => later(() => void (items.delete(key) || missing())),
  };
  const shelf = new Shelf({ server, browser, place: () => "unsent", onChange() {}, onNotice() {} });
  const step = async () => {
    await turn();
    const next = waiting.shift();
    next?.();
    await turn();
    return next !== undefined;
  };
  shelf.refresh();
  return { shelf, step, browser };
}

async function finish(page: ReturnType<typeof openPage>) {
  while (await page.step());
  return page.shelf.tools.map(({ text }) => text);
}

const FIRST = { name: "Lift", source: "", selects: false };

test("every word that any page has typed is in some tool at the end", async () => {
  for (let seed = 1; seed <= 150; seed++) {
    const random = randomFrom(seed);
    const items = new Map([["first", JSON.stringify({ ...FIRST, replaces: [] })]]);
    const browsers = [newStorage(), newStorage()];
    const pages = [0, 0, 1].map((index) => openPage(items, browsers[index]));
    const words = [];
    for (let move = 0; move < 80; move++) {
      const at = random(pages.length);
      const { shelf, step, browser } = pages[at];
      const [tool, choice] = [shelf.tools[random(shelf.tools.length || 1)], random(12)];
      if (choice < 3 && tool)
        shelf.change(tool, { source: `${tool.text.source}<${words.push(`<${words.length + 1}>`)}>` });
      else if (choice === 3) shelf.save();
      else if (choice === 4 && random(2)) shelf.refresh();
      else if (choice === 4) pages[at] = openPage(items, browser);
      else await step();
    }
    for (const browser of browsers) await finish(openPage(items, browser));
    const texts = await finish(openPage(items));
    for (const word of words)
      assert.ok(
        texts.some(({ source }) => source.includes(word)),
        `seed ${seed}: ${word}`,
      );
    assert.equal(new Set(texts.map(({ name }) => name)).size, texts.length);
  }
});

test("one page that is closed at any moment leaves one tool, with its last text", async () => {
  for (let seed = 1; seed <= 150; seed++) {
    const random = randomFrom(seed);
    const items = new Map([["first", JSON.stringify({ ...FIRST, replaces: [] })]]);
    let page = openPage(items);
    let source = "";
    for (let move = 0; move < 60; move++) {
      const [[tool], choice] = [page.shelf.tools, random(8)];
      if (choice < 2 && tool) source = `${move}`;
      if (choice < 2 && tool) page.shelf.change(tool, { source });
      else if (choice === 2) page.shelf.save();
      else if (choice === 3) page = openPage(items, page.browser);
      else await page.step();
    }
    assert.deepEqual(await finish(openPage(items, page.browser)), [{ ...FIRST, source }], `seed ${seed}`);
    assert.equal(items.size, 1, `seed ${seed}`);
  }
});

test("names are checked, and a taken one gets a number that fits", async () => {
  const page = openPage(new Map());
  await finish(page);
  const { shelf } = page;
  const long = "é".repeat(20);
  for (const name of ["Lift", "LIFT", "Lift 2", long, long]) shelf.add({ ...FIRST, name });
  const names = shelf.tools.map(({ text }) => text.name);
  assert.deepEqual(names, ["Lift", "LIFT 2", "Lift 3", long, `${"é".repeat(18)} 2`]);
  for (const name of ["", 'a"b', "a/b", "a:b", "a\n", `${long}e`, "lift"]) assert.ok(shelf.faultOfName(name), name);
  assert.equal(shelf.faultOfName("lift", shelf.tools[0]), undefined);
});
