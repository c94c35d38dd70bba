// Detached trees of instances as bytes, for a clipboard, a saved item and a pack's models. They have no ids, so each
// reading makes new instances. Worlds keep saved items in this form, so it must stay readable.
#pragma once
#include "base/bytes.h"
#include "base/memory.h"
#include "world/world.h"

typedef Array(Instance *) Trees;

// Translates the id of an instance that lies outside the trees. Without one, references to such instances are dropped.
typedef Id (*OutsideId)(Id id);

void trees_put(Bytes *out, Instance *const *roots, size_t count, OutsideId outside);
// Returns the roots, or none for bad bytes and for a class that no tool may make. The caller frees the list.
Trees trees_read(Reader in, OutsideId outside);
// The same for bytes that the host itself has written, which may hold scripts.
Trees trees_read_with_scripts(Reader in);
