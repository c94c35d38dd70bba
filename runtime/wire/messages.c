#include "wire/messages.h"
#include "pack/pack.h"
#include "play/body.h"
#include "play/tool.h"
#include "play/window.h"
#include "process/manager.h"
#include "wire/encode.h"
#include "world/people.h"
#include <msgpack.h>

static msgpack_packer packer;
static size_t message_start;

static int append(void *out, const char *bytes, size_t length) {
  bytes_put(out, bytes, length);
  return 0;
}

static void put_string(const char *string) {
  if (string)
    msgpack_pack_str_with_body(&packer, string, strlen(string));
  else
    msgpack_pack_nil(&packer);
}

static void put_boolean(bool on) { (on ? msgpack_pack_true : msgpack_pack_false)(&packer); }

static void put_vector(Vec3 vector) {
  msgpack_pack_array(&packer, 3);
  for (int i = 0; i < 3; i++) msgpack_pack_float(&packer, vector.raw[i]);
}

static void string_member(const char *key, const char *string) {
  put_string(key);
  put_string(string);
}

static void integer_member(const char *key, int64_t number) {
  put_string(key);
  msgpack_pack_int64(&packer, number);
}

static void number_member(const char *key, double number) {
  put_string(key);
  msgpack_pack_double(&packer, number);
}

static void boolean_member(const char *key, bool on) {
  put_string(key);
  put_boolean(on);
}

static void list_member(const char *key, size_t count) {
  put_string(key);
  msgpack_pack_array(&packer, count);
}

static void begin(Bytes *out, const char *type, size_t members) {
  message_start = section_begin(out, SECTION_CONTROL);
  msgpack_packer_init(&packer, out, append);
  msgpack_pack_map(&packer, 1 + members);
  string_member("type", type);
}

static void end(void) { section_end(packer.data, message_start); }

static void put_class(ClassId class) {
  const Columns *columns = encode_columns(class);
  msgpack_pack_array(&packer, 3);
  msgpack_pack_int(&packer, class);
  put_string(classes[class].name);
  msgpack_pack_array(&packer, columns->count);
  for (size_t i = 0; i < columns->count; i++) {
    msgpack_pack_array(&packer, 2);
    put_string(properties[columns->properties[i]].name);
    put_string(encode_type_name(columns->properties[i]));
  }
}

static void put_movement(void) {
  put_string("movement");
  msgpack_pack_map(&packer, 6);
  number_member("gravity", GRAVITY);
  number_member("fastestFall", FASTEST_FALL);
  number_member("flyingFactor", FLYING_FACTOR);
  number_member("halfHeight", ROOT_SIZE.y / 2);
  number_member("trunkHeight", TRUNK_HEIGHT);
  number_member("headHeight", HEAD_HEIGHT);
}

void message_welcome(Bytes *out, const Player *player, size_t upload_limit) {
  begin(out, "welcome", 6);
  integer_member("id", player->editor.id);
  string_member("name", player_name(player));
  boolean_member("admin", player->editor.admin);
  integer_member("uploadLimit", (int64_t)upload_limit);
  put_movement();
  size_t count = 0;
  for (ClassId id = 1; id < CLASS_LIMIT; id++) count += encode_shows_class(id);
  list_member("schema", count);
  for (ClassId id = 1; id < CLASS_LIMIT; id++)
    if (encode_shows_class(id)) put_class(id);
  end();
}

void message_denied(Bytes *out, const char *reason, const char *ask) {
  begin(out, "denied", 2);
  string_member("reason", reason);
  string_member("ask", ask);
  end();
}

static void put_person(const Instance *person) {
  msgpack_pack_map(&packer, 2);
  integer_member("id", people_id(person));
  string_member("name", person->name->bytes);
}

void message_recalled(Bytes *out, const Recalled *recalled) {
  begin(out, "recalled", 3);
  string_member("link", recalled->link ? recalled->link->bytes : NULL);
  string_member("identity", recalled->identity ? recalled->identity->bytes : NULL);
  list_member("players", recalled->people.count);
  array_each (person, &recalled->people) put_person(*person);
  end();
}

void message_profile(Bytes *out, const Player *player, const ProfileLinks *links, const char *problem) {
  begin(out, "profile", 7);
  integer_member("id", player->editor.id);
  string_member("name", player_name(player));
  string_member("address", links->address);
  string_member("personal", links->personal);
  string_member("invite", links->invite);
  string_member("admin", links->admin);
  string_member("problem", problem);
  end();
}

void message_loading(Bytes *out, size_t loaded, size_t total) {
  begin(out, "loading", 2);
  integer_member("loaded", (int64_t)loaded);
  integer_member("total", (int64_t)total);
  end();
}

void message_notice(Bytes *out, const Notice *notice) {
  switch (notice->kind) {
  case NOTICE_KICK: message_denied(out, notice->text, NULL); return;
  case NOTICE_REFUSAL:
    begin(out, "refusal", 3);
    integer_member("code", notice->refusal->code);
    integer_member("severity", notice->refusal->severity);
    string_member("message", notice->refusal->problem.message);
    break;
  case NOTICE_CHAT:
    begin(out, "chat", 2);
    string_member("from", notice->source);
    string_member("text", notice->text);
    break;
  case NOTICE_OUTPUT:
    begin(out, "output", 3);
    string_member("source", notice->source);
    string_member("text", notice->text);
    boolean_member("error", notice->is_error);
    break;
  }
  end();
}

