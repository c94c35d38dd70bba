#include "process/now.h"

double seconds_now;
