#include "api/instances/member_list.h"
#include "api/types.h"
#include <string.h>

static void add_table_rows(Members *list, ClassId class) {
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (properties[id].class == class && !(properties[id].flags & PROPERTY_INTERNAL))
      array_push(list, (Member){properties[id].name, MEMBER_PROPERTY, .id = id});
  for (int id = 0; id < EVENT_COUNT; id++)
    if (events[id].class == class && events[id].name)
      array_push(list, (Member){events[id].name, MEMBER_EVENT, .id = id});
}

static void add_rows(Members *list, const ApiMember *rows, int kind) {
  for (const ApiMember *row = rows; row && row->name; row++) array_push(list, (Member){row->name, kind, .row = row});
}

static void add_group(Members *list, const ApiType *const *group, ClassId class) {
  for (; group && *group; group++) {
    if (strcmp((*group)->name, classes[class].name) != 0) continue;
    add_rows(list, (*group)->methods, MEMBER_METHOD);
    add_rows(list, (*group)->getters, MEMBER_GETTER);
    add_rows(list, (*group)->setters, MEMBER_SETTER);
  }
}

const Members *member_list(ClassId class) {
  static Members lists[CLASS_LIMIT];
  Members *list = &lists[class];
  if (list->count) return list;
  const Members *inherited = classes[class].base ? member_list(classes[class].base) : &(Members){0};
  array_each (member, inherited) array_push(list, *member);
  add_table_rows(list, class);
  for (const ApiType *const *const *group = api_groups; *group; group++) add_group(list, *group, class);
  add_group(list, api_extra_types, class);
  return list;
}
