// The instances that a player's character is made of.
#pragma once
#include "play/body.h"
#include "play/player.h"

// Returns a detached Model with its root at that pose, and makes `body` a new one for it.
Instance *figure_make(const Player *player, const CFrame *pose, Body *body);
// Adds an unsaved instance that belongs to the host.
Instance *figure_add(ClassId class, const char *name, Instance *parent);
// Gives the Torso the colour of the root beside it.
void figure_paint(const Instance *root);

// The process of a running place that is a game, and not only a library; or NULL.
Process *figure_game(void);
// In a game, adds the Script named Health by which a character heals, unless it has been given something of that name.
void figure_add_regeneration(Instance *model);
