#include "base/memory.h"
#include "cli/bindings/bindings.h"
#include "cli/folder.h"
#include "lua/own_lua.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ARGUMENTS = 1, ENVIRONMENT, LOG, SECONDS, FILE_SIZE };
enum { CANNOT_START = 127, POLL_MICROSECONDS = 5000 };
#define MEMORY_LIMIT ((rlim_t)2 << 30)

static void set_environment(lua_State *L) {
  for (lua_pushnil(L); lua_next(L, ENVIRONMENT); lua_pop(L, 1)) {
    if (lua_isstring(L, -1))
      setenv(lua_tostring(L, -2), lua_tostring(L, -1), true);
    else
      unsetenv(lua_tostring(L, -2));
  }
}

// A new session has no terminal to ask questions at. The alarm outlasts exec, and also this process's parent.
static _Noreturn void become(lua_State *L, char **arguments, int log) {
  rlim_t file_size = (rlim_t)lua_tointeger(L, FILE_SIZE);
  sigset_t none;
  sigemptyset(&none);
  set_environment(L);
  setsid();
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_size, file_size});
  setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY_LIMIT, MEMORY_LIMIT});
  signal(SIGXFSZ, SIG_IGN);
  signal(SIGALRM, SIG_DFL);
  sigprocmask(SIG_SETMASK, &none, NULL);
  alarm((unsigned)lua_tointeger(L, SECONDS));
  execvp(arguments[0], arguments);
  _exit(CANNOT_START);
}

// The child is reaped only after its group has been killed, so that the group's number is still its own.
static const char *await(pid_t child) {
  siginfo_t end = {0};
  while (waitid(P_PID, (id_t)child, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && !end.si_pid && !folder_is_interrupted())
    usleep(POLL_MICROSECONDS);
  kill(child, SIGKILL);
  kill(-child, SIGKILL);
  waitpid(child, NULL, 0);
  if (!end.si_pid) return "interrupted";
  if (end.si_code != CLD_EXITED) return end.si_status == SIGALRM ? "late" : "failed";
  return end.si_status == 0 ? "done" : end.si_status == CANNOT_START ? "missing" : "failed";
}

static int l_run(lua_State *L) {
  const char *log_path = luaL_checkstring(L, LOG);
  int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (log < 0) return luaL_error(L, "cannot write %s: %s", log_path, strerror(errno));
  size_t count = lua_rawlen(L, ARGUMENTS);
  char **arguments = must_alloc((count + 1) * sizeof *arguments);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, ARGUMENTS, (lua_Integer)i + 1);
    arguments[i] = (char *)lua_tostring(L, -1); // The list keeps it alive.
    lua_pop(L, 1);
  }
  signal(SIGCHLD, SIG_DFL);
  pid_t child = count ? fork() : -1;
  if (child == 0) become(L, arguments, log);
  free(arguments);
  close(log);
  lua_pushstring(L, child < 0 ? "missing" : await(child));
  return 1;
}

const luaL_Reg child_bindings[] = {{"run", l_run}, {NULL, NULL}};
