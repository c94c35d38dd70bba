import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { execute, folder } from "../support/binary";

function checkWithNode(version: string) {
  const bin = folder({ node: `#!/bin/sh\necho ${version}\n` });
  chmodSync(join(bin, "node"), 0o755);
  return execute("vendor/packages", ["check", "build"], {
    env: { ...process.env, PATH: `${bin}:${process.env.PATH}` },
  });
}

test("the set-up stops at a Node that is too old, and says what to do", () => {
  for (const version of ["8.10.0", "12.22.9", "17.9.1"]) {
    const { status, stderr } = checkWithNode(`v${version}`);
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`needs Node 18 or newer.* is ${version}\\.\nInstall a newer Node`));
  }
});

test("the set-up takes Node 18 and all after it", () => {
  for (const version of ["v18.0.0", "v24.1.0", "v100.0.0"]) assert.equal(checkWithNode(version).status, 0);
});
