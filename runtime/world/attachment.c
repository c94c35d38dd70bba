#include "world/attachment.h"

CFrame attachment_base(const Instance *attachment, const Lens *lens) {
  Value parent = lens_get(lens, attachment, field_of(PROP_PARENT));
  CFrame base = CFRAME_IDENTITY;
  // A draft's parents may form a cycle, so only the tree's own are followed further.
  const Instance *holder = parent.type == VALUE_INSTANCE ? world_find(parent.id) : NULL;
  if (holder && (holder->is_part || holder == attachment->parent)) attachment_locate(holder, lens, &base);
  return base;
}

bool attachment_locate(const Instance *instance, const Lens *lens, CFrame *frame) {
  if (!instance || (!instance->is_part && instance->class != CLASS_ATTACHMENT)) return false;
  *frame = lens_get(lens, instance, field_of(instance->is_part ? PROP_CFRAME : PROP_ATTACHMENT_CFRAME)).frame;
  if (instance->is_part) return true;
  CFrame base = attachment_base(instance, lens);
  *frame = cframe_multiply(&base, frame);
  return true;
}
