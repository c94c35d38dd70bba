#include "api/sim/hears.h"
#include "api/sim/player.h"
#include "lua/own_lua.h"
#include "play/hearing.h"

static void set_number(lua_State *L, const char *key, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, key);
}

int sim_hears(lua_State *L) {
  const Player *player = sim_check_present(L);
  Heard heard[MOST_HEARD];
  size_t count = hearing_list(player->editor.id, player->editor.position, heard);
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    lua_newtable(L);
    api_push_instance(L, world_find(heard[i].playback->sound));
    lua_setfield(L, -2, "Sound");
    own_lua_set_string(L, "SoundId", heard[i].sound_id->bytes);
    set_number(L, "Volume", heard[i].gain);
    set_number(L, "TimePosition", playback_position(heard[i].playback));
    own_lua_append(L);
  }
  return 1;
}
