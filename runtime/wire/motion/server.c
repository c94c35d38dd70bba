// Poses are rounded once for all pages, in numbered rounds. A page only remembers the round in which it was last sent
// each part, so nothing queues up. A part's urgency is the rounds that it has waited, over its distance from the
// player. It is due after a round for each ROUND_STUDS, and the budget goes to the most urgent, so every part's turn
// comes. Parts that are joined go together, when the most urgent of them does.
#include "base/map.h"
#include "play/controls/held.h"
#include "process/scheduler.h"
#include "wire/channel.h"
#include "wire/motion/groups.h"
#include "wire/motion/pose.h"
#include "wire/world/feed.h"
#include "world/motion.h"

// Distances are kept between NEAR_STUDS and FAR_STUDS. So a part is due in every round within 128 studs, and at least
// in every eighth.
enum { LONGEST_WAIT = 8 };
#define NEAR_STUDS 16.0F
#define ROUND_STUDS 128.0F
#define FAR_STUDS (LONGEST_WAIT * ROUND_STUDS)
#define MODEL_STUDS 32.0F // A model's parts that lie this near its first are sent together with it.
#define STEP_STUDS 15.0F  // in a round, so that the steps of the longest wait are within a PoseMark's reach

enum { RANKS_PER_DOUBLING = 4, RANKS = 64, HEADER_BYTES = 4, STEP_BYTES = 7 };
// Groups are found again when a motion begins or ends, and after this many rounds, as a joint may have changed.
enum { REGROUP_ROUNDS = 10 };

// What says whether a part is due. Every page reads all of these in every round, so they are kept apart, and small.
typedef struct {
  Id id;
  uint32_t began, moved; // the rounds in which it last did each; `moved` is 0 while pages cannot see it
  Vec3 centre;
  float reach; // by how much its size brings it nearer
} Spot;

