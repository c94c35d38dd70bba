#include "edit/culprit.h"
#include <stdio.h>

enum { SIZES_KEPT = 1024, TEXT_SHOWN = 40 };

// Each part has one place here, by its id, which a later part may take.
static struct {
  Id part;
  Vec3 given;
} sizes[SIZES_KEPT];

void culprit_note_size(const Instance *part, Vec3 given) {
  sizes[part->id % SIZES_KEPT].part = part->id;
  sizes[part->id % SIZES_KEPT].given = given;
}

Vec3 culprit_given_size(const Instance *part, Vec3 size) {
  Vec3 given = sizes[part->id % SIZES_KEPT].given;
  Value clamped = value_vector(given);
  property_normalize(PROP_SIZE, &clamped);
  return sizes[part->id % SIZES_KEPT].part == part->id && glms_vec3_eqv(clamped.vector, size) ? given : size;
}

bool culprit_name(Problem *problem, const Instance *instance) {
  return fail(problem, "%s (%s)", problem->message, instance->name->bytes);
}

static bool describe(const Value *value, char *text, size_t size) {
  if (value->type == VALUE_VECTOR3 || value->type == VALUE_CFRAME) {
    Vec3 shown = value->type == VALUE_CFRAME ? value->frame.position : value->vector;
    return snprintf(text, size, "%g, %g, %g", shown.x, shown.y, shown.z) > 0;
  }
  if (value->type == VALUE_NUMBER) return snprintf(text, size, "%g", value->number) > 0;
  if (value->type == VALUE_INTEGER) return snprintf(text, size, "%lld", (long long)value->integer) > 0;
  if (value->type == VALUE_BOOLEAN) return snprintf(text, size, "%s", value->boolean ? "true" : "false") > 0;
  return value->type == VALUE_TEXT && value->text->length <= TEXT_SHOWN &&
         snprintf(text, size, "\"%s\"", value->text->bytes) > 0;
}

bool culprit_name_with(Problem *problem, const Instance *instance, const char *field, const Value *value) {
  char text[2 * TEXT_SHOWN];
  if (!describe(value, text, sizeof text)) return culprit_name(problem, instance);
  return fail(problem, "%s (%s, with %s %s)", problem->message, instance->name->bytes, field, text);
}
