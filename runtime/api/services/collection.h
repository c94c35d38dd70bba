// CollectionService, over the index of world/tags.h.
#pragma once

// Call the first once the world is loaded, and the second before it closes.
void collection_open(void);
void collection_close(void);
