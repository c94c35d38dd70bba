#include "world/lacking.h"

const LackingNames lacking_rare[] = {{0}};
