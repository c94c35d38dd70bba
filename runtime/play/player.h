// The connected players, and what each one's browser (or a spec) is to be told. Nothing here runs a script. Times come
// from scheduler_now.
#pragma once
#include "process/process.h"

typedef struct Player Player;

// Lists that replace the previous one: read them again when player_take_dirty names them.
enum {
  DIRTY_TOOLS = 1,     // every program of `packs` that tool_is_listed, and manager_find for whether it runs
  DIRTY_WINDOWS = 2,   // `windows`
  DIRTY_SELECTION = 4, // `selection`
  DIRTY_PLAYERS = 8,   // `players`, and people_trusts
  DIRTY_PLACE = 16,    // `character`, `editor.position`, `yaw`, `flying` and `epoch`
  DIRTY_OVERLAY = 32,  // overlay_each
  DIRTY_ALL = 63,
};

typedef enum {
  NOTICE_REFUSAL, // `refusal`
  NOTICE_CHAT,    // `text`; `source` is the speaker, or NULL for the host and services
  NOTICE_OUTPUT,  // `text` from the tool named `source`; `is_error`
  NOTICE_KICK,    // `text` says why. She has left by the time that this returns: forget her, without player_leave
} NoticeKind;

// Something said once. All of it is borrowed. A script's text may be any bytes; none is over NOTICE_TEXT_LIMIT.
typedef struct {
  NoticeKind kind;
  const Refusal *refusal;
  const char *source, *text;
  bool is_error;
} Notice;

enum { NOTICE_TEXT_LIMIT = 4096 };

// May be called while Lua runs, so it only queues. It calls nothing of this layer.
typedef void (*NoticeHandler)(Player *player, const Notice *notice);

struct Player {
  Editor editor;      // her id, whether she is an admin, and the centre of her root part
  Instance *instance; // her Player, which has her name
  NoticeHandler notify;
  void *connection; // the joiner's own

  Id character; // a Model; 0 until the tick after she joins or loses one
  float yaw;    // radians about +Y; 0 looks along -Z
  bool flying;
  uint32_t epoch;

  Array(Process *) tools; // running, oldest first
  Array(struct Window *) windows;
  Array(Id) selection; // parts and models in the workspace, in the order selected

  struct PlayerState *state; // private to this layer: see player_state.h
};

// In order of joining.
typedef Array(Player *) PlayerList;
extern PlayerList players;

// NULL if she is not connected.
Player *player_find(UserId id);
// By her Player instance; NULL once she has left.
Player *player_for(const Instance *instance);
// NULL unless the process is a tool.
static inline Player *player_of(const Process *process) {
  return process && process->editor ? process->editor->player : NULL;
}
static inline const char *player_name(const Player *player) { return player->instance->name->bytes; }

// Kicks her at the next tick. This is the one to call while Lua runs.
void player_kick_soon(Player *player, const char *reason);
void player_set_admin(Player *player, bool admin);

// Marks lists as changed; for everyone if `player` is NULL. Call it with DIRTY_TOOLS after adding or removing a pack.
void player_mark(Player *player, unsigned dirty);

// Passes a notice to the player's connection; to everyone's if `player` is NULL.
void player_notify(Player *player, Notice notice);
// Tells the player of a refusal. A flood of them is dropped, except the fatal ones.
void player_refuse(Player *player, const Refusal *refusal);
// A line of chat from the host; to everyone if `player` is NULL.
void player_tell(Player *player, const char *text);
// The same for any text, such as a service's: it is cut to size, and a flood of it is dropped.
void player_say(Player *player, const char *text);
