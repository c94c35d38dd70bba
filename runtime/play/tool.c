#include "play/tool.h"
#include "pack/pack.h"
#include "play/payload.h"
#include "play/player_state.h"
#include "play/settings.h"
#include "play/window.h"
#include "process/choices.h"
#include "process/manager.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include <stdio.h>

enum { OUTPUT_PER_SECOND = 20, OUTPUT_BURST = 200, SEND_BURST_SECONDS = 2 };

enum {
  SEND_BYTES_LIMIT = 15 << 20, // This leaves room within the largest message that the server takes.
  BYTES_PER_SEND = 128 << 10,  // A larger message counts as several,
  ENTRIES_PER_SEND = 2000,     // and so does one with more entries.
};

bool (*tool_send_away)(const Origin *origin, const Value *values, int count, double cost);

bool player_has_tools(const Player *player) { return instance_is_on(player->instance, PROP_TOOLS_ENABLED); }

static void started(Process *process) {
  Player *player = player_of(process);
  if (!player) return;
  array_push(&player->tools, process);
  player_mark(player, DIRTY_TOOLS);
  if (!player_has_tools(player)) player->state->tools_switched = true;
}

static void stopped(Process *process) {
  Player *player = player_of(process);
  if (!player) {
    array_each (each, &players) window_close_all(*each, process);
    return;
  }
  window_close_all(player, process);
  if (process->play) world_release(process->play);
  array_remove_value(&player->tools, process);
  player_mark(player, DIRTY_TOOLS | DIRTY_OVERLAY);
}

// As in Roblox, what a game prints waits in the console. Its errors interrupt only an admin, who may be writing it.
static bool is_quiet(const Process *process, bool is_error) {
  return script_options.serving && process_is_local(process) && !(is_error && process->editor->admin);
}

static void output(Process *process, const char *text, size_t length, bool is_error) {
  Player *player = player_of(process);
  if (!player || !allowance_take(&player->state->outputs, scheduler_now(), 1, OUTPUT_PER_SECOND, OUTPUT_BURST)) return;
  char line[NOTICE_TEXT_LIMIT + 1];
  snprintf(line, sizeof line, "%.*s", length < sizeof line ? (int)length : NOTICE_TEXT_LIMIT, text);
  const char *source = tool_is_listed(process->program) ? pack_name_of_tool(process->program) : process->program->name;
  player_notify(player, (Notice){NOTICE_OUTPUT, .source = source, .text = line, .is_error = is_error,
                                 .is_quiet = is_quiet(process, is_error)});
}

static void refused(Process *process, const Refusal *refusal, const char *traceback) {
  Player *player = player_of(process);
  if (player && !(refusal->code % 16 == FAULT_ERROR && is_quiet(process, true))) player_refuse(player, refusal);
  if (!traceback) return;
  char *report = must_format("%s\n%s", refusal->problem.message, traceback);
  output(process, report, strlen(report), true);
  free(report);
}

const ProcessWatcher tools_watcher = {started, stopped, refused, output};

static void turn(Player *player, Program *program, bool running) {
  Problem problem;
  if (!running)
    manager_stop(program, &player->editor);
  else if (!manager_start(program, &player->editor, &problem))
    player_say(player, problem.message);
}

#define each_listed_tool(program)                                                                                      \
  array_each (pack, &packs)                                                                                            \
    array_each (program, &(*pack)->programs)                                                                           \
      if (tool_is_listed(*program))

void tools_catch_up(Player *player) {
  if (!manager_runs_here(PROGRAM_TOOL)) player->state->tools_switched = false;
  if (!player->state->tools_switched) return;
  bool enabled = player_has_tools(player);
  each_listed_tool(program) {
    bool starts_by_itself = (*program)->enabled && choice_of(*program, &player->editor) != CHOICE_STOPPED;
    if (!enabled || starts_by_itself) turn(player, *program, enabled);
  }
  player->state->tools_switched = false;
  player_mark(player, DIRTY_TOOLS);
}

bool tools_key(Player *player, const char *key) {
  if (!player_has_tools(player)) return false;
  each_listed_tool(program) {
    if (!(*program)->key || strcmp((*program)->key, key) != 0) continue;
    turn(player, *program, !manager_find(*program, &player->editor));
    return true;
  }
  return false;
}

void tools_switch(Player *player, const char *name, bool running) {
  Program *program = pack_find_tool(name);
  if (!program || !tool_is_listed(program)) return;
  if (running && !player_has_tools(player))
    player_say(player, "Your tools are turned off for now.");
  else
    turn(player, program, running);
}

