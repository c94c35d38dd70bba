#include "server/admission.h"
#include "base/allowance.h"
#include "play/player.h"
#include "process/scheduler.h"
#include "server/browsers.h"
#include "server/limits.h"
#include <stdio.h>

enum { SHORTEST_IDENTITY = 32, WORD_LIMIT = 128 };

static Allowance new_names;

static Field rule_field(Rule rule) {
  return field_named(FIELD_ATTRIBUTE, value_string(rule == RULE_CLOSED ? "Closed" : "Locked").text);
}

bool admission_rule(Rule rule) {
  return instance_get(world_service(CLASS_RECORDS), rule_field(rule)).type != VALUE_NIL;
}

void admission_apply_lock(void) {
  bool is_locked = admission_rule(RULE_LOCKED);
  array_each (player, &players) (*player)->editor.locked = is_locked && !(*player)->editor.admin;
}

void admission_set_rule(Rule rule, bool on) {
  world_set(world_service(CLASS_RECORDS), rule_field(rule), on ? value_boolean(true) : NIL);
  admission_apply_lock();
}

// What the secrets that a joining player sent turn out to be.
typedef struct {
  bool invite, admin, has_wrong_link;
  UserId player;        // whom the joiner asks to be, or 0
  char key[WORD_LIMIT]; // of that player's personal link, or empty
} Offer;

static void read_word(Offer *offer, const char *word) {
  if (links_match(SECRET_INVITE, word)) {
    offer->invite = true;
  } else if (links_match(SECRET_ADMIN, word)) {
    offer->admin = true;
  } else if (strncmp(word, PERSONAL_PREFIX, strlen(PERSONAL_PREFIX)) == 0) {
    char *end;
    long long id = strtoll(word + strlen(PERSONAL_PREFIX), &end, 10);
    offer->player = id > 0 && id <= INT32_MAX ? (UserId)id : 0;
    snprintf(offer->key, sizeof offer->key, "%s", end + (*end == '-'));
  } else {
    offer->has_wrong_link = true;
  }
}

static Offer read_offer(const char *secrets) {
  Offer offer = {0};
  char *words = must_strdup(secrets);
  for (char *rest, *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
    read_word(&offer, word);
  free(words);
  return offer;
}

// What the world knows about one browser.
typedef struct {
  size_t people, names; // in the world, and taken by this browser
  bool banned;          // a name that it took is banned
  bool linked_banned;   // a name that it took, or whose personal link it opened, is banned
  bool muted;           // such a name is muted
} BrowserRecord;

static BrowserRecord record_of(const Text *browser) {
  BrowserRecord record = {0};
  people_each (person) {
    bool took = browsers_first(person) == browser, used = took || browsers_are_linked(person, browser);
    record.people++;
    record.names += took && !browsers_is_released(person);
    record.banned |= took && instance_is_on(person, PROP_BANNED);
    record.linked_banned |= used && instance_is_on(person, PROP_BANNED);
    record.muted |= used && instance_is_on(person, PROP_MUTED);
  }
  return record;
}

static Admission refuse(const char *ask, const char *reason) {
  Admission admission = {.ask = ask};
  problem_set(&admission.problem, "%s", reason);
  return admission;
}

static bool take_new_name(Allowance *allowance) {
  return allowance_take(allowance, scheduler_now(), 1, limits.new_names_per_hour / 3600, limits.new_names_per_hour);
}

// Returns why a player who is not an admin cannot take a new name, or NULL if that is allowed.
static const char *why_no_new_name(BrowserRecord record) {
  Allowance trial = new_names;
  if (admission_rule(RULE_CLOSED)) return "This world is closed to newcomers.";
  if ((double)record.names >= limits.names_per_browser)
    return "This browser has too many names. Join as one of them, and rename that player if you like.";
  if ((double)record.people >= limits.known_players)
    return "This world has no room for more names. Its operator can make room with `forget unused`.";
  return take_new_name(&trial) ? NULL : "Too many new players have joined lately. Try again in a minute.";
}

static Admission admit_newcomer(const char *name, Text *browser, BrowserRecord record, bool admin) {
  Instance *named = people_named(name);
  bool is_released = named && browsers_is_released(named);
  if (is_released && instance_is_on(named, PROP_BANNED)) return refuse("name", "That name is banned.");
  if (named && !is_released)
    return refuse("name", "That name is taken. If it is yours, open your personal link, or ask an admin for it.");
  const char *reason = named || admin ? NULL : why_no_new_name(record);
  if (reason) return refuse("name", reason);
  if (!*name) return refuse("name", "");
  Admission admission = {.admin = admin, .ask = "name"};
  admission.person = named ? named : people_add(name, &admission.problem);
  if (!admission.person) return admission;
  if (!named && !admin) take_new_name(&new_names);
  browsers_claim(admission.person, browser);
  if (record.muted && !instance_is_on(admission.person, PROP_MUTED)) {
    world_set_property(admission.person, PROP_MUTED, value_boolean(true));
    world_set_property(admission.person, PROP_ALIAS, value_boolean(true));
  }
  return admission;
}

// The UserId counts before the name, because the player may have been renamed since this browser's last visit.
static Instance *recognise(const char *name, const Offer *offer, const Text *browser) {
  Instance *person = people_find(offer->player);
  if (person && (browsers_include(person, browser) || browsers_link_matches(person, offer->key))) return person;
  person = *offer->key ? NULL : people_named(name);
  return person && browsers_include(person, browser) ? person : NULL;
}

Admission admission_decide(const char *name, const char *secrets, const char *identity) {
  if (strlen(identity) < SHORTEST_IDENTITY) return refuse(NULL, "This browser's identity is too short to be safe.");
  Text *browser = browsers_hash(identity);
  Offer offer = read_offer(secrets);
  Instance *known = recognise(name, &offer, browser);
  if (!known && *offer.key)
    return refuse("link", "This personal link is not valid. Get the new one from your other device, or from an admin.");
  if (!known && !offer.admin && !offer.invite)
    return refuse("link", offer.has_wrong_link ? "This link is not valid. Ask the host for a new one."
                                               : "You need an invite link to join, or your personal link.");
  BrowserRecord record = record_of(browser);
  if (known ? record.banned || instance_is_on(known, PROP_BANNED) : record.linked_banned)
    return refuse(NULL, "You are banned from this world.");
  bool takes_own_place = known && player_find(people_id(known));
  if (!offer.admin && !takes_own_place && (double)players.count >= limits.players)
    return refuse(NULL, "This world is full. Try again later.");
  if (!known) return admit_newcomer(name, browser, record, offer.admin);
  browsers_note_visit(known, browser);
  people_note_active(people_id(known));
  return (Admission){.person = known, .admin = offer.admin};
}

void admission_forget(Instance *person) {
  people_forget(person);
  new_names.used = fmax(0, new_names.used - 1);
}
