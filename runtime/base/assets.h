// Files embedded in the binary: the stock pack and the host's own Lua by their paths in the repository, and the page
// under "page/". The build generates the list.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char *name;
  const char *bytes; // with a NUL after them
  size_t length;
  uint32_t checksum; // of the bytes, so that nothing need read them to tell their version
} Asset;

extern const Asset assets[]; // in the order of their names, and then one with a NULL name
extern const size_t asset_count;

const Asset *asset_find(const char *name);

#if defined __wasm__
#define ASSET_BEGIN(name) ".section .rodata." name ",\"\",@\n"
#define ASSET_END(name) ".size " name ", . - " name
#elif defined __APPLE__
#define ASSET_BEGIN(name) ".pushsection __TEXT,__const\n"
#define ASSET_END(name) ".popsection"
#else
#define ASSET_BEGIN(name) ".pushsection .assets,\"a\"\n"
#define ASSET_END(name) ".popsection"
#endif
#define ASSET_BYTES(symbol, path)                                                                                      \
  extern const char symbol[] __asm__(#symbol);                                                                         \
  __asm__(ASSET_BEGIN(#symbol) #symbol ":\n.incbin \"" path "\"\n.byte 0\n" ASSET_END(#symbol))
