// libedit blocks in the middle of an escape sequence, so it gets a thread of its own, and hands lines over through a
// socket. The main thread reads that just as it reads a piped standard input.
#include "cli/console/input.h"
#include "base/log.h"
#include "base/memory.h"
#include "store/thread.h"
#include <errno.h>
#include <event2/buffer.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

enum { LINE_LIMIT = 1 << 20, HISTORY_LINES = 500, MAIN_END = 0, EDITOR_END = 1 };

static void (*line_handler)(const char *line);
static struct event *readable;
static struct evbuffer *unread;

static bool has_editor;
static int channel[2];
static pthread_t editor_thread;
static pthread_mutex_t screen = PTHREAD_MUTEX_INITIALIZER; // the editor holds it, except while it waits
static EditLine *editing;                                  // NULL while no prompt is shown

static void erase_prompt(void) {
  fputs("\r\033[K", stdout);
  fflush(stdout);
}

void console_write(FILE *stream, const char *line) {
  pthread_mutex_lock(&screen);
  if (editing) erase_prompt();
  fprintf(stream, "%s\n", line);
  fflush(stream);
  clearerr(stream); // a reader that has gone away does not stop the world
  if (editing) el_set(editing, EL_REFRESH);
  pthread_mutex_unlock(&screen);
}

// Returns false at the end of the input, and once the main thread has closed its end.
static bool await_byte(char *byte) {
  struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {channel[EDITOR_END], POLLIN, 0}};
  pthread_mutex_unlock(&screen);
  while (poll(sources, COUNT_OF(sources), -1) < 0 && errno == EINTR) continue;
  pthread_mutex_lock(&screen);
  return !sources[1].revents && read(STDIN_FILENO, byte, 1) == 1; // NOLINT(*BlockInCriticalSection): it is ready
}

static int read_character(EditLine *editor, wchar_t *character) {
  (void)editor;
  mbstate_t state = {0};
  for (char byte; await_byte(&byte);) {
    size_t result = mbrtowc(character, &byte, 1, &state);
    if (result == (size_t)-1) state = (mbstate_t){0};
    if (result <= 1) return 1;
  }
  return 0;
}

static char *prompt(EditLine *editor) {
  (void)editor;
  return "> ";
}

static void edit_lines(EditLine *editor, History *past) {
  for (bool wanted = true; wanted;) {
    int length;
    pthread_mutex_lock(&screen);
    editing = editor;
    const char *line = el_gets(editor, &length);
    editing = NULL;
    pthread_mutex_unlock(&screen);
    if (line && *line != '\n') history(past, &(HistEvent){0}, H_ENTER, line);
    wanted = line && write(channel[EDITOR_END], line, strlen(line)) > 0;
  }
}

static void *run_editor(void *unused) {
  locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL);
  if (locale) uselocale(locale);
  History *past = history_init();
  history(past, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
  EditLine *editor = el_init("blockyard", stdin, stdout, stderr);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_PROMPT, prompt);
  el_set(editor, EL_HIST, history, past);
  el_set(editor, EL_GETCFN, read_character);
  edit_lines(editor, past);
  el_end(editor);
  history_end(past);
  erase_prompt();
  shutdown(channel[EDITOR_END], SHUT_WR);
  uselocale(LC_GLOBAL_LOCALE);
  if (locale) freelocale(locale);
  return unused;
}

// Returns false at the end of the input.
static bool read_lines(evutil_socket_t source) {
  int got = evbuffer_read(unread, source, -1);
  if (got == 0 && evbuffer_get_length(unread) > 0) evbuffer_add(unread, "\n", 1);
  for (char *line; (line = evbuffer_readln(unread, NULL, EVBUFFER_EOL_CRLF)); free(line)) line_handler(line);
  if (evbuffer_get_length(unread) > LINE_LIMIT)
    log_event("the console is closed: a line was over %d KB", LINE_LIMIT >> 10);
  return evbuffer_get_length(unread) <= LINE_LIMIT && (got > 0 || (got < 0 && (errno == EINTR || errno == EAGAIN)));
}

static void on_readable(evutil_socket_t source, short what, void *context) {
  (void)what, (void)context;
  if (read_lines(source)) return;
  event_del(readable);
  if (has_editor) console_write(stdout, "The console is closed, and the world runs on. Ctrl+C stops it.");
}

static bool start_editor(void) {
  if (!isatty(STDOUT_FILENO) || socketpair(AF_UNIX, SOCK_STREAM, 0, channel) != 0) return false;
  return thread_start(&editor_thread, run_editor, NULL) == 0;
}

void console_input_open(struct event_base *base, void (*on_line)(const char *line)) {
  struct stat input;
  if (fstat(STDIN_FILENO, &input) != 0) return;
  line_handler = on_line;
  unread = evbuffer_new();
  while (S_ISREG(input.st_mode) && read_lines(STDIN_FILENO)) continue;
  bool is_our_terminal = isatty(STDIN_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
  if (!is_our_terminal && !S_ISFIFO(input.st_mode) && !S_ISSOCK(input.st_mode)) return;
  has_editor = is_our_terminal && start_editor();
  readable = event_new(base, has_editor ? channel[MAIN_END] : STDIN_FILENO, EV_READ | EV_PERSIST, on_readable, NULL);
  event_add(readable, NULL);
}

void console_input_close(void) {
  if (readable) event_free(readable);
  if (unread) evbuffer_free(unread);
  if (!has_editor) return;
  close(channel[MAIN_END]);
  pthread_join(editor_thread, NULL);
  close(channel[EDITOR_END]);
}
