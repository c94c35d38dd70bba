#include "api/sim/saved.h"
#include "api/services/data_store.h"
#include "api/sim/player.h"
#include "api/tool/tool.h"
#include "base/suggest.h"
#include "base/system.h"
#include "play/saved.h"
#include "world/people.h"
#include "world/record.h"

// These are static, so that an error leaks nothing.
static Bytes request, content, answer;

int sim_use_pack(lua_State *L) {
  Suggestion suggestion = {.typed = luaL_checkstring(L, 1)};
  array_each (pack, &packs) suggestion_offer(&suggestion, (*pack)->origin.name->bytes);
  const Pack *pack = pack_named(suggestion.typed);
  if (!pack) return luaL_error(L, "no pack named '%s' is loaded%s", suggestion.typed, suggestion_hint(&suggestion));
  spec_choose_pack(pack);
  return 0;
}

int sim_data(lua_State *L) {
  api_push_instance(L, pack_data(spec_pack()));
  return 1;
}

static void begin(lua_State *L, SavedRequest kind) {
  request.length = content.length = answer.length = 0;
  bytes_put_varint(&request, system_random_token());
  bytes_put_byte(&request, kind);
  record_put_text(&request, spec_pack()->origin.name);
  if (kind != SAVED_LIST) record_put_text(&request, api_check_text(L, 2));
}

// Returns whether it was done, and points `in` at what was asked for or at the reason.
static bool ask(lua_State *L, Reader *in) {
  saved_answer(people_find(sim_check(L)->id), bytes_span(&request), &answer);
  *in = bytes_span(&answer);
  reader_varint(in);
  return reader_byte(in) == SAVED_DONE;
}

int sim_save(lua_State *L) {
  begin(L, SAVED_SAVE);
  api_put_saved(L, 3, &content, "save's content");
  bytes_put_byte(&request, true); // It may replace an item.
  bytes_put_counted(&request, bytes_span(&content));
  bytes_put_counted(&request, reader_of("", 0));
  Reader reason;
  if (ask(L, &reason)) return 0;
  return luaL_error(L, "%s", lua_pushlstring(L, (const char *)reason.at, reader_length(reason)));
}

int sim_saved(lua_State *L) {
  bool lists = lua_isnone(L, 2);
  begin(L, lists ? SAVED_LIST : SAVED_LOAD);
  Reader in;
  if (!ask(L, &in)) return give_nil(L);
  (lists ? api_push_saved_list : api_push_saved)(L, in);
  return 1;
}
