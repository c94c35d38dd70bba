#include "edit/limits.h"
#include "world/classes.h"

const char *const plots_modes[] = {"off", "allowed", "required", NULL};

EditLimits edit_limits = {
    .smallest_side = 0.05,
    .largest_side = 512,
    .world_radius = 8192,
    .reach = 1000,
    .commits_per_second = 60,
    .commit_burst = 120,
    .edits_per_commit = 10000,
    .parts_per_player = 50000,
    .megabytes_per_player = 32,
    .constraints_per_player = 1000,
    .plots = PLOTS_ALLOWED,
    .plots_per_player = 3,
    .largest_plot = 128,
    .plot_spawn_distance = 24,
};

const Setting ladder_settings[] = {
    {"smallest_side", &edit_limits.smallest_side, SHORTEST_PART_SIDE, LONGEST_PART_SIDE,
     "The shortest side that a tool may give a part, in studs."},
    {"largest_side", &edit_limits.largest_side, SHORTEST_PART_SIDE, LONGEST_PART_SIDE,
     "The longest side that a tool may give a part."},
    {"world_radius", &edit_limits.world_radius, 1, 1e6, "How far from the origin a tool may put a part."},
    {"reach", &edit_limits.reach, 1, 1e7, "How far from its player a tool may put a part."},
    {"commits_per_second", &edit_limits.commits_per_second, 0.01, 1e9, "Commits that a player may make each second."},
    {"commit_burst", &edit_limits.commit_burst, 1, 1e9, "Commits that a player may make at once, after a pause."},
    {"edits_per_commit", &edit_limits.edits_per_commit, 1, 1e7,
     "Instances that one commit may create, change or destroy."},
    {"parts_per_player", &edit_limits.parts_per_player, 0, 1e9, "Instances that one player may own."},
    {"megabytes_per_player", &edit_limits.megabytes_per_player, 0, 1e6,
     "Attributes, tags and text on all that one player owns."},
    {"constraints_per_player", &edit_limits.constraints_per_player, 0, 1e9,
     "Constraints, movers and Motors that one player may own. Welds do not count."},
    {"plots", &edit_limits.plots, PLOTS_OFF, PLOTS_REQUIRED,
     "Whether players can claim plots, and whether they can build only in those."},
    {"plots_per_player", &edit_limits.plots_per_player, 0, 100, "Plots that one player may hold."},
    {"largest_plot", &edit_limits.largest_plot, 8, LONGEST_PART_SIDE, "The longest side of a plot, in studs."},
    {"plot_spawn_distance", &edit_limits.plot_spawn_distance, 0, 1e4, "How far a plot must keep from each spawn."},
    {0},
};

const char *const *limits_words_of(const Setting *setting) {
  return setting->value == &edit_limits.plots ? plots_modes : NULL;
}
