// Each player's Camera, which only that player's side has, and the render steps in which scripts move it.
#pragma once
#include "play/player.h"

// How the page shapes the picture.
typedef struct {
  Vec2 size;      // in pixels
  float widening; // multiplies the tangent of half the FieldOfView
  float lowering; // how far the picture's middle is below the screen's, as a share of the height
} Viewport;

typedef struct {
  Id camera;    // 0 until it is first needed
  Id character; // the one that the Camera was last given
  Viewport viewport;
  Array(const Origin *) directors; // the packs that have changed the Camera or the pointer's behaviour
  bool is_posed;                   // a script has set the CFrame since the page last did
} Viewpoint;

enum { CAMERA_CUSTOM = 5, CAMERA_SCRIPTABLE = 6 }; // of Enum.CameraType

// Makes it if the player has none. Only on a side that runs the player's LocalScripts.
Instance *camera_of(Player *player);
// Makes that Camera, which must be the player's own, the one that is drawn.
void camera_replace(Player *player, Instance *camera);
// Returns NULL unless the player has a Camera and runs a LocalScript. It first gives the Camera any new character.
Instance *camera_in_use(Player *player);
// The part or model that the Camera follows, or NULL if that is the player's own character.
const Instance *camera_subject(const Player *player, const Instance *camera);
// Records where the player's own controls have put the camera. A Scriptable one stays where it is.
void camera_show(Player *player, const CFrame *pose, Vec3 focus);
void camera_resize(Player *player, Viewport viewport);
Viewport camera_viewport(const Player *player);
// Whether a script has set the CFrame since camera_show last did.
bool camera_is_posed(const Player *player);

// Whether any script listens to render steps.
bool camera_is_stepped(void);
// A page calls this for each frame that it draws. While none comes, ticks make the steps.
void camera_step_frame(double seconds);
void camera_tick(double now);
double camera_next_work(void);

void camera_observe(const Change *change);
// Notes that the running script's pack has changed the Camera, or the pointer's behaviour.
void camera_note_director(Player *player);
// Gives the controls back to the player, if that was the last LocalScript of such a pack.
void camera_release(Player *player, const Process *stopped);
void camera_leave(Player *player);
void camera_close(void);
