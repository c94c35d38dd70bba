// The time that scripts see.
#pragma once

// Seconds since the world opened. Only the scheduler changes it; the layers above call scheduler_now.
extern double seconds_now;
