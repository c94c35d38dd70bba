-- Tells what a sound or a picture is from its bytes, whatever its name says. Only headers are read: browsers decode.
local media = {}

-- A small file can unpack to far more than a page can hold, so these are limited as well as its size.
local LONGEST_SIDE = 4096
local LONGEST_SECONDS = 7 * 60
local MOST_CHANNELS = 2
-- No real file has nearly so many chunks before the one that is looked for.
local MOST_CHUNKS = 1000

---@param bytes string
---@return integer width, integer height
local function png(bytes)
  assert(bytes:sub(13, 16) == "IHDR")
  return (">I4I4"):unpack(bytes, 17)
end

---@param bytes string
---@return integer width, integer height
local function gif(bytes)
  return ("<I2I2"):unpack(bytes, 7)
end

---@param bytes string
---@return integer width, integer height
local function jpeg(bytes)
  local at = 3
  for _ = 1, MOST_CHUNKS do
    local marker, length, _, height, width = (">xBI2BI2I2"):unpack(bytes, at)
    if marker >= 0xC0 and marker <= 0xC2 then return width, height end
    at = at + (marker == 0xFF and 1 or 2 + length)
  end
  error("no frame")
end

---@param bytes string
---@return integer width, integer height
local function webp(bytes)
  local form = bytes:sub(13, 16)
  if form == "VP8X" then
    local width, height = ("<I3I3"):unpack(bytes, 25)
    return width + 1, height + 1
  elseif form == "VP8L" then
    local bits = ("<I4"):unpack(bytes, 22)
    return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
  end
  local width, height = ("<I2I2"):unpack(bytes, 27)
  return width & 0x3FFF, height & 0x3FFF
end

---@param bytes string
---@return number seconds, integer channels
local function wav(bytes)
  local at, channels, perSecond = 13, 0, 0
  for _ = 1, MOST_CHUNKS do
    local name, length, body = ("<c4I4"):unpack(bytes, at)
    if name == "data" then return math.min(length, #bytes - body + 1) / perSecond, channels end
    if name == "fmt " then
      local rate, blockBytes
      channels, rate, _, blockBytes = ("<I2I4I4I2"):unpack(bytes, body + 2)
      perSecond = rate * blockBytes
    end
    at = body + length + length % 2
  end
  error("no data")
end

---The last page says how many samples there are.
---@param bytes string
---@return number seconds, integer channels
local function ogg(bytes)
  local LONGEST_PAGE, OPUS_RATE = 65307, 48000
  local packet = 28 + bytes:byte(27)
  local lastPage = bytes:match(".*()OggS\0", -LONGEST_PAGE)
  local samples = ("<i8"):unpack(bytes, lastPage + 6)
  if bytes:sub(packet, packet + 7) == "OpusHead" then
    local channels, skipped = ("<BI2"):unpack(bytes, packet + 9)
    return (samples - skipped) / OPUS_RATE, channels
  end
  assert(bytes:sub(packet, packet + 6) == "\1vorbis")
  local channels, rate = ("<BI4"):unpack(bytes, packet + 11)
  return samples / rate, channels
end

local MPEG_1 = { samples = 1152, kilobits = { 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320 } }
local MPEG_2 = { samples = 576, kilobits = { 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160 } }
local MPEG_RATES = { [0] = { 11025, 12000, 8000 }, {}, { 22050, 24000, 16000 }, { 44100, 48000, 32000 } }

---@param bytes string
---@param at integer
---@return integer? length, number? seconds of the frame that begins there, if one does
local function mp3Frame(bytes, at)
  local header = at + 3 <= #bytes and (">I4"):unpack(bytes, at) or 0
  local version = header >> 19 & 3
  local form = version == 3 and MPEG_1 or MPEG_2
  local rate, kilobits = MPEG_RATES[version][(header >> 10 & 3) + 1], form.kilobits[header >> 12 & 15]
  if header & 0xFFE60000 ~= 0xFFE20000 or not rate or not kilobits then return end
  return form.samples * 125 * kilobits // rate + (header >> 9 & 1), form.samples / rate
end

---Frames are counted, since a file need not say how long it is. Browsers skip what lies between frames, and so does this.
---@param bytes string
---@return number seconds, integer channels
local function mp3(bytes)
  local total, skips = 0, 0
  ---@type integer?
  local at = 1
  if bytes:find("^ID3") then
    local a, b, c, d = bytes:byte(7, 10)
    at = 11 + (a << 21 | b << 14 | c << 7 | d)
  end
  while at and total <= LONGEST_SECONDS do
    local length, seconds = mp3Frame(bytes, at)
    total, skips = total + (seconds or 0), skips + (length and 0 or 1)
    assert(skips <= 10 * MOST_CHUNKS)
    at = length and at + length or bytes:find("\xFF", at + 1, true)
  end
  return total, MOST_CHANNELS
end

---@type { begins: string, type: string, measure: fun(bytes: string): number, integer }[]
local FORMATS = {
  { begins = "^\x89PNG\r\n\x1A\n", type = "image/png", measure = png },
  { begins = "^\xFF\xD8\xFF", type = "image/jpeg", measure = jpeg },
  { begins = "^GIF8[79]a", type = "image/gif", measure = gif },
  { begins = "^RIFF....WEBP", type = "image/webp", measure = webp },
  { begins = "^RIFF....WAVE", type = "audio/wav", measure = wav },
  { begins = "^OggS", type = "audio/ogg", measure = ogg },
  { begins = "^ID3", type = "audio/mpeg", measure = mp3 },
  { begins = "^\xFF[\xE2\xE3\xF2\xF3\xFA\xFB]", type = "audio/mpeg", measure = mp3 },
}

---@param format string
---@param ... any
local function refuse(format, ...)
  error(format:format(...), 0)
end

---Raises an error that says why, if the file cannot be used.
---@param bytes string
---@return string mediaType, integer milliseconds
function media.inspect(bytes)
  for _, format in ipairs(FORMATS) do
    if bytes:find(format.begins) then
      local read, first, second = pcall(format.measure, bytes)
      if not (read and first > 0 and first < math.huge and second > 0) then refuse("it is damaged or empty") end
      if format.type:find("^image") then
        if math.max(first, second) <= LONGEST_SIDE then return format.type, 0 end
        refuse("it is %d by %d pixels, and no side may be over %d", first, second, LONGEST_SIDE)
      end
      if first > LONGEST_SECONDS then refuse("it lasts longer than %d minutes", LONGEST_SECONDS // 60) end
      if second > MOST_CHANNELS then refuse("it has %d channels, and must be mono or stereo", second) end
      return format.type, math.max(math.floor(first * 1000 + 0.5), 1)
    end
  end
  error("it is not a PNG, JPEG, GIF, WebP, Ogg, MP3 or WAV file", 0)
end

return media
