#include "play/tool.h"
#include "api/api.h"
#include "api/services/players.h"
#include "api/tool/tool.h"
#include "api/tool/window.h"
#include "base/system.h"
#include "edit/copies.h"
#include "lua/budget.h"
#include "lua/frozen.h"
#include "pack/pack.h"
#include "play/pack_state.h"
#include "play/selection.h"

Process *api_check_own(lua_State *L, ClassId class) {
  if (api_self(L, class) != process_current()->self) luaL_error(L, "that %s is another script's", classes[class].name);
  return process_current();
}

static Player *check_player(lua_State *L) { return player_of(api_check_own(L, CLASS_BUILD_TOOL)); }

static int tool_player(lua_State *L) {
  api_push_instance(L, check_player(L)->instance);
  return 1;
}

static int tool_get_mouse(lua_State *L) {
  api_push_instance(L, tool_mouse(api_check_own(L, CLASS_BUILD_TOOL)));
  return 1;
}

static int tool_gui(lua_State *L) {
  api_push_instance(L, api_check_own(L, CLASS_BUILD_TOOL)->gui);
  return 1;
}

static int tool_settings(lua_State *L) {
  api_check_own(L, CLASS_BUILD_TOOL);
  api_push_settings(L, 0);
  return 1;
}

void api_push_selection(lua_State *L, Player *player) {
  selection_tidy(player);
  lua_createtable(L, (int)player->selection.count, 0);
  for (size_t i = 0; i < player->selection.count; i++) {
    api_push_instance(L, world_find(player->selection.items[i]));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static int tool_selection_with_folders(lua_State *L) {
  api_push_selection(L, check_player(L));
  return 1;
}

// A folder has no pose, so its outermost parts and models stand for it.
static int tool_selection(lua_State *L) {
  Player *player = check_player(L);
  selection_tidy(player);
  lua_createtable(L, (int)player->selection.count, 0);
  lua_Integer count = 0;
  array_each (id, &player->selection) {
    const Instance *root = world_find(*id);
    for (const Instance *item = root; item && count < SELECTION_LIMIT;) {
      bool is_folder = item->class == CLASS_FOLDER;
      if (!is_folder && (item == root || selection_can_hold(item))) {
        api_push_instance(L, item);
        lua_rawseti(L, -2, ++count);
      }
      item = is_folder ? instance_next(item, root) : instance_after(item, root);
    }
  }
  return 1;
}

size_t api_check_instance_list(lua_State *L, int index, const char *member) {
  if (!lua_istable(L, index)) luaL_error(L, "%s expects a list of instances, got %s", member, luaL_typename(L, index));
  frozen_open(L, index);
  size_t count = lua_rawlen(L, index);
  if (count > SELECTION_LIMIT) luaL_error(L, "%s holds at most %d instances", member, SELECTION_LIMIT);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    if (!api_to_instance(L, -1))
      luaL_error(L, "%s expects a list of instances, but item %d is not one", member, (int)i + 1);
    lua_pop(L, 1);
  }
  return count;
}

Instance *api_instance_in_list(lua_State *L, int index, size_t place) {
  lua_rawgeti(L, index, (lua_Integer)place + 1);
  Instance *instance = api_to_instance(L, -1);
  lua_pop(L, 1);
  return instance;
}

static int tool_set_selection(lua_State *L) {
  Player *player = check_player(L);
  size_t count = api_check_instance_list(L, 3, "Selection");
  Id *ids = lua_newuserdatauv(L, count * sizeof *ids, 0);
  for (size_t i = 0; i < count; i++) ids[i] = instance_id(api_instance_in_list(L, 3, i));
  selection_set(player, ids, count);
  return 0;
}

static int tool_fill_clipboard(lua_State *L) {
  Process *process = api_check_own(L, CLASS_BUILD_TOOL);
  budget_check(L);
  world_collect(); // No script pays for a replaced clipboard, so old ones must not pile up.
  size_t count = api_check_instance_list(L, 2, "SetClipboard");
  Instance **originals = lua_newuserdatauv(L, count * sizeof(Instance *), 0);
  for (size_t i = 0; i < count; i++) originals[i] = api_instance_in_list(L, 2, i);
  Problem problem;
  bool fits = tool_set_clipboard(process, originals, count, &problem);
  if (!fits) player_say(player_of(process), problem.message);
  lua_pushboolean(L, fits);
  return 1;
}

static int tool_can_copy_whole(lua_State *L) {
  Request request = process_request(api_check_own(L, CLASS_BUILD_TOOL));
  size_t count = api_check_instance_list(L, 2, "CanCopyWhole");
  bool is_whole = true;
  for (size_t i = 0; i < count && is_whole; i++) {
    budget_check(L);
    is_whole = copies_keep_all(&request, api_instance_in_list(L, 2, i));
  }
  lua_pushboolean(L, is_whole);
  return 1;
}

static int push_copies(lua_State *L, Instance *const *copies, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0, pushed = 0; i < count; i++) {
    if (!copies[i]) continue;
    api_push_instance(L, copies[i]);
    lua_rawseti(L, -2, (lua_Integer)++pushed);
  }
  return 1;
}

