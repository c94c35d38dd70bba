// What an installed program must do from an empty folder, with no checkout in sight.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { execute, folder, succeeded } from "./binary.ts";
import { commit } from "./packs.ts";

async function checkServing(program: string) {
  const host = spawn(program, ["serve", "--port", "0", "--start", "Doors"], { cwd: folder() });
  const exited = once(host, "exit");
  try {
    for await (const line of createInterface(host.stdout)) {
      const address = /^Serving .* at (\S+)/.exec(line)?.[1];
      if (address) {
        assert.match(await (await fetch(address)).text(), /<script/);
        assert.match(await (await fetch(new URL("app.js", address))).text(), /runtime\.wasm/);
        host.stdin.write("ps\n");
      }
      if (/stock\/Doors/.test(line)) return;
    }
    assert.fail("it ended without listing Doors");
  } finally {
    host.kill();
    await exited;
  }
}

export async function checkInstalled(program: string) {
  const cwd = folder();
  succeeded(execute(program, ["new", "lift"], { cwd }));
  assert.equal(succeeded(execute(program, ["spec", "lift"], { cwd })), "2 passed, 0 failed\n");
  const url = `file://${commit({}, join(cwd, "lift"))}`;
  assert.match(succeeded(execute(program, ["pack", "add", url], { cwd })), /^Added the pack lift/);
  await checkServing(program);
}
