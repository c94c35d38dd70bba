#include "formats/builder.h"
#include "edit/fingerprint.h"
#include "formats/anchoring.h"
#include "formats/attributes.h"
#include "math/palette.h"
#include "pack/media.h"
#include "world/joints.h"
#include "world/mesh.h"
#include "world/record.h"
#include <stdarg.h>
#include <stdio.h>

// The sizes are about what each thing takes in memory. A root lies at least two deep in the game.
enum { ITEM_BYTES = 320, FIELD_BYTES = 96, DEPTH_LIMIT = TREE_DEPTH_LIMIT - 1 };

// The bytes of a terrain with nothing in it: a header alone, or in the oldest form a fixed grid of air.
enum { EMPTY_VOXELS = 2, EMPTY_OLD_VOXELS = 8192 };

bool builder_fail(Builder *builder, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!builder->failed) vsnprintf(builder->problem.message, sizeof builder->problem.message, format, arguments);
  va_end(arguments);
  builder->failed = true;
  return false;
}

bool builder_spend(Builder *builder, size_t bytes) {
  if (bytes > builder->memory_limit - builder->memory_used)
    return builder_fail(builder, "it is too large: it unpacks to more than the limit of %zu MB",
                        builder->memory_limit >> 20);
  builder->memory_used += bytes;
  return !builder->failed;
}

void builder_progress(const Builder *builder, Reader file, const uint8_t *reached) {
  if (builder->options->progress) builder->options->progress((double)(reached - file.at) / (double)reader_length(file));
}

void builder_lose(Builder *builder, LossKind kind, const char *name) {
  Losses *losses = &builder->import->losses[kind];
  Loss loss = {.count = 1};
  snprintf(loss.name, sizeof loss.name, "%.*s", (int)strcspn(name, "\n"), name);
  losses->total++;
  for (Loss *known = losses->listed; known < losses->listed + losses->listed_count; known++) {
    if (strcmp(known->name, loss.name) != 0) continue;
    known->count++;
    return;
  }
  if (losses->listed_count < LOSSES_LISTED) losses->listed[losses->listed_count++] = loss;
}

// An item that only stands in as a folder counts as one loss, so its properties are not counted.
void builder_lack(Builder *builder, ItemIndex index, const char *name) {
  const Item *item = &builder->items.items[index];
  uint64_t key = fingerprint(0, reader_of(name, strlen(name))) | 1;
  if ((item->foreign && !item->instance->is_part) || map_get(&builder->lacked, key)) return;
  if (builder_spend(builder, FIELD_BYTES)) map_put(&builder->lacked, key, builder);
  if (!schema_is_trivial(name)) builder_lose(builder, LOSS_PROPERTY, name);
}

static bool is_among(const char *name, const char *const *names) {
  while (*names && strcmp(name, *names) != 0) names++;
  return *names != NULL;
}

ClassId import_stand_in_for(const char *name) {
  static const char *const solids[] = {
      "MeshPart",  "UnionOperation", "IntersectOperation", "NegateOperation", "PartOperation",
      "FlagStand", "Platform",       "SkateboardPlatform", "SpawnLocation",   NULL};
  static const char *const models[] = {"Actor", "WorldModel", NULL};
  return is_among(name, solids) ? CLASS_PART : is_among(name, models) ? CLASS_MODEL : CLASS_FOLDER;
}

