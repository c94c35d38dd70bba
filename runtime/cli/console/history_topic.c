#include "cli/console/history_topic.h"
#include "play/pointer.h"
#include "world/people.h"
#include <ctype.h>
#include <strings.h>

enum { USUAL_RADIUS = 8, LARGEST_COORDINATE = 1000000 }; // studs

// What follows the prefix and its colon, or NULL.
static const char *after_prefix(const char *typed, const char *prefix) {
  if (strncasecmp(typed, prefix, strlen(prefix)) != 0) return NULL;
  const char *rest = typed + strlen(prefix);
  rest += strspn(rest, " ");
  return *rest == ':' ? rest + 1 + strspn(rest + 1, " ") : NULL;
}

bool topic_read_author(const char *typed, Author *author, Problem *problem) {
  const char *pack = after_prefix(typed, "pack"), *name = after_prefix(typed, "player");
  if (pack) {
    *author = (Author){0, value_string(pack).text};
    return *pack || fail(problem, "Name the pack, as in pack:paint");
  }
  if (!name) name = typed;
  const Instance *person = people_named(name);
  *author = (Author){person ? people_id(person) : 0, NULL};
  return person || fail(problem, "Nobody called %s has joined this world. For a pack, write pack:%s", name, name);
}

// Names may hold dots, so each child whose name fits is tried in turn. `nearest` gets the deepest that fits.
static const Instance *follow_path(const Instance *parent, const char *path, const Instance **nearest) {
  instance_each_child (child, parent) {
    size_t length = child->name->length;
    if (strlen(path) < length || strncasecmp(path, child->name->bytes, length) != 0) continue;
    if (!path[length]) return child;
    if (path[length] != '.') continue;
    if (!*nearest || child->depth > (*nearest)->depth) *nearest = child;
    const Instance *found = follow_path(child, path + length + 1, nearest);
    if (found) return found;
  }
  return NULL;
}

static bool read_path(const char *typed, HistoryTopic *topic, Problem *problem) {
  const Instance *nearest = NULL, *found = follow_path(world_service(CLASS_WORKSPACE), typed, &nearest);
  topic->instance = instance_id(found ? found : follow_path(world_service(CLASS_DATA_MODEL), typed, &nearest));
  if (topic->instance) return true;
  if (!nearest) return fail(problem, "There is no %s in the workspace, and no player of that name", typed);
  return fail(problem, "There is no %s in the workspace. If it is gone, ask about what held it: history %s", typed,
              instance_full_name(nearest)->bytes);
}

// Returns how many numbers the text is, with spaces, commas or brackets around them; 0 if it is anything else.
static size_t read_numbers(const char *typed, double *numbers, size_t room) {
  static const char separators[] = " \t,()[]";
  size_t count = 0;
  for (char *end; *(typed += strspn(typed, separators)); typed = end) {
    if (count == room || isalpha((unsigned char)*typed)) return 0;
    numbers[count++] = strtod(typed, &end);
    if (end == typed || (*end && !strchr(separators, *end))) return 0;
  }
  return count;
}

// "1,5 2 3" could be three numbers or four.
static bool has_decimal_comma(const char *typed) {
  const char *comma = strchr(typed, ',');
  while (comma && !(comma > typed && isdigit((unsigned char)comma[-1]) && isdigit((unsigned char)comma[1])))
    comma = strchr(comma + 1, ',');
  return comma && strchr(typed, ' ');
}

static bool read_place(const char *typed, const double *numbers, size_t count, HistoryTopic *topic, Problem *problem) {
  if (has_decimal_comma(typed)) return fail(problem, "Write fractions with a point, as in: history 40.5 0 12");
  if (count < 3) return fail(problem, "A place is X, Y and Z, and a radius if you like, as in: history 40 0 12");
  for (size_t i = 0; i < count; i++)
    if (!(fabs(numbers[i]) <= LARGEST_COORDINATE)) return fail(problem, "%g is too large for a place", numbers[i]);
  topic->centre = vec3_of((float)numbers[0], (float)numbers[1], (float)numbers[2]);
  topic->radius = count == 4 ? (float)numbers[3] : USUAL_RADIUS;
  return topic->radius > 0 || fail(problem, "The radius must be more than 0");
}

// Ground that nobody can change has no history of its own, so pointing at it asks about that spot.
static bool read_pointed(UserId asker, bool wants_place, HistoryTopic *topic, Problem *problem) {
  Player *player = player_find(asker);
  if (player && player->selection.count > 0 && !wants_place) {
    topic->instance = player->selection.items[0];
    return true;
  }
  Pointer pointer = player ? pointer_cast(player, NULL) : (Pointer){0};
  if (!player || (!pointer.target && !wants_place))
    return fail(problem, "Point at a part, or name a part, a player or a place: history Ana.reg.Part");
  if (wants_place || instance_is_on(pointer.target, PROP_LOCKED))
    *topic = (HistoryTopic){.centre = wants_place ? player->editor.position : pointer.position, .radius = USUAL_RADIUS};
  else
    topic->instance = pointer.target->id;
  return true;
}

bool topic_read(UserId asker, const char *typed, HistoryTopic *topic, Problem *problem) {
  *topic = (HistoryTopic){0};
  if (!*typed || strcasecmp(typed, "here") == 0) return read_pointed(asker, *typed, topic, problem);
  if (strspn(typed, "0123456789") == strlen(typed))
    return (topic->instance = strtoull(typed, NULL, 10)) || fail(problem, "Serial numbers start at 1");
  double numbers[4];
  size_t count = read_numbers(typed, numbers, COUNT_OF(numbers));
  if (count > 1) return read_place(typed, numbers, count, topic, problem);
  if (after_prefix(typed, "pack") || after_prefix(typed, "player"))
    return topic_read_author(typed, &topic->author, problem);
  // A saved instance comes before a player, who can be asked about as player:NAME. A character has no history.
  bool is_path = read_path(typed, topic, problem);
  if (!people_named(typed) || (is_path && !world_find(topic->instance)->transient)) return is_path;
  topic->instance = 0;
  return topic_read_author(typed, &topic->author, problem);
}

char *topic_describe(const HistoryTopic *topic) {
  if (topic->author.pack) return must_format("Changes by the pack %s", topic->author.pack->bytes);
  const char *name = people_name_of(topic->author.player);
  if (topic->author.player) return must_format("Changes by %s, and to %s's work", name, name);
  Vec3 at = topic->centre;
  if (topic->radius) return must_format("Within %g studs of (%.1f, %.1f, %.1f)", topic->radius, at.x, at.y, at.z);
  const Instance *instance = world_find(topic->instance);
  return must_format("%s (%llu)",
                     instance && instance_in_game(instance) ? instance_full_name(instance)->bytes : "Not in the world",
                     (unsigned long long)topic->instance);
}
