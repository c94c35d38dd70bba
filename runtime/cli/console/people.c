// Console commands about who is in, and who may come.
#include "base/log.h"
#include "cli/console/names.h"
#include "play/session.h"
#include "server/admission.h"
#include "server/browsers.h"
#include "server/net.h"
#include "server/profile.h"
#include "server/site.h"
#include <strings.h>
#include <unistd.h>

// Cuts "NAME: REASON" at its colon, which no name holds. Returns the sentence for the player.
static char *take_reason(char *rest, const char *verb) {
  char *colon = strchr(rest, ':');
  if (!colon) return must_format("An admin %s you.", verb);
  *colon = 0;
  return must_format("An admin %s you:%s", verb, colon + 1);
}

static bool list_players(UserId asker, char *rest, Problem *problem) {
  (void)problem;
  bool everyone = *rest;
  people_each (person) {
    const Player *player = player_find(people_id(person));
    if (!player && !everyone) continue;
    console_say(asker, "%-24s %-15s %6zu owned%s%s%s", person->name->bytes, player ? net_peer(player) : "away",
                people_owned_count(people_id(person)), player && player->editor.admin ? ", admin" : "",
                instance_is_on(person, PROP_MUTED) ? ", muted" : "",
                instance_is_on(person, PROP_BANNED) ? ", banned" : "");
  }
  console_say(asker, "%zu connected%s%s", players.count, admission_rule(RULE_CLOSED) ? "; closed to newcomers" : "",
              admission_rule(RULE_LOCKED) ? "; building is locked" : "");
  return true;
}

// Kicks the person, and is false if the person is away.
static bool put_out(const Instance *person, const char *reason) {
  Player *player = player_find(people_id(person));
  if (player) player_kick(player, reason);
  return player != NULL;
}

static bool kick(UserId asker, char *rest, Problem *problem) {
  char *reason = take_reason(rest, "kicked");
  const Instance *person = console_find_person(rest, problem);
  bool kicked = person && (put_out(person, reason) || fail(problem, "%s is not connected", person->name->bytes));
  if (kicked) console_say(asker, "%s is kicked", person->name->bytes);
  free(reason);
  return kicked;
}

// A ban or a mute covers every name that the same browser took.
static void set_standing(UserId asker, const Instance *named, PropertyId property, bool on) {
  enum { NAMES_SHOWN = 20 };
  const char *state = property == PROP_BANNED ? (on ? "banned" : "no longer banned") : on ? "muted" : "no longer muted";
  size_t others = 0;
  console_say(asker, "%s is %s", named->name->bytes, state);
  people_each (person) {
    if (!browsers_share_first(person, named)) continue;
    bool is_clear = !instance_is_on(person, PROP_BANNED) && !instance_is_on(person, PROP_MUTED);
    if (on && (is_clear || person == named)) world_set_property(person, PROP_ALIAS, value_boolean(person != named));
    world_set_property(person, property, value_boolean(on));
    if (person != named && ++others <= NAMES_SHOWN)
      console_say(asker, "%s, a name of the same browser, is %s too", person->name->bytes, state);
  }
  if (others > NAMES_SHOWN) console_say(asker, "So are %zu more of its names", others - NAMES_SHOWN);
}

static bool ban_reaches(const Instance *banned, UserId connected) {
  const Instance *person = people_find(connected);
  return browsers_share_first(person, banned) || browsers_visits_from(person, banned);
}

static bool ban_person(UserId asker, const Instance *banned, const char *reason, Problem *problem) {
  if (player_find(asker) && ban_reaches(banned, asker))
    return fail(problem, "Banning %s would ban your own browser", banned->name->bytes);
  set_standing(asker, banned, PROP_BANNED, true);
  bool was_admin = false;
  people_each (person) {
    Player *player = player_find(people_id(person));
    if (!player || !ban_reaches(banned, player->editor.id)) continue;
    was_admin |= player->editor.admin;
    player_kick(player, reason);
  }
  if (was_admin) console_say(asker, "The admin link still works from another browser: `relink admin` stops that");
  if (!admission_rule(RULE_CLOSED))
    console_say(asker, "The invite link still works from another browser: `close` or `relink invite` stops that");
  return true;
}

static bool ban(UserId asker, char *rest, Problem *problem) {
  char *reason = take_reason(rest, "banned");
  const Instance *person = console_find_person(rest, problem);
  bool banned = person && ban_person(asker, person, reason, problem);
  free(reason);
  return banned;
}

#define STANDING_COMMAND(name, property, on)                                                                           \
  static bool name(UserId asker, char *rest, Problem *problem) {                                                       \
    const Instance *person = console_find_person(rest, problem);                                                       \
    if (person) set_standing(asker, person, property, on);                                                             \
    return person != NULL;                                                                                             \
  }

