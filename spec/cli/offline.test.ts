import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { binary, execute, folder } from "../support/binary";

test("each thing that does less than in Roblox has one notice, and the script goes on", () => {
  const source = `game:GetService("TeleportService")
    for _ = 1, 3 do
      game:GetService("BadgeService"):AwardBadge(1, 2)
      Instance.new("BodyGyro", workspace).cframe = CFrame.new(game.PlaceId + game.CreatorId, 0, 0)
    end
    print("done")`;
  const { stdout, stderr } = execute(binary, ["run", join(folder({ "a.luau": source }), "a.luau")]);
  assert.equal(stdout, "done\n");
  assert.deepEqual(stderr.match(/^[\w.]+/gm), ["BadgeService", "BodyGyro", "game.PlaceId"]);
});
