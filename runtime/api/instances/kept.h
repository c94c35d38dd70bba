// IsKept and GetKeptSignal tell a script that an instance is saved with the world, so that it can keep what belongs
// with it.
#pragma once

// Between these two calls, the signal fires whenever an instance is kept.
void kept_open(void);
void kept_close(void);
