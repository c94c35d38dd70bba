// The tree of instances that a pack brings, as it was when the pack was read. formats/place.h puts it in the world.
#pragma once
#include "base/bytes.h"
#include "base/memory.h"

// All of it is empty for a pack that has no place, and in a page.
typedef struct {
  Bytes trees;    // see world/trees.h
  Bytes homes;    // for each root of the trees, the id of the service that holds it, as a varint
  Bytes settings; // fields of the services themselves: each is the service's id, a field and a value (world/record.h)
  Bytes notes;    // texts that say what was left out
  Bytes inputs;   // texts: the paths of the files that it was made of, and of the folders, which end in a slash
  bool is_from_file, has_terrain; // whether it has an .rbxl or .rbxlx file; and that file has terrain
  bool is_unread; // the pack is not trusted, so its trees are unknown, and any of its files may be part of them
} Place;

static inline void place_free(Place *place) {
  Bytes *members[] = {&place->trees, &place->homes, &place->settings, &place->notes, &place->inputs};
  for (size_t i = 0; i < COUNT_OF(members); i++) bytes_free(members[i]);
}
