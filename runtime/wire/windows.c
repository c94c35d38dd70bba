#include "wire/windows.h"
#include "math/color.h"
#include "pack/pack.h"
#include "play/look.h"
#include "play/rows.h"
#include "play/window.h"
#include "wire/control.h"
#include "wire/pictures.h"

static void put_shown_value(Value value) {
  switch (value.type) {
  case VALUE_BOOLEAN: control_boolean(value.boolean); break;
  case VALUE_INTEGER: msgpack_pack_int64(&control_packer, value.integer); break;
  case VALUE_NUMBER: msgpack_pack_double(&control_packer, value.number); break;
  case VALUE_TEXT: control_string(value.text->bytes); break;
  case VALUE_VECTOR3: control_floats(value.vector.raw, 3); break;
  case VALUE_COLOR3: msgpack_pack_uint32(&control_packer, color_to_integer(value.color)); break;
  case VALUE_INSTANCE: msgpack_pack_uint64(&control_packer, value.id); break;
  default: msgpack_pack_nil(&control_packer);
  }
}

static void put_row_text(const Text *text) {
  size_t length = text->length < ROW_TEXT_LIMIT ? text->length : ROW_TEXT_LIMIT;
  while (length > 0 && (text->bytes[length] & 0xC0) == 0x80) length--;
  msgpack_pack_str_with_body(&control_packer, text->bytes, length);
}

static void put_row(const Row *row) {
  size_t count = 0;
  for (RowKey key = 0; key < ROW_KEY_COUNT; key++) count += row->values[key].type != VALUE_NIL;
  msgpack_pack_map(&control_packer, count);
  for (RowKey key = 0; key < ROW_KEY_COUNT; key++) {
    Value value = row->values[key];
    if (value.type == VALUE_NIL) continue;
    control_string(row_key_names[key]);
    if (value.type == VALUE_TEXT)
      put_row_text(value.text);
    else
      put_shown_value(value);
  }
}

static void put_rows(const Table *rows) {
  msgpack_pack_array(&control_packer, rows->length);
  for (size_t i = 0; i < rows->length; i++) {
    Row row = rows_at(rows, i);
    put_row(&row);
  }
}

// For a vector of which some components are mixed, and so are left out of its table.
static void put_components(const Table *components) {
  Value shown[3] = {0};
  for (size_t i = 0; i < components->pairs; i++)
    shown[components->items[2 * i].text->bytes[0] - 'X'] = components->items[2 * i + 1];
  msgpack_pack_array(&control_packer, 3);
  for (int i = 0; i < 3; i++) put_shown_value(shown[i]);
}

static void put_value(const Window *window, const Widget *widget) {
  Look look;
  if (look_of_preview(window, widget, &look))
    control_floats((const float *)&look, LOOK_FLOATS);
  else if (widget->type == WIDGET_PREVIEW)
    put_shown_value(value_instance(pictures_previewed(widget)));
  else if (widget->value.type != VALUE_TABLE)
    put_shown_value(widget_shown(widget));
  else if (widget->type == WIDGET_LIST)
    put_rows(widget->value.table);
  else
    put_components(widget->value.table);
}

// The rows of a list are left out if the page has them: see client/wire/windows.ts.
static void put_widget(const Window *window, Widget *widget) {
  bool has_value = widget->type != WIDGET_LIST || !widget->is_sent;
  widget->is_sent = true;
  size_t options = widget_option_count(widget);
  bool has_least = isfinite(widget->least), has_most = isfinite(widget->most), has_step = widget->step != 0;
  int texts = !!widget->hint + !!widget->placeholder + !!widget->error;
  int flags = widget->read_only + widget->live + widget->submits + widget->compact;
  msgpack_pack_map(&control_packer, 4 + has_value + (options > 0) + has_least + has_most + has_step +
                                        (widget->lines > 0) + texts + flags);
  control_string_member("name", widget->name->bytes);
  control_string_member("label", widget->label->bytes);
  control_string_member("type", widget_type_names[widget->type]);
  control_boolean_member("slider", widget->slider);
  if (has_value) control_string("value");
  if (has_value) put_value(window, widget);
  if (options > 0) control_list_member("options", options);
  for (size_t i = 0; i < options; i++) control_string(widget_option_name(widget, i));
  if (has_least) control_number_member("min", widget->least);
  if (has_most) control_number_member("max", widget->most);
  if (has_step) control_number_member("step", widget->step);
  if (widget->lines > 0) control_integer_member("lines", widget->lines);
  if (widget->read_only) control_boolean_member("readOnly", true);
  if (widget->live) control_boolean_member("live", true);
  if (widget->submits) control_boolean_member("submits", true);
  if (widget->compact) control_boolean_member("compact", true);
  if (widget->placeholder) control_string_member("placeholder", widget->placeholder->bytes);
  if (widget->hint) control_string_member("hint", widget->hint->bytes);
  if (widget->error) control_string_member("error", widget->error->bytes);
}

static void put_window(Window *window) {
  msgpack_pack_map(&control_packer, 5);
  control_integer_member("id", (int64_t)window->instance->id);
  control_string_member("title", window->title->bytes);
  control_string_member("tool", process_is_tool(window->process) ? pack_name_of_tool(window->process->program) : NULL);
  control_string("pictures");
  pictures_put(window);
  control_list_member("fields", window->count);
  for (size_t i = 0; i < window->count; i++) put_widget(window, &window->widgets[i]);
}

void message_windows(Bytes *out, const Player *player) {
  control_begin(out, "windows", 1);
  control_list_member("windows", player->windows.count);
  array_each (window, &player->windows) put_window(*window);
  control_end();
}