void message_saved(Bytes *out, const char *state) {
  begin(out, "saved", 1);
  string_member("state", state);
  end();
}

void message_download(Bytes *out, const char *name, const Bytes *file) {
  begin(out, "download", 2);
  string_member("name", name);
  put_string("bytes");
  msgpack_pack_bin_with_body(&packer, file->data, file->length);
  end();
}

static bool is_on_toolbar(const Program *program, const Player *player) {
  return tool_is_listed(program) && player_has_tools(player);
}

static void put_tool(const Program *program, const Player *player) {
  msgpack_pack_map(&packer, 8);
  string_member("name", program->name);
  string_member("description", program->description ? program->description : "");
  string_member("key", program->key);
  string_member("icon", program->icon);
  string_member("window", program->window);
  boolean_member("selects", program->selects);
  boolean_member("enabled", program->enabled);
  boolean_member("running", manager_find(program, &player->editor) != NULL);
}

static void put_tools(Bytes *out, const Player *player) {
  size_t count = 0;
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs) count += is_on_toolbar(*program, player);
  begin(out, "tools", 1);
  list_member("tools", count);
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs)
      if (is_on_toolbar(*program, player)) put_tool(*program, player);
  end();
}

static void put_shown_value(Value value) {
  switch (value.type) {
  case VALUE_BOOLEAN: put_boolean(value.boolean); break;
  case VALUE_INTEGER: msgpack_pack_int64(&packer, value.integer); break;
  case VALUE_NUMBER: msgpack_pack_double(&packer, value.number); break;
  case VALUE_TEXT: put_string(value.text->bytes); break;
  case VALUE_VECTOR3: put_vector(value.vector); break;
  case VALUE_COLOR3: msgpack_pack_uint32(&packer, encode_color(value.color)); break;
  case VALUE_INSTANCE: msgpack_pack_uint64(&packer, value.id); break;
  default: msgpack_pack_nil(&packer);
  }
}

static void put_widget(const Widget *widget) {
  size_t options = widget_option_count(widget);
  bool has_least = isfinite(widget->least), has_most = isfinite(widget->most), has_step = widget->step != 0;
  msgpack_pack_map(&packer, 5 + (options > 0) + has_least + has_most + has_step + !!widget->hint + !!widget->error);
  string_member("name", widget->name->bytes);
  string_member("label", widget->label->bytes);
  string_member("type", widget_type_names[widget->type]);
  boolean_member("slider", widget->slider);
  put_string("value");
  put_shown_value(widget_shown(widget));
  if (options > 0) list_member("options", options);
  for (size_t i = 0; i < options; i++) put_string(widget_option_name(widget, i));
  if (has_least) number_member("min", widget->least);
  if (has_most) number_member("max", widget->most);
  if (has_step) number_member("step", widget->step);
  if (widget->hint) string_member("hint", widget->hint->bytes);
  if (widget->error) string_member("error", widget->error->bytes);
}

static void put_window(const Window *window) {
  msgpack_pack_map(&packer, 4);
  integer_member("id", (int64_t)window->instance->id);
  string_member("title", window->title->bytes);
  string_member("tool", process_is_tool(window->process) ? window->process->program->name : NULL);
  list_member("fields", window->count);
  for (size_t i = 0; i < window->count; i++) put_widget(&window->widgets[i]);
}

static void put_windows(Bytes *out, const Player *player) {
  begin(out, "windows", 1);
  list_member("windows", player->windows.count);
  array_each (window, &player->windows) put_window(*window);
  end();
}

static void put_selection(Bytes *out, const Player *player) {
  begin(out, "selection", 1);
  list_member("ids", player->selection.count);
  array_each (id, &player->selection) msgpack_pack_uint64(&packer, *id);
  end();
}

static void put_away_friends(const Player *player) {
  People friends = people_trusted_by(player->editor.id);
  size_t away = 0;
  array_each (friend, &friends)
    if (!player_find(people_id(*friend))) friends.items[away++] = *friend;
  list_member("away", away);
  for (size_t i = 0; i < away; i++) put_person(friends.items[i]);
  array_free(&friends);
}

static void put_players(Bytes *out, const Player *player) {
  begin(out, "players", 2);
  put_away_friends(player);
  list_member("players", players.count);
  array_each (other, &players) {
    msgpack_pack_map(&packer, 4);
    integer_member("id", (*other)->editor.id);
    string_member("name", player_name(*other));
    boolean_member("admin", (*other)->editor.admin);
    boolean_member("trusted", people_trusts(player->editor.id, (*other)->editor.id));
  }
  end();
}

static void put_place(Bytes *out, const Player *player) {
  begin(out, "place", 5);
  integer_member("character", (int64_t)player->character);
  put_string("position");
  put_vector(player->editor.position);
  number_member("yaw", player->yaw);
  boolean_member("flying", player->flying);
  integer_member("epoch", player->epoch);
  end();
}

void message_lists(Bytes *out, const Player *player, unsigned dirty) {
  if (dirty & DIRTY_TOOLS) put_tools(out, player);
  if (dirty & DIRTY_WINDOWS) put_windows(out, player);
  if (dirty & DIRTY_SELECTION) put_selection(out, player);
  if (dirty & DIRTY_PLAYERS) put_players(out, player);
  if (dirty & DIRTY_PLACE) put_place(out, player);
}
