// A pack is a stranger's, so the work must stay in proportion to its size: a file is scanned a few times at most, and
// each string costs one binary search.
#include "pack/needs.h"
#include "edit/fingerprint.h"
#include "pack/files.h"
#include "pack/mentions.h"
#include <ctype.h>
#include <stdio.h>

enum { IMPORT_LIMIT = 4096, SCRIPT_LIMIT = 256 };

// A key is one of these letters, then a path or a bare name, then a newline.
enum { KEY_SOURCE = 's', KEY_MODEL = 'm', KEY_SOURCE_NAME = 'S', KEY_MODEL_NAME = 'M' };

typedef struct {
  char *key;
  PackSource *file;
  bool is_private; // a service's script, the manifest, a spec's helper or a file of a place: only a plain call gives it
                   // a tool
  size_t guessed;  // the length of the shortest beginning whose matches start here, and have all been taken; or 0
} Entry;

// The files of one pack that its tools, or its services, can load.
typedef struct {
  bool is_for_tools;
  Array(PackSource *) files;
  size_t followed, guessed; // how many of those have had their plain calls followed, and their other strings
  unsigned computes;
} Reach;

typedef struct {
  Pack *pack;
  Array(Entry) index; // in the order of the keys
  Reach tools, services;
  Map imports; // the fingerprints of "@pack/module", of "@pack/" for all of a pack's modules, and of "@" for all packs'
} Search;

typedef struct {
  Text *pack, *source;
} Script;

static Array(Script) scripts;
static uint64_t scripts_added;

static void add_entries(Search *search, PackSource *file, char path_kind, char name_kind) {
  const char *path = file->path, *end = strrchr(path, '.');
  if (!end || strchr(end, '/')) end = path + strlen(path);
  if (end - path > 5 && strncmp(end - 5, "/init.lua", 9) == 0) end -= 5;
  const char *name = end;
  while (name > path && name[-1] != '/') name--;
  bool is_private = file->is_in_place || search->pack->place.is_unread;
  is_private |= strcmp(path, "tools.lua") == 0 || strncmp(path, "spec/", 5) == 0 || strstr(path, "/spec/");
  array_each (program, &search->pack->programs)
    is_private |= (*program)->kind == PROGRAM_SERVICE && (*program)->path && strcmp((*program)->path, path) == 0;
  file->for_tools = file->for_services = false;
  array_push(&search->index, (Entry){must_format("%c%s\n", path_kind, path), file, .is_private = is_private});
  array_push(&search->index,
             (Entry){must_format("%c%.*s\n", name_kind, (int)(end - name), name), file, .is_private = is_private});
}

static int compare_entries(const void *a, const void *b) {
  return strcmp(((const Entry *)a)->key, ((const Entry *)b)->key);
}

static bool begins_with(const char *text, const char *beginning) {
  return strncmp(text, beginning, strlen(beginning)) == 0;
}

