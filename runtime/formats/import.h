// Reading Roblox models and places, XML or binary, into detached instances. The game is not touched: whatever the
// caller does not parent goes at the next world_collect.
#pragma once
#include "base/bytes.h"
#include "base/memory.h"
#include "formats/schema.h"
#include "world/world.h"

typedef struct {
  size_t memory;       // the most bytes that unpacking the file and making its instances may take
  bool buildable_only; // only what a tool may create, so no scripts; nothing is Locked, and poses are squared
  bool is_for_admin;   // with `buildable_only`: the far-reaching classes come too
  void (*progress)(double fraction); // may be NULL
  bool is_to_run; // it is part of a pack's place: every item stays, if only as a Folder, and scripts are not disabled
  // For a whole place that is to run. Its services' own fields are appended to this, as in Place.settings, and each
  // service is a Folder that is named after its class.
  Bytes *settings;
} ImportOptions;

typedef enum { LOSS_CLASS, LOSS_BOX, LOSS_FOLDER, LOSS_VALUE, LOSS_PROPERTY, LOSS_KIND_COUNT } LossKind;

// Something that did not come in as it was.
typedef struct {
  char name[48]; // of a class or a field
  size_t count;
} Loss;

enum { LOSSES_LISTED = 32 };

typedef struct {
  size_t total, listed_count;
  Loss listed[LOSSES_LISTED];
} Losses;

// What a file only names, and Roblox's servers hold.
typedef enum { ASSET_MESH, ASSET_UNION, ASSET_PICTURE, ASSET_SOUND, ASSET_KIND_COUNT } AssetKind;

// What a place's parts give players to stand on.
typedef enum { FOOTING_FOUND, FOOTING_NONE_AT_SPAWN, FOOTING_NONE } Footing;

// How many loose parts came in anchored, for each reason: see anchoring.h.
typedef struct {
  size_t unjoined, welded_to_terrain, on_terrain, in_boxes;
  char lost[96]; // why the file's joints cannot all be kept, or empty
} Anchoring;

typedef struct {
  // A Folder for each of place_services. All of a model is in the first.
  Instance *holders[PLACE_SERVICE_COUNT];
  bool is_place;
  size_t instances, parts, scripts;
  Losses losses[LOSS_KIND_COUNT];
  size_t assets[ASSET_KIND_COUNT];
  Anchoring anchoring;
  bool has_terrain; // that is not empty
  Footing footing;  // ground_fit sets this and the rest
  bool keeps_baseplate;
  size_t buried_parts, firmed_spawns;
} Import;

// Scripts come in disabled, and nothing has an owner.
bool import_read(Reader file, const ImportOptions *options, Import *import, Problem *problem);

// As world_set, but it takes a view too, such as Position or Font.
void import_store(Instance *instance, Field field, Value value);

// The class of ours that stands in for one of Roblox's that Instance.new cannot make.
ClassId import_stand_in_for(const char *name);

// Sentences, each ending in a newline, on what came in and what did not. They hold text from the file, unescaped.
// The caller frees them.
char *import_describe(const Import *import);
