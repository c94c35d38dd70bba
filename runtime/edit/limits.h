// The operator's settings for edits. A page has the server's values.
#pragma once
#include "base/setting.h"

enum { PLOTS_OFF, PLOTS_ALLOWED, PLOTS_REQUIRED };
extern const char *const plots_modes[];

// ladder_settings says what each one means.
typedef struct {
  double smallest_side, largest_side, world_radius, reach;
  double commits_per_second, commit_burst, edits_per_commit, parts_per_player, megabytes_per_player;
  double constraints_per_player;
  double plots, plots_per_player, largest_plot, plot_spawn_distance;
} EditLimits;

extern EditLimits edit_limits;
extern const Setting ladder_settings[];

// For a setting that is a choice, returns the names of its values from 0 on, and then NULL. Returns NULL for a number.
const char *const *limits_words_of(const Setting *setting);
