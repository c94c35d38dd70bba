// Poses are rounded once for all pages, in numbered rounds. A page only remembers the round in which it was last sent
// each part, so nothing queues up. A part's urgency is the rounds that it has waited, over its distance from the
// player. It is due once that reaches DUE_URGENCY, and the budget goes to the most urgent, so every part's turn comes.
// Parts that are joined go together, when the most urgent of them does.
#include "base/map.h"
#include "play/controls/held.h"
#include "process/scheduler.h"
#include "wire/channel.h"
#include "wire/motion/groups.h"
#include "wire/motion/pose.h"
#include "wire/world/feed.h"
#include "world/motion.h"

// Distances are kept between these two. So a part is due in every round within 128 studs, and at least in every eighth.
#define NEAR_STUDS 16.0F
#define FAR_STUDS 1024.0F
#define DUE_URGENCY (1.0F / 128)
#define MODEL_STUDS 32.0F // A model's parts that lie this near its first are sent together with it.

enum { RANKS_PER_DOUBLING = 4, RANKS = 64, NOT_DUE = 0, HEADER_BYTES = 3 };
// Groups are found again when a motion begins or ends, and after this many rounds, as a joint may have changed.
enum { REGROUP_ROUNDS = 10 };

typedef struct {
  Mover *mover;
  Id id;
  uint32_t began, moved, jumped; // the rounds in which it last did each; `moved` is 0 while pages cannot see it
  Vec3 centre;
  float reach; // by how much its size brings it nearer
  double time;
  RoundedPose pose;
} Entry;

typedef struct {
  Link link;
  Player *player;
  Array(uint32_t) sent; // by slot: the round in which the page was last sent the part, or 0
  uint32_t opened;      // the round in which it joined
  uint32_t round;       // the last in which it was sent all that was due
  bool is_waiting;      // some part has moved, but was not due
} Page;

static Array(Entry) entries;     // by the Mover's slot
static Array(uint8_t) ranks;     // likewise, for the page that is being served
static Array(Membership) groups; // likewise
static bool are_groups_stale;
static Link pages = EMPTY_LIST(pages);
static struct {
  uint32_t number;
  double time;
  uint64_t version;
} latest; // round

static void on_begin(Mover *mover) {
  mover->slot = entries.count;
  array_push(&entries, (Entry){mover, mover->instance->id, .began = latest.number});
  array_push(&ranks, NOT_DUE);
  array_push(&groups, (Membership){0});
  are_groups_stale = true;
  list_each (Page, page, &pages, link) array_push(&page->sent, 0);
}

static void on_end(Mover *mover) {
  feed_mark(mover->instance, motion_field(mover->instance));
  size_t slot = mover->slot;
  entries.items[slot] = entries.items[--entries.count];
  entries.items[slot].mover->slot = slot;
  ranks.count--;
  groups.count--;
  are_groups_stale = true;
  list_each (Page, page, &pages, link) page->sent.items[slot] = page->sent.items[--page->sent.count];
}

static Vec3 centre_of(const Instance *instance, Vec3 position) {
  const Instance *model = instance->parent, *first = model->first_child;
  if (model->class != CLASS_MODEL || !first->is_part) return position;
  Vec3 shared = instance_solid(first)->frame.position;
  return glms_vec3_distance2(shared, position) < MODEL_STUDS * MODEL_STUDS ? shared : position;
}

static void take_pose(Entry *entry) {
  const Mover *mover = entry->mover;
  const Instance *instance = mover->instance;
  CFrame frame = instance_get(instance, motion_field(instance)).frame;
  entry->pose = pose_round(&frame);
  entry->centre = centre_of(instance, frame.position);
  entry->reach = instance->is_part ? fmaxf(0, glms_vec3_max(instance_solid(instance)->size) / 2 - NEAR_STUDS) : 0;
  if (mover->jumped_at > entry->time) entry->jumped = latest.number;
  entry->time = mover->moved_at;
  entry->moved = latest.number;
}

static void begin_round_if_due(void) {
  if (scheduler_now() - latest.time < POSE_SECONDS - TICK_SECONDS / 2) return;
  latest.number++;
  latest.time = scheduler_now();
  array_each (entry, &entries) {
    // A page places a held Tool's parts by itself.
    if (!entry->mover->instance->public || held_carrier(entry->mover->instance))
      entry->moved = 0;
    else if (entry->mover->version > latest.version)
      take_pose(entry);
  }
  latest.version = motion_version();
  are_groups_stale |= latest.number % REGROUP_ROUNDS == 0;
}

// A float's top bits are its logarithm, in steps of a quarter.
static int logarithm(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return (int)(bits / ((1 << 23) / RANKS_PER_DOUBLING));
}

static int rank_of(const Entry *entry, uint32_t since, Vec3 eye) {
  float distance = glms_vec3_distance(entry->centre, eye) - entry->reach;
  float waited = (float)(latest.number - (since > entry->began ? since : entry->began));
  int rank = 1 + logarithm(waited / glm_clamp(distance, NEAR_STUDS, FAR_STUDS)) - logarithm(DUE_URGENCY);
  return rank < NOT_DUE ? NOT_DUE : rank < RANKS ? rank : RANKS - 1;
}

