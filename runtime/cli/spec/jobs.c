#include "cli/spec/jobs.h"
#include "base/system.h"
#include "cli/source.h"
#include "cli/spec/children.h"
#include "cli/spec/compile_cache.h"
#include "cli/spec/coverage.h"
#include "cli/spec/testez/find.h"
#include "cli/spec/testez/projects.h"
#include "cli/spec/worker.h"
#include "edit/fingerprint.h"
#include "process/script.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// While more than WAITING_LIMIT bytes wait for their turn to be shown, only the first job is read.
enum { READ_BYTES = 64 << 10, WAITING_LIMIT = 64 << 20, POLL_MILLISECONDS = 250 };
// A worker ends an overdue case itself, once its budget is spent. It hangs if that takes so much more CPU time.
enum { SPARE_SECONDS = 20, LEAST_IDLE_SECONDS = 3 };

typedef enum { JOB_WAITING, JOB_RUNNING, JOB_ENDED } JobState;

typedef struct {
  Work work;
  JobState state;
  Child child;
  Bytes inbox;          // frames that have yet to be shown
  size_t scanned;       // how many of those bytes are whole frames, which have been noted
  char *file, *step;    // what it is in the middle of
  size_t results;       // how many it has sent
  bool is_in_case;      // it has begun a step, and sent no result since
  double cpu, step_cpu; // its CPU time when it was last looked at, and when the step began
  double idle;          // seconds for which that has stood still
  Problem failure;      // empty unless it crashed or hung
} Job;

static struct Run {
  const SpecOptions *options;
  Report *report;
  Array(Job *) jobs; // in the order of the report; each leaves once it is shown
  Array(Job *) running;
  size_t waiting_bytes;
  Map logged;                   // the fingerprints of the lines that earlier jobs put in the log
  Array(uint64_t) newly_logged; // and of those of the job being shown
} run;

static void set_step(Job *job, const char *file, const char *step) {
  free(job->file);
  free(job->step);
  job->file = must_strdup(file);
  job->step = must_strdup(step);
  job->step_cpu = job->cpu;
}

static Job *add_job(size_t place, const char *file) {
  Job *job = must_alloc(sizeof *job);
  array_push(&job->work.files, must_strdup(file));
  set_step(job, file, "loading the file");
  array_insert(&run.jobs, place, job);
  return job;
}

static void free_job(Job *job) {
  paths_free(&job->work.files);
  cases_free(&job->work.cases);
  bytes_free(&job->inbox);
  free(job->file);
  free(job->step);
  free(job);
}

// The caller frees it. A file that cannot be read is a project by itself.
static char *project_of(const char *path) {
  Source source;
  if (!source_open(&source, path, &(Problem){0})) return must_strdup(path);
  testez_set_root(&source);
  char *root = must_strdup(source.root);
  source_close(&source);
  return root;
}

// TestEZ's files come last, and those of one project share a job.
static void plan_jobs(const Paths *files) {
  Paths roots = {0};
  size_t own = 0;
  array_each (file, files) {
    if (!testez_is_file(*file)) {
      add_job(own++, *file);
      continue;
    }
    char *root = project_of(*file);
    size_t at = 0;
    while (at < roots.count && strcmp(roots.items[at], root) != 0) at++;
    if (at < roots.count) {
      array_push(&run.jobs.items[own + at]->work.files, must_strdup(*file));
      free(root);
    } else {
      array_push(&roots, root);
      add_job(own + at, *file)->work.is_testez = true;
    }
  }
  paths_free(&roots);
}

// Moves the job's cases from `first` on into new jobs, which follow it.
static void pass_on_cases(Job *job, size_t first) {
  Cases *cases = &job->work.cases;
  size_t place = 0;
  while (run.jobs.items[place] != job) place++;
  for (size_t at = first; at < cases->count; at++) {
    if ((at - first) % CASES_PER_JOB == 0) add_job(++place, job->work.files.items[0]);
    array_push(&run.jobs.items[place]->work.cases, cases->items[at]);
  }
  if (first < cases->count) cases->count = first;
}

static void note_frame(Job *job, Frame frame) {
  if (frame.kind == FRAME_BEGAN) {
    const char *file = frame_read_string(&frame.body);
    set_step(job, file, frame_read_string(&frame.body));
    job->is_in_case = true;
  } else if (frame.kind == FRAME_RESULT) {
    set_step(job, job->work.files.items[0], "running the file");
    job->is_in_case = false;
    job->results++;
  } else if (frame.kind == FRAME_LISTED) {
    frame_read_cases(frame.body, &job->work.cases);
    pass_on_cases(job, CASES_PER_JOB);
  } else if (frame.kind == FRAME_COVERAGE) {
    coverage_add(frame.body);
  } else if (frame.kind == FRAME_COMPILED) {
    compile_cache_add(frame.body);
  }
}

static void start_job(Job *job) {
  job->state = child_start(&job->child, &job->failure) ? JOB_RUNNING : JOB_ENDED;
  if (job->state == JOB_ENDED) return;
  if (!job->child.pid) worker_run(&job->work, run.options, job->child.pipe);
  array_push(&run.running, job);
}

