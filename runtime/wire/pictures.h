// The pictures in a window: of its rows, and of the Models that it previews. A picture is the Looks of an instance's
// parts. It is taken when the instance first appears in the window, and the page keeps it while the instance stays.
#pragma once
#include "play/window.h"

// Writes a list of the window's pictures, each as its instance's id and its Looks, or nil for Looks sent before.
void pictures_put(Window *window);
// The id by which a preview refers to its picture, or 0 if it shows no Model.
Id pictures_previewed(const Widget *widget);
