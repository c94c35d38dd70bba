// The only way into a script's code. Threads are resumed here, so that the budget always knows which one runs.
#pragma once
#include "lua/vm.h"

// What a suspended thread is waiting for. It is cancelled when the thread is resumed, closed or stopped.
typedef struct ThreadWait {
  void (*cancel)(struct ThreadWait *wait); // must set the thread's slot to NULL
  int arguments;                           // already on the thread's stack, to be passed when it resumes
} ThreadWait;

// Each thread has a slot that holds its wait, or NULL. In a thread that a stop has ended, it holds a mark instead.
static inline ThreadWait **thread_slot(lua_State *thread) { return lua_getextraspace(thread); }

// As coroutine.status, seen from the thread L. Only a suspended thread can be resumed.
typedef enum { THREAD_SUSPENDED, THREAD_RUNNING, THREAD_NORMAL, THREAD_DEAD } ThreadStatus;
ThreadStatus thread_status(lua_State *L, lua_State *thread);
const char *thread_status_name(ThreadStatus status);

// As lua_resume, under the running budget.
int thread_resume(lua_State *thread, lua_State *from, int arguments, int *results);
// Closes a suspended or dead thread. Returns a status as lua_resetthread does.
int thread_close(lua_State *L, lua_State *thread);

// An empty thread for one call. Most calls end without yielding, and their thread is then used for the next.
lua_State *thread_borrow(Vm *vm);
void thread_give_back(Vm *vm, lua_State *thread);
// Makes sure that thread_borrow never returns this thread again.
void thread_prevent_reuse(lua_State *thread);