static void end_job(Job *job) {
  int status = child_wait(&job->child);
  job->state = JOB_ENDED;
  if (!*job->failure.message && WIFSIGNALED(status))
    problem_set(&job->failure, "Blockyard crashed: %s", strsignal(WTERMSIG(status)));
  if (!*job->failure.message && status != 0)
    problem_set(&job->failure, "Blockyard stopped with exit status %d", WEXITSTATUS(status));
  if (!*job->failure.message) return;
  if (job->work.is_testez)
    problem_set(&job->failure, "%s. The project's other cases were not run", job->failure.message);
  if (job->results || job->is_in_case) pass_on_cases(job, job->results + job->is_in_case);
}

static void read_job(Job *job) {
  ssize_t length = read(job->child.pipe, bytes_extend(&job->inbox, READ_BYTES), READ_BYTES);
  job->inbox.length -= READ_BYTES - (length > 0 ? (size_t)length : 0);
  if (length > 0) run.waiting_bytes += (size_t)length;
  if (length == 0 || (length < 0 && errno != EINTR)) end_job(job);
  Reader unscanned = reader_of(job->inbox.data + job->scanned, job->inbox.length - job->scanned);
  for (Frame frame; frame_next(&unscanned, &frame);) note_frame(job, frame);
  job->scanned = job->inbox.length - reader_length(unscanned);
}

// Only CPU time and having none count, so that a busy machine fails no case.
static void check_progress(Job *job, double seconds) {
  const SpecOptions *options = run.options;
  double cpu = child_cpu_seconds(&job->child), budget_ms = options->host.budget_ms;
  if (cpu < 0) cpu = job->cpu + seconds;
  job->idle = cpu > job->cpu ? 0 : job->idle + seconds;
  job->cpu = cpu;
  if (job->idle > fmax(options->timeout, LEAST_IDLE_SECONDS))
    problem_set(&job->failure, "it hangs: nothing has run for %g s", fmax(options->timeout, LEAST_IDLE_SECONDS));
  if (cpu - job->step_cpu > options->timeout + (budget_ms ? budget_ms : OPERATOR_BUDGET_MS) / 1000 + SPARE_SECONDS)
    problem_set(&job->failure, "it hangs: still running long after %g s (see --timeout)", options->timeout);
  if (*job->failure.message) kill(job->child.pid, SIGKILL);
}

static void wait_for_jobs(void) {
  struct pollfd pipes[CHILDREN_LIMIT];
  for (size_t i = 0; i < run.running.count; i++) {
    const Job *job = run.running.items[i];
    bool is_read = run.waiting_bytes < WAITING_LIMIT || job == run.jobs.items[0];
    pipes[i] = (struct pollfd){is_read ? job->child.pipe : -1, POLLIN, 0};
  }
  double before = system_seconds();
  poll(pipes, run.running.count, POLL_MILLISECONDS);
  double seconds = fmin(system_seconds() - before, 2 * POLL_MILLISECONDS / 1000.0); // Ctrl+Z is not a hang.
  for (size_t i = 0; i < run.running.count; i++) {
    Job *job = run.running.items[i];
    if (pipes[i].fd >= 0) check_progress(job, seconds);
    if (pipes[i].revents) read_job(job);
  }
  array_keep(job, &run.running, (*job)->state == JOB_RUNNING);
}

// Each worker opens the packs anew, and would say the same of them again.
static bool is_news(Frame frame) {
  if (frame.kind != FRAME_LOGGED) return true;
  uint64_t key = fingerprint(0, frame.body) | 1;
  if (map_get(&run.logged, key)) return false;
  array_push(&run.newly_logged, key);
  return true;
}

static void show_frames(Job *job) {
  if (!job->scanned) return;
  Reader whole = reader_of(job->inbox.data, job->scanned);
  for (Frame frame; frame_next(&whole, &frame);)
    if (is_news(frame)) frame_show(frame, run.report);
  job->inbox.length -= job->scanned;
  memmove(job->inbox.data, job->inbox.data + job->scanned, job->inbox.length);
  run.waiting_bytes -= job->scanned;
  job->scanned = 0;
}

static void show_first_jobs(void) {
  while (run.jobs.count) {
    Job *job = run.jobs.items[0];
    show_frames(job);
    if (job->state != JOB_ENDED) return;
    if (*job->failure.message)
      report_add(run.report, (Result){job->file, job->step, job->failure.message, false, 0}, &(Bytes){0});
    run.waiting_bytes -= job->inbox.length;
    while (run.newly_logged.count) map_put(&run.logged, run.newly_logged.items[--run.newly_logged.count], &run);
    array_remove(&run.jobs, run.jobs.items);
    free_job(job);
  }
}

void jobs_run(const Paths *files, int at_once, const SpecOptions *options, Report *report) {
  run = (struct Run){options, report, .waiting_bytes = 0};
  plan_jobs(files);
  while (run.jobs.count) {
    for (size_t i = 0; i < run.jobs.count && run.running.count < (size_t)at_once; i++)
      if (run.jobs.items[i]->state == JOB_WAITING) start_job(run.jobs.items[i]);
    if (run.running.count) wait_for_jobs();
    show_first_jobs();
  }
  array_free(&run.jobs);
  array_free(&run.running);
  array_free(&run.newly_logged);
  map_free(&run.logged);
}
