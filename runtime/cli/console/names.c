#include "cli/console/names.h"
#include "base/log.h"
#include "play/session.h"
#include "server/admission.h"
#include "server/browsers.h"
#include "server/profile.h"
#include <strings.h>

// History is kept for this long at least, and `rollback` needs the names in it.
enum { RECENT_SECONDS = 7 * 86400 };

Instance *console_find_person(const char *name, Problem *problem) {
  Instance *person = people_named(name);
  if (!person) problem_set(problem, "Nobody called %s has joined this world", name);
  return person;
}

bool console_rename(UserId asker, char *rest, Problem *problem) {
  char *colon = strchr(rest, ':');
  if (!colon) return fail(problem, "Put a colon between the names, as in: rename Ana: Anna");
  *colon = 0;
  Instance *person = console_find_person(rest, problem);
  if (!person || !profile_rename(person, colon + 1, problem)) return false;
  console_say(asker, "%s is now called %s", rest, person->name->bytes);
  return true;
}

bool console_release(UserId asker, char *rest, Problem *problem) {
  Instance *person = console_find_person(rest, problem);
  if (!person) return false;
  browsers_release(person);
  Player *player = player_find(people_id(person));
  if (player) player_kick(player, "An admin released your name.");
  console_say(asker, "%s next to join as %s gets that name and its blocks",
              instance_is_on(person, PROP_BANNED) ? "After `unban`, the" : "The", person->name->bytes);
  console_say(asker,
              "A browser that was signed out can take it again, if it has the invite link: `relink invite` stops that");
  return true;
}

// An alias adds nothing to its browser's ban or mute, unless other browsers have opened its personal link.
static bool keeps_up(const Instance *person, PropertyId standing) {
  bool is_linked = instance_property(person, PROP_LINKED_HASHES).text->length > 0;
  return instance_is_on(person, standing) && (is_linked || !instance_is_on(person, PROP_ALIAS));
}

static bool may_forget(const Instance *person, Problem *problem) {
  const char *name = person->name->bytes;
  if (player_find(people_id(person))) return fail(problem, "%s is connected", name);
  if (keeps_up(person, PROP_BANNED)) return fail(problem, "Forgetting %s would lift a ban: `unban` first", name);
  if (keeps_up(person, PROP_MUTED)) return fail(problem, "Forgetting %s would lift a mute: `unmute` first", name);
  size_t owned = people_owned_count(people_id(person));
  return owned == 0 || fail(problem, "%s still owns something (%zu in all): `clear %s` removes it", name, owned, name);
}

static bool is_unused(const Instance *person) {
  return may_forget(person, &(Problem){0}) && time(NULL) - people_last_active(person) > RECENT_SECONDS;
}

static void forget_unused(UserId asker) {
  People unused = {0};
  size_t kept = 0;
  people_each (person) {
    if (is_unused(person))
      array_push(&unused, person);
    else
      kept++;
  }
  array_each (person, &unused) admission_forget(*person);
  log_event("unused names were forgotten: %zu", unused.count);
  console_say(
      asker,
      "Names forgotten: %zu. Kept: %zu that are connected, banned, muted, own something or were active this week",
      unused.count, kept);
  array_free(&unused);
}

static bool forget_one(UserId asker, const char *name, Problem *problem) {
  Instance *person = console_find_person(name, problem);
  if (!person || !may_forget(person, problem)) return false;
  log_event("%s was forgotten", person->name->bytes);
  console_say(asker, "%s is forgotten, and the name is free", person->name->bytes);
  admission_forget(person);
  return true;
}

bool console_forget(UserId asker, char *rest, Problem *problem) {
  player_mark(NULL, DIRTY_PLAYERS);
  if (strcasecmp(rest, "unused") != 0) return forget_one(asker, rest, problem);
  forget_unused(asker);
  return true;
}