static int tool_get_clipboard(lua_State *L) {
  Process *process = api_check_own(L, CLASS_BUILD_TOOL);
  size_t count = tool_clipboard_count(process);
  world_collect();
  Instance **copies = lua_newuserdatauv(L, count * sizeof(Instance *), 0);
  tool_copy_clipboard(process, copies);
  return push_copies(L, copies, count);
}

static bool admit_to_copy(const Instance *original, void *L) {
  budget_check(L);
  return tool_may_copy(original, process_current());
}

static int tool_clone_all(lua_State *L) {
  Process *process = api_check_own(L, CLASS_BUILD_TOOL);
  size_t count = api_check_instance_list(L, 2, "CloneAll");
  world_collect();
  Instance **originals = lua_newuserdatauv(L, 2 * count * sizeof(Instance *), 0), **copies = originals + count;
  for (size_t i = 0; i < count; i++) originals[i] = api_instance_in_list(L, 2, i);
  model_clone_all(originals, count, api_lens(), admit_to_copy, L, copies);
  Request request = process_request(process);
  for (size_t i = 0; i < count; i++) {
    if (copies[i]) copies_fit_clone(&request, originals[i], copies[i]);
    if (copies[i]) process_adopt(process, copies[i]);
  }
  return push_copies(L, copies, count);
}

static int tool_get_clipboard_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)tool_clipboard_count(api_check_own(L, CLASS_BUILD_TOOL)));
  return 1;
}

void api_push_limits(lua_State *L) {
  lua_newtable(L);
  for (const Setting *setting = ladder_settings; setting->name; setting++) {
    lua_pushnumber(L, *setting->value);
    lua_setfield(L, -2, setting->name);
  }
}

static int tool_limits(lua_State *L) {
  api_check_own(L, CLASS_BUILD_TOOL);
  api_push_limits(L);
  return 1;
}

static int tool_get_memo(lua_State *L) {
  const Text *memo = tool_memo(api_check_own(L, CLASS_BUILD_TOOL));
  lua_pushlstring(L, memo ? memo->bytes : "", memo ? memo->length : 0);
  return 1;
}

static int tool_assign_memo(lua_State *L) {
  const Process *process = api_check_own(L, CLASS_BUILD_TOOL);
  if (lua_type(L, 3) != LUA_TSTRING || lua_rawlen(L, 3) > MEMO_LIMIT)
    luaL_error(L, "Memo is a string of at most %d bytes", MEMO_LIMIT);
  tool_set_memo(process, api_check_text(L, 3));
  return 0;
}

static int tool_window(lua_State *L) { return api_open_window(L, check_player(L), 2); }

static int push_outcome(lua_State *L, bool passed, const Refusal *refusal) {
  lua_pushboolean(L, passed);
  if (passed) return 1;
  lua_pushinteger(L, refusal->code);
  lua_pushstring(L, refusal->problem.message);
  return 3;
}

// Values go in as they are, for the ladder to judge. They go in the class table's order, which puts Position after
// CFrame, so that the result does not depend on the order of `pairs`.
static void draft_properties(Draft *draft, Instance *target, const Table *given) {
  const Value *known[PROP_LIMIT] = {0};
  for (const Value *pair = given->items + given->length; pair < given->items + given->length + 2 * (size_t)given->pairs;
       pair += 2) {
    Text *name = pair->type == VALUE_TEXT ? pair->text : value_string("of that name").text;
    PropertyId property = property_named(target->class, name->bytes);
    known[property] = pair + 1;
    if (!property) draft_set(draft, target, field_named(FIELD_PROPERTY, name), pair[1]);
  }
  for (PropertyId property = 1; property < PROP_LIMIT; property++)
    if (known[property]) draft_set(draft, target, field_of(property), *known[property]);
}

