// The functions that client/editor/host.ts calls. Each takes its texts in the buffer.
#include "lua/chunks.h"
#include "lua/trial.h"
#include "page/page.h"
#include "play/tool.h"
#include "play/written.h"
#include "wire/control.h"
#include "wire/programs/catalog.h"
#include "wire/programs/saved.h"
#include "wire/world/replica.h"
#include "world/record.h"

enum { CHECK_BYTES = 32 << 20, CHECK_MILLISECONDS = 50 };

#define SCRIPT "tool.lua"

static int compile_buffer(lua_State *L) {
  chunks_compile(L, SCRIPT, (const char *)page_buffer.data, page_buffer.length);
  return 0;
}

// Takes a script, and runs none of it. Leaves its first syntax error, or nothing.
PAGE_EXPORT("editor_check") void editor_check(void) {
  Problem problem;
  bool compiles = trial_run((Trial){SCRIPT, CHECK_BYTES, CHECK_MILLISECONDS}, compile_buffer, NULL, &problem);
  page_buffer.length = 0;
  if (!compiles) bytes_put(&page_buffer, problem.message, strlen(problem.message));
}

// Takes the name of a written tool's pack. Stops the tool, and takes it off the top bar.
PAGE_EXPORT("editor_unload") void editor_unload(void) {
  Reader in = bytes_span(&page_buffer);
  catalog_remove_own(record_read_text(&in));
  player_mark(NULL, DIRTY_TOOLS);
}

// Takes that name, and then a script. Puts the tool on the top bar, in the place of its last version.
PAGE_EXPORT("editor_load") void editor_load(bool selects, bool starts) {
  Reader in = bytes_span(&page_buffer);
  Text *name = record_read_text(&in);
  if (!replica_player || !written_is_pack_name(name)) return;
  editor_unload();
  Pack *pack = written_new_pack(name);
  Program *tool = pack->programs.items[0];
  tool->path = must_strdup(SCRIPT);
  tool->group = must_strdup("pointer");
  tool->description = must_strdup("A tool that you wrote.");
  tool->selects = selects;
  array_push(&pack->sources, (PackSource){.path = must_strdup(SCRIPT), .for_tools = true});
  bytes_put_span(&pack->sources.items->bytes, in);
  catalog_add_own(pack);
  if (starts) tools_switch(replica_player, pack_name_of_tool(tool), true);
}

static void pass_on_answer(Reader answer) {
  control_begin(&page_news, "shelf", 1);
  control_string("answer");
  msgpack_pack_bin_with_body(&control_packer, answer.at, reader_length(answer));
  control_end();
}

// Takes a request about saved items (play/saved.h). Its answer comes as a "shelf" message.
PAGE_EXPORT("editor_ask") void editor_ask(void) {
  saved_answer_script = pass_on_answer;
  saved_ask_server(bytes_span(&page_buffer), SAVED_SCRIPTS_TICKET);
}
