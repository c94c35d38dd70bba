-- Counts its runs in the tables that Roblox code shares, and then fills its memory with buffers.
_G.runs, shared.runs = (_G.runs or 0) + 1, (shared.runs or 0) + 1
assert(_G.runs == 1 and shared.runs == 1, "another player's tool has been here")

local hoard = {}
while task.wait() do
	table.insert(hoard, buffer.create(2 ^ 20))
end
