-- Tells what a sound or a picture is from its bytes, whatever its name says. Nothing is decoded: browsers do that.
local media = {}

-- A small file can unpack to far more than a page can hold, so these are limited as well as its size.
local LONGEST_SIDE = 4096
local LONGEST_SECONDS = 7 * 60
-- A Vorbis packet may be short or long, and only a decoder can tell, so the estimate for a true song can be high.
local LONGEST_POSSIBLE_SECONDS = 3 * LONGEST_SECONDS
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

-- What a sound's header says of its length is not taken on trust. Each of these also gives the most seconds that a
-- decoder could make of the file.

local WAV_PLAIN_SAMPLES = { [1] = true, [3] = true, [6] = true, [7] = true }
local WAV_EXTENDED = 0xFFFE

---@param bytes string
---@param size integer
---@return number seconds, integer channels, number atMost
local function wav(bytes, size)
  local at, channels, perSecond = 13, 0, 0
  for _ = 1, MOST_CHUNKS do
    local name, length, body = ("<c4I4"):unpack(bytes, at)
    local rest = size - body + 1
    if name == "data" then return math.min(length, rest) / perSecond, channels, rest / perSecond end
    if name == "fmt " then
      local coding, rate, bits
      coding, channels, rate, _, _, bits = ("<I2I2I4I4I2I2"):unpack(bytes, body)
      if coding == WAV_EXTENDED then coding = ("<I2"):unpack(bytes, body + 24) end
      assert(perSecond == 0 and WAV_PLAIN_SAMPLES[coding] and bits <= 64)
      perSecond = rate * channels * (bits // 8)
    end
    at = body + length + length % 2
  end
  error("no data")
end

local OPUS_RATE = 48000
local MOST_OGG_PAGES = 50000

---@param bytes string
---@param at integer where the packet begins
---@return integer samples
local function opusSamples(bytes, at)
  local first, second = bytes:byte(at, at + 1)
  local form, frames = first >> 3, first & 3 == 3 and (second or 0) & 63 or (first & 3 == 0 and 1 or 2)
  local each = form >= 16 and 120 << form % 4 or form >= 12 and 480 << form % 2 or math.min(480 << form % 4, 2880)
  return each * frames
end

---The pages must be one stream, with nothing between them.
---@param bytes string
---@param visit fun(packet: integer): boolean is given where each packet begins, and returns whether to go on
---@return integer samples what the last page says has been reached
local function walkOgg(bytes, visit)
  local at, reached, isWithinPacket = 1, 0, false
  for _ = 1, MOST_OGG_PAGES do
    if not bytes:find("OggS", at, true) then return reached end
    local mark, flags, position, stream, lengths, body = ("<c4xBi8c4xxxxxxxxs1"):unpack(bytes, at)
    assert(mark == "OggS" and stream == bytes:sub(15, 18) and (flags & 2 == 0 or at == 1))
    reached, at = math.max(reached, position), body
    for i = 1, #lengths do
      if not isWithinPacket and not visit(at) then return reached end
      at, isWithinPacket = at + lengths:byte(i), lengths:byte(i) == 255
    end
  end
  error("too many pages")
end

---@param bytes string
---@return number seconds, integer channels, number atMost
local function ogg(bytes)
  local header = 28 + bytes:byte(27)
  local isOpus = bytes:sub(header, header + 7) == "OpusHead"
  assert(isOpus or bytes:sub(header, header + 6) == "\1vorbis")
  local channels, skipped = ("<BI2"):unpack(bytes, header + 9)
  local rate, longBlock = OPUS_RATE, 0
  if not isOpus then
    skipped, channels, rate = 0, ("<BI4"):unpack(bytes, header + 11)
    longBlock = 1 << (bytes:byte(header + 28) >> 4)
  end
  local most = 0
  local reached = walkOgg(bytes, function(packet)
    most = most + math.max(isOpus and opusSamples(bytes, packet) or longBlock // 2, rate // 400, 1)
    return most <= LONGEST_POSSIBLE_SECONDS * rate
  end)
  return math.max(reached - skipped, 1) / rate, channels, most / rate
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
---@return number seconds, integer channels, number atMost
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
  return total, MOST_CHANNELS, total
end

---@type { begins: string, type: string, measure: fun(bytes: string): number, integer, number? }[]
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
---@param bytes string all of the file; of a WAV file, the headers are enough
---@param size integer of all of it
---@return string mediaType, integer milliseconds
function media.inspect(bytes, size)
  for _, format in ipairs(FORMATS) do
    if bytes:find(format.begins) then
      local read, first, second, atMost = pcall(format.measure, bytes, size)
      if not (read and first > 0 and first < math.huge and second > 0) then
        refuse("it is damaged, empty, or coded in an unusual way")
      end
      if format.type:find("^image") then
        if math.max(first, second) <= LONGEST_SIDE then return format.type, 0 end
        refuse("it is %d by %d pixels, and no side may be over %d", first, second, LONGEST_SIDE)
      end
      if first > LONGEST_SECONDS then refuse("it lasts longer than %d minutes", LONGEST_SECONDS // 60) end
      if atMost > LONGEST_POSSIBLE_SECONDS then
        refuse("it may last far longer than it says. Shorten it, or save it as MP3")
      end
      if second > MOST_CHANNELS then refuse("it has %d channels, and must be mono or stereo", second) end
      return format.type, math.max(math.floor(first * 1000 + 0.5), 1)
    end
  end
  error("it is not a PNG, JPEG, GIF, WebP, Ogg, MP3 or WAV file", 0)
end

return media
