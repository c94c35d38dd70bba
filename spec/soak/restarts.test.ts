// Starting and stopping a tool 100,000 times must leave the host's memory where it was. As many restarts come first, in
// which the allocator's cache of spare blocks fills up.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { binary, execute, folder } from "../support/binary";

const pack = folder({
  "tools.lua": `return { name = "busy", tools = { { name = "Busy", key = "P", script = "busy.lua", may = { "Size" } } } }`,
  "module.lua": "return { list = table.create(100, 0) }",
  "busy.lua": `local module = require("./module")
    local ghost = Instance.new("Part", tool.Gui)
    ghost:SetAttribute("Mark", tostring(module))
    ghost:SetTimed("Late", 1, 1000)
    Instance.new("Handles", tool.Gui).Adornee = ghost
    tool:Window({ { name = "Count", type = "number", default = 1 } })
    tool.Mouse.Move:Connect(print)
    workspace.ChildAdded:Connect(print)
    workspace.Baseplate.Size = Vector3.one
    game:GetService("TweenService"):Create(ghost, TweenInfo.new(9), { Transparency = 1 }):Play()
    task.delay(1000, print)
    workspace:WaitForChild("Never")`,
  "restarts_spec.lua": `it("restarts", function()
    local ana = sim.join("Ana")
    for _ = 1, 200000 do
      ana:press("P")
      assert(#ana:running() == 1)
      ana:press("P")
    end
  end)`,
});

test("100,000 restarts of a tool", async (t) => {
  const child = spawn(binary, ["spec", "restarts_spec.lua", "--timeout", "120"], {
    cwd: pack,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const kilobytes: number[] = [];
  const watch = setInterval(() => {
    const resident = Number(execute("ps", ["-o", "rss=", "-p", `${child.pid}`]).stdout);
    if (resident) kilobytes.push(resident);
  }, 100);
  child.stdout.pipe(process.stdout);
  const [status] = await once(child, "close");
  clearInterval(watch);
  assert.equal(status, 0);
  const early = Math.max(...kilobytes.slice(0, kilobytes.length / 2));
  const late = Math.max(...kilobytes);
  t.diagnostic(`resident: ${early} KB in the first half, ${late} KB at most`);
  assert.ok(kilobytes.length >= 8 && late < early + 1024);
});
