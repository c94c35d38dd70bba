// Roblox's named colours, which BrickColor gives and by which old files colour their parts.
#pragma once
#include "math/color.h"
#include <stdbool.h>
#include <stdint.h>

enum { DEFAULT_BRICK = 194, PALETTE_SIZE = 128 };

typedef struct {
  const char *name;
  uint32_t rgb;
  int16_t number, place; // its place in the palette counts from 0, and is -1 if it has none
} Brick;

// Each of these returns NULL if there is none.
const Brick *brick_numbered(double number);
const Brick *brick_named(const char *name);
const Brick *brick_in_palette(int place);
const Brick *brick_nearest(Color3 color);
const Brick *brick_or_default(const Brick *brick);

// Returns false for a number that is not in Roblox's old palette.
bool brick_color(int64_t number, Color3 *color);
// Takes 0xRRGGBB, and ignores a higher byte.
Color3 color_from_packed(uint32_t rgb);
