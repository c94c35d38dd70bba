#include "pack/media.h"

// A page gets each pack's list with its image.
void media_read(struct Pack *pack) { (void)pack; }
