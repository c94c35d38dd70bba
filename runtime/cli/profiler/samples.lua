-- Adds up a profile's samples by function, by line and by stack. Times are microseconds of CPU.

-- These bound the memory of a profile that runs for days. Past them, time is added to an entry for all the rest.
local MOST_FUNCTIONS, MOST_LINES, MOST_STACKS = 10000, 20000, 20000
local MOST_STACK_BYTES = 16 << 20 -- of names, when the stacks are written out

local samples = {}

---A box of the flame graph: a script's function, a host's function, or the program at the root.
---@class ProfileFrame
---@field id integer its index in `frames`
---@field name string|false
---@field place string? the file and first line of a script's function
---@field own integer time in its own lines, and in the host's functions that they called
---@field total integer time with all that it called

---@class ProfileLine
---@field place string
---@field frame ProfileFrame
---@field own integer

---@class ProfileTotals
---@field frames ProfileFrame[]
---@field lines ProfileLine[]
---@field stacks table<string, integer> by the ids of the frames, outermost first, each packed as "I2"
---@field in_scripts integer
---@field in_host integer time when no script was on the stack
---@field is_full boolean whether a limit was reached
local totals = { frames = {}, lines = {}, stacks = {}, in_scripts = 0, in_host = 0, is_full = false }

---@type table<string, ProfileFrame>, table<string, ProfileLine>
local frames_by_key, lines_by_place = {}, {}
local stack_count, stack_bytes = 0, 0

---@param name string|false
---@param place string?
---@return ProfileFrame
local function new_frame(name, place)
  table.insert(totals.frames, { id = #totals.frames + 1, name = name, place = place, own = 0, total = 0 })
  return totals.frames[#totals.frames]
end

local HOST, DEEPER, OTHERS = new_frame("(the host)"), new_frame("(deeper)"), new_frame("(others)")

---Lua knows a function's name only from how it was called, so the first name that is seen stands.
---@param name string|false
---@param place string?
---@return ProfileFrame
local function frame_for(name, place)
  local key = place and "@" .. place or "=" .. name
  local frame = frames_by_key[key]
  if not frame and #totals.frames >= MOST_FUNCTIONS then
    totals.is_full = true
    return OTHERS
  end
  frame = frame or new_frame(name, place)
  frames_by_key[key], frame.name = frame, frame.name or name
  return frame
end

---@param place string
---@param frame ProfileFrame
---@param time integer
local function add_to_line(place, frame, time)
  local line = lines_by_place[place]
  if line then
    line.own = line.own + time
  elseif #totals.lines < MOST_LINES then
    lines_by_place[place] = { place = place, frame = frame, own = time }
    table.insert(totals.lines, lines_by_place[place])
  else
    totals.is_full = true
  end
end

---@param stack ProfileFrame[] innermost first
---@param time integer
local function add_to_stack(stack, time)
  local ids, bytes = {}, 0
  for at = #stack, 1, -1 do
    table.insert(ids, string.pack("I2", stack[at].id))
    bytes = bytes + #(stack[at].name or "") + #(stack[at].place or "")
  end
  local key = table.concat(ids)
  if not totals.stacks[key] then
    stack_count, stack_bytes = stack_count + 1, stack_bytes + bytes
  end
  if not totals.stacks[key] and (stack_count > MOST_STACKS or stack_bytes > MOST_STACK_BYTES) then
    key, totals.is_full = ids[1] .. string.pack("I2", OTHERS.id), true
  end
  totals.stacks[key] = (totals.stacks[key] or 0) + time
end

---Of the host's functions, only the one that the innermost line called is kept, as the top of the stack.
---@param time integer
---@param values (string|integer|false)[]
---@return ProfileFrame[] stack innermost first, or empty if no script is on it
local function add_to_functions(time, values)
  local stack, is_counted, called = {}, {}, nil
  for at = 1, #values, 4 do
    local name, file, first_line, line = table.unpack(values, at, at + 3) --[[@as any]]
    if file then
      local frame = frame_for(name, first_line > 0 and file .. ":" .. first_line or file)
      if #stack == 0 then
        frame.own = frame.own + time
        add_to_line(file .. ":" .. line, frame, time)
        if called then stack[1] = frame_for(called .. " [host]") end
      end
      -- A recursive function is on the stack many times, and took the time once.
      if not is_counted[frame] then frame.total = frame.total + time end
      is_counted[frame] = true
      table.insert(stack, frame)
    elseif #stack == 0 then
      called = name or "function"
    end
  end
  return stack
end

---@param time integer
---@param program string|false the name of the program that ran
---@param is_cut boolean whether the stack goes deeper than the frames that follow
---@param ... string|integer|false for each frame, innermost first: its name, its file, its first line and its line
function samples.add(time, program, is_cut, ...)
  local stack = add_to_functions(time, { ... })
  if #stack == 0 then
    totals.in_host = totals.in_host + time
    return add_to_stack({ HOST }, time)
  end
  totals.in_scripts = totals.in_scripts + time
  if is_cut then table.insert(stack, DEEPER) end
  table.insert(stack, program and frame_for(program) or HOST)
  add_to_stack(stack, time)
end

---@return ProfileTotals
function samples.totals()
  return totals
end

return samples
