#include "play/window.h"
#include "api/api.h"
#include "api/tool/window.h"
#include "base/suggest.h"
#include "play/form.h"

typedef struct {
  uint32_t tag;
  Id window;
} Settings;

static void read_form(lua_State *L, int index, Form *form) {
  luaL_checktype(L, index, LUA_TTABLE);
  Problem problem;
  if (!form_check(api_check_value(L, index), form, &problem)) luaL_error(L, "%s", problem.message);
}

int api_open_window(lua_State *L, Player *player, int index) {
  Form form;
  read_form(L, index, &form);
  const Program *program = process_current()->program;
  Text *title = form.title ? form.title : value_string(program->window ? program->window : program->name).text;
  Problem problem;
  Window *window = window_open(player, title, &problem);
  if (!window) return luaL_error(L, "%s", problem.message);
  window_set_widgets(window, form.widgets, form.count);
  api_push_instance(L, window->instance);
  return 1;
}

// Returns NULL once the window is closed, which the player can do at any moment. So writing to a closed window does
// nothing, and reading from it gives nil.
static Window *own_window(lua_State *L, Id id) {
  Window *window = window_find(id);
  const Process *owner = window ? window->process : process_current();
  if (owner->program->origin != process_current()->program->origin || owner->editor != process_current()->editor)
    luaL_error(L, "that window is another script's");
  return window;
}

static Window *check_window(lua_State *L) { return own_window(L, api_self(L, CLASS_WINDOW)->id); }

static Widget *check_widget(lua_State *L, const Window *window, const Text *name) {
  Widget *widget = window ? window_widget(window, name) : NULL;
  if (widget) return widget;
  Suggestion suggestion = {.typed = name->bytes};
  for (size_t i = 0; window && i < window->count; i++) suggestion_offer(&suggestion, window->widgets[i].name->bytes);
  luaL_error(L, "there is no field named '%s'%s", name->bytes, suggestion_hint(&suggestion));
  return NULL;
}

void api_push_settings(lua_State *L, Id window) {
  ((Settings *)api_new_tagged(L, &api_settings, TAG_SETTINGS, sizeof(Settings), 0))->window = window;
}

static Window *newest_window(const Process *tool) {
  Window *newest = NULL;
  array_each (window, &player_of(tool)->windows) newest = (*window)->process == tool ? *window : newest;
  return newest;
}

// Returns the field named at index 2 of the Settings at index 1, or NULL if their window has closed.
static Widget *check_setting(lua_State *L, Window **window) {
  const Settings *settings = api_tagged(L, 1, TAG_SETTINGS);
  luaL_argexpected(L, settings && (settings->window || player_of(process_current())), 1, "Settings");
  value_drop_temporaries();
  Text *name = api_check_text(L, 2);
  *window = settings->window ? own_window(L, settings->window) : window_with(process_current(), name);
  if (!*window && settings->window) return NULL;
  return check_widget(L, *window ? *window : newest_window(process_current()), name);
}

static int settings_index(lua_State *L) {
  Window *window;
  const Widget *widget = check_setting(L, &window);
  api_push_value(L, widget ? &widget->value : &NIL);
  return 1;
}

static int settings_assign(lua_State *L) {
  Window *window;
  Widget *widget = check_setting(L, &window);
  Value value = api_check_value(L, 3);
  Problem problem;
  if (widget && !form_convert(widget, &value, &problem))
    luaL_error(L, "bad value for field %s (%s)", widget->name->bytes, problem.message);
  if (widget) window_set_value(window, widget, value);
  return 0;
}

static int window_values(lua_State *L) {
  check_window(L);
  api_push_settings(L, api_self(L, CLASS_WINDOW)->id);
  return 1;
}

static int window_title(lua_State *L) {
  const Window *window = check_window(L);
  lua_pushstring(L, window ? window->title->bytes : "");
  return 1;
}

static int window_assign_title(lua_State *L) {
  Window *window = check_window(L);
  Value title = api_check_value(L, 3);
  Problem problem;
  if (!form_check_title(title, &problem)) return luaL_error(L, "%s", problem.message);
  if (window) window_set_title(window, title.text);
  return 0;
}

static int window_player(lua_State *L) {
  const Window *window = check_window(L);
  api_push_instance(L, window ? window->player->instance : NULL);
  return 1;
}

static int window_is_open(lua_State *L) {
  lua_pushboolean(L, check_window(L) != NULL);
  return 1;
}

static int window_set_fields(lua_State *L) {
  Window *window = check_window(L);
  Form form;
  read_form(L, 2, &form);
  if (window && form.title) window_set_title(window, form.title);
  if (window) window_set_widgets(window, form.widgets, form.count);
  return 0;
}

static int window_show_error(lua_State *L) {
  Window *window = check_window(L);
  Text *name = api_check_text(L, 2), *error = lua_isnoneornil(L, 3) ? NULL : api_check_text(L, 3);
  luaL_argcheck(L, !error || error->length <= WIDGET_TEXT_LIMIT, 3, "longer than 1,000 bytes");
  if (window) window_set_error(window, check_widget(L, window, name), error);
  return 0;
}

static int window_close(lua_State *L) {
  Window *window = check_window(L);
  if (window) world_destroy(window->instance);
  return 0;
}

const ApiType api_settings = {
    "Settings",
    "The values of fields, by name.",
    .operators =
        (const ApiMember[]){
            {"__index", settings_index, "(string): any", "A field's value."},
            {"__newindex", settings_assign, "(string, any)", "Shows another value, without firing Edited."},
            {0},
        },
};

const ApiType api_window = {
    "Window",
    .methods =
        (const ApiMember[]){
            {"SetFields", window_set_fields, "(fields: table)", "Replaces its fields and their values."},
            {"SetError", window_show_error, "(name: string, message: string?)",
             "Explains something at a field, until its value is next set."},
            {"Close", window_close, "()", "Takes it away, without firing Closed."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"Values", window_values, "table<string, any>", "The values of its fields, by name, to read and assign."},
            {"Title", window_title, "string", "What its title bar says."},
            {"Player", window_player, "Player?", "Who sees it; nil once it is closed."},
            {"IsOpen", window_is_open, "boolean", "Whether the player still sees it."},
            {0},
        },
    .setters = (const ApiMember[]){{"Title", window_assign_title, "string", "What its title bar says."}, {0}},
};
