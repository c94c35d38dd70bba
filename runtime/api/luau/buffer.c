// Luau's buffers: bytes of a fixed length, in Lua's memory. Numbers are little-endian, as on every machine that we run
// on.
#include "api/api.h"
#include "lua/budget.h"
#include "lua/dialect.h"
#include <math.h>
#include <string.h>

// STRIDE is how many bytes are handled between two looks at the budget.
enum { SIZE_LIMIT = 1 << 30, STRIDE = 1 << 16 };

typedef struct {
  uint32_t tag, length;
  uint8_t bytes[];
} Buffer;

static Buffer *check_buffer(lua_State *L, int index) { return api_check_tagged(L, index, TAG_BUFFER, "buffer"); }

static uint8_t *check_range(lua_State *L, Buffer *buffer, lua_Integer offset, lua_Integer count) {
  if (offset < 0 || count < 0 || count > buffer->length - offset) luaL_error(L, "buffer access out of bounds");
  return buffer->bytes + offset;
}

// The bytes of argument 1, from the offset in argument 2.
static uint8_t *check_bytes(lua_State *L, lua_Integer count) {
  Buffer *buffer = check_buffer(L, 1);
  return check_range(L, buffer, dialect_check_integer(L, 2), count);
}

// The optional count at that argument, which is otherwise all that lies past the offset.
static lua_Integer opt_count(lua_State *L, int index, const Buffer *buffer, lua_Integer offset) {
  return dialect_opt_integer(L, index, offset < 0 ? 0 : buffer->length - offset);
}

static uint32_t check_word(lua_State *L, int index) {
  double number = luaL_checknumber(L, index);
  return fabs(number) < 0x1p63 ? (uint32_t)(int64_t)number : 0;
}

static void fill(lua_State *L, uint8_t *to, uint8_t byte, size_t count) {
  for (size_t done = 0; done < count; done += STRIDE, budget_check(L))
    memset(to + done, byte, count - done < STRIDE ? count - done : STRIDE);
}

static void move(lua_State *L, uint8_t *to, const void *from, size_t count) {
  bool is_backward = (uintptr_t)to > (uintptr_t)from;
  for (size_t done = 0; done < count; done += STRIDE, budget_check(L)) {
    size_t piece = count - done < STRIDE ? count - done : STRIDE, at = is_backward ? count - done - piece : done;
    memmove(to + at, (const uint8_t *)from + at, piece);
  }
}

static uint8_t *push_buffer(lua_State *L, lua_Integer length) {
  luaL_argcheck(L, length >= 0 && length <= SIZE_LIMIT, 1, "the size must be from 0 to 1 GB");
  Buffer *buffer = api_new_tagged(L, &api_buffer, TAG_BUFFER, sizeof *buffer + (size_t)length, 0);
  buffer->length = (uint32_t)length;
  return buffer->bytes;
}

const char *api_to_buffer(lua_State *L, int index, size_t *length) {
  const Buffer *buffer = api_tagged(L, index, TAG_BUFFER);
  if (buffer) *length = buffer->length;
  return buffer ? (const char *)buffer->bytes : NULL;
}

void api_push_buffer(lua_State *L, const Text *bytes) {
  memcpy(push_buffer(L, (lua_Integer)bytes->length), bytes->bytes, bytes->length);
}

static int l_create(lua_State *L) {
  lua_Integer length = dialect_check_integer(L, 1);
  fill(L, push_buffer(L, length), 0, (size_t)length);
  return 1;
}

static int l_fromstring(lua_State *L) {
  size_t length;
  const char *text = dialect_check_text(L, 1, &length);
  move(L, push_buffer(L, (lua_Integer)length), text, length);
  return 1;
}

static int give_bytes(lua_State *L, const uint8_t *bytes, size_t count) {
  lua_pushlstring(L, (const char *)bytes, count);
  budget_check(L);
  return 1;
}

static int l_tostring(lua_State *L) { return give_bytes(L, check_buffer(L, 1)->bytes, check_buffer(L, 1)->length); }
static int l_len(lua_State *L) { return give_number(L, check_buffer(L, 1)->length); }

static int l_readstring(lua_State *L) {
  lua_Integer count = dialect_check_integer(L, 3);
  return give_bytes(L, check_bytes(L, count), (size_t)count);
}

static int l_writestring(lua_State *L) {
  size_t length;
  const char *text = dialect_check_text(L, 3, &length);
  lua_Integer count = dialect_opt_integer(L, 4, (lua_Integer)length);
  if (count > (lua_Integer)length) return luaL_error(L, "string length overflow");
  move(L, check_bytes(L, count), text, (size_t)count);
  return 0;
}

static int l_copy(lua_State *L) {
  Buffer *source = check_buffer(L, 3);
  lua_Integer offset = dialect_opt_integer(L, 4, 0), count = opt_count(L, 5, source, offset);
  move(L, check_bytes(L, count), check_range(L, source, offset, count), (size_t)count);
  return 0;
}

