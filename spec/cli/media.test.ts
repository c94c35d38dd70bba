// How packs' sounds and pictures reach players, and what never does.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import { picture, tone } from "../support/media";
import { type Guest, type Server, serverFor, until } from "../support/server";

const RED = picture(2, 2, () => 0xff0000ff);
const BLUE = picture(2, 2, () => 0x0000ffff);

const pack = (name: string, files: Record<string, string | Uint8Array>, main = "") =>
  folder({
    "tools.lua": `return { name = "${name}", services = { { name = "Main", script = "main.lua" } } }`,
    "main.lua": main,
    ...files,
  });

async function download(server: Server, guest: Guest, text: string, kind?: "sound") {
  const url = await until(() => guest.last("profile") && guest.view.media.url(text, kind));
  const response = await fetch(server.address + url);
  return { url, response, bytes: Buffer.from(await response.arrayBuffer()) };
}

test("a player gets a pack's media, with the type that their bytes have", async (t) => {
  const files = { "art/a b&(c).png": RED, "hit.ogg": tone(0.1), "assets/123.png": BLUE };
  const { server, enter } = await serverFor(t, { packs: [pack("art", files)] });
  const ana = await enter("Ana");
  const { url, response, bytes } = await download(server, ana, "art/a b&(c).png");
  assert.deepEqual(bytes, RED);
  assert.match(url, /^media\?[\w%&=+.-]+$/);
  assert.equal(response.headers.get("Content-Type"), "image/png");
  assert.equal(response.headers.get("X-Content-Type-Options"), "nosniff");
  assert.equal(response.headers.get("Cache-Control"), "private, max-age=31536000, immutable");
  assert.equal(ana.view.media.url("pack://art/art/a b&(c).png"), url);
  assert.equal((await download(server, ana, "hit.ogg", "sound")).response.headers.get("Content-Type"), "audio/wav");
  assert.equal(ana.view.media.url("hit.ogg"), undefined, "a sound is no picture");
  for (const id of ["rbxassetid://123", "http://www.roblox.com/asset/?id=123"])
    assert.deepEqual((await download(server, ana, id)).bytes, BLUE);
  assert.equal(ana.view.media.url("rbxassetid://12"), undefined);

  await server.restart();
  await until(() => ana.all("profile").length > 1);
  assert.equal(ana.view.media.url("art/a b&(c).png"), url, "the browser's cache outlasts a restart");
});

test("a path may be typed as Windows and macOS take it, and its exact spelling comes first", async (t) => {
  const root = pack("art", { "Art/Cafe\u0301 Sign.PNG": RED, "a.png": BLUE, "á.png": RED, "Assets/123.PNG": RED });
  const { server, enter } = await serverFor(t, { packs: [root] });
  const ana = await enter("Ana");
  assert.deepEqual((await download(server, ana, "a.png")).bytes, BLUE);
  assert.deepEqual((await download(server, ana, "á.png")).bytes, RED);
  const { url } = await download(server, ana, "ART/CAFÉ SIGN.png");
  for (const text of ["art\\café sign.png", "./art/café sign.png", "/art/café sign.png", " art/café sign.png "])
    assert.equal(ana.view.media.url(text), url, text);
  assert.deepEqual((await download(server, ana, "rbxassetid://123")).bytes, RED);
  assert.equal(ana.view.media.url("café sign.png"), undefined);
});

test("nothing else is served, and nothing to strangers", async (t) => {
  const huge = Buffer.from(RED);
  huge.writeUInt32BE(30000, 16);
  const root = pack("art", {
    "red.png": RED,
    "drawing.svg": "<svg/>",
    "disguised.png": "<svg/>",
    "huge.png": huge,
    "cut.wav": tone(1).subarray(0, 30),
    ".hidden/red.png": RED,
  });
  symlinkSync(join(folder({ "blue.png": BLUE }), "blue.png"), join(root, "outside.png"));
  symlinkSync("main.lua", join(root, "source.png"));
  const { server, enter } = await serverFor(t, { packs: [root] });
  const ana = await enter("Ana");
  const { url } = await download(server, ana, "red.png");
  const statusWith = async (name: string, value: string) => {
    const address = new URL(url, server.address);
    address.searchParams.set(name, value);
    return (await fetch(address)).status;
  };
  const names = ["drawing.svg", "disguised.png", "huge.png", ".hidden/red.png", "outside.png", "source.png"];
  for (const name of [...names, "main.lua", "../red.png", "", "pack://art", "//example.invalid/red.png"]) {
    assert.equal(ana.view.media.url(name), undefined, name);
    assert.equal(await statusWith("name", name), 404, name);
  }
  assert.match(server.log, /art\/disguised.png is left out: it is not a PNG/);
  assert.match(server.log, /art\/huge.png is left out: it is 30000 by 2 pixels/);
  assert.match(server.log, /art\/cut.wav is left out: it is damaged/);
  assert.equal(await statusWith("key", "0".repeat(32)), 403);
  assert.equal(await statusWith("player", "999"), 403);
  assert.equal((await fetch(`${server.address}media`)).status, 403);
  await server.console("ban Ana");
  assert.equal((await fetch(server.address + url)).status, 403);
});

