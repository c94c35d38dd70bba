import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { binary, execute, folder } from "../support/binary";

test("each thing that does less than in Roblox has one notice, and the script goes on", () => {
  const source = `game:GetService("TeleportService")
    for _ = 1, 3 do
      game:GetService("BadgeService"):AwardBadge(1, 2)
      Instance.new("BlurEffect", workspace).Size = game.PlaceId + game.CreatorId
    end
    print("done")`;
  const { stdout, stderr } = execute(binary, ["run", join(folder({ "a.luau": source }), "a.luau")]);
  assert.equal(stdout, "done\n");
  assert.deepEqual(stderr.match(/^[\w.]+/gm), ["BadgeService", "BlurEffect", "game.PlaceId"]);
});

test("a place's script reaches such a service as a member of game", () => {
  const tree = { $className: "DataModel", ServerScriptService: { Main: { $path: "main.server.luau" } } };
  const place = folder({
    "default.project.json": JSON.stringify({ name: "shop", tree }),
    "main.server.luau": `print(game.MarketplaceService:UserOwnsGamePassAsync(1, 2))`,
    "wait.lua": "task.wait(1)",
  });
  assert.equal(execute(binary, ["run", join(place, "wait.lua"), "--pack", place]).stdout, "false\n");
});
