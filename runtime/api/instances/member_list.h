// All that scripts can use of a class, gathered from the class table and the ApiTypes.
#pragma once
#include "api/type.h"
#include "base/memory.h"
#include "world/classes.h"

typedef struct {
  const char *name;
  enum { MEMBER_PROPERTY, MEMBER_EVENT, MEMBER_METHOD, MEMBER_GETTER, MEMBER_SETTER } kind;
  int id;               // of a property or an event
  const ApiMember *row; // of the others
} Member;
typedef Array(Member) Members;

// Inherited members come first. Of two with one name, the later overrides the earlier. The list lasts for good.
const Members *member_list(ClassId class);
