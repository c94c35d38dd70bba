// The functions that client/world/controls.ts calls for the hotbar, for held Tools and for the camera.
#include "play/controls/controls.h"
#include "page/page.h"
#include "page/shown.h"
#include "play/character.h"
#include "play/controls/held.h"
#include "play/controls/hotbar.h"
#include "play/controls/user_input.h"
#include "play/look.h"
#include "wire/control.h"
#include "wire/world/replica.h"

enum { LOCK_FIRST_PERSON = 1, MOST_HELD_PARTS = 256 };

// What scripts ask of the camera and the pointer. It is made of floats alone.
typedef struct {
  float is_used, is_scriptable, is_posed, is_stepped;
  float nearest, farthest;
  float locks_pointer, hides_pointer;
  float degrees;
  Vec3 position;
  float rotation[4];
} Wishes;

static float player_number(PropertyId property) {
  return (float)instance_property(replica_player->instance, property).number;
}

static void add_camera(Wishes *wishes, const Instance *camera) {
  CFrame pose = instance_property(camera, PROP_CAMERA_CFRAME).frame;
  if (!cframe_is_finite(&pose)) pose = cframe_at(replica_player->editor.position);
  versors turn = cframe_quaternion(&pose);
  wishes->is_used = true;
  wishes->is_scriptable = instance_property(camera, PROP_CAMERA_TYPE).item.value == CAMERA_SCRIPTABLE;
  wishes->is_posed = camera_is_posed(replica_player);
  wishes->degrees = (float)instance_property(camera, PROP_FIELD_OF_VIEW).number;
  wishes->position = pose.position;
  memcpy(wishes->rotation, turn.raw, sizeof wishes->rotation);
}

PAGE_EXPORT("controls_wishes") const Wishes *controls_wishes(void) {
  static Wishes wishes;
  wishes = (Wishes){.farthest = INFINITY};
  if (!replica_player) return &wishes;
  const Instance *camera = camera_in_use(replica_player);
  if (camera) add_camera(&wishes, camera);
  bool is_locked = instance_property(replica_player->instance, PROP_CAMERA_MODE).item.value == LOCK_FIRST_PERSON;
  wishes.is_stepped = camera_is_stepped();
  wishes.nearest = is_locked ? 0 : player_number(PROP_CAMERA_MIN_ZOOM);
  wishes.farthest = is_locked ? 0 : player_number(PROP_CAMERA_MAX_ZOOM);
  wishes.locks_pointer = user_input_devices(replica_player)->mouse_behavior || (is_locked && !wishes.is_scriptable);
  wishes.hides_pointer = user_input_devices(replica_player)->hides_pointer;
  return &wishes;
}

// The part or model that the camera is to follow; 0 for the player's own character.
PAGE_EXPORT("controls_subject") double controls_subject(void) {
  const Instance *camera = replica_player ? camera_in_use(replica_player) : NULL;
  return camera ? (double)instance_id(camera_subject(replica_player, camera)) : 0;
}

PAGE_EXPORT("controls_show_camera")
void controls_show_camera(float x, float y, float z, float i, float j, float k, float w, float fx, float fy, float fz) {
  CFrame pose = cframe_from_quaternion(vec3_of(i, j, k), w);
  pose.position = vec3_of(x, y, z);
  if (replica_player) camera_show(replica_player, &pose, vec3_of(fx, fy, fz));
}

PAGE_EXPORT("controls_show_character") void controls_show_character(float x, float y, float z, float yaw) {
  if (replica_player && replica_player->epoch) character_follow(replica_player, vec3_of(x, y, z), yaw);
  held_catch_up();
}

PAGE_EXPORT("controls_show_screen")
void controls_show_screen(float width, float height, float widening, float lowering, float inset, bool is_touch) {
  controls_screen = (Screen){{{{width, height}}, widening, lowering}, inset, is_touch};
  if (replica_player) controls_take_screen(replica_player);
}

PAGE_EXPORT("controls_is_sunk") bool controls_is_sunk(void) {
  return replica_player && user_input_devices(replica_player)->is_sunk;
}

PAGE_EXPORT("controls_hotbar_version") double controls_hotbar_version(void) { return (double)hotbar_changes; }

static void put_text(const char *key, const Instance *tool, PropertyId property) {
  control_string_member(key, instance_property(tool, property).text->bytes);
}

// Leaves a Slot of client/world/controls.ts in the buffer for each of the player's Tools.
PAGE_EXPORT("controls_hotbar") void controls_hotbar(void) {
  const Id *slots = replica_player ? hotbar_slots(replica_player) : NULL;
  page_buffer.length = 0;
  control_write_to(&page_buffer);
  for (int i = 0; slots && i < HOTBAR_SLOTS; i++) {
    const Instance *tool = world_find(slots[i]);
    if (!tool) continue;
    msgpack_pack_map(&control_packer, 7);
    control_integer_member("id", (int64_t)tool->id);
    control_integer_member("index", i);
    put_text("name", tool, PROP_NAME);
    put_text("tip", tool, PROP_TOOL_TIP);
    put_text("image", tool, PROP_ITEM_TEXTURE);
    control_boolean_member("held", tool == hotbar_in_hand(replica_player));
    control_boolean_member("droppable", instance_is_on(tool, PROP_CAN_BE_DROPPED) && held_handle(tool));
  }
}

static Value get_in_hand(const void *tool, const Instance *instance, Field field) {
  return field.property == PROP_CFRAME ? value_frame(held_pose_in_hand(tool, instance)) : instance_get(instance, field);
}

// Leaves in the buffer a Look for each part that the character carries, posed relative to its hand.
PAGE_EXPORT("controls_held") void controls_held(double character) {
  const Instance *tool = held_tool(world_find((Id)character));
  page_buffer.length = 0;
  instance_each_within (part, tool) {
    if (!part->is_part || held_carrier(part) != tool || page_buffer.length == MOST_HELD_PARTS * sizeof(Look)) continue;
    Look look = look_of(part, shown_mesh(part), &(Lens){.get = get_in_hand, .context = tool});
    bytes_put(&page_buffer, &look, sizeof look);
  }
}

// Roblox's older Tools ask for a swing by adding a child named toolanim. This gives the newest one's id, or 0.
PAGE_EXPORT("controls_stroke") double controls_stroke(double character) {
  const Instance *tool = held_tool(world_find((Id)character));
  const Instance *last = tool && tool->first_child ? tool->first_child->previous_sibling : NULL;
  return last && strcmp(last->name->bytes, "toolanim") == 0 ? (double)last->id : 0;
}
