-- DateTime's calendar and formats. A moment is a number of milliseconds since 1970; date_time.c checks the arguments.
local DAY = 86400

---Years are counted from March here, so that a leap day comes last.
---@param year number
---@param month number from 1 to 13
---@param day number
---@return number days since 1970
local function daysOf(year, month, day)
  if month < 3 then
    year, month = year - 1, month + 12
  end
  return year * 365 + year // 4 - year // 100 + year // 400 + (153 * (month - 3) + 2) // 5 + day - 719469
end

---@param seconds number
---@return number seconds by which local time is ahead of UTC at that moment
local function zoneAt(seconds)
  local date = os.date("*t", seconds // 1) --[[@as table<string, integer>]]
  return daysOf(date.year, date.month, date.day) * DAY + date.hour * 3600 + date.min * 60 + date.sec - seconds // 1
end

---@param millis integer
---@param isLocal boolean
---@return table<string, integer>
local function dateOf(millis, isLocal)
  return os.date(isLocal and "*t" or "!*t", millis // 1000) --[[@as table<string, integer>]]
end

local calendar = {}

---@param year number
---@param month number
---@param day number
---@param hour number
---@param minute number
---@param second number
---@param milli number
---@param isLocal boolean?
---@return number? millis nil if there is no such date
function calendar.fromUnits(year, month, day, hour, minute, second, milli, isLocal)
  local days = daysOf(year, month, day)
  if not (month >= 1 and month <= 12 and day >= 1 and days < daysOf(year, month + 1, 1)) then return nil end
  local seconds = days * DAY + hour * 3600 + minute * 60 + second
  if isLocal and math.abs(seconds) < 1e12 then seconds = seconds - zoneAt(seconds - zoneAt(seconds)) end
  return seconds * 1000 + milli
end

---@param text string
---@return number? minutes ahead of UTC
local function readZone(text)
  if text == "Z" or text == "" then return 0 end
  local sign, hours, minutes = text:match("^([+-])([01]%d):?([0-5]%d)$")
  return sign and (hours * 60 + minutes) * (sign == "+" and 1 or -1)
end

---@param text string
---@return number? millis
function calendar.fromIso(text)
  local year, month, day, rest = text:match("^(%d%d%d%d)%-(%d%d)%-(%d%d)(.*)")
  if not year then return nil end
  local hour, minute, second, tail = (rest == "" and "T00:00:00" or rest):match("^T([0-2]%d):([0-5]%d):([0-6]%d)(.*)")
  if not hour or hour + 0 > 23 or second + 0 > 60 then return nil end
  local fraction, zoneText = tail:match("^%.(%d+)(.*)")
  local zone, milli = readZone(zoneText or tail), ((fraction or "") .. "000"):sub(1, 3)
  return zone and calendar.fromUnits(year + 0, month + 0, day + 0, hour + 0, minute - zone, second + 0, milli + 0)
end

---@param millis integer
---@param isLocal boolean
---@return table<string, integer>
function calendar.toUnits(millis, _, isLocal)
  local date = dateOf(millis, isLocal)
  local units = { Year = date.year, Month = date.month, Day = date.day, Hour = date.hour }
  units.Minute, units.Second, units.Millisecond = date.min, date.sec, millis % 1000
  return units
end

---@param millis integer
---@return string
function calendar.toIso(millis)
  return calendar.format(millis, "YYYY-MM-DDTHH:mm:ssZ", false)
end

-- stylua: ignore
local COMPOSITES = {
  LT = "h:mm A", LTS = "h:mm:ss A", L = "MM/DD/YYYY", l = "M/D/YYYY", LL = "MMMM D, YYYY", ll = "MMM D, YYYY",
  LLL = "LL LT", lll = "ll LT", LLLL = "dddd, LLL", llll = "ddd, lll",
}

---@param millis integer
---@param isLocal boolean
---@return table<string, string|integer> texts by token
local function tokensOf(millis, isLocal)
  local date, milli = dateOf(millis, isLocal), ("%03d"):format(millis % 1000)
  local month, weekday = tostring(os.date(isLocal and "%B %A" or "!%B %A", millis // 1000)):match("(%a+) (%a+)")
  -- stylua: ignore
  local tokens = {
    YYYY = date.year, YY = ("%02d"):format(date.year % 100), MMM = month:sub(1, 3), MMMM = month,
    DDD = date.yday, DDDD = ("%03d"):format(date.yday),
    d = date.wday - 1, dd = weekday:sub(1, 2), ddd = weekday:sub(1, 3), dddd = weekday,
    S = milli:sub(1, 1), SS = milli:sub(1, 2), SSS = milli,
    A = date.hour < 12 and "AM" or "PM", a = date.hour < 12 and "am" or "pm",
  }
  local hour = (date.hour - 1) % 12 + 1
  for letter, number in pairs({ M = date.month, D = date.day, H = date.hour, h = hour, m = date.min, s = date.sec }) do
    tokens[letter], tokens[letter:rep(2)] = number, ("%02d"):format(number)
  end
  return tokens
end

---@param format string
---@param at integer
---@param tokens table<string, string|integer>
---@return string token the longest that starts there, or else one character
local function tokenAt(format, at, tokens)
  for last = at + 3, at + 1, -1 do
    local token = format:sub(at, last)
    if tokens[token] or COMPOSITES[token] then return token end
  end
  return format:sub(at, at)
end

---@param format string
---@param tokens table<string, string|integer>
---@return string
local function fill(format, tokens)
  local pieces, at = {}, 1
  while at <= #format do
    local quoted = format:match("^%b[]", at)
    local token = quoted or tokenAt(format, at, tokens)
    local composite = COMPOSITES[token]
    table.insert(
      pieces,
      quoted and quoted:sub(2, -2) or composite and fill(composite, tokens) or tokens[token] or token
    )
    at = at + #token
  end
  return table.concat(pieces)
end

---@param millis integer
---@param format string
---@param isLocal boolean
---@return string
function calendar.format(millis, format, isLocal)
  return fill(format, tokensOf(millis, isLocal))
end

return calendar
