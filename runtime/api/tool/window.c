#include "play/window.h"
#include "api/api.h"
#include "api/tool/window.h"
#include "base/suggest.h"

enum { WIDGET_NAME_LIMIT = 40, CAPTION_LIMIT = 400 };

typedef struct {
  uint32_t tag;
  Id window;
} Settings;

// One field's table, while it is being read.
typedef struct {
  lua_State *L;
  const Table *table;
  int position;
} Declaration;

static const char *const declaration_keys[] = {"name", "type", "default", "label",    "hint",    "min",
                                               "max",  "step", "slider",  "remember", "options", NULL};

static const Value *key_at(const Table *table, size_t pair) { return &table->items[table->length + 2 * pair]; }

static Value table_get(const Table *table, const char *key) {
  for (size_t i = 0; i < table->pairs; i++)
    if (key_at(table, i)->type == VALUE_TEXT && strcmp(key_at(table, i)->text->bytes, key) == 0)
      return key_at(table, i)[1];
  return NIL;
}

static int check_word(const Declaration *field, const char *what, const char *word, const char *const *words) {
  Suggestion suggestion = {.typed = word};
  for (int i = 0; words[i]; i++) {
    if (strcmp(word, words[i]) == 0) return i;
    suggestion_offer(&suggestion, words[i]);
  }
  return luaL_error(field->L, "field %d: there is no %s '%s'%s", field->position, what, word,
                    suggestion_hint(&suggestion));
}

// Nil if the key is absent.
static Value get_typed(const Declaration *field, const char *key, ValueType type) {
  Value value = table_get(field->table, key);
  if (type == VALUE_NUMBER && value.type == VALUE_INTEGER) value = value_number((double)value.integer);
  if (value.type != VALUE_NIL && (value.type != type || !value_is_finite(&value)))
    luaL_error(field->L, "field %d: %s must be a %s", field->position, key, value_type_name(type));
  return value;
}

static Text *get_text(const Declaration *field, const char *key, int limit, bool is_required) {
  Value value = get_typed(field, key, VALUE_TEXT);
  if (value.type == VALUE_NIL && !is_required) return NULL;
  if (value.type == VALUE_NIL || value.text->length > (uint32_t)limit)
    luaL_error(field->L, "field %d: %s must be a string of at most %d bytes", field->position, key, limit);
  return value.text;
}

static double get_number(const Declaration *field, const char *key, double otherwise) {
  Value value = get_typed(field, key, VALUE_NUMBER);
  return value.type == VALUE_NIL ? otherwise : value.number;
}

static bool get_boolean(const Declaration *field, const char *key, bool otherwise) {
  Value value = get_typed(field, key, VALUE_BOOLEAN);
  return value.type == VALUE_NIL ? otherwise : value.boolean;
}

static Value get_options(const Declaration *field) {
  Value options = get_typed(field, "options", VALUE_TABLE);
  size_t count = options.type == VALUE_TABLE ? options.table->length : 0;
  bool are_sound = count >= 1 && count <= WIDGET_OPTIONS_LIMIT;
  for (size_t i = 0; are_sound && i < count; i++) {
    const Value *option = &options.table->items[i];
    are_sound = option->type == VALUE_ENUM || (option->type == VALUE_TEXT && option->text->length <= CAPTION_LIMIT);
  }
  if (!are_sound)
    luaL_error(field->L, "field %d: options must list 1 to %d short strings or enum items", field->position,
               WIDGET_OPTIONS_LIMIT);
  return options;
}

static Value get_default(const Declaration *field, const Widget *widget) {
  Value value = table_get(field->table, "default");
  Problem problem;
  if (value.type == VALUE_NIL) return widget_blank(widget);
  if (!widget_convert(widget, &value, &problem))
    luaL_error(field->L, "field %d: bad default (%s)", field->position, problem.message);
  return value;
}