typedef struct {
  const Instance *instance;
  uint64_t age;    // of the pose, in this round
  uint32_t jumped; // the round in which it last did
  uint32_t steady; // the first round whose pose a step can start from
  RoundedPose pose;
  PoseMark marks[LONGEST_WAIT]; // of the last rounds, by their numbers
  Mover *mover;
  Vec3 position;
  double time;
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
static Array(Spot) spots;        // likewise
static Array(Membership) groups; // likewise
static Array(uint8_t) ranks;     // likewise: each leader's has its group's, for the page that is being served
static Array(uint32_t) chosen;   // slots for that page, in order. It has room for all
static bool are_groups_stale, has_groups;
static Link pages = EMPTY_LIST(pages);
static struct {
  uint32_t number;
  double time;
  uint64_t version;
} latest; // round

static void on_begin(Mover *mover) {
  mover->slot = entries.count;
  array_push(&entries, (Entry){.instance = mover->instance, .mover = mover});
  array_push(&spots, (Spot){mover->instance->id, .began = latest.number});
  array_push(&groups, (Membership){0});
  array_push(&ranks, 0);
  array_push(&chosen, 0);
  are_groups_stale = true;
  list_each (Page, page, &pages, link) array_push(&page->sent, 0);
}

static void on_end(Mover *mover) {
  feed_mark(mover->instance, motion_field(mover->instance));
  size_t slot = mover->slot;
  entries.items[slot] = entries.items[--entries.count];
  entries.items[slot].mover->slot = slot;
  entries.items[slot].steady = latest.number + 1; // Pages have its last pose in the old slot.
  spots.items[slot] = spots.items[--spots.count];
  groups.count = ranks.count = chosen.count = entries.count;
  are_groups_stale = true;
  list_each (Page, page, &pages, link) page->sent.items[slot] = page->sent.items[--page->sent.count];
}

static Vec3 centre_of(const Instance *instance, Vec3 position) {
  const Instance *model = instance->parent, *first = model->first_child;
  if (model->class != CLASS_MODEL || !first->is_part) return position;
  Vec3 shared = instance_solid(first)->frame.position;
  return glms_vec3_distance2(shared, position) < MODEL_STUDS * MODEL_STUDS ? shared : position;
}

static void take_pose(Entry *entry, Spot *spot) {
  const Instance *instance = entry->instance;
  CFrame frame = instance_get(instance, motion_field(instance)).frame;
  RoundedPose pose = pose_round(&frame);
  if (entry->mover->jumped_at > entry->time) entry->jumped = latest.number;
  bool is_near = glms_vec3_distance2(entry->position, frame.position) < STEP_STUDS * STEP_STUDS;
  if (!is_near || pose.form != entry->pose.form || entry->jumped == latest.number) entry->steady = latest.number;
  entry->pose = pose;
  entry->position = frame.position;
  entry->time = entry->mover->moved_at;
  spot->centre = centre_of(instance, frame.position);
  spot->reach = instance->is_part ? fmaxf(0, glms_vec3_max(instance_solid(instance)->size) / 2 - NEAR_STUDS) : 0;
  spot->moved = latest.number;
}

static void begin_round_if_due(void) {
  if (scheduler_now() - latest.time < POSE_SECONDS - TICK_SECONDS / 2) return;
  uint32_t last = latest.number++;
  latest.time = scheduler_now();
  for (size_t slot = 0; slot < entries.count; slot++) {
    Entry *entry = &entries.items[slot];
    entry->marks[last % LONGEST_WAIT] = entry->pose.mark;
    // A page places a held Tool's parts by itself.
    if (!entry->instance->public || held_carrier(entry->instance))
      spots.items[slot].moved = 0;
    else if (entry->mover->version > latest.version)
      take_pose(entry, &spots.items[slot]);
    entry->age = pose_age(latest.time, entry->time);
  }
  latest.version = motion_version();
  are_groups_stale |= latest.number % REGROUP_ROUNDS == 0;
}

static void find_groups(void) {
  groups_find(groups.items, groups.count);
  are_groups_stale = has_groups = false;
  array_each (group, &groups) has_groups |= group->size > 1;
}

// The page moves its own character itself, so it is sent no poses of that one.
static Id own_root(const Player *player) {
  const Instance *character = world_find(player->character);
  return character ? instance_id(instance_referent(character, PROP_PRIMARY_PART)) : 0;
}

static bool is_new(const Spot *spot, uint32_t sent, Id own) { return (spot->moved > sent) & (spot->id != own); }

static uint32_t rounds_waited(const Spot *spot, uint32_t sent, uint32_t opened) {
  uint32_t since = opened > spot->began ? opened : spot->began;
  return latest.number - (sent > since ? sent : since);
}

// Chooses the parts that are due in their own right, and returns how many. This is the work that grows with pages times
// parts, and no branch in it could be predicted, so it has none.
static size_t choose_due(Page *page, Id own, size_t *new_count) {
  Vec3 eye = page->player->editor.position;
  size_t count = 0, news = 0;
  for (uint32_t slot = 0, opened = page->opened; slot < spots.count; slot++) {
    const Spot *spot = &spots.items[slot];
    uint32_t sent = page->sent.items[slot], waited = rounds_waited(spot, sent, opened);
    float range = (float)waited * ROUND_STUDS + spot->reach;
    bool is_due = (glms_vec3_distance2(spot->centre, eye) <= range * range) | (waited >= LONGEST_WAIT);
    chosen.items[count] = slot;
    count += is_new(spot, sent, own) & is_due & (waited > 0);
    news += is_new(spot, sent, own);
  }
  *new_count = news;
  return count;
}

// A float's top bits are its logarithm, in steps of a quarter.
static int logarithm(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return (int)(bits / ((1 << 23) / RANKS_PER_DOUBLING));
}

// A part that is due has at least rank 1.
static uint8_t rank_of(const Page *page, size_t slot) {
  const Spot *spot = &spots.items[slot];
  float distance = glms_vec3_distance(spot->centre, page->player->editor.position) - spot->reach;
  float waited = (float)rounds_waited(spot, page->sent.items[slot], page->opened);
  int rank = 1 + logarithm(waited / glm_clamp(distance, NEAR_STUDS, FAR_STUDS)) - logarithm(1 / ROUND_STUDS);
  return (uint8_t)(rank < 1 ? 1 : rank < RANKS ? rank : RANKS - 1);
}

static uint8_t *group_rank(size_t slot) { return &ranks.items[groups.items[slot].leader]; }

static void rank_groups(const Page *page, size_t count) {
  memset(ranks.items, 0, ranks.count);
  for (size_t i = 0; i < count; i++) {
    uint8_t rank = rank_of(page, chosen.items[i]), *best = group_rank(chosen.items[i]);
    if (rank > *best) *best = rank;
  }
}

// Chooses all that is new in the groups that have a rank.
static size_t choose_groups(const Page *page, Id own) {
  size_t count = 0;
  for (uint32_t slot = 0; slot < spots.count; slot++)
    if (*group_rank(slot) && is_new(&spots.items[slot], page->sent.items[slot], own)) chosen.items[count++] = slot;
  return count;
}

static bool can_step(const Entry *entry, uint32_t sent) {
  return sent && sent >= entry->steady && latest.number - sent <= LONGEST_WAIT;
}

// This is an estimate.
static size_t bytes_of(const Page *page, size_t slot) {
  const Entry *entry = &entries.items[slot];
  if (!can_step(entry, page->sent.items[slot])) return HEADER_BYTES + entry->pose.length;
  return STEP_BYTES + entry->pose.length - entry->pose.position_length;
}

// Keeps every rank above `lowest`, and about `spare` bytes of that rank.
static size_t keep_ranks(const Page *page, size_t count, int lowest, size_t spare) {
  size_t kept = 0, spent = 0;
  Map begun = {0}; // the groups of the lowest rank that are being sent, by one more than the leader's slot
  for (size_t i = 0; i < count; i++) {
    uint32_t slot = chosen.items[i], leader = groups.items[slot].leader, size = groups.items[leader].size;
    if (ranks.items[leader] < lowest) continue;
    if (ranks.items[leader] == lowest && !(size > 1 && map_get(&begun, leader + 1))) {
      if (spent >= spare) continue;
      spent += size * bytes_of(page, slot);
      if (size > 1) map_put(&begun, leader + 1, &begun);
    }
    chosen.items[kept++] = slot;
  }
  map_free(&begun);
  return kept;
}

static size_t keep_most_urgent(const Page *page, size_t count, size_t budget) {
  size_t bytes[RANKS] = {0};
  for (size_t i = 0; i < count; i++) bytes[*group_rank(chosen.items[i])] += bytes_of(page, chosen.items[i]);
  int lowest = RANKS - 1;
  for (; lowest > 0 && bytes[lowest] <= budget; lowest--) budget -= bytes[lowest];
  return lowest > 0 ? keep_ranks(page, count, lowest, budget) : count;
}

static void put_pose(Bytes *out, PoseSection *section, size_t slot, uint32_t sent) {
  const Entry *entry = &entries.items[slot];
  PoseMark from = entry->marks[sent % LONGEST_WAIT];
  if (can_step(entry, sent) && pose_put_step(out, section, slot, entry->age, from, &entry->pose)) return;
  PoseKind kind = entry->jumped > sent ? POSE_JUMPS : sent ? POSE_FOLLOWS : POSE_BEGINS;
  double duration = kind == POSE_BEGINS ? fmin(entry->time - entry->mover->began_at, MOTION_REST_SECONDS) : 0;
  pose_put(out, section, slot, &(PoseHeader){entry->instance->id, kind, entry->time, duration}, &entry->pose);
}

static void put_chosen(Page *page, Bytes *out, size_t count) {
  size_t start = section_begin_channel(out, CHANNEL_MOTION);
  PoseSection section = pose_put_section(out, latest.time);
  for (size_t i = 0; i < count; i++) {
    uint32_t slot = chosen.items[i];
    put_pose(out, &section, slot, page->sent.items[slot]);
    page->sent.items[slot] = latest.number;
  }
  section_end(out, start);
}

static void put(void *state, Bytes *out, size_t budget) {
  Page *page = state;
  if (!entries.count || !budget) return;
  begin_round_if_due();
  if (page->round == latest.number) return;
  if (are_groups_stale) find_groups();
  Id own = own_root(page->player);
  size_t news, due = choose_due(page, own, &news);
  bool needs_ranks = has_groups || due * (HEADER_BYTES + sizeof entries.items->pose.bytes) > budget;
  if (needs_ranks) rank_groups(page, due);
  if (has_groups) due = choose_groups(page, own);
  size_t count = needs_ranks ? keep_most_urgent(page, due, budget) : due;
  if (count) put_chosen(page, out, count);
  page->is_waiting = due < news;
  if (count == due) page->round = latest.number;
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
  array_free(&spots);
  array_free(&chosen);
  array_free(&ranks);
  array_free(&groups);
}

const ServerChannel motion_server = {
    .start = start, .stop = stop, .open = open_page, .close = close_page, .put = put, .has_news = has_news};
