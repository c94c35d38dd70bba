#include "base/memory.h"
#include "store/history.h"
#include "world/people.h"
#include <time.h>

static char *describe_frame(const CFrame *frame) {
  Vec3 at = frame->position;
  Vec3 turn = glms_vec3_adds(glms_vec3_scale(cframe_to_angles(frame, ORDER_YXZ), 180 / GLM_PIf), 0);
  if (glms_vec3_eq(turn, 0)) return must_format("(%g, %g, %g)", at.x, at.y, at.z);
  return must_format("(%g, %g, %g) turned (%.4g, %.4g, %.4g)", at.x, at.y, at.z, turn.x, turn.y, turn.z);
}

static char *describe_value(const Value *value) {
  enum { TEXT_SHOWN = 60 };
  const EnumItem *item = value->type == VALUE_ENUM ? enum_item_valued(value->item.type, value->item.value) : NULL;
  const Instance *instance = value->type == VALUE_INSTANCE ? world_find(value->id) : NULL;
  if (item) return must_strdup(item->name);
  if (instance) return must_strdup(instance_full_name(instance)->bytes);
  switch (value->type) {
  case VALUE_BOOLEAN: return must_strdup(value->boolean ? "true" : "false");
  case VALUE_INTEGER: return must_format("%lld", (long long)value->integer);
  case VALUE_NUMBER: return must_format("%g", value->number);
  case VALUE_TEXT:
    return must_format("\"%.*s\"%s", TEXT_SHOWN, value->text->bytes, value->text->length > TEXT_SHOWN ? "..." : "");
  case VALUE_VECTOR3: return must_format("(%g, %g, %g)", value->vector.x, value->vector.y, value->vector.z);
  case VALUE_VECTOR2: return must_format("(%g, %g)", value->vector2.x, value->vector2.y);
  case VALUE_CFRAME: return describe_frame(&value->frame);
  case VALUE_COLOR3:
    return must_format("RGB(%.0f, %.0f, %.0f)", value->color.r * 255, value->color.g * 255, value->color.b * 255);
  case VALUE_INSTANCE: return must_format("#%llu", (unsigned long long)value->id);
  default: return must_strdup(value_type_name(value->type));
  }
}

static char *describe_subject(const HistoryEntry *entry) {
  if (!entry->id) return must_strdup("it");
  const char *owner = entry->owner ? people_name_of(entry->owner) : "";
  return must_format("%s%s%s (%llu)", owner, *owner ? "'s " : "", entry->name ? entry->name->bytes : "block",
                     (unsigned long long)entry->id);
}

static char *describe_set(const HistoryEntry *entry, const char *subject) {
  static const char *const kinds[] = {"", "attribute ", "tag ", "timer "};
  char *before = describe_value(&entry->before), *after = describe_value(&entry->after);
  char *deed = must_format("set %s%s%s%s from %s to %s", kinds[entry->field.kind], field_name(entry->field),
                           entry->id ? " of " : "", entry->id ? subject : "", before, after);
  free(before);
  free(after);
  return deed;
}

static char *describe_presence(const HistoryEntry *entry, const char *subject) {
  const char *verb = entry->kind == CHANGE_ADD ? "added" : "removed";
  if (!entry->id || entry->after.type != VALUE_CFRAME) return must_format("%s %s", verb, subject);
  Vec3 at = entry->after.frame.position;
  return must_format("%s %s at (%g, %g, %g)", verb, subject, at.x, at.y, at.z);
}

static char *describe_deed(const HistoryEntry *entry) {
  char *subject = describe_subject(entry);
  char *deed = entry->kind == CHANGE_SET ? describe_set(entry, subject) : describe_presence(entry, subject);
  free(subject);
  return deed;
}

static char *describe_author(const HistoryEntry *entry) {
  Author author = entry->author;
  if (entry->way == SEGMENT_ROLLBACK) return must_strdup("a rollback");
  if (entry->way == SEGMENT_CLEAR) return must_format("the clearing of %s", people_name_of(author.player));
  if (!author.player && author.pack) return must_format("the pack %s", author.pack->bytes);
  const char *name = people_name_of(author.player ? author.player : OWNER_OPERATOR);
  return author.pack ? must_format("%s (%s)", name, author.pack->bytes) : must_strdup(name);
}

char *history_describe(const HistoryEntry *entry) {
  char when[32];
  struct tm local = {0};
  localtime_r(&(time_t){(time_t)entry->time}, &local);
  strftime(when, sizeof when, "%F %T", &local);
  char *who = describe_author(entry), *deed = describe_deed(entry);
  char *line = entry->more ? must_format("%s  %s %s, and %zu more like it", when, who, deed, entry->more)
                           : must_format("%s  %s %s", when, who, deed);
  free(who);
  free(deed);
  return line;
}
