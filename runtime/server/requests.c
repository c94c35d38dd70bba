#include "server/requests.h"
#include "base/log.h"
#include "play/session.h"
#include "server/admission.h"
#include "server/metrics.h"
#include "server/options.h"
#include "server/profile.h"
#include "server/recall.h"
#include "wire/messages.h"
#include "wire/protocol.h"

static void deny(Client *client, const char *reason, const char *ask) {
  metrics.denials++;
  client_log_stranger(client, "was turned away", reason);
  message_denied(&client->news, reason, ask);
  client_send_last_news(client);
}

static void welcome(Client *client, const Admission *admission) {
  metrics.joins++;
  Player *player = client->player = player_join(admission->person, admission->admin, client_notify, client);
  log_event("%s joined from %s%s", player_name(player), client->peer, admission->admin ? " as an admin" : "");
  admission_apply_lock();
  client_start_loading(client);
  profile_send(player);
}

static void answer_recall(Client *client, const Inbound *inbound) {
  Recalled recalled = recall(inbound->link, inbound->identity);
  message_recalled(&client->news, &recalled);
  array_free(&recalled.people);
  client_send_last_news(client);
}

static void answer_stranger(Client *client, const Inbound *inbound) {
  if (inbound->is_recall) {
    answer_recall(client, inbound);
    return;
  }
  if (inbound->input.number != PROTOCOL) {
    deny(client, "The host runs another version of Blockyard. Reload the page.", NULL);
    return;
  }
  Admission admission = admission_decide(inbound->input.text, inbound->link, inbound->identity);
  if (admission.person)
    welcome(client, &admission);
  else
    deny(client, admission.problem.message, admission.ask);
}

static void answer_player(Client *client, const Inbound *inbound) {
  Player *player = client->player;
  const Reader *file = &inbound->file;
  if (inbound->kind != INBOUND_PLAY) intake_release(&client->intake, player);
  if (inbound->kind == INBOUND_PLAY)
    intake_play(&client->intake, player, &inbound->input);
  else if (inbound->kind == INBOUND_DOWNLOAD)
    net_options->download(player);
  else if (inbound->kind == INBOUND_UPLOAD)
    net_options->upload(player, inbound->input.text, file->at, (size_t)(file->end - file->at));
  else if (inbound->kind == INBOUND_RENAME)
    profile_ask_rename(player, inbound->input.text);
  else if (inbound->kind == INBOUND_RELINK)
    profile_replace_link(player);
  else if (player->editor.admin)
    net_options->console(player, inbound->input.text);
  else
    client_output(player, "console", "The console is for admins.", true);
}

void requests_answer(Client *client, const Inbound *inbound) {
  if (client->player)
    answer_player(client, inbound);
  else
    answer_stranger(client, inbound);
}