static Widget read_widget(const Declaration *field) {
  for (size_t i = 0; i < field->table->pairs; i++) {
    const Value *key = key_at(field->table, i);
    check_word(field, "key", key->type == VALUE_TEXT ? key->text->bytes : value_type_name(key->type), declaration_keys);
  }
  Widget widget = {.name = get_text(field, "name", WIDGET_NAME_LIMIT, true),
                   .label = get_text(field, "label", CAPTION_LIMIT, false),
                   .hint = get_text(field, "hint", CAPTION_LIMIT, false),
                   .least = get_number(field, "min", -INFINITY),
                   .most = get_number(field, "max", INFINITY),
                   .step = get_number(field, "step", 0),
                   .slider = get_boolean(field, "slider", false)};
  widget.type = check_word(field, "type", get_text(field, "type", WIDGET_NAME_LIMIT, true)->bytes, widget_type_names);
  if (widget.slider && !isfinite(widget.most - widget.least))
    luaL_error(field->L, "field %d: a slider needs min and max", field->position);
  if (!widget.label) widget.label = widget.name;
  if (widget.type == WIDGET_CHOICE) widget.options = get_options(field);
  widget.value = get_default(field, &widget);
  widget.remembered =
      widget.type < WIDGET_BUTTON && get_boolean(field, "remember", true) && process_is_tool(process_current());
  return widget;
}

// All of it is temporaries.
typedef struct {
  Text *title; // or NULL
  size_t count;
  Widget widgets[WIDGETS_PER_WINDOW];
} Form;

static Text *check_title(lua_State *L, Value title) {
  if (title.type != VALUE_TEXT || title.text->length > CAPTION_LIMIT)
    luaL_error(L, "a title is a string of at most %d bytes", CAPTION_LIMIT);
  return title.text;
}

static void read_form(lua_State *L, int index, Form *form) {
  luaL_checktype(L, index, LUA_TTABLE);
  const Table *fields = api_check_value(L, index).table;
  Value title = table_get(fields, "title");
  if (fields->length > WIDGETS_PER_WINDOW || fields->pairs > (title.type != VALUE_NIL))
    luaL_error(L, "a window is a list of up to %d fields, with an optional title", WIDGETS_PER_WINDOW);
  form->title = title.type == VALUE_NIL ? NULL : check_title(L, title);
  form->count = fields->length;
  for (int i = 0; i < (int)form->count; i++) {
    if (fields->items[i].type != VALUE_TABLE) luaL_error(L, "field %d must be a table with a name and a type", i + 1);
    form->widgets[i] = read_widget(&(Declaration){L, fields->items[i].table, i + 1});
    for (int earlier = 0; earlier < i; earlier++)
      if (form->widgets[earlier].name == form->widgets[i].name)
        luaL_error(L, "fields %d and %d are both named %s", earlier + 1, i + 1, form->widgets[i].name->bytes);
  }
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

// NULL once it is closed, which she can do at any moment: writing to it then does nothing, and reading gives nil.
static Window *own_window(lua_State *L, Id id) {
  Window *window = window_find(id);
  const Process *owner = window ? window->process : process_current();
  if (owner->program->pack != process_current()->program->pack || owner->editor != process_current()->editor)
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

// The field named at index 2 of the Settings at index 1, or NULL if their window has closed.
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
  if (widget && !widget_convert(widget, &value, &problem))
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
  Text *title = check_title(L, api_check_value(L, 3));
  if (window) window_set_title(window, title);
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

static int window_explain(lua_State *L) {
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
            {"SetError", window_explain, "(name: string, message: string?)",
             "Explains something at a field, until its value is next set."},
            {"Close", window_close, "()", "Takes it away, without firing Closed."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"Values", window_values, "table<string, any>", "The values of its fields, by name, to read and assign."},
            {"Title", window_title, "string", "What its title bar says."},
            {"Player", window_player, "Player?", "Who sees it; nil once it is closed."},
            {"IsOpen", window_is_open, "boolean", "Whether she still sees it."},
            {0},
        },
    .setters = (const ApiMember[]){{"Title", window_assign_title, "string", "What its title bar says."}, {0}},
};
