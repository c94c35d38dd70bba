// The wire sends values as differences from guesses, which the native server and the module must make alike.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folder } from "../support/binary";
import { serverFor, until } from "../support/server";

const TURNED_COPIES = `local random = Random.new(1)
local function any_pose(reach)
  local turn = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 3))
  return turn + random:NextUnitVector() * reach
end
local built, house = Instance.new("Folder", workspace), Instance.new("Model")
built.Name = "Built"
for i = 1, 30 do
  local part = Instance.new("Part", house)
  part.CFrame = i % 2 == 0 and any_pose(20) or CFrame.new(i * 0.2, 1.8, -i)
  part.Size = Vector3.new(i * 0.2, 1, random:NextNumber(1, 4))
end
for i = 1, 60 do
  local copy = house:Clone()
  copy:PivotTo(i % 2 == 0 and any_pose(900) or CFrame.Angles(0, i, 0) + Vector3.new(i * 31.7, 0, 0))
  copy.Parent = built
end`;

const PRINT_HASH = `local hash = 0
for _, part in ipairs(workspace.Built:GetDescendants()) do
  if part:IsA("Part") then
    local size = part.Size
    local bytes = string.pack(("f"):rep(15), size.X, size.Y, size.Z, part.CFrame:GetComponents())
    for at = 1, #bytes, 4 do hash = hash * 31 + string.unpack("I4", bytes, at) end
  end
end
print("hash " .. hash)`;

test("a page has every pose and size bit for bit", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "hashing", tools = { { name = "Hash", script = "hash.lua" } } }`,
    "hash.lua": PRINT_HASH,
  });
  const { server, enter } = await serverFor(t, { setup: TURNED_COPIES, packs: [pack] });
  const guest = await enter("Ana");
  guest.send(["tool", "Hash", true]);
  const { text } = await until(() => guest.last("output"));
  assert.match(text, /^hash -?\d{6,}$/);
  assert.deepEqual(await server.inspect(PRINT_HASH), [text]);
});
