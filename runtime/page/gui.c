// The functions that client/gui/scene.ts calls to learn what to draw of GUIs, and what hides them.
#include "page/gui.h"
#include "page/page.h"
#include "page/shown.h"
#include "play/gui/engine.h"
#include "play/gui/events.h"
#include "play/gui/gui.h"
#include "play/look.h"
#include "wire/control.h"
#include "wire/world/replica.h"

enum { LAYER_LIMIT = 4000 };
// A part that is clearer than this hides nothing.
#define LEAST_OPACITY 0.75F

PAGE_IMPORT("measure")
double page_measure(const char *text, size_t length, const char *font, size_t font_length, int weight, bool is_italic);

static Map layers; // those in the game, by id
static bool have_layers_moved;

static double measure(const char *text, size_t length, const char *family, int weight, bool is_italic) {
  return page_measure(text, length, family, strlen(family), weight, is_italic);
}

static void observe(const Change *change) {
  Instance *instance = change->instance;
  bool is_move = change->kind == CHANGE_SET && change->field.property == PROP_PARENT;
  if (is_move && layers.count && change->in_game) have_layers_moved = true;
  if ((change->kind != CHANGE_ADD && change->kind != CHANGE_REMOVE) || !instance_is_a(instance, CLASS_LAYER_COLLECTOR))
    return;
  if (change->kind == CHANGE_ADD) map_put(&layers, instance->id, instance);
  if (change->kind == CHANGE_REMOVE) map_remove(&layers, instance->id);
  have_layers_moved = true;
}

void page_gui_open(void) { world_observe_for(observe, ROUTINE_PARENT); }

// Whether there is anything for client/gui/ to do, so that it must be loaded.
PAGE_EXPORT("gui_is_needed") bool page_gui_is_needed(void) {
  return replica_player && (layers.count || gui_engine_is_open() || gui_hidden_core(replica_player));
}

// The script calls this once it can measure text.
PAGE_EXPORT("gui_start") void page_gui_start(void) {
  engine_measure = measure;
  gui_engine_begin(replica_player);
  gui_engine_call(GUI_MODULE("views"), "followScene");
  gui_engine_forget();
}

PAGE_EXPORT("gui_hidden_core") unsigned page_gui_hidden_core(void) { return gui_hidden_core(replica_player); }

static void put_lua(lua_State *L, int at);

// A table that is empty, or has a first item, is a list.
static void put_table(lua_State *L, int at) {
  size_t length = lua_rawlen(L, at), pairs = 0;
  for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) pairs++;
  if (length == pairs) {
    msgpack_pack_array(&control_packer, length);
    for (size_t i = 1; i <= length; i++, lua_pop(L, 1)) put_lua(L, (lua_rawgeti(L, at, (lua_Integer)i), lua_gettop(L)));
    return;
  }
  msgpack_pack_map(&control_packer, pairs);
  for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
    put_lua(L, lua_gettop(L) - 1);
    put_lua(L, lua_gettop(L));
  }
}

static void put_lua(lua_State *L, int at) {
  lua_checkstack(L, 4);
  switch (lua_type(L, at)) {
  case LUA_TBOOLEAN: control_boolean(lua_toboolean(L, at)); break;
  case LUA_TNUMBER: msgpack_pack_double(&control_packer, lua_tonumber(L, at)); break;
  case LUA_TSTRING: msgpack_pack_str_with_body(&control_packer, lua_tostring(L, at), lua_rawlen(L, at)); break;
  case LUA_TTABLE: put_table(L, at); break;
  default: msgpack_pack_nil(&control_packer);
  }
}

// Leaves what the function of scene.lua returns in the buffer.
static void call_scene(lua_State *L, const char *function) {
  gui_engine_call(GUI_MODULE("scene"), function);
  lua_settop(L, 1);
  page_buffer.length = 0;
  control_write_to(&page_buffer);
  put_lua(L, 1);
}

static int l_list_layers(lua_State *L) {
  lua_newtable(L);
  for (size_t i = 0; i < layers.capacity && lua_rawlen(L, -1) < LAYER_LIMIT; i++) {
    const Instance *layer = layers.entries[i].value;
    if (!layer || gui_why_unshown(replica_player, layer, 0, INFINITY)) continue;
    lua_pushinteger(L, (lua_Integer)layer->id);
    own_lua_append(L);
  }
  return 1;
}

PAGE_EXPORT("gui_layers") void page_gui_layers(void) {
  lua_State *L = gui_engine_begin(replica_player);
  lua_pushcfunction(L, l_list_layers);
  lua_pushboolean(L, have_layers_moved);
  lua_pushinteger(L, (lua_Integer)replica_player->instance->id);
  have_layers_moved = false;
  call_scene(L, "layers");
}

// The buffer has the id and the zoom of each layer that is to be drawn.
PAGE_EXPORT("gui_draw") void page_gui_draw(void) {
  lua_State *L = gui_engine_begin(replica_player);
  lua_newtable(L);
  for (Reader wanted = bytes_span(&page_buffer); !reader_is_empty(wanted);) {
    double number;
    reader_copy(&wanted, &number, sizeof number);
    lua_pushnumber(L, number);
    own_lua_append(L);
  }
  call_scene(L, "draw");
}

static bool hides(const IndexEntry *entry, void *own) {
  const Instance *part = instance_of_entry(entry);
  return part->id != *(const Id *)own && !shown_is_figure(part) &&
         look_opacity(part, shown_lens_for(part)) >= LEAST_OPACITY;
}

// The nearest part on the line from one point to another that cannot be seen through, or 0. `own` does not count.
PAGE_EXPORT("gui_blocker")
double page_gui_blocker(float x, float y, float z, float to_x, float to_y, float to_z, double own) {
  Vec3 origin = vec3_of(x, y, z), way = glms_vec3_sub(vec3_of(to_x, to_y, to_z), origin);
  Id passed = (Id)own;
  SolidHit hit;
  float range = glms_vec3_norm(way);
  const IndexEntry *entry = range > 1e-3F && isfinite(range)
                                ? index_raycast(origin, glms_vec3_divs(way, range), range, hides, &passed, &hit)
                                : NULL;
  return entry ? (double)instance_of_entry(entry)->id : 0;
}
