#include "formats/schema.h"
#include "base/memory.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const ClassId place_services[PLACE_SERVICE_COUNT] = {CLASS_WORKSPACE, CLASS_SERVER_STORAGE, CLASS_SERVER_SCRIPT_SERVICE,
                                                     CLASS_REPLICATED_STORAGE};

bool schema_holds(PropertyId property) {
  const Property *row = &properties[property];
  unsigned local = PROPERTY_READ_ONLY | PROPERTY_INTERNAL | PROPERTY_UNLISTED | PROPERTY_UNSAVED;
  return row->name && !row->view_of && !(row->flags & local);
}

bool schema_is_setting(PropertyId property) {
  unsigned needed = PROPERTY_UNSAVED | PROPERTY_REVERTS;
  return (properties[property].flags & (needed | PROPERTY_READ_ONLY | PROPERTY_INTERNAL)) == needed;
}

static bool same(const char *a, const char *b) { return *a == *b && strcmp(a, b) == 0; }

static bool is_among(const char *name, const char *const *names) {
  while (*names && !same(name, *names)) names++;
  return *names != NULL;
}

bool schema_is_address(FileProperty property) {
  static const char *const names[] = {"MeshId",      "TextureId",    "Texture",     "SoundId",
                                      "Image",       "HoverImage",   "TopImage",    "MidImage",
                                      "BottomImage", "PressedImage", "AnimationId", NULL};
  return property < FILE_ATTRIBUTES && properties[property].type == VALUE_TEXT &&
         is_among(properties[property].name, names);
}

// What files call a property, in whichever class has it. Only the names that Studio still writes are written.
static const struct {
  const char *in_file, *name;
  bool is_written;
} spellings[] = {
    {"EmitterSize", "RollOffMinDistance", true},
    {"xmlRead_MaxDistance_3", "RollOffMaxDistance", true},
    {"xmlRead_MinDistance_3", "RollOffMinDistance", false},
    {"MinDistance", "RollOffMinDistance", false},
    {"MaxDistance", "RollOffMaxDistance", false},
    {"Pitch", "PlaybackSpeed", false},
    {"AudioContent", "SoundId", false},
    {"ColorMapContent", "Texture", false},
    {"Font", "Font", false}, // This is a view, and older files have it in place of FontFace.
    {"TextWrap", "TextWrapped", false},
    {"TopLeftRadius", "CornerRadius", false},
    {"EnabledInternal", "Enabled", false},
    {"Part0Internal", "Part0", false},
    {"Part1Internal", "Part1", false},
};

const char *schema_name(PropertyId property) {
  for (size_t i = 0; i < COUNT_OF(spellings); i++)
    if (spellings[i].is_written && same(properties[property].name, spellings[i].name)) return spellings[i].in_file;
  return properties[property].file_name ? properties[property].file_name : properties[property].name;
}

// The list ends with PROP_NONE.
static const uint16_t *properties_of(ClassId class) {
  static uint16_t lists[CLASS_LIMIT][PROP_LIMIT];
  uint16_t *list = lists[class];
  if (*list) return list;
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if ((schema_holds(id) || schema_is_setting(id)) && class_is_a(class, properties[id].class)) *list++ = (uint16_t)id;
  return lists[class];
}