// Returns whether any of those tools listens.
static bool nudge_those(const Player *player, bool start_by_themselves, Value direction) {
  bool is_heard = false;
  array_each (tool, &player->tools) {
    Signal nudged = signal_of((*tool)->self, EVENT_NUDGED);
    if ((*tool)->program->enabled != start_by_themselves || !signal_is_heard(nudged)) continue;
    signal_fire(nudged, &direction, 1);
    is_heard = true;
  }
  return is_heard;
}

void tools_nudge(const Player *player, Value direction) {
  if (!nudge_those(player, false, direction)) nudge_those(player, true, direction);
}

bool tools_cancel(Player *player) {
  bool was_busy = world_find(player->state->handles) != NULL;
  player->state->handles = 0;
  array_each (tool, &player->tools) {
    was_busy |= (*tool)->draft.edits.count > 0;
    draft_clear(&(*tool)->draft);
    signal_fire(signal_of((*tool)->self, EVENT_CANCELLED), NULL, 0);
  }
  return was_busy;
}

bool tools_are_dragging(const Player *player) {
  const struct PlayerState *state = player->state;
  return state->buttons[0] || state->buttons[1] || world_find(state->handles);
}

Instance *tool_mouse(Process *process) {
  if (process->play) return process->play;
  Instance *mouse = world_create(CLASS_MOUSE);
  process_adopt(process, mouse);
  world_hold(mouse);
  return process->play = mouse;
}

void tools_free_pointer(Player *player) {
  each_listed_tool(program) if (strcmp((*program)->group, "pointer") == 0 && manager_find(*program, &player->editor))
      turn(player, *program, false);
}

void tools_leave(Player *player) {
  manager_player_left(&player->editor);
  array_free(&player->tools);
}

ToolChoices tools_choices(const Player *player) {
  ToolChoices choices = {0};
  if (!manager_runs_here(PROGRAM_TOOL) || !player_has_tools(player) || player->state->tools_switched) return choices;
  each_listed_tool(program) {
    bool running = manager_find(*program, &player->editor) != NULL;
    if (running != (*program)->enabled) array_push(&choices, (ToolChoice){program_full_name(*program), running});
  }
  return choices;
}

void tool_choices_free(ToolChoices *choices) {
  array_each (choice, choices) free(choice->name);
  array_free(choices);
}

void tools_restore(Player *player, const ToolChoices *choices) {
  array_each (choice, choices) tools_switch(player, choice->name, choice->running);
}

bool tools_select(const Player *player) {
  array_each (tool, &player->tools)
    if ((*tool)->program->selects) return true;
  return false;
}

bool tools_hold_pointer(const Player *player) {
  array_each (tool, &player->tools)
    if (tool_is_listed((*tool)->program) && strcmp((*tool)->program->group, "pointer") == 0) return true;
  return false;
}

double tool_send_burst(void) { return sends_per_second * SEND_BURST_SECONDS; }

// How many messages these values count as; INFINITY if they are too much for one.
static double cost_to_send(const Player *player, Value *values, int count) {
  Payload size = payload_measure(values, count, player->instance);
  if (!payload_fits(size, SEND_BYTES_LIMIT)) return INFINITY;
  return fmin(tool_send_burst(), fmax(1, fmax(size.bytes / BYTES_PER_SEND, size.entries / ENTRIES_PER_SEND)));
}

static void deliver(const Origin *origin, const Value *arguments, int count) {
  array_each (process, &processes)
    if (!process_is_tool(*process) && (*process)->program->origin == origin)
      signal_fire(signal_of((*process)->self, EVENT_RECEIVED), arguments, count);
}

bool tool_send(Process *process, Value *arguments, int count) {
  const Origin *origin = process->program->origin;
  double cost = cost_to_send(player_of(process), arguments, count);
  if (!allowance_take(&player_of(process)->state->sends, scheduler_now(), cost, sends_per_second, tool_send_burst()))
    return false;
  if (tool_send_away) return tool_send_away(origin, arguments + 1, count - 1, cost);
  deliver(origin, arguments, count);
  return true;
}

// One burst may have waited for the link, and come together with the next.
void tool_receive(Player *player, const Origin *origin, Value *arguments, int count) {
  double cost = cost_to_send(player, arguments, count);
  if (allowance_take(&player->state->sends, scheduler_now(), cost, sends_per_second, 2 * tool_send_burst()))
    deliver(origin, arguments, count);
}