ItemIndex builder_add(Builder *builder, const char *class_name) {
  if (!builder_spend(builder, ITEM_BYTES)) return 0;
  ClassId class = class_named(class_name);
  if (class_has(class, CLASS_INERT) && !builder->options->is_to_run) class = CLASS_NONE;
  if (strcmp(class_name, "Camera") == 0) class = CLASS_NONE; // Each player has a camera of the host's making.
  bool is_ours = class && class_has(class, builder->options->buildable_only ? CLASS_BUILDABLE : CLASS_CREATABLE);
  is_ours |= builder->options->is_for_admin && class_has(class, CLASS_FAR_REACHING);
  Item item = {.instance = world_create(is_ours ? class : import_stand_in_for(class_name))};
  if (builder->options->settings && class_has(class, CLASS_FIXED)) item.service = class;
  if (!is_ours) item.foreign = text_new(class_name, strnlen(class_name, FIELD_NAME_LIMIT));
  if (!is_ours) world_set_property(item.instance, PROP_NAME, value_text(item.foreign));
  if (instance_is_a(item.instance, CLASS_SOURCE_CONTAINER))
    world_set_property(item.instance, PROP_SCRIPT_ROBLOX, value_boolean(true));
  if (instance_is_a(item.instance, CLASS_BASE_SCRIPT) && !builder->options->is_to_run)
    world_set_property(item.instance, PROP_SCRIPT_ENABLED, value_boolean(false));
  // A file without this property is from the time when Roblox had no other order.
  if (instance_is_a(item.instance, CLASS_LAYER_COLLECTOR))
    world_set_property(item.instance, PROP_Z_INDEX_BEHAVIOR, value_enum(ENUM_Z_INDEX_BEHAVIOR, 0));
  array_push(&builder->items, item);
  return (ItemIndex)builder->items.count - 1;
}

void builder_link(Builder *builder, ItemIndex child, ItemIndex parent) {
  Item *items = builder->items.items;
  if (items[child].linked) builder_fail(builder, "it is damaged: an instance has two parents");
  if (builder->failed) return;
  *(items[parent].last_child ? &items[items[parent].last_child].next_sibling : &items[parent].first_child) = child;
  items[parent].last_child = child;
  items[child].linked = true;
}

// What a player brings in can be taken out again, and makes no sound until something plays it.
static bool is_withheld(const Builder *builder, PropertyId property) {
  static const char *const from_players[] = {"Locked", "Playing", "PlayOnRemove", NULL};
  return property == PROP_SCRIPT_ENABLED ||
         (property && builder->options->buildable_only && is_among(properties[property].name, from_players));
}

// Studio writes INF for a range or a speed that has no end.
static void bound_infinity(PropertyId property, Value *value) {
  const Property *row = &properties[property];
  if (value->type == VALUE_NUMBER && isinf(value->number) && row->type == VALUE_NUMBER && row->most > 0)
    value->number = value->number > 0 ? row->most : row->least;
}

static void put_setting(Builder *builder, ClassId service, Field field, const Value *value) {
  if (field.property && !schema_is_setting(field.property)) return;
  bytes_put_varint(builder->options->settings, service);
  record_put_field(builder->options->settings, field);
  record_put_value(builder->options->settings, value);
}

void import_store(Instance *instance, Field field, Value value) {
  PropertyId behind = properties[field.property].view_of;
  Value whole = behind ? instance_property(instance, behind) : NIL;
  world_set(instance, behind ? field_of(behind) : field,
            behind ? property_merge(field.property, &whole, &value) : value);
}

void builder_set_field(Builder *builder, ItemIndex item, Field field, Value value) {
  Instance *instance = builder->items.items[item].instance;
  bool for_tool = builder->options->buildable_only;
  Problem why;
  if (is_withheld(builder, field.property) || (field.name && !builder_spend(builder, FIELD_BYTES))) return;
  bound_infinity(field.property, &value);
  if (properties[field.property].type == VALUE_BRICK_COLOR && value.type == VALUE_INTEGER)
    value = (Value){VALUE_BRICK_COLOR, .brick = brick_or_default(brick_numbered((double)value.integer))->number};
  if (!field_convert(field, &value, &why) || !field_check(field, &value, &why) ||
      !instance_has_room_for(instance, field) || (for_tool && !property_is_in_reach(field.property, &value))) {
    if (!schema_is_trivial(field_name(field))) builder_lose(builder, LOSS_VALUE, field_name(field));
    return;
  }
  if (field.property && (value.type != VALUE_CFRAME || for_tool)) property_normalize(field.property, &value);
  ClassId service = builder->items.items[item].service;
  if (service) put_setting(builder, service, field, &value);
  if (!service) import_store(instance, field, value);
}

