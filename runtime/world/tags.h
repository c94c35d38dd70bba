// Which instances under `game` carry each tag, in the order in which they got it.
#pragma once
#include "base/list.h"
#include "world/instance.h"

// A tag is in use while an instance that tools can see carries it, so these events tell a tool no secret.
typedef enum { TAGS_MEMBER_ADDED, TAGS_MEMBER_REMOVED, TAGS_CAME_INTO_USE, TAGS_WENT_OUT_OF_USE } TagEvent;
typedef void (*TagListener)(TagEvent event, Text *tag, const Instance *instance);

typedef struct {
  Instance *instance;
  Link link;
} TagMember;

// Indexes what the world holds, silently, then follows its changes. The listener is called inside each change.
void tags_open(TagListener listener);
void tags_close(void);

// The tag's list of TagMembers, which lasts until the world next changes.
const Link *tags_members(const Text *tag);
// Visits every tag that has a carrier, the oldest first. The visitor may leave by a long jump.
void tags_each(void (*visit)(const Text *tag, bool in_use, void *context), void *context);
