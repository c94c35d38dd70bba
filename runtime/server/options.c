#include "server/options.h"

const NetOptions *net_options;