static int draft_table(lua_State *L) {
  Value given = api_check_value(L, 2);
  if (given.type != VALUE_TABLE || given.table->length)
    return luaL_error(L, "The properties must be a table by name, such as { Size = size }");
  draft_properties(&process_current()->draft, api_to_instance(L, 1), given.table);
  return 0;
}

// Returns why the properties could not be drafted, or NULL. On failure the target is drafted unchanged, so that the
// ladder still checks it before it reports the bad value.
static const char *try_drafting(lua_State *L, Draft *draft, Instance *target) {
  lua_pushcfunction(L, draft_table);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, 3);
  if (lua_pcall(L, 2, 0, 0) == LUA_OK) return NULL;
  budget_check(L);
  draft_set(draft, target, field_of(PROP_NAME), value_text(target->name));
  return lua_tostring(L, -1);
}

// Returns the instance at index 2. If there is none, the request records what was there instead.
static Instance *read_target(lua_State *L, Request *request) {
  Instance *target = api_to_instance(L, 2);
  request->incomplete = lua_isnoneornil(L, 2);
  if (!target && !request->incomplete) request->odd_target = luaL_typename(L, 2);
  return target;
}

static void draft_arguments(lua_State *L, Process *process, Request *request) {
  Instance *target = read_target(L, request);
  if (!target) return;
  bool is_new = process_owns(process, target), has_properties = !lua_isnoneornil(L, 3);
  request->incomplete = !has_properties && !is_new;
  if (has_properties) request->odd_value = try_drafting(L, &process->draft, target);
  Value parent = draft_get(&process->draft, target, field_of(PROP_PARENT));
  bool is_unplaced = parent.type == VALUE_NIL || (parent.type == VALUE_INSTANCE && parent.id == process->gui->id);
  if (is_new && is_unplaced) draft_set(&process->draft, target, field_of(PROP_PARENT), value_instance(CLASS_WORKSPACE));
}

static int tool_commit(lua_State *L) {
  Process *process = api_check_own(L, CLASS_BUILD_TOOL);
  Request request = process_request(process);
  if (lua_gettop(L) > 1) draft_arguments(L, process, &request);
  // A tool runs on until the next tick after ToolsEnabled is turned off, but may change nothing in that time.
  if (!player_has_tools(player_of(process))) request.may = &(const Rights){0};
  Refusal refusal;
  return push_outcome(L, process_commit(process, &request, &refusal), &refusal);
}

// The token is random, as the server's history outlives this page.
static int tool_begin_undo_step(lua_State *L) {
  api_check_own(L, CLASS_BUILD_TOOL)->step_token = system_random_token();
  return 0;
}

static int tool_end_undo_step(lua_State *L) {
  api_check_own(L, CLASS_BUILD_TOOL)->step_token = 0;
  return 0;
}

static int tool_discard(lua_State *L) {
  draft_clear(&api_check_own(L, CLASS_BUILD_TOOL)->draft);
  return 0;
}

static int tool_can_edit(lua_State *L) {
  Request request = process_request(api_check_own(L, CLASS_BUILD_TOOL));
  const Instance *target = read_target(L, &request);
  Refusal refusal;
  return push_outcome(L, ladder_can_edit(&request, target, &refusal), &refusal);
}

static int tool_send_values(lua_State *L) {
  Player *player = check_player(L);
  int count = lua_gettop(L);
  if (count - 1 > SEND_VALUES_LIMIT) luaL_error(L, "Send takes at most %d values", SEND_VALUES_LIMIT);
  Value arguments[1 + SEND_VALUES_LIMIT] = {value_instance(player->instance->id)};
  for (int i = 1; i < count; i++) arguments[i] = api_check_value(L, i + 1);
  lua_pushboolean(L, tool_send(process_current(), arguments, count));
  return 1;
}

static int tool_say(lua_State *L) {
  player_say(check_player(L), dialect_check_text(L, 2, NULL));
  return 0;
}

static int service_window(lua_State *L) {
  api_check_own(L, CLASS_SERVICE);
  return api_open_window(L, api_check_player(L, 2), 3);
}

