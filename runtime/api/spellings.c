#include "api/spellings.h"
#include "api/values/datatype.h"
#include "world/lacking.h"
#include <ctype.h>
#include <string.h>

typedef struct {
  const char *older, *newer;
} Renaming;

// The members for which a capital letter is not the whole difference.
static const Renaming members[] = {
    {"children", "GetChildren"},
    {"service", "GetService"},
    {"players", "GetPlayers"},
    {"playerFromCharacter", "GetPlayerFromCharacter"},
    {"GetModelSize", "GetExtentsSize"},
    {"RotVelocity", "AssemblyAngularVelocity"},
    {"cframe", "CFrame"},
    {"Soundscape", "SoundService"},
    {"angularvelocity", "AngularVelocity"},
    {0},
};

static const Renaming globals[] = {
    {"Game", "game"},    {"Wait", "wait"},        {"Spawn", "spawn"},      {"Delay", "delay"},
    {"ypcall", "pcall"}, {"elapsedTime", "time"}, {"ElapsedTime", "time"}, {0},
};

static bool push_renamed(lua_State *L, const Renaming *row, const char *name) {
  while (row->older && strcmp(row->older, name) != 0) row++;
  return row->older && lua_pushstring(L, row->newer);
}

bool spellings_push_member(lua_State *L) {
  const char *name = datatype_name(L, 2);
  if (push_renamed(L, members, name)) return true;
  return islower((unsigned char)*name) && lua_pushfstring(L, "%c%s", toupper(*name), name + 1);
}

static int refuse_use(lua_State *L) {
  lua_getiuservalue(L, 1, 1);
  return luaL_error(L, "Roblox has %s, but Blockyard lacks it", lua_tostring(L, -1));
}

static const ApiType lacking = {
    .name = "Lacking",
    .operators = (const ApiMember[]){{.name = "__index", refuse_use}, {.name = "__call", refuse_use}, {0}},
};

// A missing type gets a stand-in. A missing function stays nil, since portable Lua asks whether there is a `setfenv`,
// and `stats` or `settings` may be the script's own.
int spellings_index_globals(lua_State *L) {
  const char *name = datatype_name(L, 2);
  if (push_renamed(L, globals, name)) {
    lua_rawget(L, 1);
    return 1;
  }
  if (!isupper((unsigned char)*name) || !lacking_has(LACKING_GLOBALS, name)) return 0;
  api_new_tagged(L, &lacking, TAG_LACKING, sizeof(uint32_t), 1);
  lua_pushvalue(L, 2);
  lua_setiuservalue(L, -2, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, 1, name);
  return 1;
}
