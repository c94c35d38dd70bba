// What the files of this layer share with each other alone.
#pragma once
#include "base/allowance.h"
#include "play/input.h"
#include "play/pointer.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/query.h"

enum { KEY_CODE_LIMIT = 512 };

typedef struct {
  Id root, humanoid;
  bool needs_spawn, needs_touch, host_is_moving;
  bool is_returning;  // the next body appears where the player left off, and not on a spawn
  Allowance travel;   // in seconds at full speed
  Vec3 footing;       // where she last stood, or could have flown
  double air_seconds; // the least time that her moves since then can have taken
  Array(Id) touching;
} Body;

typedef struct {
  Id prompt;
  int key;    // that she holds for it, or 0
  double due; // INFINITY once it has triggered
} Hold;

typedef struct {
  Text *pack, *memo;
  Array(Instance *) clipboard; // detached, held, and out of every script's sight
  size_t clipboard_bytes;
} PackState;
typedef Array(PackState) PackStates;

// A tool that the player has turned on, or has turned off though it starts by itself.
typedef struct {
  char *name; // "pack/name"
  bool running;
} ToolChoice;
typedef Array(ToolChoice) ToolChoices;

struct PlayerInside {
  unsigned dirty;
  uint64_t draft_versions; // their sum, when she was last told
  double overlay_due;      // she is told of no change to her overlay before this
  bool overlay_is_held;
  char *kick_reason;
  bool tools_switched; // ToolsEnabled changed, and her tools have yet to follow
  bool has_aimed, buttons[2], keys[KEY_CODE_LIMIT];
  Vec3 aim_origin, aim_direction;
  Id handles, hovered; // what she is dragging; the ClickDetector under her pointer
  int handle;
  Map selected;
  bool selection_is_stale;
  Body body;
  Hold hold;
  PackStates pack_states;
  Allowance chats, heard, outputs, refusals, boxes, sends, escapes;
  double quiet_until[2]; // by undo and redo: when the player may next be told that there is nothing to step to
};

extern double chat_lines_per_second, sends_per_second, speed_tolerance, clipboard_megabytes, away_hours, away_megabytes;

static inline int compare_ids(const void *a, const void *b) {
  return (*(const Id *)a > *(const Id *)b) - (*(const Id *)a < *(const Id *)b);
}

static inline void fire_with(const Instance *source, EventId event, const Instance *argument) {
  Value value = value_instance(argument->id);
  signal_fire(signal_of(source, event), &value, 1);
}

// For a Query's `accept`.
static inline bool is_outside_of(const Instance *part, void *root) { return !instance_is_within(part, root); }

// Whether no solid part, but those within `ignored`, lies on the way there or within `margin` beyond.
static inline bool line_is_clear(Vec3 from, Vec3 to, float margin, Instance *ignored) {
  float length = glms_vec3_distance(from, to);
  Query solids = {.solid_only = true, .accept = is_outside_of, .context = ignored};
  SolidHit hit;
  return length < 1e-6F ||
         !query_raycast(&solids, from, glms_vec3_divs(glms_vec3_sub(to, from), length), length + margin, &hit);
}

static inline bool is_in_workspace(const Instance *instance) { return instance && instance->zone == ZONE_WORKSPACE; }

// roster.c: the ProximityPrompts or ClickDetectors in the game, by id.
const Map *roster_of(ClassId class);
void roster_observe(const Change *change);
void roster_close(void);
#define roster_each(instance, roster)                                                                                  \
  for (const MapEntry *entry = (roster)->entries; entry && entry < (roster)->entries + (roster)->capacity; entry++)    \
    for (Instance *instance = entry->value; is_in_workspace(instance); instance = NULL)

// player.c
void player_notify(Player *player, Notice notice);

// absence.c
// Before the leaving player's tools are stopped: takes over what is to be kept.
void absence_begin(Player *player);
// After the joining player's tools have started: gives back what was kept, if anything was.
void absence_end(Player *player, const Instance *person);
void absence_expire(void);
void absence_close(void);

// pack_state.c
size_t pack_states_bytes(const PackStates *states);
void pack_states_free(PackStates *states);

// rescue.c
void rescue_observe(const Change *change);
bool rescue_has_work(void);
void rescue_tick(void);
void rescue_close(void);
// Moves the position out of players' blocks, and out of what they enclose. False if there was no need, or no way.
bool rescue_from_blocks(Vec3 *position);
void rescue_input(Player *player);

// character.c
// Teleports the body, facing the same way.
void character_move(Player *player, Vec3 position);
void character_observe(const Change *change);
void character_catch_up(Player *player);
void character_remove(Player *player);

// movement.c
void movement_input(Player *player, const Input *input);
// Fires Touched and TouchEnded as if her root were there.
void movement_touch(Player *player, Vec3 position);
void movement_untouch(Player *player);

// interact.c
void interact_prompt(Player *player, Id prompt, bool down);
// Whether a prompt took the key.
bool interact_key(Player *player, int key, bool down);
void interact_tick(Player *player, double now);
void interact_click(Player *player, bool is_right);
void interact_hover(Player *player);
void interact_leave(Player *player);

// selection.c
void selection_observe(const Change *change);
void selection_click(Player *player);
void selection_box(Player *player, Vec3 origin, const Vec3 corners[4]);
void selection_leave(Player *player);

// tools.c
extern const ProcessWatcher tools_watcher;
void tools_catch_up(Player *player);
void tools_leave(Player *player);
// The caller frees the list and its names.
ToolChoices tools_choices(const Player *player);
void tools_restore(Player *player, const ToolChoices *choices);
bool tools_key(Player *player, const char *key);
void tools_switch(Player *player, const char *name, bool running);
// Drops her drafts and ends her drag. False if there was neither.
bool tools_cancel(Player *player);
// Her tools that start by themselves hear it only if no other listens.
void tools_nudge(const Player *player, Value direction);
void tools_fire_mouse(const Player *player, EventId event);
bool tools_select(const Player *player);
bool tools_hold_pointer(const Player *player);

// input.c
bool input_holds(const Player *player, const char *left_key, const char *right_key);

// chat.c
void chat_input(Player *player, const char *text);

// window.c
void window_observe(const Change *change);
void window_input(Player *player, const Input *input);
void window_dismiss(Player *player, Id window);
void window_close_all(Player *player, const Process *process);
