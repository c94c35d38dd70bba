// Each moving part has a track of poses, and a time on the server's clock at which the picture shows it. That time aims
// to lag by the link's worst recent delay and by the track's longest recent gap, so that the next pose has always come
// by the time it is needed. It gets there by running a little faster or slower, and never runs back or past the last
// pose.
#include "wire/motion/glide.h"
#include "base/map.h"
#include "base/memory.h"
#include "world/world.h"

#define MARGIN_SECONDS 0.01
#define MOST_JITTER_SECONDS 0.5
#define JITTER_MEMORY_SECONDS 4.0
#define GAP_DECAY 0.05       // the share by which each shorter gap lowers the longest
#define STEERING_SECONDS 1.0 // A track that is this far behind runs at twice the speed. One further behind skips.
#define IDLE_SECONDS 30.0    // A track is dropped after this long with no pose.

enum { MOST_SAMPLES = 32 };

typedef struct {
  double time;
  CFrame frame;
  bool is_jump; // the part gets here at once, and not by way of the poses between
} Sample;

typedef struct {
  Id part;
  Array(Sample) samples; // from the last one that the picture has reached; empty once the track is over
  double time;           // the picture's; -INFINITY until it starts
  double gap;
  float speed;     // between the last two samples
  float reach;     // from the part's centre to a corner
  Sample previous; // the last sample but one
  bool is_resting;
  bool is_shown; // `drawn` is the last sample
  CFrame drawn;
} Track;

static Array(Track *) tracks;
static Map by_part;

static struct {
  double now;             // the page's clock at the last advance
  double heard;           // the server's clock at the newest poses
  double lag, lag_set_at; // how far the page's clock is ahead of poses when they come, at the worst
  bool has_news;
  bool is_running; // glide_advance has been called
} clocks = {.lag_set_at = -INFINITY};

static Sample *last_of(const Track *track) { return &track->samples.items[track->samples.count - 1]; }

static Track *track_of(const Instance *part) {
  Track *track = by_part.count ? map_get(&by_part, part->id) : NULL;
  return track && track->samples.count ? track : NULL;
}

static void drop_first(Track *track) { array_remove(&track->samples, track->samples.items); }

static void add_sample(Track *track, double time, const CFrame *frame, bool is_jump) {
  const Sample *last = last_of(track);
  time = fmax(time, last->time + 1e-3);
  track->speed = is_jump ? 0 : glms_vec3_distance(last->frame.position, frame->position) / (float)(time - last->time);
  track->previous = *last;
  if (track->samples.count == MOST_SAMPLES) drop_first(track);
  array_push(&track->samples, (Sample){time, *frame, is_jump});
  track->is_shown = false;
}

static Track *start_track(const Instance *part, double time, const CFrame *from) {
  Track *track = map_get(&by_part, part->id);
  if (!track) {
    map_put(&by_part, part->id, track = must_alloc(sizeof *track));
    array_push(&tracks, track);
  }
  track->part = part->id;
  track->time = -INFINITY;
  track->gap = POSE_SECONDS;
  track->drawn = *from;
  track->samples.count = 0;
  array_push(&track->samples, (Sample){time, *from, false});
  return track;
}

void glide_add(const Instance *part, const PoseHeader *header, const CFrame *before) {
  if (!clocks.is_running) return;
  Track *track = track_of(part);
  bool follows = header->kind == POSE_FOLLOWS;
  double began = header->time - (header->kind == POSE_BEGINS ? header->duration : POSE_SECONDS);
  if (!track || (!follows && track->is_shown))
    track = start_track(part, began, before);
  else if (header->kind == POSE_BEGINS && began > last_of(track)->time)
    add_sample(track, began, before, false);
  double gap = fmax(clocks.heard - last_of(track)->time, POSE_SECONDS);
  if (follows) track->gap = fmax(gap, track->gap + (gap - track->gap) * GAP_DECAY);
  track->is_resting = false;
  track->reach = glms_vec3_norm(instance_solid(part)->size) / 2;
  add_sample(track, header->time, &instance_solid(part)->frame, header->kind == POSE_JUMPS);
}

// The server may have left out the last steps of a motion, but hardly more than two gaps' worth.
void glide_rest(const Instance *part) {
  Track *track = track_of(part);
  if (!track) return;
  const CFrame *frame = &instance_solid(part)->frame;
  float left = glms_vec3_distance(last_of(track)->frame.position, frame->position) - POSE_STUDS;
  if (left > track->speed * 2 * track->gap) {
    glide_stop(part);
  } else {
    add_sample(track, last_of(track)->time + (left > 0 ? left / track->speed : POSE_SECONDS), frame, false);
    track->is_resting = true;
  }
}

