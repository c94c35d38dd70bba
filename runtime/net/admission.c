#include "net/admission.h"
#include "base/digest.h"
#include "net/limits.h"
#include "net/links.h"
#include "play/player.h"
#include <nettle/base16.h>

enum { SHORTEST_IDENTITY = 32 };

static Field rule_field(Rule rule) {
  return field_named(FIELD_ATTRIBUTE, value_string(rule == RULE_CLOSED ? "Closed" : "Locked").text);
}

bool admission_rule(Rule rule) {
  return instance_get(world_service(CLASS_RECORDS), rule_field(rule)).type != VALUE_NIL;
}

void admission_set_rule(Rule rule, bool on) {
  world_set(world_service(CLASS_RECORDS), rule_field(rule), on ? value_boolean(true) : NIL);
}

// An identity is long and random, so a fast hash is enough.
static Value hash_of(const char *identity) {
  uint8_t digest[SHA256_DIGEST_SIZE];
  char digits[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE)];
  digest_sha256(identity, strlen(identity), digest);
  base16_encode_update(digits, sizeof digest, digest);
  return value_bytes(digits, sizeof digits);
}

static const Text *stored_hash(const Instance *person) { return instance_property(person, PROP_SECRET_HASH).text; }

typedef struct {
  size_t people;
  bool banned, muted; // any of the names that this identity has used
} Standing;

static Standing standing_of(const Text *hash) {
  Standing standing = {0};
  instance_each_child (person, world_service(CLASS_RECORDS)) {
    if (person->class != CLASS_PERSON) continue;
    standing.people++;
    standing.banned |= stored_hash(person) == hash && instance_is_on(person, PROP_BANNED);
    standing.muted |= stored_hash(person) == hash && instance_is_on(person, PROP_MUTED);
  }
  return standing;
}

static Admission refuse(const char *ask, const char *reason) {
  Admission admission = {.ask = ask};
  problem_set(&admission.problem, "%s", reason);
  return admission;
}

static Admission enrol(const char *name, Value hash, Standing standing, bool admin) {
  Instance *named = people_named(name);
  bool is_released = named && stored_hash(named)->length == 0;
  if (is_released && !admin && instance_is_on(named, PROP_BANNED)) return refuse("name", "That name is banned.");
  if (!named && !admin && admission_rule(RULE_CLOSED)) return refuse("name", "This world is closed to newcomers.");
  if (!named && !admin && (double)standing.people >= limits.known_players)
    return refuse(NULL, "This world has no room for more names.");
  Admission admission = {.admin = admin, .ask = "name"};
  admission.person = is_released ? named : people_add(name, &admission.problem);
  if (!admission.person) return admission;
  world_set_property(admission.person, PROP_SECRET_HASH, hash);
  if (standing.muted) world_set_property(admission.person, PROP_MUTED, value_boolean(true));
  return admission;
}

Admission admission_decide(const char *name, const char *link, const char *identity) {
  if (strlen(identity) < SHORTEST_IDENTITY) return refuse(NULL, "This browser's identity is too short to be safe.");
  Value hash = hash_of(identity);
  Instance *named = people_named(name);
  bool admin = links_match(SECRET_ADMIN, link), is_known = named && stored_hash(named) == hash.text;
  if (!is_known && !admin && !links_match(SECRET_INVITE, link))
    return refuse("link",
                  *link ? "This link is not valid. Ask the host for a new one." : "You need an invite link to join.");
  Standing standing = standing_of(hash.text);
  if (!admin && standing.banned) return refuse(NULL, "You are banned from this world.");
  bool takes_own_place = is_known && player_find(people_id(named));
  if (!admin && !takes_own_place && (double)players.count >= limits.players)
    return refuse(NULL, "This world is full. Try again later.");
  return is_known ? (Admission){.person = named, .admin = admin} : enrol(name, hash, standing, admin);
}

bool admission_is_same_browser(const Instance *a, const Instance *person) {
  return a == person ||
         (a->class == CLASS_PERSON && stored_hash(a) == stored_hash(person) && stored_hash(a)->length > 0);
}

void admission_release(Instance *person) { world_set_property(person, PROP_SECRET_HASH, value_string("")); }
