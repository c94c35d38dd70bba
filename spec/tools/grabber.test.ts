// The Grabber service, with a tool that sends whatever a changed page might.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { folder, output } from "../support/binary";

const pack = folder({
  "tools.lua": `return {
    name = "sender",
    tools = { { name = "Sender", script = "sender.lua" } },
    services = { { name = "Copy", script = "grabber.lua" } },
  }`,
  "grabber.lua": readFileSync("scripts/contraptions/grabber.lua", "utf8"),
  "sender.lua": `
    local NAN, UP, ZERO = Vector3.one * (0 / 0), Vector3.new(40, 30, 0), Vector3.zero
    local messages = {
      fair = function(part) return part, ZERO, UP, CFrame.identity end,
      nothing = function() end,
      text = function() return "Part", "0", "1" end,
      model = function() return workspace, ZERO, UP end,
      baseplate = function() return workspace.Baseplate, ZERO, UP end,
      character = function() return tool.Player.Character.HumanoidRootPart, ZERO, UP end,
      ["NaN goal"] = function(part) return part, ZERO, NAN end,
      ["NaN grip"] = function(part) return part, NAN, UP end,
      ["far goal"] = function(part) return part, ZERO, UP * 1e30 end,
      ["far grip"] = function(part) return part, UP * -1e6, UP end,
      ["odd rotation"] = function(part) return part, ZERO, UP, CFrame.new(0, 0, 0, 1e30, 0, 0, 0, 0 / 0, 0, 0, 0, 0) end,
    }
    tool:Window({ { name = "Message", type = "text" } }).Edited:Connect(function(_, name)
      tool:Send("Grab", messages[name](workspace:FindFirstChild("Part", true)))
    end)`,
  "grab_spec.lua": `
    local crate, ana
    before_each(function()
      ana = sim.join("Ana")
      ana:tool("Build")
      ana:set("Anchored", false)
      ana:aim(Vector3.new(40, 9, 0), -Vector3.yAxis)
      ana:click()
      crate = workspace["Ana.reg"].Part
    end)
    local function lifts(player, name)
      player:tool("Sender")
      player:set("Message", name)
      task.wait(0.5)
      assert.equal(Vector3.zero, workspace.Baseplate.AssemblyLinearVelocity)
      return crate.Position.Y > 2
    end
    for _, name in ipairs({ "fair", "odd rotation" }) do
      it("takes " .. name, function() assert.is_true(lifts(ana, name)) end)
    end
    for _, name in ipairs({ "nothing", "text", "model", "baseplate", "character", "NaN goal", "NaN grip", "far goal", "far grip" }) do
      it("ignores " .. name, function() assert.is_false(lifts(ana, name)) end)
    end
    it("ignores a stranger", function() assert.is_false(lifts(sim.join("Bo"), "fair")) end)
    it("makes no conveyor of an anchored part", function()
      crate.Anchored = true
      assert.is_false(lifts(ana, "fair"))
      assert.equal(Vector3.zero, crate.AssemblyLinearVelocity)
    end)`,
});

test("Grabber moves only what its player may change, and outlives nonsense", () => {
  assert.match(output(["spec", pack]), /13 passed, 0 failed/);
});
