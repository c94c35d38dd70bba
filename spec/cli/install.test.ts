import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { binary, execute, folder, succeeded } from "../support/binary.ts";
import { checkInstalled } from "../support/installed.ts";

const build = relative(".", dirname(binary));
const run = (program: string, ...args: string[]) => succeeded(execute(program, args));
const make = (...args: string[]) => run("make", `BUILD=${build}`, ...args);

test("make install honours DESTDIR and PREFIX, and make uninstall undoes it", { timeout: 120_000 }, async () => {
  const stage = join(folder(), "a stage");
  const root = join(stage, "opt/by");
  make("install", `DESTDIR=${stage}`, "PREFIX=/opt/by");
  await checkInstalled(join(root, "bin/blockyard"));
  assert.match(readFileSync(join(root, "share/man/man1/blockyard.1"), "utf8"), /^\.SS blockyard serve/m);
  assert.match(readFileSync(join(root, "share/bash-completion/completions/blockyard"), "utf8"), /^complete /m);
  make("uninstall", `DESTDIR=${stage}`, "PREFIX=/opt/by");
  assert.equal(run("find", stage, "-type", "f"), "");
});

test("make deb names its dependencies", { timeout: 120_000, skip: process.platform !== "linux" }, async () => {
  make("deb");
  const deb = join(build, readdirSync(build).find((name) => name.endsWith(".deb"))!);
  const depends = run("dpkg-deb", "--field", deb, "Depends");
  for (const library of ["libc6", "libevent", "libsqlite3", "libwslay"]) assert.ok(depends.includes(library), depends);
  if (run("readelf", "--dynamic", binary).includes("(RELR)"))
    assert.ok(Number(depends.match(/libc6 \(>= 2\.(\d+)/)?.[1]) >= 36, depends);
  const root = folder();
  run("dpkg-deb", "--extract", deb, root);
  await checkInstalled(join(root, "usr/bin/blockyard"));
});

test("the source of secrets is the system's, and not a copy from an archive", () => {
  assert.doesNotMatch(run("nm", binary), / T _?getentropy$/m);
});
