// Geometry and copies of whole subtrees.
#pragma once
#include "world/world.h"

// How to read fields: as committed (a NULL Lens), or through a tool's draft.
typedef struct {
  Value (*get)(const void *context, const Instance *instance, Field field);
  void (*each_overlaid)(const void *context, const Instance *instance, FieldVisitor visit, void *visit_context);
  const void *context;
} Lens;

static inline Value lens_get(const Lens *lens, const Instance *instance, Field field) {
  return lens ? lens->get(lens->context, instance, field) : instance_get(instance, field);
}

// NULL if it has none, or that is not inside it.
const Instance *model_primary_part(const Instance *model, const Lens *lens);

// For a part or a model. The box is aligned to the pivot.
CFrame model_pivot(const Instance *instance, const Lens *lens);
void model_bounding_box(const Instance *instance, const Lens *lens, CFrame *centre, Vec3 *size);

// A model's WorldPivot, or the centre of its box while that is not set.
CFrame model_world_pivot(const Instance *model, const Lens *lens);

typedef void (*PoseWriter)(Instance *instance, PropertyId property, CFrame frame, void *context);
// A PoseWriter that writes straight to the world.
void model_write_pose(Instance *instance, PropertyId property, CFrame frame, void *unused);
// Says, through `write`, what must change for the pivot to be at `target`. Repeating it does not deform the model.
void model_pivot_to(Instance *root, const Lens *lens, const CFrame *target, PoseWriter write, void *context);

// A detached deep copy, with references inside it pointing at the copies, or NULL if the root is left out.
// `admit` sees each original that is Archivable, and says whether to copy it. It may jump out.
// Timers are not copied.
Instance *model_clone(const Instance *root, const Lens *lens, bool (*admit)(const Instance *original, void *context),
                      void *context);

// The same for several roots, whose copies fill `copies`, with NULL for one that is left out. References between them
// point at the copies too. A joint that lies elsewhere, but holds only parts that are copied, is copied into the first.
void model_clone_all(Instance *const *roots, size_t count, const Lens *lens,
                     bool (*admit)(const Instance *original, void *context), void *context, Instance **copies);

// The world calls this as it closes.
void model_close(void);
