// The one ladder that every request climbs: all of it is applied, or none.
#pragma once
#include "base/allowance.h"
#include "edit/draft.h"
#include "edit/limits.h"
#include "edit/player_set.h"

// The W of a code 0xQW. Rungs are listed in the order climbed.
typedef enum {
  RUNG_PASSED = 0,
  RUNG_MISSING = 0xA,
  RUNG_GONE = 0x9,
  RUNG_TARGET = 0xB,
  RUNG_TYPE = 0xC,
  RUNG_SENSE = 0xD,
  RUNG_ALLOWED = 0xE,
  RUNG_QUOTA = 0xF,
  RUNG_CONFLICT = 0x8,
  // Faults share the channel.
  FAULT_ERROR = 1,
  FAULT_TIME = 2,
  FAULT_MEMORY = 3,
} Rung;

typedef enum { SEVERITY_WARNING, SEVERITY_EXCEPTION, SEVERITY_FATAL } Severity;

typedef struct {
  int code; // program * 16 + rung
  Severity severity;
  Id gone; // for RUNG_GONE: what the player's view should drop
  Problem problem;
} Refusal;

// Fills in the code and severity.
void refusal_begin(Refusal *refusal, int program, Rung rung);

// A tool's `may`.
typedef struct {
  bool create, destroy, attributes, tags;
  bool properties[PROP_LIMIT];
} Rights;

// A connected player, as editing sees one. Zero it, fill the first four members, and end with editor_close.
typedef struct {
  UserId id;
  bool admin;
  bool locked; // an admin has taken building away from the player
  Vec3 position;
  uint64_t commits;    // requests applied
  Allowance allowance; // of commits
  struct History *history;
  struct Player *player; // for the layers above
} Editor;

typedef struct {
  Editor *editor;
  const Draft *draft;
  int program;
  const Rights *may;
  Text *pack;
  bool trusted;           // whether an admin's extra power reaches this request
  MakerId maker;          // of the tool's own instances
  double now;             // seconds
  uint64_t step_token;    // requests in a row with the same one, other than 0, are one step of undo
  bool incomplete;        // the caller left out an argument
  const char *odd_target; // the type of a target that is no instance, or NULL
  const char *odd_value;  // why what was given cannot even be drafted, or NULL
  bool restores;          // undo or redo: values and owners go back as they were
  Id first_later;         // for those: the server made instances from this serial number on after the commit
  const Map *makers;      // for those: by id, the Actor to whom each unsaved instance returns
} Request;

// Whether it has an admin's extra power.
static inline bool request_is_admins(const Request *request) { return request->editor->admin && request->trusted; }

// Whether a request can create instances of that class, with an admin's power or without.
bool ladder_may_create_class(ClassId class, bool is_admins);

// Checks the request, and applies it as one step of the editor's history. False fills `refusal`.
bool ladder_submit(const Request *request, Refusal *refusal);
// Whether the rungs that look at the target alone would let this request's tool change it. Needs no draft.
// The target may be NULL, if the request is `incomplete` or has an `odd_target`.
bool ladder_can_edit(const Request *request, const Instance *target, Refusal *refusal);

// How many instances one commit may touch, how many fields it may change, and how much weight it may add.
size_t ladder_most_edits(void);
size_t ladder_most_fields(void);
double ladder_most_weight(void);

// In a page, a request that passes goes on to the server. `send` comes before it is applied,
// and may still refuse it. The other two enclose every request.
struct Plan;
typedef struct {
  void (*begin)(void);
  bool (*send)(const struct Plan *plan, Problem *problem);
  void (*end)(void);
} LadderRelay;
void ladder_relay(const LadderRelay *relay);

// These players are refused changes to other people's work, as history has no room to keep those restorable.
void ladder_limit_to_own_work(const PlayerSet *players);
bool ladder_is_limited(UserId player);

// While a reason is set, every request is refused with it. NULL lifts it. The string is copied.
void ladder_suspend(const char *reason);
const char *ladder_suspension(void);