// A Terrain is read as a Folder.
static const struct {
  const char *name;
  ClassId class;
  FileProperty property;
} other_names[] = {
    {"AttributesSerialize", CLASS_INSTANCE, FILE_ATTRIBUTES},
    {"Tags", CLASS_INSTANCE, FILE_TAGS},
    {"BrickColor", CLASS_BASE_PART, FILE_BRICK_COLOR},
    {"brickColor", CLASS_BASE_PART, FILE_BRICK_COLOR},
    {"NeedsPivotMigration", CLASS_MODEL, FILE_STALE_PIVOT},
    {"Disabled", CLASS_BASE_SCRIPT, FILE_DISABLED},
    {"RobloxCode", CLASS_SOURCE_CONTAINER, PROP_SCRIPT_ROBLOX},
    {"FontSize", CLASS_GUI_OBJECT, FILE_FONT_SIZE},
    {"TimeOfDay", CLASS_LIGHTING, FILE_TIME_OF_DAY},
    {"ExplicitAutoJoints", CLASS_INSTANCE, FILE_EXPLICIT_JOINTS},
    {"State", CLASS_WELD_CONSTRAINT, FILE_WELD_STATE},
    {"TopSurface", CLASS_BASE_PART, FILE_SURFACE},
    {"BottomSurface", CLASS_BASE_PART, FILE_SURFACE},
    {"LeftSurface", CLASS_BASE_PART, FILE_SURFACE},
    {"RightSurface", CLASS_BASE_PART, FILE_SURFACE},
    {"FrontSurface", CLASS_BASE_PART, FILE_SURFACE},
    {"BackSurface", CLASS_BASE_PART, FILE_SURFACE},
    {"TopSurfaceInput", CLASS_BASE_PART, FILE_SURFACE_INPUT},
    {"BottomSurfaceInput", CLASS_BASE_PART, FILE_SURFACE_INPUT},
    {"LeftSurfaceInput", CLASS_BASE_PART, FILE_SURFACE_INPUT},
    {"RightSurfaceInput", CLASS_BASE_PART, FILE_SURFACE_INPUT},
    {"FrontSurfaceInput", CLASS_BASE_PART, FILE_SURFACE_INPUT},
    {"BackSurfaceInput", CLASS_BASE_PART, FILE_SURFACE_INPUT},
    {"Part0", CLASS_FOLDER, FILE_JOINT_END},
    {"SmoothGrid", CLASS_FOLDER, FILE_VOXELS},
    {"ClusterGridV3", CLASS_FOLDER, FILE_VOXELS},
    {"ClusterGridV2", CLASS_FOLDER, FILE_OLD_VOXELS},
};

// Newer files call an Image an ImageContent, and a MeshId a MeshContent.
static PropertyId find_content(ClassId class, const char *name) {
  const char *ending = strstr(name, "Content");
  char stem[64];
  for (int has_id = 0; ending && same(ending, "Content") && has_id < 2; has_id++) {
    snprintf(stem, sizeof stem, "%.*s%s", (int)(ending - name), name, has_id ? "Id" : "");
    PropertyId id = property_named(class, stem);
    if (schema_is_address(id)) return id;
  }
  return PROP_NONE;
}

FileProperty schema_find(ClassId class, const char *name) {
  for (const uint16_t *id = properties_of(class); *id; id++)
    if (same(name, properties[*id].name) || (properties[*id].file_name && same(name, properties[*id].file_name)))
      return *id;
  for (size_t i = 0; i < COUNT_OF(other_names); i++)
    if (same(name, other_names[i].name) && class_is_a(class, other_names[i].class)) return other_names[i].property;
  for (size_t i = 0; i < COUNT_OF(spellings); i++)
    if (same(name, spellings[i].in_file)) return property_named(class, spellings[i].name);
  // Many names once began with a small letter.
  for (const uint16_t *id = properties_of(class); *id && islower((unsigned char)*name); id++)
    if (strcasecmp(name, properties[*id].name) == 0) return *id;
  return find_content(class, name);
}

ValueType schema_type(FileProperty property) {
  if (property < FILE_ATTRIBUTES) return properties[property].type;
  if (property == FILE_BRICK_COLOR || property == FILE_FONT_SIZE) return VALUE_INTEGER;
  if (property == FILE_SURFACE || property == FILE_SURFACE_INPUT || property == FILE_WELD_STATE) return VALUE_INTEGER;
  if (property == FILE_JOINT_END) return VALUE_INSTANCE;
  if (property == FILE_EXPLICIT_JOINTS) return VALUE_BOOLEAN;
  return property == FILE_STALE_PIVOT || property == FILE_DISABLED ? VALUE_BOOLEAN : VALUE_TEXT;
}

bool schema_is_trivial(const char *name) {
  static const char *const names[] = {"UniqueId",
                                      "HistoryId",
                                      "SourceAssetId",
                                      "ScriptGuid",
                                      "formFactorRaw",
                                      "ModelInPrimary",
                                      "CFrame0",
                                      "CFrame1",
                                      "Disabled",
                                      "ModelMeshCFrame",
                                      "ModelMeshData",
                                      "ModelMeshSize",
                                      "LODX",
                                      "LODY",
                                      "RootLocalizationTable",
                                      "SelectionImageObject",
                                      NULL};
  return is_among(name, names) || strncmp(name, "RBX_", 4) == 0 || strstr(name, "NextSelection") ||
         strstr(name, "ParamA") || strstr(name, "ParamB");
}
