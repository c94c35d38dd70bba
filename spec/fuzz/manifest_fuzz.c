// Any tools.lua is read or refused with a reason, and that takes in the compiler's front.
#include "base/log.h"
#include "cli/native.h"
#include "pack/manifest.h"
#include <stdio.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static char folder[] = "/tmp/blockyard-fuzz-XXXXXX";
static char *manifest;

static void remove_folder(void) {
  unlink(manifest);
  rmdir(folder);
}

static void ignore_line(const char *line) { (void)line; }

static void open_once(void) {
  static const HostOptions options;
  if (manifest) return;
  if (!mkdtemp(folder) || !native_open(&options, &(Problem){0})) abort();
  manifest = must_format("%s/tools.lua", folder);
  log_sink = ignore_line;
  atexit(remove_folder);
}

static void check_rows(const Pack *pack) {
  array_each (program, &pack->programs) {
    if (!*(*program)->name || !(*program)->path || ((*program)->kind == PROGRAM_TOOL && !(*program)->group)) abort();
    if (pack_find_program((*program)->name) == NULL || (*program)->number < 1) abort();
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  open_once();
  FILE *file = fopen(manifest, "w");
  if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0) abort();
  Problem problem = {0};
  Pack *pack = pack_read(folder, &problem);
  if (pack && pack_add(pack, &problem))
    check_rows(pack);
  else if (!*problem.message)
    abort();
  if (pack) pack_free(pack);
  value_drop_temporaries();
  return 0;
}
