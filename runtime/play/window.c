#include "play/window.h"
#include "play/form.h"
#include "play/widget.h"
#include "process/manager.h"
#include "process/signal.h"
#include "world/people.h"
#include <stdio.h>

// Remembered values are attributes of the player's Person. This much room is left there for the list of trusted
// players.
enum { ROOM_RESERVED = FIELDS_PER_INSTANCE / 2, MEMORY_NAME_SIZE = FIELD_NAME_LIMIT * 4 };
// A page can make up what it remembers, so a Person grows no larger than this for it.
enum { PERSON_WEIGHT_LIMIT = 128 << 10 };

void (*window_on_remembered)(Text *name);

static Map open_windows;

Window *window_find(Id id) { return map_get(&open_windows, id); }

static void replace_text(Text **slot, Text *text) {
  text_retain(text);
  text_release(*slot);
  *slot = text;
}

Window *window_open(Player *player, Text *title, Problem *problem) {
  int count = 0;
  array_each (window, &player->windows) count += (*window)->process == process_current();
  if (count == WINDOWS_PER_PROCESS) {
    problem_set(problem, "a script can show a player at most %d windows", WINDOWS_PER_PROCESS);
    return NULL;
  }
  Window *window = metered_alloc(sizeof *window);
  *window = (Window){world_create(CLASS_WINDOW), player, process_current(), .title = text_retain(title)};
  process_adopt(process_current(), window->instance);
  world_hold(window->instance);
  map_put(&open_windows, window->instance->id, window);
  array_push(&player->windows, window);
  player_mark(player, DIRTY_WINDOWS);
  return window;
}

void window_set_title(Window *window, Text *title) {
  replace_text(&window->title, title);
  player_mark(window->player, DIRTY_WINDOWS);
}

static void retain_widget(const Widget *widget) {
  text_retain(widget->name);
  text_retain(widget->label);
  text_retain(widget->hint);
  text_retain(widget->placeholder);
  text_retain(widget->error);
  value_retain(widget->value);
  value_retain(widget->options);
}

static void free_widgets(Window *window) {
  for (Widget *widget = window->widgets; window->count && widget < window->widgets + window->count; widget++) {
    text_release(widget->name);
    text_release(widget->label);
    text_release(widget->hint);
    text_release(widget->placeholder);
    text_release(widget->error);
    value_release(widget->value);
    value_release(widget->options);
  }
  metered_free(window->widgets, window->count * sizeof(Widget));
  player_mark(window->player, DIRTY_WINDOWS);
}

static Field memory_of(const Window *window, const Widget *widget) {
  const Program *program = window->process->program;
  char name[MEMORY_NAME_SIZE];
  snprintf(name, sizeof name, "%s/%s/%s", program->origin->name->bytes, program->name, widget->name->bytes);
  return field_named(FIELD_ATTRIBUTE, value_string(name).text);
}

static void recall(const Window *window, Widget *widget) {
  const Instance *person = people_find(window->player->editor.id);
  Value value = person ? instance_get(person, memory_of(window, widget)) : NIL;
  Problem ignored;
  if (value.type != VALUE_NIL && form_read(widget, &value, &ignored)) widget->value = value;
}

bool window_can_remember(const Text *name, const Value *value) {
  bool is_plain =
      value->type != VALUE_INSTANCE && value->type != VALUE_TABLE && !value_types[value->type].is_set_of_bits;
  return is_plain && name->length < MEMORY_NAME_SIZE && strlen(name->bytes) == name->length &&
         strchr(name->bytes, '/') &&
         (value->type != VALUE_TEXT || value->text->length <= 4 * (size_t)WIDGET_TEXT_LIMIT);
}

