#include "edit/attachments.h"

enum { REACH = 32 }; // studs, beyond each face of the part

bool attachments_is_near(const Instance *attachment, const Lens *lens, Problem *problem) {
  if (attachment->class != CLASS_ATTACHMENT) return true;
  Value parent = lens_get(lens, attachment, field_of(PROP_PARENT));
  const Instance *part = parent.type == VALUE_INSTANCE ? world_find(parent.id) : NULL;
  if (!part || !part->is_part) return fail(problem, "Only an admin can put an Attachment outside a part");
  Vec3 size = lens_get(lens, part, field_of(PROP_SIZE)).vector;
  Vec3 offset = lens_get(lens, attachment, field_of(PROP_ATTACHMENT_CFRAME)).frame.position;
  for (int i = 0; i < 3; i++)
    if (fabsf(offset.raw[i]) > size.raw[i] / 2 + REACH)
      return fail(problem, "Only an admin can put an Attachment more than %d studs from its part", REACH);
  return true;
}

bool attachments_stay_near(const Plan *plan, Problem *problem) {
  if (!plan->request->draft || request_is_admins(plan->request)) return true;
  Lens lens = draft_lens(plan->request->draft);
  array_each (created, &plan->created)
    if (!attachments_is_near(*created, &lens, problem)) return false;
  array_each (move, &plan->moves)
    if (!attachments_is_near(move->instance, &lens, problem)) return false;
  array_each (set, &plan->sets) {
    PropertyId property = set->edit->field.property;
    if (property == PROP_ATTACHMENT_CFRAME && !attachments_is_near(set->instance, &lens, problem)) return false;
    if (property != PROP_SIZE) continue;
    instance_each_child (child, set->instance)
      if (!attachments_is_near(child, &lens, problem)) return false;
  }
  return true;
}
