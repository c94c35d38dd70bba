// Finds the changes that concern a topic. A group or a place takes two walks: the first learns which instances have
// ever been in it, so that the second also finds what happened to them after they had left.
#include "store/history_job.h"
#include "world/query.h"

enum { BURST_MILLISECONDS = 60000 }; // changes of one kind that are this close together make one entry

enum { RECENT_WORK = 500000 }; // segments and changes that a search for recent ones looks at

typedef struct {
  HistoryEntry entry;
  int64_t began; // milliseconds
} Found;

typedef struct {
  HistoryJob job;
  HistoryTopic topic;
  Map members; // the ids of the instances that belong to the topic, each with all that is under it
  bool is_listing;
  Array(Found) found;
  size_t limit, work;
  HistoryVisitor visit;
  void *context;
} Search;

static bool is_member(const Search *search, Id id) {
  if (!id) return false;
  if (map_get(&search->members, id)) return true;
  const Instance *at = world_find(id);
  while (at && !map_get(&search->members, at->id)) at = at->parent;
  return at != NULL;
}

static Value read_value(Reader bytes) { return record_read_value(&bytes); }

static bool is_near(const HistoryTopic *topic, Value frame, Value size) {
  if (frame.type != VALUE_CFRAME) return false;
  Solid solid = {frame.frame, size.type == VALUE_VECTOR3 ? size.vector : vec3_of(1, 1, 1), SHAPE_BLOCK};
  return solid_box_overlaps_ball(&solid, topic->centre, topic->radius, 0);
}

static bool was_at_place(const HistoryTopic *topic, const StoredChange *change, Field field) {
  if (change->kind != CHANGE_SET)
    return is_near(topic, record_get(change->record, field_of(PROP_CFRAME)),
                   record_get(change->record, field_of(PROP_SIZE)));
  if (field.property != PROP_CFRAME) return false;
  const Instance *part = world_find(change->id);
  Value size = part && part->is_part ? instance_property(part, PROP_SIZE) : NIL;
  return is_near(topic, read_value(change->before), size) || is_near(topic, read_value(change->after), size);
}

static bool was_in_member(const Search *search, const StoredChange *change, Field field) {
  if (change->kind != CHANGE_SET) return is_member(search, change->parent);
  return field.property == PROP_PARENT &&
         (is_member(search, read_value(change->before).id) || is_member(search, read_value(change->after).id));
}

// Says whether the changed instance belongs to the topic, and remembers it if this change is what shows that.
static bool learn_member(Search *search, const StoredChange *change, Field field) {
  if (is_member(search, change->id)) return true;
  bool belongs =
      was_in_member(search, change, field) || (search->topic.radius && was_at_place(&search->topic, change, field));
  if (belongs && change->id) map_put(&search->members, change->id, search);
  return belongs;
}

static bool is_like(const Found *found, const HistoryEntry *entry, int64_t milliseconds) {
  const HistoryEntry *other = &found->entry;
  return entry->id && other->id && other->kind == entry->kind && field_equal(other->field, entry->field) &&
         other->way == entry->way && other->owner == entry->owner && other->author.player == entry->author.player &&
         other->author.pack == entry->author.pack && found->began - milliseconds <= BURST_MILLISECONDS;
}

static void add_details(HistoryEntry *entry, const StoredChange *change) {
  const Instance *instance = world_find(change->id);
  if (change->kind == CHANGE_SET) {
    entry->name = instance ? instance->name : NULL;
    entry->before = value_retain(read_value(change->before));
    entry->after = value_retain(read_value(change->after));
  } else {
    Value name = record_get(change->record, field_of(PROP_NAME));
    const char *class_name = classes[record_class(change->record)].name;
    entry->name = name.type == VALUE_TEXT ? name.text : class_name ? value_string(class_name).text : NULL;
    entry->after = value_retain(record_get(change->record, field_of(PROP_CFRAME)));
  }
  text_retain(entry->name);
  text_retain(entry->field.name);
  text_retain(entry->author.pack);
}

// The segments of format 1 name no owner, so there the instance is asked.
static UserId owner_of(const Segment *segment, const StoredChange *change) {
  if (segment->owner) return segment->owner;
  if (change->kind == CHANGE_SET) return world_find(change->id) ? world_find(change->id)->owner : OWNER_NOBODY;
  Value owner = record_get(change->record, field_of(PROP_OWNER));
  return owner.type == VALUE_INTEGER ? (UserId)owner.integer : OWNER_NOBODY;
}

