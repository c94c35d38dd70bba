// Each list is its items, each after a 1, and then a 0. A model is a 1 and its tree, or a 0 and why it cannot be
// loaded.
#include "wire/programs/image.h"
#include "api/objects.h"
#include "edit/fingerprint.h"
#include "pack/files.h"
#include "wire/serials.h"
#include "world/record.h"
#include "world/trees.h"
#include <time.h>

// The server reads no more of a pack's models once they have made the image this large, or have taken this long.
enum { IMAGE_MEGABYTES = 128, MODELS_SECONDS = 2 };

#define STRINGS_OF(tool)                                                                                               \
  { &(tool)->path, &(tool)->description, &(tool)->key, &(tool)->icon, &(tool)->group, &(tool)->window }
#define FLAGS_OF(tool)                                                                                                 \
  {                                                                                                                    \
    &(tool)->enabled, &(tool)->selects, &(tool)->may.create, &(tool)->may.destroy, &(tool)->may.attributes,            \
        &(tool)->may.tags                                                                                              \
  }

static bool put_if(Bytes *out, bool is_there) {
  bytes_put_byte(out, is_there);
  return is_there;
}

static void put_tool(Bytes *out, Program *tool) {
  char **strings[] = STRINGS_OF(tool);
  bool *flags[] = FLAGS_OF(tool);
  bytes_put_byte(out, true);
  bytes_put_string(out, tool->name);
  for (size_t i = 0; i < COUNT_OF(strings); i++)
    if (put_if(out, *strings[i] != NULL)) bytes_put_string(out, *strings[i]);
  for (size_t i = 0; i < COUNT_OF(flags); i++) bytes_put_byte(out, *flags[i]);
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (tool->may.properties[id]) bytes_put_varint(out, id);
  bytes_put_byte(out, 0);
}

static void put_entry(Bytes *out, const char *name, Reader content) {
  bytes_put_byte(out, true);
  bytes_put_string(out, name);
  bytes_put_counted(out, content);
}

static void put_model(Bytes *out, const Pack *pack, const char *path, time_t began) {
  Problem problem;
  problem_set(&problem, "cannot load %s: the models of the pack's tools are too large to send to a page", path);
  bool has_room = out->length >> 20 < IMAGE_MEGABYTES && time(NULL) - began <= MODELS_SECONDS;
  Instance *holder = has_room ? api_model_reader(pack, path, true, &problem) : NULL;
  Bytes model = {0};
  if (put_if(&model, holder != NULL))
    trees_put(&model, &holder, 1, serials_to_serial);
  else
    bytes_put_string(&model, problem.message);
  put_entry(out, path, bytes_span(&model));
  bytes_free(&model);
  world_collect();
}

void image_put(Bytes *out, const Pack *pack) {
  bytes_put_string(out, pack->origin.name->bytes);
  bytes_put_byte(out, pack->origin.trusted);
  bytes_put_byte(out, pack->folder != NULL);
  array_each (program, &pack->programs)
    if ((*program)->kind == PROGRAM_TOOL) put_tool(out, *program);
  bytes_put_byte(out, 0);
  array_each (module, &pack->modules) put_entry(out, module->name, reader_of(module->path, strlen(module->path)));
  bytes_put_byte(out, 0);
  array_each (source, &pack->sources)
    if (source->for_tools) put_entry(out, source->path, bytes_span(&source->bytes));
  bytes_put_byte(out, 0);
  time_t began = time(NULL);
  array_each (model, &pack->models)
    if (model->for_tools) put_model(out, pack, model->path, began);
  bytes_put_byte(out, 0);
  media_put_list(out, &pack->media);
}

uint64_t image_digest_needs(const Pack *pack) {
  uint64_t digest = 0;
  array_each (source, &pack->sources) digest = fingerprint(digest, reader_of(&source->for_tools, 1));
  array_each (model, &pack->models) digest = fingerprint(digest, reader_of(&model->for_tools, 1));
  return digest;
}

static char *read_string(Reader *in) { return must_strdup(record_read_text(in)->bytes); }

static void read_tool(Reader *in, Pack *pack) {
  Program *tool = pack_new_program(pack, PROGRAM_TOOL, record_read_text(in)->bytes);
  char **strings[] = STRINGS_OF(tool);
  bool *flags[] = FLAGS_OF(tool);
  for (size_t i = 0; i < COUNT_OF(strings); i++) *strings[i] = reader_byte(in) ? read_string(in) : NULL;
  for (size_t i = 0; i < COUNT_OF(flags); i++) *flags[i] = reader_byte(in);
  for (uint64_t id; (id = reader_varint(in)) && id < PROP_LIMIT;) tool->may.properties[id] = true;
}

static void read_files(Reader *in, PackSources *files) {
  while (reader_byte(in)) {
    PackSource file = {.path = read_string(in), .for_tools = true};
    bytes_put_span(&file.bytes, reader_counted(in));
    array_push(files, file);
  }
}

Pack *image_read(Reader in) {
  Text *name = record_read_text(&in);
  bool trusted = reader_byte(&in);
  Pack *pack = pack_new(reader_byte(&in) ? "" : NULL);
  pack->origin.name = text_retain(name);
  pack->origin.trusted = trusted;
  while (reader_byte(&in)) read_tool(&in, pack);
  while (reader_byte(&in)) {
    char *module = read_string(&in);
    array_push(&pack->modules, (PackModule){module, read_string(&in)});
  }
  read_files(&in, &pack->sources);
  read_files(&in, &pack->models);
  media_read_list(&in, &pack->media);
  return pack;
}

Instance *image_read_model(const Pack *pack, const char *path, bool is_for_tool, Problem *problem) {
  (void)is_for_tool;
  const PackSource *model = pack_find_file(&pack->models, path);
  problem_set(problem, "there is no file %s in the pack", path);
  if (!model) return NULL;
  Reader in = bytes_span(&model->bytes);
  if (!reader_byte(&in)) {
    problem_set(problem, "%s", record_read_text(&in)->bytes);
    return NULL;
  }
  Trees trees = trees_read(in, serials_to_local);
  Instance *holder = trees.count ? trees.items[0] : NULL;
  array_free(&trees);
  return holder;
}
