// ProximityPrompts and ClickDetectors. A page finds the one that its player means, and reports that. The server checks
// the distance, the line of sight and the hold, and fires the events.
#pragma once
#include "play/player.h"

// The prompt that a player is holding down.
typedef struct {
  Id prompt;
  int key;    // the key that holds it, or 0
  double due; // when it triggers; INFINITY once it has
} Hold;

typedef enum { POINTING_HOVER, POINTING_CLICK, POINTING_RIGHT_CLICK } PointingKind;

// What a pointer did to a part. The ray is in the part's own frame, so it still hits a part that has moved since.
typedef struct {
  PointingKind kind;
  Id part; // 0 for a pointer that has left all detectors
  Vec3 origin, direction;
} Pointing;

// A page sets this, to pass on what its player does.
typedef struct {
  void (*point)(const Pointing *pointing);
  void (*prompt)(Id prompt, bool down);
} InteractReporter;
extern const InteractReporter *interact_reporter;

// Takes a page's report, and trusts none of it. It tests the ray against that one part, and not against the world.
void interact_point(Player *player, const Pointing *pointing);

void interact_prompt(Player *player, Id prompt, bool down);
// Returns whether a prompt took the key.
bool interact_key(Player *player, int key, bool down);
// Triggers the held prompt once it is due, or lets go of it if it is out of reach.
void interact_tick(Player *player, double now);
// When that has work to do; INFINITY for never.
double interact_next_work(const Player *player);
// These act on the ClickDetector under the player's pointer. The server leaves finding it to the page. A click
// returns whether there was one.
bool interact_click(Player *player, bool is_right);
void interact_hover(Player *player);
// Ends the hold and the hover of a player who is leaving, or whose page has lost its link.
void interact_leave(Player *player);

// Keeps the lists of prompts and detectors up to date. Closing frees them.
void interact_observe(const Change *change);
void interact_close(void);
