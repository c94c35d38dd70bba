// What the page's script reads of GUIs, to draw them.
#pragma once

// Starts to follow the replica, which is open and still empty.
void page_gui_open(void);
