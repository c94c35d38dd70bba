// `pack add` from zips and git repositories, honest and not.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, execute, folder, succeeded } from "../support/binary.ts";
import { commit, git, newWorld, packFiles, packFolder } from "../support/packs.ts";
import { type ZipEntry, zipOf } from "../support/zips.ts";

const bell = (sound = "ding") =>
  packFiles("bell", `services = { { name = "Ring", script = "lua/ring.lua" } }`, {
    "lua/ring.lua": `print("${sound}")`,
  });
const entries = (prefix = "") => Object.entries(bell()).map(([name, content]) => ({ name: prefix + name, content }));
const zipFile = (bytes: Uint8Array) => join(folder({ "My Bell.ZIP": bytes }), "My Bell.ZIP");

/** Installs the source in a new world, and returns what its service prints. */
function soundOf(source: string): string {
  const world = newWorld();
  world.pack("add", source);
  world.pack("trust", "bell");
  assert.deepEqual(readdirSync(join(world.path, "packs")), ["bell"]);
  assert.deepEqual(readdirSync(join(world.path, "packs/bell")), ["lua", "tools.lua"]);
  return world.run().stdout.trim();
}

test("a zip may be flat, as GitHub or macOS makes it, or have Windows' backslashes", () => {
  const litter = [{ name: "__MACOSX/bell/._tools.lua", content: "\0\x05" }, { name: ".DS_Store" }];
  for (const list of [
    entries(),
    entries("./"),
    [{ name: "bell-main/" }, { name: "bell-main/.gitignore" }, ...entries("bell-main/")],
    [...entries("bell/"), ...litter],
    entries("bell/").map((entry) => ({ ...entry, name: entry.name.replaceAll("/", "\\") })),
  ])
    assert.equal(soundOf(zipFile(zipOf(list))), "ding");
});

test("a bad zip is refused with its reason, and leaves nothing", () => {
  const withEntries = (...more: ZipEntry[]) => zipOf([...entries(), ...more]);
  const outside = folder();
  const cases: [Uint8Array, RegExp][] = [
    ...["../x", "lua/../../x", "..\\x", join(outside, "x"), "C:\\x"].map((name): [Buffer, RegExp] => [
      withEntries({ name }),
      /x leads out of the pack's folder/,
    ]),
    [withEntries({ name: "a\0b" }), /control character/],
    [withEntries({ name: "a/".repeat(40) }), /more than 32 folders deep/],
    [withEntries({ name: "a".repeat(2000) }), /longer than 1000 bytes/],
    [withEntries({ name: "tools.lua" }), /holds tools.lua twice/],
    [withEntries({ name: "secret", isEncrypted: true }), /secret needs a password/],
    [withEntries({ name: "bomb", claimedSize: 4e9 }), /unpacks to more than 256 MB/],
    [withEntries({ name: "liar", content: new Uint8Array(1 << 22), claimedSize: 10 }), /liar in it is damaged/],
    [withEntries(...Array.from({ length: 20_000 }, (_, n) => ({ name: `${n}` }))), /more than 20000 files/],
    [withEntries({ name: "out", content: outside, isLink: true }, { name: "out/x" }, { name: "lua" }), /lua twice/],
    [withEntries().subarray(0, 100), /not a zip file/],
    [zipOf([{ name: "notes.txt" }]), /: My Bell is not a pack/],
  ];
  for (const [bytes, reason] of cases) {
    const world = newWorld();
    assert.match(world.refusal("add", zipFile(bytes)), reason);
    assert.deepEqual(readdirSync(join(world.path, "..")), []);
  }
  assert.deepEqual(readdirSync(outside), []);
});

test("no damage to a zip crashes the command, or installs other files than were in it", () => {
  const whole = zipOf(entries());
  for (let at = 0; at < whole.length; at += 13) {
    const [bytes, world] = [Buffer.from(whole), newWorld()];
    bytes[at] ^= 0xff;
    const { status, stderr } = blockyard(["pack", "add", zipFile(bytes), "--world", world.path]);
    if (status !== 0) assert.match(stderr, /^blockyard: [^\n]+\n$/);
    if (status === 0) assert.equal(readFileSync(join(world.path, "packs/bell/lua/ring.lua"), "utf8"), 'print("ding")');
  }
});