// A file has the time as "14:30:00".
static void set_time_of_day(Builder *builder, ItemIndex item, Value time) {
  if (time.type != VALUE_TEXT) return;
  double hours = 0;
  char *rest = time.text->bytes;
  for (int share = 1; share <= 3600 && *rest; share *= 60) hours += strtod(rest + (*rest == ':'), &rest) / share;
  builder_set_field(builder, item, field_of(PROP_CLOCK_TIME), value_number(hours));
}

// The items of Enum.FontSize are named "Size8" and so on. A newer file has TextSize too, which comes after this.
static void set_font_size(Builder *builder, ItemIndex item, Value number) {
  const EnumItem *size = number.type == VALUE_INTEGER ? enum_item_valued(ENUM_FONT_SIZE, number.integer) : NULL;
  PropertyId property = property_named(builder_class(builder, item), "TextSize");
  if (size && property)
    builder_set_field(builder, item, field_of(property), value_number(strtod(size->name + strlen("Size"), NULL)));
}

static void set_brick_color(Builder *builder, ItemIndex item, Value number) {
  Color3 color;
  if (builder->items.items[item].has_color) return;
  if (number.type == VALUE_INTEGER && brick_color(number.integer, &color))
    builder_set_field(builder, item, field_of(PROP_COLOR), value_color(color));
  else
    builder_lose(builder, LOSS_VALUE, "BrickColor");
}

// Every item of Enum.SurfaceType makes joints, except these two.
static void note_surface(Builder *builder, ItemIndex item, Value type) {
  enum { SMOOTH = 0, SMOOTH_NO_OUTLINES = 10 };
  if (type.type != VALUE_INTEGER || type.integer == SMOOTH || type.integer == SMOOTH_NO_OUTLINES) return;
  builder->items.items[item].has_joining_surface = builder->has_joining_surfaces = true;
}

void builder_set(Builder *builder, ItemIndex item, FileProperty property, Value value) {
  builder->items.items[item].has_anchored |= property == PROP_ANCHORED;
  builder->has_explicit_joints |= property == FILE_EXPLICIT_JOINTS && value.type == VALUE_BOOLEAN && value.boolean;
  builder->items.items[item].has_surface_input |=
      property == FILE_SURFACE_INPUT && value.type == VALUE_INTEGER && value.integer;
  if (property == FILE_SURFACE) note_surface(builder, item, value);
  builder->items.items[item].has_color |= property == PROP_COLOR;
  builder->items.items[item].has_stale_pivot |=
      property == FILE_STALE_PIVOT && value.type == VALUE_BOOLEAN && value.boolean;
  if (property == FILE_FONT_SIZE) set_font_size(builder, item, value);
  if (property == FILE_TIME_OF_DAY) set_time_of_day(builder, item, value);
  if (property == FILE_DISABLED && value.type == VALUE_BOOLEAN && value.boolean)
    world_set_property(builder->items.items[item].instance, PROP_SCRIPT_ENABLED, value_boolean(false));
  if (property == FILE_WELD_STATE && value.type == VALUE_INTEGER)
    builder_set_field(builder, item, field_of(PROP_WELD_ENABLED), value_boolean(value.integer != 0));
  if (property == FILE_BRICK_COLOR) set_brick_color(builder, item, value);
  if (property < FILE_ATTRIBUTES) builder_set_field(builder, item, field_of(property), value);
}

static void set_tags(Builder *builder, ItemIndex item, Reader names) {
  while (names.at < names.end && !builder->failed) {
    size_t length = strnlen((const char *)names.at, reader_length(names));
    Text *name = length ? value_bytes((const char *)names.at, length).text : NULL;
    if (name) builder_set_field(builder, item, field_named(FIELD_TAG, name), value_boolean(true));
    reader_take(&names, length + 1);
  }
}

void builder_set_bytes(Builder *builder, ItemIndex item, FileProperty property, Reader bytes) {
  size_t length = reader_length(bytes), mark = value_mark_temporaries();
  if (property == FILE_VOXELS || property == FILE_OLD_VOXELS) {
    builder->import->has_terrain |= length > (property == FILE_VOXELS ? EMPTY_VOXELS : EMPTY_OLD_VOXELS);
    return;
  }
  if (!builder_spend(builder, length)) return;
  if (property == FILE_ATTRIBUTES)
    attributes_read(builder, item, bytes);
  else if (property == FILE_TAGS)
    set_tags(builder, item, bytes);
  else
    builder_set(builder, item, property, value_bytes(length ? (const char *)bytes.at : "", length));
  value_drop_temporaries_since(mark);
}