void window_remember(const Player *player, Text *name, Value value) {
  Instance *person = people_find(player->editor.id);
  Field field = field_named(FIELD_ATTRIBUTE, name);
  if (!person || !window_can_remember(name, &value)) return;
  Value old = instance_get(person, field);
  if (instance_room(person) <= ROOM_RESERVED && old.type == VALUE_NIL) return;
  size_t weight = field_weight(field, &value);
  if (weight > field_weight(field, &old) && instance_weight(person) + weight > PERSON_WEIGHT_LIMIT) return;
  const Actor *caller = actor_switch(NULL);
  world_set(person, field, value);
  if (window_on_remembered) window_on_remembered(name);
  actor_switch(caller);
}

void window_set_widgets(Window *window, const Widget *widgets, size_t count) {
  Widget *copies = metered_alloc(count * sizeof(Widget));
  for (size_t i = 0; i < count; i++) {
    copies[i] = widgets[i];
    copies[i].remembered &= process_is_tool(window->process);
    if (copies[i].remembered) recall(window, &copies[i]);
    retain_widget(&copies[i]);
  }
  free_widgets(window);
  window->widgets = copies;
  window->count = count;
}

Widget *window_widget(const Window *window, const Text *name) {
  for (size_t i = 0; i < window->count; i++)
    if (window->widgets[i].name == name) return &window->widgets[i];
  return NULL;
}

Window *window_with(const Process *tool, const Text *name) {
  const Player *player = player_of(tool);
  for (size_t i = player->windows.count; i-- > 0;) {
    Window *window = player->windows.items[i];
    if (window->process == tool && window_widget(window, name)) return window;
  }
  return NULL;
}

void window_set_error(Window *window, Widget *widget, Text *error) {
  if (widget->error != error) player_mark(window->player, DIRTY_WINDOWS);
  replace_text(&widget->error, error);
}

void window_set_value(Window *window, Widget *widget, Value value) {
  window_set_error(window, widget, NULL);
  if (value_equal(&widget->value, &value)) return;
  value_retain(value);
  value_release(widget->value);
  widget->value = value;
  widget->is_sent = false;
  if (widget->remembered) window_remember(window->player, memory_of(window, widget).name, widget->value);
  player_mark(window->player, DIRTY_WINDOWS);
}

static Window *window_of(const Player *player, Id id) {
  Window *window = window_find(id);
  return window && window->player == player ? window : NULL;
}

void window_input(Player *player, Id id, const char *name, Value typed) {
  Window *window = window_of(player, id);
  Widget *widget = window ? window_widget(window, text_find(name, strlen(name))) : NULL;
  if (!widget) return;
  FormEdit edit;
  Problem problem;
  player_mark(player, DIRTY_WINDOWS);
  if (!form_edit(widget, typed, &edit, &problem)) {
    window_set_error(window, widget, value_string(problem.message).text);
    return;
  }
  window_set_value(window, widget, edit.kept);
  Value arguments[] = {value_text(widget->name), edit.value, edit.typed};
  signal_fire(signal_of(window->instance, EVENT_EDITED), arguments, edit.typed.type == VALUE_NIL ? 2 : 3);
}

void window_dismiss(Player *player, Id id) {
  Window *window = window_of(player, id);
  if (!window) return;
  Signal closed = signal_of(window->instance, EVENT_WINDOW_CLOSED);
  if (process_is_tool(window->process) && !signal_is_heard(closed)) {
    manager_stop(window->process->program, &player->editor);
  } else {
    signal_fire(closed, NULL, 0);
    world_destroy(window->instance);
  }
}

void window_close_all(Player *player, const Process *process) {
  for (size_t i = player->windows.count; i-- > 0;) {
    Window *window = player->windows.items[i];
    if (!process) signal_fire(signal_of(window->instance, EVENT_WINDOW_CLOSED), NULL, 0);
    if (!process || window->process == process) world_destroy(window->instance);
  }
}

void window_observe(const Change *change) {
  Window *window = change->kind == CHANGE_DESTROY ? map_remove(&open_windows, change->instance->id) : NULL;
  if (!window) return;
  if (open_windows.count == 0) map_free(&open_windows);
  array_remove_value(&window->player->windows, window);
  free_widgets(window);
  map_free(&window->pictures);
  text_release(window->title);
  world_release(window->instance);
  metered_free(window, sizeof *window);
}
