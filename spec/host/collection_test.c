// Which stretches of CPU time are reported as one long garbage collection.
#include "check.h"
#include "lua/allocator.h"
#include "lua/budget.h"

static int reports;

static void count_report(const Vm *vm, double seconds) {
  (void)vm, (void)seconds;
  reports++;
}

static Vm *open_and_spend_a_second(void) {
  Vm *vm = vm_open(allocator_reallocate, vm_bytes(16), "test", NULL);
  budget_on_long_collection = count_report;
  reports = 0;
  budget_charge(1000000);
  return vm;
}

static void a_second_that_ends_with_a_collection_is_reported(void) {
  Vm *vm = open_and_spend_a_second();
  lua_gc(vm->L, LUA_GCCOLLECT);
  int seen = reports;
  vm_close(vm);
  CHECK(seen == 1);
}

static void the_work_before_a_state_is_closed_is_not(void) {
  vm_close(open_and_spend_a_second());
  CHECK(reports == 0);
}

int main(void) {
  RUN(a_second_that_ends_with_a_collection_is_reported);
  RUN(the_work_before_a_state_is_closed_is_not);
  return check_summary();
}