void builder_refer(Builder *builder, ItemIndex from, FileProperty property, ItemIndex to) {
  if (property == FILE_JOINT_END)
    builder->items.items[from].has_lost_reference |= to != 0;
  else if (to && !builder->items.items[from].service && schema_type(property) == VALUE_INSTANCE &&
           builder_spend(builder, FIELD_BYTES))
    array_push(&builder->references, (Reference){from, to, property});
}

// Marks the items that are worth having, or that hold some. Returns how many it reached.
static size_t mark_wanted(Builder *builder, Item *item, int depth) {
  if (depth > DEPTH_LIMIT) return builder_fail(builder, "its instances are nested more than %d deep", DEPTH_LIMIT);
  size_t reached = 1;
  item->wanted = builder->options->is_to_run || !item->foreign || item->instance->class != CLASS_FOLDER;
  for (ItemIndex child = item->first_child; child; child = builder->items.items[child].next_sibling) {
    reached += mark_wanted(builder, &builder->items.items[child], depth + 1);
    item->wanted |= builder->items.items[child].wanted;
  }
  return reached;
}

static void note_address(Field field, const Value *value, void *is_robloxs) {
  *(bool *)is_robloxs |= schema_is_address(field.property) && media_is_of_roblox(value->text->bytes);
}

static void count_asset(Import *import, const Item *item) {
  static const char *const classes_of_kinds[ASSET_KIND_COUNT][6] = {
      [ASSET_MESH] = {"MeshPart", "CharacterMesh"},
      [ASSET_UNION] = {"UnionOperation", "IntersectOperation", "PartOperation"},
      [ASSET_PICTURE] = {"Decal", "Texture", "SurfaceAppearance", "ImageLabel", "ImageButton"},
      [ASSET_SOUND] = {"Sound", "AudioPlayer"}};
  const char *class_name = item->foreign ? item->foreign->bytes : classes[item->instance->class].name;
  bool is_robloxs = item->foreign != NULL;
  if (!item->instance->is_part) instance_each_field(item->instance, note_address, &is_robloxs);
  for (int kind = 0; is_robloxs && kind < ASSET_KIND_COUNT; kind++)
    import->assets[kind] += is_among(class_name, classes_of_kinds[kind]);
  import->assets[ASSET_MESH] += instance_is_a(item->instance, CLASS_MESH) && mesh_is_file(item->instance, NULL);
}

static void count(Builder *builder, const Item *item) {
  const Instance *instance = item->instance;
  builder->import->instances++;
  builder->import->parts += instance->is_part;
  builder->import->scripts += instance_is_a(instance, CLASS_SOURCE_CONTAINER);
  if (item->foreign && !item->service)
    builder_lose(builder, instance->is_part ? LOSS_BOX : LOSS_FOLDER, item->foreign->bytes);
}

static void place(Builder *builder, Item *item, Instance *parent);

static void place_children(Builder *builder, const Item *item, Instance *parent) {
  for (ItemIndex child = item->first_child; child; child = builder->items.items[child].next_sibling)
    place(builder, &builder->items.items[child], parent);
}

// Here a script's class says on which side it runs. The two classes have the same fields.
static void follow_run_context(Instance *script) {
  enum { CLIENT = 2, PLUGIN };
  int context = instance_property(script, PROP_RUN_CONTEXT).item.value;
  if (context == CLIENT) script->class = CLASS_LOCAL_SCRIPT;
  if (context == PLUGIN) world_set_property(script, PROP_SCRIPT_ENABLED, value_boolean(false));
}

static void place(Builder *builder, Item *item, Instance *parent) {
  item->placed = item->wanted;
  count_asset(builder->import, item);
  // Studio works out such a model's pivot anew.
  if (item->has_stale_pivot) world_set_property(item->instance, PROP_WORLD_PIVOT, NIL);
  if (item->instance->class == CLASS_SCRIPT) follow_run_context(item->instance);
  if (item->wanted) count(builder, item);
  if (item->wanted) world_set_parent(item->instance, parent);
  if (!item->wanted) builder_lose(builder, LOSS_CLASS, item->foreign->bytes);
  place_children(builder, item, item->instance);
}

