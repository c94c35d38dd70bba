#include "play/written.h"
#include "pack/manifest.h"
#include "play/settings.h"
#include "world/people.h"
#include <ctype.h>
#include <utf8proc.h>

// client/editor/ has these numbers too.
enum { WRITTEN_PROGRAM = 0xED, NAME_BYTES_LIMIT = 40 };
enum { PREFIX_LENGTH = sizeof WRITTEN_PREFIX - 1 };

bool written_are_allowed(const Editor *editor) { return editor->admin || editor_for_everyone > 0; }

bool written_check_allowed(const Editor *editor, Problem *problem) {
  return written_are_allowed(editor) || fail(problem, "Only admins may write tools in this world");
}

bool written_exist_for(UserId player) {
  const Instance *person = people_find(player);
  for (const Instance *item = person ? person->first_child : NULL; item; item = item->next_sibling)
    if (strcmp(instance_property(item, PROP_SAVED_PACK).text->bytes, WRITTEN_TEXTS) == 0) return true;
  return false;
}

bool written_is_pack_name(const Text *name) {
  if (name->length <= PREFIX_LENGTH || name->length > PREFIX_LENGTH + NAME_BYTES_LIMIT) return false;
  for (utf8proc_ssize_t at = PREFIX_LENGTH, size; at < (utf8proc_ssize_t)name->length; at += size) {
    utf8proc_int32_t point;
    size = utf8proc_iterate((const utf8proc_uint8_t *)name->bytes + at, -1, &point);
    if (size < 0 || (point < 0x80 && !isalnum(point) && point != ' ' && point != '_' && point != '-')) return false;
  }
  return strncmp(name->bytes, WRITTEN_PREFIX, PREFIX_LENGTH) == 0;
}

Pack *written_new_pack(Text *name) {
  // Working these out takes a walk of the class table, and the server needs them for each request.
  static Rights rights;
  if (!rights.create) manifest_grant_all(&rights);
  Pack *pack = pack_new("");
  pack->origin.name = text_retain(name);
  Program *tool = pack_new_program(pack, PROGRAM_TOOL, name->bytes + PREFIX_LENGTH);
  tool->number = WRITTEN_PROGRAM;
  tool->may = rights;
  return pack;
}

Text *written_saving_pack(Text *pack) {
  if (strcmp(pack->bytes, WRITTEN_TEXTS) == 0) return value_string(WRITTEN_TEXTS).text;
  return written_is_pack_name(pack) ? value_string(WRITTEN_PREFIX "*").text : NULL;
}