// Returns the first entry whose key begins so, or NULL.
static Entry *find(const Search *search, const char *beginning) {
  size_t low = 0, high = search->index.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (strcmp(search->index.items[middle].key, beginning) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low < search->index.count && begins_with(search->index.items[low].key, beginning) ? &search->index.items[low]
                                                                                           : NULL;
}

static void take(Reach *reach, PackSource *file) {
  bool *is_taken = reach->is_for_tools ? &file->for_tools : &file->for_services;
  if (!*is_taken) array_push(&reach->files, file);
  *is_taken = true;
}

static const char *key_of(char kind, const char *text, const char *ending) {
  static char key[PACK_PATH_LIMIT + 16];
  snprintf(key, sizeof key, "%c%s%s", kind, text, ending);
  return key;
}

static bool take_key(Search *search, Reach *reach, const char *key) {
  const Entry *entry = find(search, key);
  if (entry) take(reach, entry->file);
  return entry != NULL;
}

// Gives the tools every file whose key begins so, unless it is private.
static void guess(Search *search, const char *beginning) {
  Entry *entry = find(search, beginning), *end = entry ? search->index.items + search->index.count : NULL;
  if (!entry || (entry->guessed && entry->guessed <= strlen(beginning))) return;
  entry->guessed = strlen(beginning);
  for (; entry < end && begins_with(entry->key, beginning); entry++)
    if (!entry->is_private) take(&search->tools, entry->file);
}

static void take_module(Search *search, Reach *reach, const char *module) {
  char path[PACK_PATH_LIMIT];
  for (size_t i = 0; pack_module_file(module, i, path); i++)
    if (take_key(search, reach, key_of(KEY_SOURCE, path, "\n"))) return;
}

// The names of packs match in any letter case.
static uint64_t import_key(const char *name, size_t length) {
  char lower[MENTION_LIMIT];
  if (length > sizeof lower) length = sizeof lower;
  for (size_t i = 0; i < length; i++) lower[i] = (char)tolower((unsigned char)name[i]);
  return fingerprint(0, reader_of(lower, length)) | 1;
}

static void import(Search *search, const Mention *mention) {
  const char *name = mention->text, *slash = strchr(name, '/');
  size_t length = !mention->is_beginning ? strlen(name) : slash ? (size_t)(slash + 1 - name) : 1;
  if (search->imports.count < IMPORT_LIMIT) map_put(&search->imports, import_key(name, length), search);
}

static const char *model_path(const char *text) { return begins_with(text, "./") ? text + 2 : text; }

// Follows the calls whose argument is one plain string, and notes what else the file does.
static void follow_calls(Search *search, Reach *reach, const PackSource *file) {
  Mentions mentions = mentions_of(bytes_span(&file->bytes));
  char path[PACK_PATH_LIMIT];
  for (Mention mention; mentions_next(&mentions, &mention);) {
    if (mention.call == CALL_GET_OBJECTS) take_key(search, reach, key_of(KEY_MODEL, model_path(mention.text), "\n"));
    if (mention.call != CALL_REQUIRE) continue;
    if (*mention.text == '@' && reach->is_for_tools) import(search, &mention);
    if (pack_is_relative(mention.text) && pack_resolve(file->path, mention.text, path))
      take_module(search, reach, path);
  }
  if (mentions.computes & ~reach->computes) reach->guessed = 0;
  reach->computes |= mentions.computes;
}

static void guess_source(Search *search, const PackSource *file, Mention *mention) {
  char *text = mention->text, path[PACK_PATH_LIMIT];
  if (*text == '@') import(search, mention);
  // A bare "./" says nothing about which file is meant.
  if (!pack_is_relative(text) || !text[strspn(text, "./")] || !pack_resolve(file->path, text, path)) return;
  if (mention->is_beginning) {
    guess(search, key_of(KEY_SOURCE, path, text[strlen(text) - 1] == '/' ? "/" : ""));
    return;
  }
  char module_file[PACK_PATH_LIMIT];
  for (size_t i = 0; pack_module_file(path, i, module_file); i++) guess(search, key_of(KEY_SOURCE, module_file, "\n"));
}

static void guess_model(Search *search, const Mention *mention) {
  const char *path = model_path(mention->text);
  if (*path) guess(search, key_of(KEY_MODEL, path, mention->is_beginning ? "" : "\n"));
}

static void guess_name(Search *search, char kind, char *text) {
  char *slash = strrchr(text, '/'), *name = slash ? slash + 1 : text;
  name[strlen(name) - pack_source_ending(name)] = 0;
  guess(search, key_of(kind, name, "\n"));
}

static void guess_from_strings(Search *search, const PackSource *file) {
  unsigned computes = search->tools.computes;
  Mentions mentions = mentions_of(bytes_span(&file->bytes));
  for (Mention mention; mentions_next(&mentions, &mention);) {
    if (mention.call) continue;
    if (computes & COMPUTES_REQUIRE) guess_source(search, file, &mention);
    if (computes & COMPUTES_MODEL) guess_model(search, &mention);
    if (computes & COMPUTES_MODEL) guess_name(search, KEY_MODEL_NAME, mention.text);
    if (computes & COMPUTES_REQUIRE && computes & HOLDS_PATH) guess_name(search, KEY_SOURCE_NAME, mention.text);
  }
}

static void take_scripts(Search *search, Reach *reach, ProgramKind kind) {
  array_each (program, &search->pack->programs)
    if ((*program)->kind == kind && (*program)->path)
      take_key(search, reach, key_of(KEY_SOURCE, (*program)->path, "\n"));
}

static void follow_all_calls(Search *search, Reach *reach) {
  while (reach->followed < reach->files.count) follow_calls(search, reach, reach->files.items[reach->followed++]);
}

// A service that computes a path could load any file, so then none is unclaimed.
static void take_unclaimed(Search *search) {
  take_scripts(search, &search->services, PROGRAM_SERVICE);
  array_each (module, &search->pack->modules) take_module(search, &search->services, module->path);
  follow_all_calls(search, &search->services);
  unsigned computes = search->tools.computes & ~search->services.computes;
  array_each (entry, &search->index) {
    unsigned needed = *entry->key == KEY_SOURCE ? COMPUTES_REQUIRE : *entry->key == KEY_MODEL ? COMPUTES_MODEL : 0;
    if (computes & needed && !entry->is_private && !entry->file->for_services) take(&search->tools, entry->file);
  }
}

// Returns whether the tools had any new file.
static bool advance(Search *search) {
  Reach *tools = &search->tools;
  bool has_new = tools->followed < tools->files.count;
  while (tools->followed < tools->files.count) {
    follow_all_calls(search, tools);
    if (!(tools->computes & (COMPUTES_REQUIRE | COMPUTES_MODEL))) break;
    if (tools->guessed == 0) take_unclaimed(search);
    while (tools->guessed < tools->followed) guess_from_strings(search, tools->files.items[tools->guessed++]);
  }
  return has_new;
}

static void take_imported(Search *search, const Map *imports) {
  const Text *pack = search->pack->origin.name;
  array_each (module, &search->pack->modules) {
    char name[MENTION_LIMIT];
    snprintf(name, sizeof name, "@%s/%s", pack->bytes, module->name);
    if (map_get(imports, import_key(name, 1)) || map_get(imports, import_key(name, pack->length + 2)) ||
        map_get(imports, import_key(name, strlen(name))))
      take_module(search, &search->tools, module->path);
  }
}

// A script in the world cannot require a file by its path, but it can name a module or one of its pack's models.
static void read_script(Search *search, const Text *source) {
  Mentions mentions = mentions_of(reader_of(source->bytes, source->length));
  for (Mention mention; mentions_next(&mentions, &mention);) {
    if (*mention.text == '@') import(search, &mention);
    if (mention.call == CALL_GET_OBJECTS || mentions.computes & COMPUTES_MODEL) guess_model(search, &mention);
  }
}

static void open_search(Search *search, Pack *pack) {
  *search = (Search){.pack = pack, .tools.is_for_tools = true};
  array_each (source, &pack->sources) add_entries(search, source, KEY_SOURCE, KEY_SOURCE_NAME);
  array_each (model, &pack->models) add_entries(search, model, KEY_MODEL, KEY_MODEL_NAME);
  if (search->index.count) qsort(search->index.items, search->index.count, sizeof(Entry), compare_entries);
  take_scripts(search, &search->tools, PROGRAM_TOOL);
  // The operator's scripts go with the stock pack, which is always there.
  array_each (script, &scripts)
    if (script->pack == pack->origin.name || (!script->pack->length && !pack->folder))
      read_script(search, script->source);
}

static void close_search(Search *search) {
  array_each (entry, &search->index) free(entry->key);
  array_free(&search->index);
  array_free(&search->tools.files);
  array_free(&search->services.files);
  map_free(&search->imports);
}

static void search_all(void) {
  Search *searches = must_alloc((packs.count + 1) * sizeof *searches), *end = searches + packs.count;
  for (size_t i = 0; i < packs.count; i++) open_search(&searches[i], packs.items[i]);
  bool is_first = true;
  for (bool has_new = true; has_new; is_first = false) {
    has_new = false;
    for (Search *search = searches; search < end; search++) {
      if (!advance(search) && !is_first) continue;
      has_new = true;
      for (Search *other = searches; other < end && search->imports.count; other++)
        take_imported(other, &search->imports);
    }
  }
  for (Search *search = searches; search < end; search++) close_search(search);
  free(searches);
}

uint64_t needs_update(void) {
  static uint64_t searched;
  uint64_t now = scripts_added;
  array_each (pack, &packs) now = fingerprint(now, reader_of(&(*pack)->serial, sizeof(*pack)->serial));
  if (now != searched) search_all();
  return searched = now;
}

static void release_script(const Script *script) {
  text_release(script->pack);
  text_release(script->source);
}

void needs_add_script(const Instance *instance) {
  Script added = {instance_property(instance, PROP_SCRIPT_PACK).text, instance_property(instance, PROP_SOURCE).text};
  array_each (script, &scripts)
    if (script->source == added.source && script->pack == added.pack) return;
  if (!mentions_may_name_files(reader_of(added.source->bytes, added.source->length))) return;
  if (scripts.count == SCRIPT_LIMIT) {
    release_script(scripts.items);
    array_remove(&scripts, scripts.items);
  }
  array_push(&scripts, (Script){text_retain(added.pack), text_retain(added.source)});
  scripts_added++;
}

void needs_forget_scripts(void) {
  array_each (script, &scripts) release_script(script);
  array_free(&scripts);
  scripts_added++;
}