static void list_change(Search *search, const Segment *segment, const StoredChange *change, Field field) {
  Text *pack = reader_is_empty(segment->pack)
                   ? NULL
                   : value_bytes((const char *)segment->pack.at, reader_length(segment->pack)).text;
  int64_t milliseconds = (int64_t)segment->milliseconds;
  HistoryEntry entry = {(double)milliseconds / 1000,
                        {segment->player, pack},
                        segment->kind,
                        change->kind,
                        change->id == search->topic.instance ? 0 : change->id,
                        owner_of(segment, change),
                        .field = field};
  array_each (found, &search->found) {
    if (!is_like(found, &entry, milliseconds)) continue;
    found->entry.more++;
    found->began = milliseconds;
    return;
  }
  size_t room = change->kind == CHANGE_REMOVE ? search->limit + search->limit / 2 : search->limit;
  if (search->found.count >= room) return;
  add_details(&entry, change);
  array_push(&search->found, (Found){entry, milliseconds});
}

static bool is_about_author(const HistoryTopic *topic) { return topic->author.player || topic->author.pack; }

// Once the list is full, only a change that could join one of its bursts matters.
static bool has_looked_far_enough(Search *search, const Segment *segment) {
  if (++search->work > RECENT_WORK) return true;
  if (search->found.count < search->limit) return false;
  return search->found.items[search->limit - 1].began - (int64_t)segment->milliseconds > BURST_MILLISECONDS;
}

static bool wants(HistoryJob *job, const Segment *segment) {
  const HistoryTopic *topic = &((Search *)job)->topic;
  if (topic->is_recent && has_looked_far_enough((Search *)job, segment)) job->stage = STAGE_END;
  if (topic->is_recent && !is_about_author(topic)) return segment->player > 0 || segment->kind != SEGMENT_EDITS;
  return !is_about_author(topic) || segment_is_by(segment, topic->author) ||
         (topic->author.player && (!segment->owner || segment->owner == topic->author.player));
}

static bool concerns(Author author, const Segment *segment, const StoredChange *change) {
  return segment_is_by(segment, author) || owner_of(segment, change) == author.player;
}

// The baseplate is at every place, so a place leaves out Locked parts, which no player can change.
static bool is_left_out(const HistoryTopic *topic, const StoredChange *change) {
  const Instance *part = topic->radius ? world_find(change->id) : NULL;
  return rollback_is_bookkeeping(change) || (part && instance_in_game(part) && instance_is_on(part, PROP_LOCKED));
}

static void visit_change(HistoryJob *job, const Segment *segment, const StoredChange *change, int64_t position) {
  (void)position;
  Search *search = (Search *)job;
  Reader bytes = change->field;
  Field field = change->kind == CHANGE_SET ? record_read_field(&bytes) : field_of(PROP_NONE);
  if (bytes.failed || properties[field.property].flags & PROPERTY_INTERNAL) return;
  if (search->topic.is_recent && ++search->work > RECENT_WORK) job->stage = STAGE_END;
  bool belongs = is_about_author(&search->topic) ? concerns(search->topic.author, segment, change)
                                                 : search->topic.is_recent || learn_member(search, change, field);
  if (belongs && search->is_listing && !is_left_out(&search->topic, change))
    list_change(search, segment, change, field);
}

static bool add_member(Instance *part, void *context) {
  map_put(&((Search *)context)->members, part->id, context);
  return true;
}

static void start(HistoryJob *job) {
  Search *search = (Search *)job;
  const HistoryTopic *topic = &search->topic;
  if (topic->instance) map_put(&search->members, topic->instance, search);
  if (topic->radius) query_ball(NULL, topic->centre, topic->radius, add_member, search);
  search->is_listing = is_about_author(topic) || topic->is_recent;
}

static bool finish(HistoryJob *job) {
  Search *search = (Search *)job;
  bool walks_again = !search->is_listing;
  search->is_listing = true;
  array_each (found, &search->found) search->visit(&found->entry, search->context);
  return walks_again;
}

static void release(HistoryJob *job) {
  Search *search = (Search *)job;
  array_each (found, &search->found) {
    text_release(found->entry.name);
    text_release(found->entry.field.name);
    text_release(found->entry.author.pack);
    value_release(found->entry.before);
    value_release(found->entry.after);
  }
  array_free(&search->found);
  map_free(&search->members);
  text_release(search->topic.author.pack);
}

HistoryJob *history_of(HistoryTopic topic, size_t limit, HistoryVisitor visit, void *context) {
  static const HistoryJobKind kind = {start, wants, visit_change, finish, release};
  Search *search = history_job_new(&kind, sizeof *search);
  text_retain(topic.author.pack);
  search->topic = topic;
  search->limit = limit;
  search->visit = visit;
  search->context = context;
  return &search->job;
}
