#include "pack/pack.h"
#include "play/input.h"
#include "play/kept.h"
#include "play/tool.h"
#include "play/written.h"
#include "process/scheduler.h"
#include "wire/commits/commits.h"
#include "wire/commits/request.h"
#include "wire/stream.h"
#include "world/record.h"

enum { SUPPORTS_LIMIT = 4096 }; // more messages than a page's outbox holds

typedef struct {
  Stream *stream;
  Player *player;
  Id leased_until;  // as the page was last told
  uint64_t steps;   // the player's count of commits, as the page would have it
  bool has_strayed; // the page's history may differ from the server's
} Commits;

static void *open_commits(Stream *stream, Player *player) {
  Commits *commits = must_alloc(sizeof *commits);
  commits->stream = stream;
  commits->player = player;
  commits->has_strayed = true;
  Refused *refused = &kept_for(player)->refused;
  if (refused->visit != stream_visit(stream)) *refused = (Refused){.visit = stream_visit(stream)};
  return commits;
}

// A dropped file is a step that the page knows nothing of.
static bool has_strayed(const Commits *commits) {
  return commits->has_strayed || commits->steps != commits->player->editor.commits;
}

static bool has_news(const void *state) {
  const Commits *commits = state;
  return has_strayed(commits) || stream_leases(commits->stream)[1].end != commits->leased_until;
}

static void put_news(void *state, Bytes *out, size_t budget) {
  (void)budget;
  Commits *commits = state;
  if (!has_news(commits)) return;
  const Lease *leases = stream_leases(commits->stream);
  size_t start = section_begin_channel(out, CHANNEL_COMMITS);
  for (int i = 0; i < 2; i++) {
    bytes_put_varint(out, leases[i].first);
    bytes_put_varint(out, leases[i].end);
  }
  bytes_put_byte(out, has_strayed(commits));
  section_end(out, start);
  commits->has_strayed = false;
  commits->steps = commits->player->editor.commits;
  commits->leased_until = leases[1].end;
}

// Returns NULL if the pack has gone, or has been reloaded without that tool. For a written tool, this makes a
// pack that the caller frees.
static const Program *read_tool(Reader *in, Pack **written) {
  Value pack_name = record_read_value(in), name = record_read_value(in);
  in->failed |= pack_name.type != VALUE_TEXT || name.type != VALUE_TEXT;
  if (!in->failed && written_is_pack_name(pack_name.text)) {
    *written = written_new_pack(pack_name.text);
    return (*written)->programs.items[0];
  }
  const Pack *pack = in->failed ? NULL : pack_named(pack_name.text->bytes);
  if (pack)
    array_each (program, &pack->programs)
      if (tool_is_listed(*program) && strcmp((*program)->name, name.text->bytes) == 0) return *program;
  return NULL;
}

static bool rests_on_refused(const Commits *commits, Reader *in) {
  const Refused *refused = &kept_for(commits->player)->refused;
  bool rests = false;
  for (uint64_t number, count = 0; !in->failed && (number = reader_varint(in));) {
    in->failed |= ++count > SUPPORTS_LIMIT;
    for (size_t i = 0; i < COUNT_OF(refused->numbers); i++) rests |= refused->numbers[i] == number;
  }
  return rests && !in->failed;
}

static void note_refused(Commits *commits) {
  Refused *refused = &kept_for(commits->player)->refused;
  memmove(refused->numbers + 1, refused->numbers, sizeof refused->numbers - sizeof *refused->numbers);
  refused->numbers[0] = stream_handled(commits->stream);
  commits->has_strayed = true;
}

static bool refuse(Refusal *refusal, const Program *tool, const char *reason) {
  refusal_begin(refusal, tool ? tool->number : 0, RUNG_ALLOWED);
  return fail(&refusal->problem, "%s", reason);
}

static bool submit(Player *player, const Program *tool, const Draft *draft, RequestForm form, uint64_t step_token,
                   Refusal *refusal) {
  if (!tool) return refuse(refusal, tool, "That tool is no longer installed");
  if (!player_has_tools(player)) return refuse(refusal, tool, "Your tools are turned off for now");
  Problem problem;
  if (written_is_pack_name(tool->origin->name) && !written_check_allowed(&player->editor, &problem))
    return refuse(refusal, tool, problem.message);
  if (form == REQUEST_UNLEASED) return refuse(refusal, tool, "The new blocks have numbers that are not this page's");
  Request request = program_request(tool, &player->editor, draft, actor->maker);
  request.step_token = step_token;
  return ladder_submit(&request, refusal);
}

static bool use_serial(void *stream, Id serial) { return stream_use_serial(stream, serial); }

static bool read_commit(Commits *commits, uint64_t step_token, Reader in) {
  Pack *written = NULL;
  const Program *tool = read_tool(&in, &written);
  Draft draft = {0};
  Refusal refusal;
  RequestForm form = in.failed ? REQUEST_MALFORMED : request_read(in, &draft, use_serial, commits->stream);
  if (form != REQUEST_MALFORMED && !submit(commits->player, tool, &draft, form, step_token, &refusal))
    player_refuse(commits->player, &refusal);
  draft_clear(&draft);
  if (written) pack_free(written);
  return form != REQUEST_MALFORMED;
}

// The request's new instances have a maker of their own, so that it can claim no other detached instance.
static bool read_commit_as_maker(Commits *commits, uint64_t step_token, Reader in) {
  Actor maker = {0};
  actor_register(&maker);
  const Actor *before = actor_switch(&maker);
  size_t mark = value_mark_temporaries();
  bool is_sound = read_commit(commits, step_token, in);
  value_drop_temporaries_since(mark);
  actor_switch(before);
  actor_unregister(&maker);
  world_collect();
  return is_sound;
}

static bool read_step(Commits *commits, CommitsKind kind, Reader in) {
  uint64_t step_token = kind == COMMITS_JOINABLE ? reader_varint(&in) : 0;
  if (kind == COMMITS_COMMIT || step_token) return read_commit_as_maker(commits, step_token, in);
  if (kind > COMMITS_REDO || in.failed || !reader_is_empty(in)) return false;
  play_input(commits->player, &(Input){.kind = kind == COMMITS_UNDO ? INPUT_UNDO : INPUT_REDO});
  return true;
}

// What rests on a refused commit is taken back with it, and the player is told only of the first. So the undo of a
// refused commit does not take back the one before.
static bool read_message(void *state, Reader in, Problem *problem) {
  Commits *commits = state;
  uint64_t before = commits->player->editor.commits;
  CommitsKind kind = reader_byte(&in);
  if (!rests_on_refused(commits, &in) && !read_step(commits, kind, in)) return fail(problem, "a commit was malformed");
  if (commits->player->editor.commits == before)
    note_refused(commits);
  else
    commits->steps++;
  return true;
}

const ServerChannel commits_server = {
    .open = open_commits, .close = free, .read = read_message, .put = put_news, .has_news = has_news};