// The page moves its own character itself, so it is sent no poses of that one.
static Id own_root(const Player *player) {
  const Instance *character = world_find(player->character);
  return character ? instance_id(instance_referent(character, PROP_PRIMARY_PART)) : 0;
}

static bool is_new_to(const Page *page, size_t slot, Id own) {
  return entries.items[slot].moved > page->sent.items[slot] && entries.items[slot].id != own;
}

// Fills in `ranks`, and the bytes that each rank would take.
static void rank_entries(Page *page, size_t bytes[RANKS]) {
  Vec3 eye = page->player->editor.position;
  Id own = own_root(page->player);
  page->is_waiting = false;
  for (size_t slot = 0; slot < entries.count; slot++) {
    uint32_t sent = page->sent.items[slot], leader = groups.items[slot].leader;
    int rank = is_new_to(page, slot, own) ? rank_of(&entries.items[slot], sent ? sent : page->opened, eye) : NOT_DUE;
    if (leader == slot || rank > ranks.items[leader]) ranks.items[leader] = (uint8_t)rank;
  }
  // This runs backward, so that a leader keeps its group's rank until the rest have read it.
  for (size_t slot = entries.count; slot-- > 0;) {
    bool is_new = is_new_to(page, slot, own);
    int rank = ranks.items[slot] = is_new ? ranks.items[groups.items[slot].leader] : NOT_DUE;
    page->is_waiting |= is_new && rank == NOT_DUE;
    bytes[rank] += HEADER_BYTES + entries.items[slot].pose.length;
  }
}

static void put_entry(Bytes *out, PoseSection *section, const Entry *entry, uint32_t *sent) {
  if (!entry->mover->instance->public) return;
  PoseKind kind = entry->jumped > *sent ? POSE_JUMPS : *sent ? POSE_FOLLOWS : POSE_BEGINS;
  double duration = kind == POSE_BEGINS ? fmin(entry->time - entry->mover->began_at, MOTION_REST_SECONDS) : 0;
  pose_put(out, section, &(PoseHeader){entry->id, kind, entry->time, duration}, &entry->pose);
  *sent = latest.number;
}

// Sends every rank above `lowest`, and about `spare` bytes of that rank.
static void put_ranks(Page *page, Bytes *out, int lowest, size_t spare) {
  size_t start = section_begin_channel(out, CHANNEL_MOTION), spent = 0;
  PoseSection section = pose_put_section(out, latest.time);
  Map begun = {0}; // the groups of the lowest rank that are being sent, by one more than the leader's slot
  for (size_t slot = 0; slot < entries.count; slot++) {
    int rank = ranks.items[slot];
    uint32_t leader = groups.items[slot].leader, size = groups.items[leader].size;
    if (rank < lowest) continue;
    if (rank == lowest && !(size > 1 && map_get(&begun, leader + 1))) {
      if (spent >= spare) continue;
      spent += (size_t)size * (HEADER_BYTES + entries.items[slot].pose.length);
      if (size > 1) map_put(&begun, leader + 1, page);
    }
    put_entry(out, &section, &entries.items[slot], &page->sent.items[slot]);
  }
  map_free(&begun);
  section_end(out, start);
}

static void put(void *state, Bytes *out, size_t budget) {
  Page *page = state;
  if (!entries.count || !budget) return;
  begin_round_if_due();
  if (page->round == latest.number) return;
  if (are_groups_stale) groups_find(groups.items, groups.count);
  are_groups_stale = false;
  size_t bytes[RANKS] = {0}, spare = budget;
  rank_entries(page, bytes);
  int lowest = RANKS - 1;
  for (; lowest > NOT_DUE && bytes[lowest] <= spare; lowest--) spare -= bytes[lowest];
  if (lowest > NOT_DUE) {
    put_ranks(page, out, lowest, spare);
  } else {
    if (spare < budget) put_ranks(page, out, NOT_DUE, 0);
    page->round = latest.number;
  }
}

static bool has_news(const void *state) {
  const Page *page = state;
  return entries.count && (page->is_waiting || page->round != latest.number || latest.version != motion_version());
}

static void *open_page(Stream *stream, Player *player) {
  (void)stream;
  Page *page = must_alloc(sizeof *page);
  page->player = player;
  page->opened = latest.number;
  while (page->sent.count < entries.count) array_push(&page->sent, 0);
  list_append(&pages, &page->link);
  return page;
}

static void close_page(void *state) {
  Page *page = state;
  list_remove(&page->link);
  array_free(&page->sent);
  free(page);
}

static void start(void) {
  static const MotionHooks hooks = {scheduler_now, on_begin, on_end};
  latest.time = -INFINITY;
  motion_open(&hooks);
}

static void stop(void) {
  motion_close();
  array_free(&entries);
  array_free(&ranks);
  array_free(&groups);
}

const ServerChannel motion_server = {
    .start = start, .stop = stop, .open = open_page, .close = close_page, .put = put, .has_news = has_news};
