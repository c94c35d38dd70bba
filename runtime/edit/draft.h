// A draft: edits that only one player sees, laid over the committed world. It is also the request that the ladder
// checks, so it may hold values of the wrong type. A zeroed Draft is empty.
//
// What a tool makes (Instance.new, Clone) is its own: a real, detached, transient instance that it writes directly.
// Giving one of those a Parent in the world is an edit like any other, and asks to create it.
#pragma once
#include "base/map.h"
#include "base/memory.h"
#include "world/model.h"

typedef struct Edit {
  Id id;
  Field field;  // never a view, unless `after` could not be converted. PROP_NONE with a name: an unknown property
  Value before; // the committed value when the field was first drafted
  Value after;  // for Parent, nil asks to destroy the instance
  struct Edit *previous_of_instance;
  bool holds; // its instance is new, and would be collected if the tool let go of it before the commit
} Edit;

typedef struct {
  Array(Edit *) edits;  // in the order first made
  Map last_of_instance; // all but edits of Parent, which are in the next
  Map parent_edits;
  bool overflowed;  // an edit was left out, past DRAFT_EDITS_PER_INSTANCE
  uint64_t version; // grows with each change to the draft
} Draft;

enum { DRAFT_EDITS_PER_INSTANCE = 256 };

// Drafts an assignment: converted and normalised as any other, or as it came if it cannot be.
void draft_set(Draft *draft, Instance *instance, Field field, Value value);
// Drafts an edit exactly as given. `before` counts only the first time.
void draft_put(Draft *draft, Id id, Field field, Value before, Value after);
const Edit *draft_find(const Draft *draft, Id id, Field field);
// The drafted value, else the committed one. The field may be a view.
Value draft_get(const Draft *draft, const Instance *instance, Field field);
Lens draft_lens(const Draft *draft);
// Empties the draft and frees its memory.
void draft_clear(Draft *draft);
