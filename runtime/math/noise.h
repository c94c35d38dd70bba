// Ken Perlin's improved noise, with the gradients and the 32-bit arithmetic that give Luau's values.
#pragma once

// From about -1 to 1, and 0 at whole coordinates. It repeats every 256 units, and is NaN at no finite point.
float noise_at(const double point[3]);
