// The two ways in which Roblox files give a colour as one number.
#pragma once
#include "math/color.h"
#include <stdbool.h>
#include <stdint.h>

// Returns false for a number that is not in Roblox's old palette.
bool brick_color(int64_t number, Color3 *color);
// Takes 0xRRGGBB, and ignores a higher byte.
Color3 color_from_packed(uint32_t rgb);
