// The layout read here is that of ldump.c and lopcodes.h, which is the same in every release of Lua 5.4.
#include "cli/commands/globals_used.h"
#include "base/bytes.h"
#include <lauxlib.h>

_Static_assert(LUA_VERSION_NUM == 504, "this file reads the bytecode of Lua 5.4");

enum { HEADER_SIZE = 32, UPVALUE_SIZE = 3, LINE_IS_LISTED = -128 };
enum { OP_LOADK = 3, OP_GETUPVAL = 9, OP_GETTABUP = 11, OP_GETTABLE = 12, OP_SETTABUP = 15 };

typedef struct {
  const char *bytes;
  size_t length;
} Span;

typedef struct {
  size_t length; // in instructions
  const uint8_t *code;
  Span *constants; // empty unless a string
  int *lines;
  int env; // which upvalue is _ENV, or -1
} Function;

typedef struct {
  int op, a, b, c, bx;
} Instruction;

static size_t read_size(Reader *reader) {
  size_t size = 0;
  uint8_t byte;
  do {
    byte = reader_byte(reader);
    size = size << 7 | (byte & 0x7F);
  } while (byte < 0x80 && !reader->failed);
  return size;
}

static Span read_string(Reader *reader) {
  size_t size = read_size(reader);
  return size ? (Span){(const char *)reader_take(reader, size - 1), size - 1} : (Span){0};
}

static Span *read_constants(Reader *reader) {
  size_t count = read_size(reader);
  Span *constants = must_alloc((count + 1) * sizeof *constants);
  for (size_t at = 0; at < count; at++) {
    int type = reader_byte(reader) & 0x0F;
    if (type == LUA_TNUMBER) reader_take(reader, sizeof(lua_Number));
    if (type == LUA_TSTRING) constants[at] = read_string(reader);
  }
  return constants;
}

// Each instruction has a byte with the difference from the last one's line, or a place in a list of whole lines.
static int *read_lines(Reader *reader, int line) {
  size_t count = read_size(reader);
  const int8_t *steps = (const int8_t *)reader_take(reader, count);
  int *lines = must_alloc((count + 1) * sizeof *lines);
  read_size(reader);
  for (size_t at = 0; at < count; at++) {
    if (steps[at] == LINE_IS_LISTED) read_size(reader);
    line = lines[at] = steps[at] == LINE_IS_LISTED ? (int)read_size(reader) : line + steps[at];
  }
  return lines;
}

static int read_names(Reader *reader) {
  for (size_t locals = read_size(reader); locals > 0; locals--)
    read_string(reader), read_size(reader), read_size(reader);
  int env = -1;
  for (size_t at = 0, upvalues = read_size(reader); at < upvalues; at++) {
    Span name = read_string(reader);
    if (name.bytes && name.length == strlen("_ENV") && memcmp(name.bytes, "_ENV", name.length) == 0) env = (int)at;
  }
  return env;
}

static Instruction decode(const Function *function, size_t at) {
  uint32_t word = 0;
  if (at < function->length) memcpy(&word, function->code + at * sizeof word, sizeof word);
  return (Instruction){word & 0x7F, word >> 7 & 0xFF, word >> 16 & 0xFF, word >> 24, word >> 15};
}

static void add_use(GlobalUses *uses, Span name, int line, bool assigns) {
  if (name.bytes) array_push(uses, (GlobalUse){text_new(name.bytes, name.length), line, assigns});
}

static void find_uses(const Function *function, GlobalUses *uses) {
  for (size_t at = 0; at < function->length; at++) {
    Instruction now = decode(function, at), next = decode(function, at + 1), third = decode(function, at + 2);
    int line = function->lines[at];
    if (now.op == OP_GETTABUP && now.b == function->env) add_use(uses, function->constants[now.c], line, false);
    if (now.op == OP_SETTABUP && now.a == function->env) add_use(uses, function->constants[now.b], line, true);
    // A long name, or one past the 255th constant, goes through two registers.
    if (now.op == OP_GETUPVAL && now.b == function->env && next.op == OP_LOADK)
      add_use(uses, function->constants[next.bx], line, third.op != OP_GETTABLE || third.b != now.a);
  }
}

static void read_function(Reader *reader, GlobalUses *uses) {
  Function function;
  read_string(reader); // its source's name
  int first_line = (int)read_size(reader);
  read_size(reader);      // its last line
  reader_take(reader, 3); // its parameters, `...` and stack size
  function.length = read_size(reader);
  function.code = reader_take(reader, function.length * sizeof(uint32_t));
  function.constants = read_constants(reader);
  reader_take(reader, read_size(reader) * UPVALUE_SIZE);
  for (size_t inner = read_size(reader); inner > 0; inner--) read_function(reader, uses);
  function.lines = read_lines(reader, first_line);
  function.env = read_names(reader);
  find_uses(&function, uses);
  free(function.constants);
  free(function.lines);
}

static int collect(lua_State *L, const void *piece, size_t size, void *dump) {
  (void)L;
  bytes_put(dump, piece, size);
  return 0;
}

static int by_line(const void *a, const void *b) {
  const GlobalUse *first = a, *second = b;
  return first->line != second->line ? first->line - second->line : strcmp(first->name->bytes, second->name->bytes);
}

void globals_used(const char *source, size_t length, GlobalUses *uses) {
  size_t start = strncmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  if (source[start] == '#') start += strcspn(source + start, "\n");
  lua_State *L = luaL_newstate();
  Bytes dump = {0};
  if (luaL_loadbufferx(L, source + start, length - start, "", "t") == LUA_OK) lua_dump(L, collect, &dump, false);
  lua_close(L);
  Reader reader = reader_of(dump.data, dump.length);
  if (reader_take(&reader, HEADER_SIZE)) read_function(&reader, uses);
  bytes_free(&dump);
  if (uses->count) qsort(uses->items, uses->count, sizeof *uses->items, by_line);
}