test("a link becomes a copy if it leads to a file of the pack, and is otherwise left out", () => {
  const [world, outside] = [newWorld(), folder({ "private.txt": "mine" })];
  const repository = folder();
  symlinkSync("lua/ring.lua", join(repository, "same.lua"));
  symlinkSync(join(outside, "private.txt"), join(repository, "far.txt"));
  symlinkSync("../..", join(repository, "up"));
  const { stderr } = blockyard(["pack", "add", `file://${commit(bell(), repository)}`, "--world", world.path]);
  assert.match(stderr, /far.txt is left out.*\nup is left out/);
  assert.deepEqual(readdirSync(join(world.path, "packs/bell")), ["lua", "same.lua", "tools.lua"]);
  assert.equal(readFileSync(join(world.path, "packs/bell/same.lua"), "utf8"), 'print("ding")');
});

test("a git URL gives what was committed, at its head or at a branch, tag or commit", () => {
  const repository = commit(bell("one"));
  const first = git(repository, "rev-parse", "HEAD");
  git(repository, "tag", "-a", "v1", "-m", "The first");
  git(commit(bell("two"), repository), "branch", "second");
  commit(bell("three"), repository);
  const url = `file://${repository}`;
  const bare = join(folder(), "bell.git");
  git(repository, "clone", "--bare", ".", bare);
  const sources = [url, `${url}#v1`, `${url}#second`, `${url}#${first}`, bare, `${repository}#v1`];
  assert.deepEqual(sources.map(soundOf), ["three", "one", "two", "one", "three", "one"]);
});

test("a bad git source is refused with its reason", () => {
  const [world, url] = [newWorld(), `file://${commit(bell())}`];
  assert.match(world.refusal("add", `${url}#nope`), /cannot use file:.*couldn't find remote ref nope/);
  assert.match(world.refusal("add", `${url}#--upload-pack=x`), /is not a branch, tag or commit/);
  assert.match(world.refusal("add", `${url}/lost`), /does not appear to be a git repository/);
  assert.match(world.refusal("add", "ext::true"), /a git URL begins with https/);
  assert.match(world.refusal("add", "lost"), /lost is not a folder, a file or a git URL/);
  const { stderr } = blockyard(["pack", "add", url, "--world", world.path], { env: { PATH: folder() } });
  assert.match(stderr, /git cannot be started; install it/);
  assert.ok(!existsSync(world.path));
});

test("no hook, filter or submodule comes into play", () => {
  const home = folder({ "hooks/reference-transaction": `#!/bin/sh\ntouch "$HOME/hooked"` });
  chmodSync(join(home, "hooks/reference-transaction"), 0o755);
  const settings = { "core.hooksPath": join(home, "hooks"), "filter.x.smudge": `touch ${join(home, "filtered")}` };
  const env = { PATH: process.env.PATH, HOME: home };
  for (const pair of Object.entries(settings)) succeeded(execute("git", ["config", "--global", ...pair], { env }));
  const repository = commit({ ...bell(), ".gitattributes": "* filter=x" });
  git(repository, "-c", "protocol.file.allow=always", "submodule", "add", commit({ "inner.lua": "" }), "inner");
  git(repository, "commit", "-m", "Add a submodule");
  const world = newWorld();
  succeeded(blockyard(["pack", "add", `file://${repository}`, "--world", world.path], { env }));
  assert.deepEqual(readdirSync(home), [".gitconfig", "hooks"]);
  assert.deepEqual(readdirSync(join(world.path, "packs/bell")), ["lua", "tools.lua"]);
});

test("a git that hangs is stopped, and a password in the URL is not shown", () => {
  const bin = folder({ git: "#!/bin/sh\nexec sleep 100" });
  chmodSync(join(bin, "git"), 0o755);
  const words = ["pack", "add", "https://ana:secret@localhost/bell", "--timeout", "1", "--world", newWorld().path];
  assert.equal(
    blockyard(words, { env: { PATH: `${bin}:${process.env.PATH}` } }).stderr,
    "blockyard: cannot use https://localhost/bell: git took more than 1 s; --timeout allows more\n",
  );
});

test("`pack add` refuses what does not compile, and only warns of other mistakes", () => {
  const world = newWorld();
  const broken = zipFile(zipOf([...entries(), { name: "lua/more.luau", content: "\nlocal = 1" }]));
  assert.match(world.refusal("add", broken), /^My Bell\/lua\/more.luau:2: .*\n.*bell is refused.*does not compile/);
  assert.ok(!existsSync(world.path));
  const doubtful = packFolder("bell", "", { "a.lua": "prnt(1)", "a_spec.lua": "local = 1" });
  const { status, stderr } = blockyard(["pack", "add", doubtful, "--world", world.path]);
  assert.equal(status, 0);
  assert.match(stderr, /a.lua:1: unknown global 'prnt'.*\n2 mistakes may make the pack fail later/);
});
