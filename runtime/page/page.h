// The runtime's entry point in a page: what client/wire/runtime.ts and the view call, and what the module calls back.
#pragma once
#include "base/bytes.h"

#ifdef __wasm__
#define PAGE_EXPORT(name) __attribute__((export_name(name)))
#define PAGE_IMPORT(name) __attribute__((import_module("page"), import_name(name)))
#else
#define PAGE_EXPORT(name)
#define PAGE_IMPORT(name)
#endif

// Numbers cross as doubles, which hold every id exactly. Bytes cross in this one buffer: the script asks for room and
// fills it before a call, or reads it after one.
extern Bytes page_buffer;
// Control sections that wait for the script, which takes them after each run.
extern Bytes page_news;
