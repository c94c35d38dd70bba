// The connected players, and what each one's browser (or a spec) is to be told. Nothing here runs a script. Times come
// from scheduler_now.
#pragma once
#include "process/process.h"

typedef struct Player Player;

// Each flag names a list. Read the list again when player_take_dirty returns its flag.
enum {
  DIRTY_TOOLS = 1,     // every program of `packs` that tool_is_listed, and manager_find for whether it runs
  DIRTY_WINDOWS = 2,   // `windows`
  DIRTY_SELECTION = 4, // `selection`
  DIRTY_PLAYERS = 8,   // `players`, and people_trusts
  DIRTY_PLACE = 16,    // `character`, `editor.position`, `yaw`, `flying` and `epoch`
  DIRTY_OVERLAY = 32,  // overlay_each
  DIRTY_VISITS = 64,   // `players`, in that some have joined or left
  DIRTY_ALL = 127,
};

typedef enum {
  NOTICE_REFUSAL, // `refusal`
  NOTICE_CHAT,    // `text`; `source` is the speaker, or NULL for the host and services
  NOTICE_OUTPUT,  // `text` from the tool named `source`; `is_error`
  NOTICE_KICK,    // `text` says why. The player is then freed, so forget it and do not call player_leave
} NoticeKind;

// A Notice is something that a player is told once. All of it is borrowed. A script's text may be any bytes, but no
// text is longer than NOTICE_TEXT_LIMIT.
typedef struct {
  NoticeKind kind;
  const Refusal *refusal;
  const char *source, *text;
  bool is_error;
  bool is_quiet; // of output: it must not open the console, or raise an alert
} Notice;

enum { NOTICE_TEXT_LIMIT = 4096 };

// A handler may be called while Lua runs, so it must only queue the notice, and call nothing of this layer.
typedef void (*NoticeHandler)(Player *player, const Notice *notice);

struct Player {
  Editor editor;      // holds the id, whether this is an admin, and the centre of the root part
  Instance *instance; // the Player instance, which has the name
  NoticeHandler notify;
  void *connection; // for the caller of player_join to use

  Id character; // a Model; 0 until the tick after the player joins or loses one
  float yaw;    // radians about +Y; 0 looks along -Z
  bool flying;
  uint32_t epoch;

  Array(Process *) tools; // running, oldest first
  Array(struct Window *) windows;
  Array(Id) selection; // parts and models in the workspace, in the order selected

  struct PlayerState *state; // private to this layer: see player_state.h
};

// The connected players, in order of joining.
typedef Array(Player *) PlayerList;
extern PlayerList players;

// Returns NULL if that player is not connected.
Player *player_find(UserId id);
// Finds a player by the Player instance. Returns NULL once that player has left.
Player *player_for(const Instance *instance);
// Returns NULL unless the process is a tool.
static inline Player *player_of(const Process *process) {
  return process && process->editor ? process->editor->player : NULL;
}
static inline const char *player_name(const Player *player) { return player->instance->name->bytes; }

// Kicks the player at the next tick. While Lua runs, call this instead of player_kick.
void player_kick_soon(Player *player, const char *reason);
void player_set_admin(Player *player, bool admin);
// Grows at each call of player_set_admin.
extern unsigned player_admin_changes;

// In a page, `players` holds only the page's own. This then lists the connected admins, as the server last gave them.
typedef Array(UserId) UserIds;
extern UserIds player_remote_admins;
// Takes a Player instance.
bool player_is_admin(const Instance *instance);

// Marks lists as changed; for everyone if `player` is NULL. Call it with DIRTY_TOOLS after adding or removing a pack.
void player_mark(Player *player, unsigned dirty);

// Passes a notice to the player's connection; to everyone's if `player` is NULL.
void player_notify(Player *player, Notice notice);
// Tells the player of a refusal. A flood of them is dropped, except the fatal ones.
void player_refuse(Player *player, const Refusal *refusal);
// Sends a line of chat from the host; to everyone if `player` is NULL.
void player_tell(Player *player, const char *text);
// Does the same for any text, such as a service's: the text is cut to size, and a flood of it is dropped.
void player_say(Player *player, const char *text);
