// How a part is drawn: in the page's picture, and in a window's preview.
#pragma once
#include "play/window.h"
#include "world/model.h"

// It is made of floats alone, so that a list of numbers can carry it. client/world/part.ts reads it.
typedef struct {
  Vec3 position;
  float rotation[4]; // a unit quaternion
  Vec3 size;         // of what the shape fills
  float shape;       // an Enum.PartType value, or one of world/mesh.h
  float color;       // 0xRRGGBB
  float material;    // an Enum.Material value, or the page's own for the baseplate or a spawn
  float opacity;
  float casts_shadow; // 1 or 0
} Look;

enum { LOOK_FLOATS = sizeof(Look) / sizeof(float) };

// `mesh` is the part's mesh, or NULL. The lens reads both.
Look look_of(const Instance *part, const Instance *mesh, const Lens *lens);
Solid look_solid(const Instance *part, const Lens *lens);
float look_opacity(const Instance *part, const Lens *lens);

// False unless the field previews a part that the window's player may see.
bool look_of_preview(const Window *window, const Widget *widget, Look *look);
// A number that changes when any of the window's previews looks different; 0 if there is none.
uint64_t look_digest_previews(const Window *window);