void glide_stop(const Instance *part) {
  Track *track = track_of(part);
  if (track) track->samples.count = 0;
}

void glide_reset(void) {
  array_each (track, &tracks) (*track)->samples.count = 0;
  clocks.has_news = false;
  clocks.lag_set_at = -INFINITY;
}

void glide_hear(double time) {
  clocks.heard = time;
  clocks.has_news = true;
}

// Poses count as having come at the first frame that can show them.
static void measure_lag(double now) {
  double lag = now - clocks.heard, forgotten = fmin(1, (now - clocks.lag_set_at) / JITTER_MEMORY_SECONDS);
  clocks.lag = lag + fmin(fmax(0, clocks.lag - lag) * (1 - forgotten), MOST_JITTER_SECONDS);
  clocks.lag_set_at = now;
  clocks.has_news = false;
}

static double aim_of(const Track *track) { return clocks.now - clocks.lag - track->gap - MARGIN_SECONDS; }

static void run_time(Track *track, double seconds) {
  double aim = aim_of(track), behind = aim - (track->time + seconds);
  double rate = fmax(0.5, 1 + behind / STEERING_SECONDS);
  double time = behind > STEERING_SECONDS ? aim : track->time + seconds * rate;
  track->time = fmin(time, last_of(track)->time);
}

static CFrame pose_between(const Sample *from, const Sample *to, double time) {
  if (to->is_jump || time <= from->time) return from->frame;
  double alpha = (time - from->time) / (to->time - from->time);
  bool turns = memcmp(&from->frame.rotation, &to->frame.rotation, sizeof(mat3s)) != 0; // NOLINT(*-memory-comparison)
  if (turns) return cframe_lerp(&from->frame, &to->frame, alpha);
  return (CFrame){from->frame.rotation, vec3_lerp(from->frame.position, to->frame.position, alpha)};
}

static void play(Track *track, double seconds) {
  run_time(track, seconds);
  while (track->samples.count > 1 && track->samples.items[1].time <= track->time) drop_first(track);
  const Sample *samples = track->samples.items;
  track->is_shown = track->samples.count == 1;
  track->drawn = track->is_shown ? samples->frame : pose_between(samples, samples + 1, track->time);
}

// Returns whether the track is to be kept.
static bool advance_track(Track *track, double seconds, void (*visit)(Id part)) {
  bool changes = !track->is_shown;
  if (changes && track->samples.count) play(track, seconds);
  if (track->is_shown && (track->is_resting || aim_of(track) - track->time > IDLE_SECONDS)) track->samples.count = 0;
  if (changes) visit(track->part);
  if (track->samples.count) return true;
  map_remove(&by_part, track->part);
  array_free(&track->samples);
  free(track);
  return false;
}

bool glide_advance(double now, void (*visit)(Id part)) {
  // The page draws no frames while nothing moves, so the first one after that counts as short.
  static bool was_gliding;
  double seconds = fmin(fmax(0, now - clocks.now), was_gliding ? INFINITY : POSE_SECONDS / 3);
  clocks.now = now;
  clocks.is_running = true;
  if (clocks.has_news) measure_lag(now);
  array_keep(track, &tracks, advance_track(*track, seconds, visit));
  was_gliding = false;
  array_each (track, &tracks) was_gliding |= !(*track)->is_shown;
  if (!tracks.count) map_free(&by_part);
  return was_gliding;
}

bool glide_is_moving(const Instance *part) { return track_of(part) != NULL; }

void glide_each_near(Vec3 centre, float radius, void (*visit)(const Instance *part, void *context), void *context) {
  array_each (each, &tracks) {
    const Track *track = *each;
    bool is_near = glms_vec3_distance(centre, track->drawn.position) <= radius + track->reach;
    const Instance *part = is_near && track->samples.count && !track->is_shown ? world_find(track->part) : NULL;
    if (part) visit(part, context);
  }
}

Twist glide_velocity(const Instance *part) {
  const Track *track = track_of(part);
  if (!track || track->is_resting || last_of(track)->is_jump) return (Twist){0};
  const CFrame *from = &track->previous.frame, *to = &last_of(track)->frame;
  float seconds = (float)(last_of(track)->time - track->previous.time);
  CFrame turn = cframe_to_object(from, to);
  Vec3 axis;
  float radians = cframe_to_axis_angle(&turn, &axis);
  return (Twist){glms_vec3_divs(glms_vec3_sub(to->position, from->position), seconds),
                 glms_vec3_scale(cframe_vector_to_world(from, axis), radians / seconds)};
}

const CFrame *glide_pose(const Instance *part) {
  const Track *track = track_of(part);
  return track && !track->is_shown ? &track->drawn : NULL;
}