static int l_fill(lua_State *L) {
  Buffer *buffer = check_buffer(L, 1);
  lua_Integer count = opt_count(L, 4, buffer, dialect_check_integer(L, 2));
  fill(L, check_bytes(L, count), (uint8_t)check_word(L, 3), (size_t)count);
  return 0;
}

// The bytes that hold some bits, as one word, and where the bits are in it.
typedef struct {
  uint8_t *bytes;
  size_t size;
  uint64_t word, mask;
  int shift;
} Bits;

static Bits check_bits(lua_State *L) {
  Buffer *buffer = check_buffer(L, 1);
  lua_Integer offset = dialect_check_integer(L, 2), count = dialect_check_integer(L, 3);
  if (count < 0 || count > 32) luaL_error(L, "bit count is out of range of [0; 32]");
  Bits bits = {.shift = (int)(offset & 7), .size = (size_t)((offset & 7) + count + 7) / 8};
  bits.bytes = check_range(L, buffer, offset >> 3, (lua_Integer)bits.size);
  bits.mask = ((1ULL << count) - 1) << bits.shift;
  memcpy(&bits.word, bits.bytes, bits.size);
  return bits;
}

static int l_readbits(lua_State *L) {
  Bits bits = check_bits(L);
  return give_number(L, (double)((bits.word & bits.mask) >> bits.shift));
}

static int l_writebits(lua_State *L) {
  Bits bits = check_bits(L);
  bits.word = (bits.word & ~bits.mask) | ((uint64_t)check_word(L, 4) << bits.shift & bits.mask);
  memcpy(bits.bytes, &bits.word, bits.size);
  return 0;
}

#define READER(name, Type)                                                                                             \
  static int read_##name(lua_State *L) {                                                                               \
    Type number;                                                                                                       \
    memcpy(&number, check_bytes(L, sizeof number), sizeof number);                                                     \
    return give_number(L, number);                                                                                     \
  }
#define WRITER(name, Type, check)                                                                                      \
  static int write_##name(lua_State *L) {                                                                              \
    Type number = (Type)check(L, 3);                                                                                   \
    memcpy(check_bytes(L, sizeof number), &number, sizeof number);                                                     \
    return 0;                                                                                                          \
  }

// clang-format off
READER(i8, int8_t) READER(u8, uint8_t) READER(i16, int16_t) READER(u16, uint16_t) READER(i32, int32_t)
READER(u32, uint32_t) READER(f32, float) READER(f64, double)
WRITER(8, uint8_t, check_word) WRITER(16, uint16_t, check_word) WRITER(32, uint32_t, check_word)
WRITER(f32, float, luaL_checknumber) WRITER(f64, double, luaL_checknumber)

#define NUMBER_ROWS(name, writer, what) \
  {"read" #name, read_##name, "(b: buffer, offset: integer): number", "Reads " what "."}, \
  {"write" #name, write_##writer, "(b: buffer, offset: integer, value: number)", "Writes one."}

const ApiType api_buffer = {
  "buffer", "Bytes of a fixed length, with offsets from 0. Only Roblox code has the library.",
  .functions = (const ApiMember[]){
    {"create", l_create, "(size: integer): buffer", "That many zeros."},
    {"fromstring", l_fromstring, "(text: string): buffer", "A copy of the text's bytes."},
    {"tostring", l_tostring, "(b: buffer): string", "All its bytes."},
    {"len", l_len, "(b: buffer): integer", "Its size."},
    {"copy", l_copy, "(b: buffer, offset: integer, source: buffer, sourceOffset?: integer, count?: integer)",
     "Copies bytes in. The two ranges may overlap."},
    {"fill", l_fill, "(b: buffer, offset: integer, byte: integer, count?: integer)", "Sets bytes to one value."},
    {"readstring", l_readstring, "(b: buffer, offset: integer, count: integer): string", "Reads bytes."},
    {"writestring", l_writestring, "(b: buffer, offset: integer, text: string, count?: integer)", "Writes bytes."},
    {"readbits", l_readbits, "(b: buffer, bitOffset: integer, count: integer): integer", "Reads up to 32 bits."},
    {"writebits", l_writebits, "(b: buffer, bitOffset: integer, count: integer, value: integer)", "Writes them."},
    NUMBER_ROWS(i8, 8, "a signed byte"), NUMBER_ROWS(u8, 8, "an unsigned byte"),
    NUMBER_ROWS(i16, 16, "a signed 16-bit integer"), NUMBER_ROWS(u16, 16, "an unsigned 16-bit integer"),
    NUMBER_ROWS(i32, 32, "a signed 32-bit integer"), NUMBER_ROWS(u32, 32, "an unsigned 32-bit integer"),
    NUMBER_ROWS(f32, f32, "a 32-bit float"), NUMBER_ROWS(f64, f64, "a 64-bit float"),
    {0}},
};
// clang-format on
