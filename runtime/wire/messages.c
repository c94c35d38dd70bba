#include "wire/messages.h"
#include "pack/pack.h"
#include "play/body.h"
#include "play/tool.h"
#include "play/written.h"
#include "process/manager.h"
#include "wire/control.h"
#include "wire/windows.h"
#include "world/people.h"

static void put_movement(void) {
  control_map_member("movement", 6);
  control_number_member("gravity", GRAVITY);
  control_number_member("fastestFall", FASTEST_FALL);
  control_number_member("flyingFactor", FLYING_FACTOR);
  control_number_member("halfHeight", ROOT_SIZE.y / 2);
  control_number_member("trunkHeight", TRUNK_HEIGHT);
  control_number_member("headHeight", HEAD_HEIGHT);
}

void message_welcome(Bytes *out, const Player *player, Welcome welcome) {
  control_begin(out, "welcome", 9);
  control_integer_member("id", player->editor.id);
  control_string_member("name", player_name(player));
  control_boolean_member("admin", player->editor.admin);
  control_integer_member("uploadLimit", (int64_t)welcome.upload_limit);
  control_integer_member("handled", (int64_t)welcome.handled);
  control_boolean_member("resumed", welcome.is_resumed);
  control_number_member("commitsPerSecond", welcome.commits_per_second);
  control_number_member("commitBurst", welcome.commit_burst);
  put_movement();
  control_end();
}

void message_denied(Bytes *out, const char *reason, const char *ask) {
  control_begin(out, "denied", 2);
  control_string_member("reason", reason);
  control_string_member("ask", ask);
  control_end();
}

static void put_person(const Instance *person) {
  msgpack_pack_map(&control_packer, 2);
  control_integer_member("id", people_id(person));
  control_string_member("name", person->name->bytes);
}

void message_recalled(Bytes *out, const Recalled *recalled) {
  control_begin(out, "recalled", 3);
  control_string_member("link", recalled->link ? recalled->link->bytes : NULL);
  control_string_member("identity", recalled->identity ? recalled->identity->bytes : NULL);
  control_list_member("players", recalled->people.count);
  array_each (person, &recalled->people) put_person(*person);
  control_end();
}

void message_profile(Bytes *out, const Player *player, const ProfileLinks *links, const char *problem) {
  control_begin(out, "profile", 10);
  control_integer_member("id", player->editor.id);
  control_string_member("name", player_name(player));
  control_string_member("address", links->address);
  control_string_member("personal", links->personal);
  control_string_member("mediaKey", links->media);
  control_string_member("invite", links->invite);
  control_string_member("admin", links->admin);
  control_boolean_member("hasEditor", written_are_allowed(&player->editor));
  control_boolean_member("hasWritten", written_exist_for(player->editor.id));
  control_string_member("problem", problem);
  control_end();
}

void message_loading(Bytes *out, size_t loaded, size_t total) {
  control_begin(out, "loading", 2);
  control_integer_member("loaded", (int64_t)loaded);
  control_integer_member("total", (int64_t)total);
  control_end();
}

void message_notice(Bytes *out, const Notice *notice) {
  switch (notice->kind) {
  case NOTICE_KICK: message_denied(out, notice->text, NULL); return;
  case NOTICE_REFUSAL:
    control_begin(out, "refusal", 3);
    control_integer_member("code", notice->refusal->code);
    control_integer_member("severity", notice->refusal->severity);
    control_string_member("message", notice->refusal->problem.message);
    break;
  case NOTICE_CHAT:
    control_begin(out, "chat", 2);
    control_string_member("from", notice->source);
    control_string_member("text", notice->text);
    break;
  case NOTICE_OUTPUT:
    control_begin(out, "output", 3 + notice->is_quiet);
    control_string_member("source", notice->source);
    control_string_member("text", notice->text);
    control_boolean_member("error", notice->is_error);
    if (notice->is_quiet) control_boolean_member("quiet", true);
    break;
  }
  control_end();
}

void message_download(Bytes *out, const char *name, const Bytes *file) {
  control_begin(out, "download", 2);
  control_string_member("name", name);
  control_string("bytes");
  msgpack_pack_bin_with_body(&control_packer, file->data, file->length);
  control_end();
}

static bool is_on_toolbar(const Program *program, const Player *player) {
  return tool_is_listed(program) && player_has_tools(player);
}

static void put_tool(const Program *program, const Player *player) {
  msgpack_pack_map(&control_packer, 10);
  control_string_member("name", pack_name_of_tool(program));
  control_string_member("description", program->description ? program->description : "");
  control_string_member("key", program->key);
  control_string_member("icon", program->icon);
  control_string_member("window", program->window);
  control_boolean_member("stock", !pack_of(program)->folder);
  control_boolean_member("beside", strcmp(program->group, "pointer") != 0);
  control_boolean_member("selects", program->selects);
  control_boolean_member("enabled", program->enabled);
  control_boolean_member("running", manager_find(program, &player->editor) != NULL);
}

static void put_tools(Bytes *out, const Player *player) {
  size_t count = 0;
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs) count += is_on_toolbar(*program, player);
  control_begin(out, "tools", 1);
  control_list_member("tools", count);
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs)
      if (is_on_toolbar(*program, player)) put_tool(*program, player);
  control_end();
}

static void put_selection(Bytes *out, const Player *player) {
  control_begin(out, "selection", 1);
  control_list_member("ids", player->selection.count);
  array_each (id, &player->selection) msgpack_pack_uint64(&control_packer, *id);
  control_end();
}

static void put_away_friends(const Player *player) {
  People friends = people_trusted_by(player->editor.id);
  size_t away = 0;
  array_each (friend, &friends)
    if (!player_find(people_id(*friend))) friends.items[away++] = *friend;
  control_list_member("away", away);
  for (size_t i = 0; i < away; i++) put_person(friends.items[i]);
  array_free(&friends);
}

Id message_players(Bytes *out, const Player *player, Id listed) {
  control_begin(out, "players", 2);
  put_away_friends(player);
  control_list_member("players", players.count);
  array_each (other, &players) {
    if ((*other)->instance->id <= listed) {
      msgpack_pack_int64(&control_packer, (*other)->editor.id);
      continue;
    }
    msgpack_pack_map(&control_packer, 4);
    control_integer_member("id", (*other)->editor.id);
    control_string_member("name", player_name(*other));
    control_boolean_member("admin", (*other)->editor.admin);
    control_boolean_member("trusted", people_trusts(player->editor.id, (*other)->editor.id));
  }
  control_end();
  return players.items[players.count - 1]->instance->id;
}

static void put_place(Bytes *out, const Player *player) {
  control_begin(out, "place", 5);
  control_integer_member("character", (int64_t)player->character);
  control_string("position");
  control_floats(player->editor.position.raw, 3);
  control_number_member("yaw", player->yaw);
  control_boolean_member("flying", player->flying);
  control_integer_member("epoch", player->epoch);
  control_end();
}

void message_lists(Bytes *out, const Player *player, unsigned dirty) {
  if (dirty & DIRTY_TOOLS) put_tools(out, player);
  if (dirty & DIRTY_WINDOWS) message_windows(out, player);
  if (dirty & DIRTY_SELECTION) put_selection(out, player);
  if (dirty & DIRTY_PLACE) put_place(out, player);
}
