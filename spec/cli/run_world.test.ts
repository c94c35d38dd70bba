// What `run` and `repl` may and may not do to a saved world.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, blockyard, folder, output, succeeded } from "../support/binary";
import { serverFor, until } from "../support/server";

const script = (source: string) => join(folder({ "script.lua": source }), "script.lua");
const run = (world: string, source: string, ...more: string[]) =>
  blockyard(["run", script(source), "--world", world, ...more]);
const blocks = (world: string) => Number(succeeded(run(world, "print(#workspace.Blocks:GetChildren())")));

const packOf = (service: string) =>
  folder({
    "tools.lua": `return { name = "decay", services = { { name = "Decay", script = "main.lua" } } }`,
    "main.lua": `local function decay() local block = workspace.Blocks:FindFirstChild("Part") return block and not block:Destroy() end
      ${service}`,
  });

/** Nine blocks, and perhaps an installed service. */
function worldWith(service?: string) {
  const world = join(folder(), "world");
  const build = `local blocks = Instance.new("Folder", workspace) blocks.Name = "Blocks"
    for _ = 1, 9 do Instance.new("Part", blocks) end`;
  succeeded(run(world, build));
  if (service) output(["pack", "add", packOf(service), "--world", world]);
  if (service) output(["pack", "trust", "decay", "--world", world]);
  return world;
}

const byTimer = `local function wind() workspace:SetTimed("Day", true, 864000) end
  if workspace:GetTimer("Day") < 0 then wind() end
  workspace:GetTimerSignal("Day"):Connect(function() if decay() then wind() end end)`;
const daily = {
  "a wait": "while task.wait(86400) and decay() do end",
  Heartbeat: `game:GetService("RunService").Heartbeat:Connect(function() if time() > 86400 then decay() end end)`,
  "a saved timer": byTimer,
  "synchronous time": `game:GetService("Clock").Mode = "Synchronous" ${byTimer}`,
};

for (const [means, service] of Object.entries(daily)) {
  test(`no day passes for an installed service that counts days by ${means}`, () => {
    const world = worldWith(service);
    assert.deepEqual(run(world, "print('hello')"), { status: 0, stdout: "hello\n", stderr: "" });
    const waited = run(world, "task.wait(3 * 86400) print('later')");
    assert.equal(succeeded(waited), "later\n");
    assert.match(waited.stderr, /--play-seconds/);
    succeeded(run(world, "workspace:WaitForChild('Never')"));
    assert.equal(output(["repl", "--world", world], { input: "task.wait(1e6) print(1)\n" }), "1\n");
    assert.equal(blocks(world), 9);
    if (service.includes(byTimer)) assert.ok(Number(run(world, "print(workspace:GetTimer('Day'))").stdout) > 860000);
  });
}

test("a Script that a run puts in the world neither keeps the run going nor sees a day pass", () => {
  const install = `local it = Instance.new("Script")
    it.Source = "while task.wait(86400) and workspace.Blocks:FindFirstChild('Part') do workspace.Blocks.Part:Destroy() end"
    it.Parent = workspace`;
  for (const source of [install, `${install} task.wait(1e6)`, `task.wait(100) ${install} task.wait(1e6)`]) {
    const world = worldWith();
    succeeded(run(world, source));
    assert.equal(blocks(world), 9, source);
  }
});

test("days pass when the operator asks, or names the pack, but only while the script waits", () => {
  const [installed, plain] = [worldWith(daily["a wait"]), worldWith()];
  const wait = "task.wait(2.5 * 86400)";
  succeeded(run(installed, wait, "--play-seconds", "1e6"));
  succeeded(run(plain, wait, "--pack", packOf(daily["a wait"]), "--trust"));
  assert.deepEqual([blocks(installed), blocks(plain)], [7, 7]);
});

test("a script gets its answer from an installed service, and outlives that service's error", () => {
  const world = worldWith(`task.defer(error, "oops")
    local ask = Instance.new("BindableFunction", game:GetService("ServerStorage"))
    ask.Name, ask.OnInvoke = "Ask", function() task.wait(5) return decay() end`);
  assert.equal(succeeded(run(world, `print(game:GetService("ServerStorage").Ask:Invoke())`)), "true\n");
  assert.equal(blocks(world), 8);
});

test("the script's own delays, tweens and debris are its work", () => {
  const world = worldWith();
  const source = `local first, second, third = table.unpack(workspace.Blocks:GetChildren())
    task.delay(500, first.Destroy, first)
    game:GetService("Debris"):AddItem(second, 900)
    game:GetService("TweenService"):Create(third, TweenInfo.new(2), { Transparency = 1 }):Play()`;
  succeeded(run(world, source));
  assert.equal(
    run(world, "print(#workspace.Blocks:GetChildren(), workspace.Blocks.Part.Transparency == 1)").stdout,
    "7\ttrue\n",
  );
});

// Several megabytes, so that some of it has reached the disk before the run ends.
const damage = `workspace.Blocks:ClearAllChildren()
  for i = 1, 60 do workspace.Blocks:SetAttribute("Damage", ("x"):rep(1e5) .. i) task.wait(1) end`;

test("a run that fails or is killed leaves the world and its history as they were", async (t) => {
  const world = worldWith();
  for (const ending of ["error('no')", "task.spawn(error, 'no') task.wait(1)", "while true do end"]) {
    const { status, stderr } = run(world, `${damage} ${ending}`, "--budget-ms", "300");
    assert.match(stderr, /none of its changes/);
    assert.deepEqual([status, blocks(world)], [1, 9]);
  }
  for (const signal of ["SIGINT", "SIGKILL"] as const) {
    const child = spawn(binary, ["run", script(`${damage} while task.wait() do end`), "--world", world]);
    await until(() => (statSync(join(world, "world.db-wal"), { throwIfNoEntry: false })?.size ?? 0) > 2e6);
    child.kill(signal);
    await once(child, "close");
    assert.equal(blocks(world), 9);
  }
  const { server } = await serverFor(t, { world });
  assert.doesNotMatch(await server.console("history Blocks"), /Damage/);
});

test("a run that changes the world for ever is stopped before it fills the disk", () => {
  const world = worldWith();
  writeFileSync(join(world, "settings.conf"), "run_changes_mb = 2");
  const { status, stderr } = run(world, `while true do ${damage} end`);
  assert.match(stderr, /not saved: .*run_changes_mb/);
  assert.deepEqual([status, blocks(world)], [1, 9]);
});

test("an infinite range and a BrickColor are saved", () => {
  const world = join(folder(), "world");
  const make = `local far = Instance.new("ClickDetector", workspace) far.MaxActivationDistance = math.huge
    far:SetAttribute("Team", BrickColor.Red())`;
  succeeded(run(world, make));
  const show = `local far = workspace.ClickDetector print(far.MaxActivationDistance, far:GetAttribute("Team"))`;
  assert.equal(succeeded(run(world, show)), "inf\tBright red\n");
});
