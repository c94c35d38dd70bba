-- Prints a hash of every bit of every part that the page has, in their order.
local parts = require("./parts")

local hash = 0
for index, part in ipairs(parts.all()) do
  hash = parts.hash(hash, parts.pack(part))
  if index % 2000 == 0 then task.wait() end
end
print("hash " .. hash)
