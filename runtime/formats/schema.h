// How the class table looks from a Roblox file.
#pragma once
#include "world/classes.h"

// A property in a file is one of ours, or one of these, or PROP_NONE if we have no use for it.
typedef int FileProperty;
enum {
  FILE_ATTRIBUTES = PROP_LIMIT,
  FILE_TAGS,
  FILE_BRICK_COLOR,
  FILE_STALE_PIVOT,
  FILE_VOXELS,
  FILE_OLD_VOXELS,
  FILE_DISABLED,
  FILE_TIME_OF_DAY,
  FILE_FONT_SIZE,
  FILE_SURFACE,       // the SurfaceType of any face of a part
  FILE_SURFACE_INPUT, // of any face: 0 unless it runs the motor of a RotateV
  FILE_JOINT_END,     // Part0 of a class that we lack
  FILE_EXPLICIT_JOINTS,
  FILE_WELD_STATE, // 0 if a WeldConstraint is not Enabled
};

FileProperty schema_find(ClassId class, const char *name);
ValueType schema_type(FileProperty property);
// Whether it is the address of an asset, which files wrap in a type of its own.
bool schema_is_address(FileProperty property);
// Whether a place may set this property of a service: only if it is not saved, and goes back when the place stops.
bool schema_is_setting(PropertyId property);
// Whether a property that we lack is Studio's bookkeeping or a relic, which no builder would miss.
bool schema_is_trivial(const char *name);

// Whether files hold the property at all, and under what name.
bool schema_holds(PropertyId property);
const char *schema_name(PropertyId property);

// The services whose contents go with a place, the workspace first.
enum { PLACE_SERVICE_COUNT = 4 };
extern const ClassId place_services[PLACE_SERVICE_COUNT];
