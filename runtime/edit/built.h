// Built poses. A part that physics has moved remembers in BuiltCFrame where it was last put; any other part is at its
// built pose. A contraption is all that joints tie together, short of anchored parts that have never moved.
//
// The built poses of one contraption always fit each other, so that putting it back never tears it apart:
// - A commit that moves one of its parts, or joins it to something that has moved in another way, builds it anew where
//   it now is.
// - A new part that is joined to it gets the built pose that it would have had on the contraption as it was built.
// - An undo or a rollback that puts back only some of its parts puts all of it at its built poses.
#pragma once
#include "edit/plan.h"

static inline bool built_has_moved(const Instance *part) {
  return part->extras && instance_property(part, PROP_BUILT_CFRAME).type != VALUE_NIL;
}
// The space that the part took at its built pose.
Solid built_solid(const Instance *part);

// Appends the part, and then the rest of its contraption, leaving out what is in `seen`, to which it adds their ids.
void built_collect_contraption(Instance *part, Map *seen, Instances *parts);
// Puts a part that has moved at its built pose.
void built_put_back(Instance *part);

// Lists the parts, of those that physics has moved, that the plan would anchor or might build anew. The ladder judges
// each as if it were placed there. The caller frees the list.
Instances built_list_settled(const Plan *plan);

// plan_apply calls these two, before and after it carries out the edits.
void built_prepare(const Plan *plan);
void built_update(Plan *plan);

// What an undo or a rollback has put back so far: the ids of parts and joints. A zeroed one is empty.
typedef struct {
  Array(Id) ids;
} Restored;
void built_note_restored(Restored *restored, const Instance *instance);
// Makes their contraptions whole, and empties the list. The parts that it moves are appended to `moved`, unless NULL.
void built_mend(Restored *restored, Instances *moved);
