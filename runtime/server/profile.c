#include "server/profile.h"
#include "base/allowance.h"
#include "base/log.h"
#include "process/scheduler.h"
#include "server/browsers.h"
#include "server/client.h"
#include "server/limits.h"
#include "server/media.h"
#include "server/site.h"
#include "wire/messages.h"

static Map renames; // an Allowance for each UserId that has asked; it outlasts a visit

static void answer(Player *player, const char *problem) {
  Client *client = player->connection;
  const Instance *person = people_find(player->editor.id);
  Secret key = media_key(person);
  ProfileLinks links = {site_address(), browsers_link_fragment(person)->bytes, .media = key.digits};
  if (player->editor.admin) {
    links.invite = links_secret(SECRET_INVITE)->digits;
    links.admin = links_secret(SECRET_ADMIN)->digits;
  }
  // A profile that reports a problem must survive a dropped link. All go by the mailbox, so that they stay in order.
  message_profile(&client->outbound.mailbox.sections, player, &links, problem);
  clients_ask_for_tick();
}

void profile_send(Player *player) { answer(player, NULL); }

static void rename_connected(Player *player, Text *name) {
  Instance *character = world_find(player->character);
  world_set_property(player->instance, PROP_NAME, value_text(name));
  if (character) world_set_property(character, PROP_NAME, value_text(name));
  profile_send(player);
}

bool profile_rename(Instance *person, const char *name, Problem *problem) {
  Text *before = value_string(person->name->bytes).text;
  if (!people_rename(person, name, problem)) return false;
  Player *player = player_find(people_id(person));
  if (player) rename_connected(player, person->name);
  if (person->name == before) return true;
  char *news = must_format("%s is now called %s", before->bytes, person->name->bytes);
  log_event("%s", news);
  player_tell(NULL, news);
  free(news);
  player_mark(NULL, DIRTY_PLAYERS);
  return true;
}

static bool rename_within_limits(Instance *person, const char *name, Problem *problem) {
  Allowance *allowance = map_get(&renames, (uint64_t)people_id(person));
  if (!allowance) map_put(&renames, (uint64_t)people_id(person), allowance = must_alloc(sizeof *allowance));
  // Everyone is shown a new name, so renaming would be a way to chat.
  if (instance_is_on(person, PROP_MUTED)) return fail(problem, "You cannot change your name while you are muted");
  Allowance spent = *allowance;
  if (!allowance_take(&spent, scheduler_now(), 1, limits.renames_per_hour / 3600, limits.renames_per_hour))
    return fail(problem, "You can change your name %g times an hour", limits.renames_per_hour);
  if (!profile_rename(person, name, problem)) return false;
  *allowance = spent;
  return true;
}

void profile_ask_rename(Player *player, const char *name) {
  Problem problem;
  if (!rename_within_limits(people_find(player->editor.id), name, &problem)) answer(player, problem.message);
}

void profile_replace_link(Player *player) {
  browsers_replace_link(people_find(player->editor.id));
  profile_send(player);
}