test("a changed file gets a new address", async (t) => {
  const root = pack("art", { "sign.png": RED });
  const { server, enter } = await serverFor(t, { packs: [root] });
  const ana = await enter("Ana");
  const before = await download(server, ana, "sign.png");
  const { version } = ana.view.media;
  writeFileSync(join(root, "sign.png"), BLUE);
  await until(() => ana.view.media.version > version);
  assert.deepEqual((await download(server, ana, "sign.png")).bytes, BLUE);
  assert.equal((await fetch(server.address + before.url)).status, 404);
});

test("installed packs and projects have media, and a stranger's pack cannot take a trusted one's path", async (t) => {
  const world = join(folder(), "world");
  output(["pack", "add", pack("stranger", { "sign.png": BLUE }), "--world", world]);
  const project = folder({
    "default.project.json": '{ "name": "game", "tree": { "$className": "DataModel" } }',
    "sign.png": RED,
  });
  const { server, enter } = await serverFor(t, { world, packs: [project], args: ["--trust"] });
  const ana = await enter("Ana");
  assert.deepEqual((await download(server, ana, "sign.png")).bytes, RED);
  assert.deepEqual((await download(server, ana, "pack://stranger/sign.png")).bytes, BLUE);
});

test("each format is known by its bytes, and so is a sound's length", async (t) => {
  const { server, enter } = await serverFor(t, { packs: ["spec/media"] });
  const ana = await enter("Ana");
  const types = { "red.jpg": "jpeg", "red.gif": "gif", "lossy.webp": "webp", "lossless.webp": "webp" };
  for (const [name, type] of Object.entries(types))
    assert.equal(
      (await download(server, ana, `formats/${name}`)).response.headers.get("Content-Type"),
      `image/${type}`,
    );
  // An MP3 encoder pads both ends.
  for (const [ending, seconds] of Object.entries({ ogg: "0.5", opus: "0.5", mp3: "0.648" })) {
    const lua = `local sound = Instance.new("Sound") sound.SoundId = "formats/tone.${ending}" print(sound.TimeLength)`;
    assert.equal(await server.console(`lua ${lua}`), seconds, ending);
  }
});

test("a small sound that would decode to hours is left out, whatever its header says", () => {
  const opus = readFileSync("spec/media/formats/tone.opus");
  const page = Buffer.concat([
    opus.subarray(0, 26),
    Buffer.alloc(1, 255),
    Buffer.alloc(255, 1),
    Buffer.alloc(255, 0x1a),
  ]);
  page[5] = 0;
  const root = pack("bomb", { "long.opus": Buffer.concat([opus, ...Array(200).fill(page)]), "print.lua": "" });
  const { stderr } = blockyard(["run", join(root, "print.lua"), "--pack", root]);
  assert.match(stderr, /bomb\/long.opus is left out: it may last far longer than it says/);
});

test("a damaged file is taken or is left out with a reason, and never stops its pack", () => {
  let seed = 1;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const originals = readdirSync("spec/media/formats").map((name) => readFileSync(`spec/media/formats/${name}`));
  const files = Array.from({ length: 900 }, (_, i) => {
    const bytes = Buffer.from([...originals, RED, tone(0.01)][i % (originals.length + 2)]);
    for (let left = 1 + below(4); left > 0; left--)
      bytes[below(Math.min(bytes.length, 200))] = [0, 255, below(256)][below(3)];
    return [`${i}.ogg`, below(4) ? bytes : bytes.subarray(0, below(bytes.length))];
  });
  const check = `local sound = Instance.new("Sound")
    for i = 0, 899 do sound.SoundId = i .. ".ogg" assert(sound.TimeLength > 0 and sound.TimeLength <= 420) end`;
  const root = pack("damaged", { ...Object.fromEntries(files), "check.lua": check });
  const { status, stderr } = blockyard(["run", join(root, "check.lua"), "--pack", root]);
  assert.equal(status, 0, stderr);
  for (const line of stderr.trim().split("\n")) assert.match(line, /is left out: it (is|has|lasts|may) /);
});

test("the files beside a lone place are not served", async (t) => {
  const root = folder({ "game.rbxlx": '<roblox version="4"><Item class="Workspace"/></roblox>', "holiday.png": RED });
  const { enter } = await serverFor(t, { packs: [join(root, "game.rbxlx")], args: ["--trust"] });
  const ana = await enter("Ana");
  await until(() => ana.last("tools"));
  assert.equal(ana.view.media.url("holiday.png"), undefined);
});