static int service_index(const Item *root) {
  for (int i = 0; root->foreign && i < PLACE_SERVICE_COUNT; i++)
    if (strcmp(root->foreign->bytes, classes[place_services[i]].name) == 0) return i;
  return -1;
}

// What other services hold is put out of sight, in ServerStorage. Every place has empty services, which are no loss.
static void place_services_of(Builder *builder, const Item *file) {
  Instance **holders = builder->import->holders;
  Item *items = builder->items.items;
  for (ItemIndex root = file->first_child; root; root = items[root].next_sibling) {
    int index = service_index(&items[root]);
    if (index < 0) continue;
    if (!holders[index]->first_child) holders[index] = items[root].instance;
    place_children(builder, &items[root], holders[index]);
  }
  for (ItemIndex root = file->first_child; root; root = items[root].next_sibling) {
    if (service_index(&items[root]) >= 0) continue;
    if (items[root].wanted) place(builder, &items[root], holders[items[root].foreign ? 1 : 0]);
    if (!items[root].wanted) place_children(builder, &items[root], NULL);
  }
}

// The Camera that Studio saves is left out, so that no stand-in takes the name of the players' own.
static void place_services_to_run(Builder *builder, const Item *file) {
  Item *items = builder->items.items;
  for (ItemIndex root = file->first_child; root; root = items[root].next_sibling) {
    Item *service = &items[root];
    if (!service->foreign) continue;
    world_set_property(service->instance, PROP_NAME, value_text(service->foreign));
    world_set_parent(service->instance, builder->import->holders[0]);
    for (ItemIndex child = service->first_child; child; child = items[child].next_sibling) {
      bool is_camera = items[child].foreign && strcmp(items[child].foreign->bytes, "Camera") == 0;
      if (!is_camera || items[child].first_child) place(builder, &items[child], service->instance);
    }
  }
}

static void resolve(Builder *builder, const Reference *reference) {
  Item *from = &builder->items.items[reference->from], *to = &builder->items.items[reference->to];
  Field field = field_of(reference->property);
  Value target = value_instance(to->instance->id);
  if (to->placed && world_can_refer(field, &target, &(Problem){0})) {
    world_set(from->instance, field, target);
  } else if (class_is_weld(from->instance->class) && to->foreign && strcmp(to->foreign->bytes, "Terrain") == 0) {
    from->holds_terrain = true;
  } else {
    from->has_lost_reference = true;
    builder_lose(builder, LOSS_VALUE, field_name(field));
  }
}

bool builder_finish(Builder *builder) {
  Item *items = builder->items.items;
  Import *import = builder->import;
  if (mark_wanted(builder, items, 0) != builder->items.count)
    builder_fail(builder, "it is damaged: an instance has no place");
  if (builder->failed) return false;
  for (int i = 0; i < PLACE_SERVICE_COUNT; i++) import->holders[i] = world_create(CLASS_FOLDER);
  for (ItemIndex root = items->first_child; root; root = items[root].next_sibling)
    import->is_place |=
        service_index(&items[root]) == 0 && (builder->options->settings || !builder->options->is_to_run);
  if (!import->is_place)
    place_children(builder, items, import->holders[0]);
  else if (builder->options->settings)
    place_services_to_run(builder, items);
  else
    place_services_of(builder, items);
  array_each (reference, &builder->references) resolve(builder, reference);
  anchoring_apply(builder);
  return true;
}

void builder_open(Builder *builder, const ImportOptions *options, size_t memory_limit, Import *import) {
  *import = (Import){0};
  *builder = (Builder){options, import, .memory_limit = memory_limit};
  array_push(&builder->items, (Item){0});
}

void builder_close(Builder *builder) {
  array_each (item, &builder->items) text_release(item->foreign);
  array_free(&builder->items);
  array_free(&builder->references);
  map_free(&builder->lacked);
}