STANDING_COMMAND(unban, PROP_BANNED, false)
STANDING_COMMAND(mute, PROP_MUTED, true)
STANDING_COMMAND(unmute, PROP_MUTED, false)

static bool set_rule(UserId asker, Rule rule, bool on, const char *news) {
  admission_set_rule(rule, on);
  net_apply_lock();
  console_say(asker, "%s", news);
  if (rule == RULE_LOCKED) player_tell(NULL, news);
  return true;
}

#define RULE_COMMAND(name, rule, on, news)                                                                             \
  static bool name(UserId asker, char *rest, Problem *problem) {                                                       \
    (void)rest, (void)problem;                                                                                         \
    return set_rule(asker, rule, on, news);                                                                            \
  }

RULE_COMMAND(close_world, RULE_CLOSED, true, "The world is closed to newcomers")
RULE_COMMAND(open_world, RULE_CLOSED, false, "The world is open to anyone with the invite link")
RULE_COMMAND(lock, RULE_LOCKED, true, "Building is locked for all but admins")
RULE_COMMAND(unlock, RULE_LOCKED, false, "Building is unlocked")

static bool show_personal_link(UserId asker, const char *name, Problem *problem) {
  const Instance *person = console_find_person(name, problem);
  if (!person) return false;
  name = person->name->bytes;
  if (browsers_is_released(person)) return fail(problem, "%s is released, and has no link until it is claimed", name);
  if (asker == ASKER_OPERATOR && !isatty(STDOUT_FILENO))
    return fail(problem, "A personal link is shown only at a terminal, or in an admin's page");
  console_say(asker, "%s#%s  (give it to %s alone)", site_address(), browsers_link_fragment(person)->bytes, name);
  return true;
}

static bool links(UserId asker, char *rest, Problem *problem) {
  if (*rest) return show_personal_link(asker, rest, problem);
  console_show_links(asker);
  return true;
}

// Admins' pages keep the links' secrets, so each is sent the new one, or is told that it has lost the admin link.
static void update_admins(UserId asker, SecretKind replaced) {
  array_each (player, &players) {
    if (!(*player)->editor.admin) continue;
    if (replaced == SECRET_ADMIN && (*player)->editor.id != asker) {
      player_set_admin(*player, false);
      player_tell(*player, "The admin link was replaced. You are no longer an admin until you open the new one.");
      console_say(asker, "%s is no longer an admin", player_name(*player));
    }
    profile_send(*player);
  }
  net_apply_lock();
}

static bool relink(UserId asker, char *rest, Problem *problem) {
  SecretKind kind = 0;
  while (kind <= SECRET_METRICS && strcasecmp(rest, secret_names[kind]) != 0) kind++;
  if (kind > SECRET_METRICS) return fail(problem, "Say which to replace: invite, admin or metrics");
  if (!links_replace(kind, problem)) return false;
  update_admins(asker, kind);
  log_event("the %s secret was replaced", secret_names[kind]);
  if (kind == SECRET_METRICS)
    console_say(asker, "The new token is in %s", links_path());
  else
    console_show_links(asker);
  return true;
}

static bool say(UserId asker, char *rest, Problem *problem) {
  (void)asker, (void)problem;
  player_tell(NULL, rest);
  return true;
}

const ConsoleCommand console_people_commands[] = {
    {"players", "[all]", "List who is connected, or every name", list_players},
    {"say", "TEXT", "Tell everyone", say},
    {"kick", "NAME[: REASON]", "Disconnect a player", kick},
    {"ban", "NAME[: REASON]", "Disconnect a player, and keep that player and browser out", ban},
    {"unban", "NAME", "Let a player in again", unban},
    {"mute", "NAME", "Drop a player's chat", mute},
    {"unmute", "NAME", "Let a player chat again", unmute},
    {"rename", "NAME: NEW NAME", "Give a player another name", console_rename},
    {"release", "NAME", "Sign out a player's browsers, and give the name to the next who asks", console_release},
    {"forget", "NAME|unused", "Free a name that owns nothing, or all names that are not in use", console_forget},
    {"close", "", "Admit only those who have joined before", close_world},
    {"open", "", "Admit newcomers again", open_world},
    {"lock", "", "Stop all but admins from building", lock},
    {"unlock", "", "Let everyone build again", unlock},
    {"links", "[NAME]", "Show the invite and admin links, or a player's personal link", links},
    {"relink", "invite|admin|metrics", "Replace a secret; the old one stops working", relink},
    {0},
};
