#include "cli/spec/compile_cache.h"
#include "base/map.h"
#include "base/memory.h"
#include <lauxlib.h>

// Past this, nothing more is kept.
enum { CACHE_BYTES_LIMIT = 64 << 20 };

typedef struct {
  Dialect dialect;
  bool uses_helpers;
  bool is_new; // this process compiled it
  char *name;
  Bytes source, bytecode;
} Compiled;

static Map kept; // by key_of; of two sources with one key, the first stays
static size_t kept_bytes;

// This is FNV-1a of the name, and the length. The source is compared in full anyway, which is quicker than hashing it.
static uint64_t key_of(const CompileInput *input) {
  uint64_t hash = 14695981039346656037U ^ input->length;
  for (const char *at = input->name; *at; at++) hash = (hash * 1099511628211U) ^ (uint8_t)*at;
  return hash ? hash : 1;
}

static bool push_kept(lua_State *L, const CompileInput *input, bool *uses_helpers) {
  const Compiled *found = map_get(&kept, key_of(input));
  if (!found || found->dialect != input->dialect || strcmp(found->name, input->name) != 0 ||
      !reader_equal(bytes_span(&found->source), reader_of(input->source, input->length)))
    return false;
  if (luaL_loadbufferx(L, (const char *)found->bytecode.data, found->bytecode.length, input->name, "b") != LUA_OK)
    lua_error(L);
  *uses_helpers = found->uses_helpers;
  return true;
}

static int write_piece(lua_State *L, const void *piece, size_t length, void *bytecode) {
  (void)L;
  bytes_put(bytecode, piece, length);
  return 0;
}

// Returns an entry that lacks only its bytecode, or NULL if the chunk is not to be kept.
static Compiled *add(const CompileInput *input, bool uses_helpers) {
  if (kept_bytes + input->length > CACHE_BYTES_LIMIT || map_get(&kept, key_of(input))) return NULL;
  Compiled *compiled = must_alloc(sizeof *compiled);
  *compiled = (Compiled){input->dialect, uses_helpers, .name = must_strdup(input->name)};
  bytes_put(&compiled->source, input->source, input->length);
  kept_bytes += sizeof *compiled + compiled->source.capacity;
  map_put(&kept, key_of(input), compiled);
  return compiled;
}

static void keep(lua_State *L, const CompileInput *input, bool uses_helpers) {
  Compiled *compiled = add(input, uses_helpers);
  if (!compiled) return;
  compiled->is_new = true;
  lua_dump(L, write_piece, &compiled->bytecode, false);
  kept_bytes += compiled->bytecode.capacity;
}

const CompileCache spec_compile_cache = {push_kept, keep};

void compile_cache_put(Bytes *out) {
  for (size_t i = 0; i < kept.capacity; i++) {
    const Compiled *compiled = kept.entries[i].value;
    if (!compiled || !compiled->is_new) continue;
    bytes_put_byte(out, (uint8_t)compiled->dialect);
    bytes_put_byte(out, compiled->uses_helpers);
    bytes_put_counted(out, reader_of(compiled->name, strlen(compiled->name) + 1));
    bytes_put_counted(out, bytes_span(&compiled->source));
    bytes_put_counted(out, bytes_span(&compiled->bytecode));
  }
}

void compile_cache_add(Reader in) {
  while (!reader_is_empty(in)) {
    Dialect dialect = reader_byte(&in);
    bool uses_helpers = reader_byte(&in);
    Reader name = reader_counted(&in), source = reader_counted(&in), bytecode = reader_counted(&in);
    CompileInput input = {dialect, (const char *)name.at, (const char *)source.at, reader_length(source)};
    Compiled *compiled = add(&input, uses_helpers);
    if (!compiled) continue;
    bytes_put_span(&compiled->bytecode, bytecode);
    kept_bytes += compiled->bytecode.capacity;
  }
}

void compile_cache_clear(void) {
  for (size_t i = 0; i < kept.capacity; i++) {
    Compiled *compiled = kept.entries[i].value;
    if (!compiled) continue;
    free(compiled->name);
    bytes_free(&compiled->source);
    bytes_free(&compiled->bytecode);
    free(compiled);
  }
  map_free(&kept);
  kept_bytes = 0;
}
