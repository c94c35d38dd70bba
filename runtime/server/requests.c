#include "server/requests.h"
#include "base/log.h"
#include "play/session.h"
#include "server/admission.h"
#include "server/clock.h"
#include "server/limits.h"
#include "server/metrics.h"
#include "server/options.h"
#include "server/page_files.h"
#include "server/profile.h"
#include "server/recall.h"
#include "server/troubles.h"
#include "wire/messages.h"
#include "wire/protocol.h"

// In a pile of blocks, one search for a way out can take most of a second. So each player's searches may take only this
// share of the host's time, after a first moment.
#define ESCAPE_SHARE 0.05
#define FREE_ESCAPE_SECONDS 0.05

static void deny(Client *client, const char *reason, const char *ask) {
  if (*reason) {
    metrics.denials++;
    client_log_stranger(client, "was turned away", reason);
  }
  message_denied(&client->outbound.news, reason, ask);
  client_send_last_news(client);
}

static void welcome(Client *client, const Admission *admission, const Inbound *join) {
  metrics.joins++;
  Player *player = client->player = player_join(admission->person, admission->admin, client_notify, client);
  log_event("%s joined from %s%s", player_name(player), client->peer, admission->admin ? " as an admin" : "");
  admission_apply_lock();
  client_start_loading(client, join);
  profile_send(player);
  troubles_tell(player);
}

static void answer_recall(Client *client, const Inbound *inbound) {
  Recalled recalled = recall_halves(inbound->link, inbound->identity);
  message_recalled(&client->outbound.news, &recalled);
  array_free(&recalled.people);
  client_send_last_news(client);
}

// A join that the network held up must not put out the same page's later one.
static bool is_superseded(const Instance *person, const Inbound *join) {
  enum { MOST_ATTEMPTS_APART = 1000 };
  const Player *player = player_find(people_id(person));
  uint64_t current = player ? ((const Client *)player->connection)->attempt : 0;
  return current > join->attempt && current - join->attempt < MOST_ATTEMPTS_APART;
}

// A page that is turned away gives up, so one that only has to wait is dropped instead.
static bool answer_stranger(Client *client, const Inbound *inbound, Problem *problem) {
  if (inbound->is_recall) {
    answer_recall(client, inbound);
    return true;
  }
  if (inbound->input.number != PROTOCOL || (inbound->version && strcmp(inbound->version, page_version()) != 0)) {
    deny(client, "The host runs another version of Blockyard. Reload the page.", NULL);
    return true;
  }
  Admission admission = admission_decide(inbound->input.text, inbound->link, inbound->identity);
  if (!admission.person)
    deny(client, admission.problem.message, admission.ask);
  else if (is_superseded(admission.person, inbound))
    deny(client, "This page has joined again since.", NULL);
  else if (intake_join(&client->intake, people_id(admission.person), clock_now()))
    welcome(client, &admission, inbound);
  else
    return fail(problem, "%s joins too often", admission.person->name->bytes);
  return true;
}

static bool upload(Player *player, const Inbound *inbound, Problem *problem) {
  if (reader_length(inbound->bytes) > megabytes(limits.upload_mb)) return fail(problem, "a file over the size limit");
  play_input(player, &inbound->input);
  net_options->upload(player, inbound->input.text, inbound->bytes.at, reader_length(inbound->bytes));
  return true;
}

static void run_line(Player *player, const Input *input) {
  if (player->editor.admin)
    net_options->console(player, (int64_t)input->number, input->text);
  else
    client_output(player, "console", "The console is for admins.", true);
}

static void get_out(Client *client, const Input *input) {
  Allowance *seconds = &client->intake.usage->escape_seconds;
  double began = clock_now();
  if (allowance_drain(seconds, began, ESCAPE_SHARE) > FREE_ESCAPE_SECONDS) {
    player_say(client->player, "The last search for a way out took long. Try again in a few seconds.");
    return;
  }
  play_input(client->player, input);
  seconds->used += clock_now() - began;
}

bool requests_answer(Client *client, const Inbound *inbound, Problem *problem) {
  Player *player = client->player;
  const Input *input = &inbound->input;
  switch (inbound->kind) {
  case INBOUND_RUNTIME: return stream_read(client->outbound.stream, (ChannelId)input->number, inbound->bytes, problem);
  case INBOUND_UPLOAD: return upload(player, inbound, problem);
  case INBOUND_JOIN: return answer_stranger(client, inbound, problem);
  case INBOUND_PLAY:
    if (input->kind == INPUT_GET_OUT)
      get_out(client, input);
    else
      play_input(player, input);
    break;
  case INBOUND_CONSOLE: run_line(player, input); break;
  case INBOUND_RENAME: profile_ask_rename(player, input->text); break;
  case INBOUND_RELINK: profile_replace_link(player); break;
  case INBOUND_DOWNLOAD: break; // inbound_read_on_server has refused it.
  }
  return true;
}