static int service_say(lua_State *L) {
  api_check_own(L, CLASS_SERVICE);
  const char *text = luaL_checkstring(L, 2);
  const Instance *listener = lua_isnoneornil(L, 3) ? NULL : api_check_instance(L, 3, CLASS_PLAYER);
  if (!listener || player_for(listener)) player_say(listener ? player_for(listener) : NULL, text);
  return 0;
}

static int service_can_edit(lua_State *L) {
  Process *process = api_check_own(L, CLASS_SERVICE);
  Request request =
      program_request(process->program, &api_check_player(L, 2)->editor, &process->draft, process->actor.maker);
  Refusal refusal;
  bool is_open = ladder_can_edit(&request, api_check_instance(L, 3, CLASS_INSTANCE), &refusal);
  lua_pushboolean(L, is_open);
  if (is_open) return 1;
  lua_pushstring(L, refusal.problem.message);
  return 2;
}

static int service_data(lua_State *L) {
  api_push_instance(L, pack_data(pack_of(api_check_own(L, CLASS_SERVICE)->program)));
  return 1;
}

const ApiType api_tool = {
    "BuildTool",
    .methods =
        (const ApiMember[]){
            {"Window", tool_window, "(fields: table): Window", "Shows the player a list of fields."},
            {"Commit", tool_commit, "(target: Instance?, properties: table<string, any>?): boolean, integer?, string?",
             "Adds that edit to the draft and submits it. Returns true, or false, a code and a message."},
            {"BeginUndoStep", tool_begin_undo_step, "()",
             "Makes the tool's commits from now on one step of undo. It ends any step that is open."},
            {"EndUndoStep", tool_end_undo_step, "()", "Makes each commit a step of its own again."},
            {"Discard", tool_discard, "()", "Drops the draft."},
            {"CanEdit", tool_can_edit, "(target: Instance): boolean, integer?, string?",
             "Whether the player may change it; if not, a code and a message too."},
            {"Send", tool_send_values, "(...: any): boolean",
             "Fires Received in the services of its pack. False if the player has sent too much."},
            {"Say", tool_say, "(text: string)", "A line of chat that only its player sees."},
            {"SetClipboard", tool_fill_clipboard, "(items: Instance[]): boolean",
             "Keeps copies of them for the player's tools of this pack. False, and the player is told, if they are too "
             "large."},
            {"CanCopyWhole", tool_can_copy_whole, "(items: Instance[]): boolean",
             "False if copies that are made fit to commit would lack an instance or a value."},
            {"CloneAll", tool_clone_all, "(items: Instance[]): Instance[]",
             "Clones them together, so that joints and other references between them go to the copies."},
            {"GetClipboard", tool_get_clipboard, "(): Instance[]", "New copies of what the clipboard holds."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"Player", tool_player, "Player", "The player that it runs for."},
            {"Mouse", tool_get_mouse, "Mouse", "The player's pointer."},
            {"Gui", tool_gui, "Gui", "Parent for handles, outlines and ghost parts."},
            {"Selection", tool_selection, "PVInstance[]",
             "A new list of the player's selected parts and models, and those in selected folders."},
            {"SelectionWithFolders", tool_selection_with_folders, "Instance[]",
             "The same, with each selected folder in place of what it holds."},
            {"Memo", tool_get_memo, "string", "Shared by the player's tools of this pack."},
            {"ClipboardCount", tool_get_clipboard_count, "integer", "How many items the clipboard holds."},
            {"Limits", tool_limits, "table<string, number>",
             "This world's limits on edits, by the names of their settings, such as largest_side."},
            {"Settings", tool_settings, "table<string, any>", "The values of the fields of its windows, by name."},
            {0},
        },
    .setters =
        (const ApiMember[]){
            {"Selection", tool_set_selection, "Instance[]", "Selects these parts, models and folders instead."},
            {"Memo", tool_assign_memo, "string", "Up to 65,536 bytes."},
            {0},
        },
};

const ApiType api_service = {
    "Service",
    .methods =
        (const ApiMember[]){
            {"Window", service_window, "(player: Player, fields: table): Window", "Shows the player a list of fields."},
            {"Say", service_say, "(text: string, player: Player?)",
             "A line of chat, to everyone or to the player alone."},
            {"CanEdit", service_can_edit, "(player: Player, target: Instance): boolean, string?",
             "Whether that player's tools could change it; if not, the reason too."},
            {0},
        },
    .getters = (const ApiMember[]){{"Data", service_data, "Folder", "The pack's saved folder."}, {0}},
};
