// Fails a pack's first allocation, then its second, and so on until it gets through.
#include "check.h"
#include "cli/native.h"
#include "pack/pack.h"
#include "play/player.h"
#include "play/session.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "world/people.h"
#include <limits.h>

static lua_Alloc real_allocator;
static long allocations_left;
static int last_fault;

static void *failing_allocator(void *vm, void *block, size_t old_size, size_t size) {
  bool grows = size > (block ? old_size : 0);
  if (grows && allocations_left-- <= 0 && budget_refuse_allocation()) return NULL;
  return real_allocator(vm, block, old_size, size);
}

static void on_refused(Process *process, const Refusal *refusal, const char *traceback) {
  (void)process;
  (void)traceback;
  last_fault = last_fault ? -1 : refusal->code % 16;
  if (last_fault != FAULT_MEMORY) puts(refusal->problem.message);
}

static void ignore(Player *player, const Notice *notice) {
  (void)player;
  (void)notice;
}

static int halves_in_the_world(void) {
  int count = 0;
  instance_each_within (item, world_service(CLASS_WORKSPACE)) count += strcmp(item->name->bytes, "Half") == 0;
  return count;
}

// The stock tools' garbage is collected too, so that the count does not depend on when their collector ran.
static size_t instances_after_collecting(const Vm *vm) {
  array_each (process, &processes) lua_gc((*process)->budget.vm->L, LUA_GCCOLLECT);
  if (vm) lua_gc(vm->L, LUA_GCCOLLECT);
  world_collect();
  return world_instance_count();
}

static void run_every_thread(void) {
  scheduler_settle();
  while (scheduler_has_due_thread()) host_tick(scheduler_now() + TICK_SECONDS);
}

static void sweep(const char *name) {
  Program *program = pack_find_program(name);
  Problem problem;
  for (long allowed = 0;; allowed++) {
    host_reset();
    Player *ana = player_join(people_add("Ana", &problem), false, ignore, NULL);
    Editor *editor = program->kind == PROGRAM_TOOL ? &ana->editor : NULL;
    host_tick(1);
    size_t instances = instances_after_collecting(NULL);
    CHECK(manager_start(program, editor, &problem));
    Vm *vm = manager_find(program, editor)->budget.vm;
    real_allocator = lua_getallocf(vm->L, NULL);
    lua_setallocf(vm->L, failing_allocator, vm);
    allocations_left = allowed;
    last_fault = 0;
    run_every_thread();
    if (!last_fault) {
      CHECK(allowed > 100 && halves_in_the_world() == 2);
      return;
    }
    CHECK(last_fault == FAULT_MEMORY && !manager_find(program, editor));
    CHECK(halves_in_the_world() == 2 * (int)ana->editor.commits);

    allocations_left = LONG_MAX; // and the same state still works
    CHECK(manager_start(program, editor, &problem));
    last_fault = 0;
    run_every_thread();
    CHECK(!last_fault && halves_in_the_world() >= 2);
    manager_stop(program, editor);
    CHECK(instances_after_collecting(vm) == instances + 4 * ana->editor.commits);
  }
}

static void a_tool_stops_cleanly_at_any_allocation(void) { sweep("Frail"); }
static void a_service_stops_cleanly_at_any_allocation(void) { sweep("FrailService"); }

int main(void) {
  static const ProcessWatcher watcher = {.refused = on_refused};
  HostOptions options = {.frozen_time = true};
  Problem problem;
  array_push(&options.packs, "spec/host/frail");
  if (!native_open(&options, &problem)) return puts(problem.message);
  process_watch(&watcher);
  RUN(a_tool_stops_cleanly_at_any_allocation);
  RUN(a_service_stops_cleanly_at_any_allocation);
  host_close(&problem);
  array_free(&options.packs);
  return check_summary();
}
