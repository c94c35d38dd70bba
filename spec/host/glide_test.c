// Motion on its way to a page: the bytes of a pose, what the server chooses to send, and what the page draws.
#include "check.h"
#include "math/random.h"
#include "process/scheduler.h"
#include "wire/channel.h"
#include "wire/motion/glide.h"
#include "world/motion.h"

static Random dice;
static HeardPoses heard;

static float angle_between(const CFrame *a, const CFrame *b) {
  CFrame difference = cframe_to_object(a, b);
  return cframe_to_axis_angle(&difference, &(Vec3){0});
}

static CFrame random_frame(void) {
  float angle = (float)random_number(&dice, -7, 7);
  CFrame frame = CFRAME_IDENTITY;
  switch (random_integer(&dice, 0, 3)) {
  case 0: frame = cframe_from_axis_angle(random_unit_vector(&dice), angle); break;
  case 1: frame = cframe_from_axis_angle(vec3_axis(1), angle); break;
  case 2: cframe_set_rotation_id(&frame, (int)random_integer(&dice, 1, 36)); break;
  default: break;
  }
  frame.position = glms_vec3_scale(random_unit_vector(&dice), (float)pow(10, random_number(&dice, -3, 7)));
  return frame;
}

static void poses_come_back_within_their_rounding(void) {
  enum { COUNT = 20000 };
  static CFrame frames[COUNT];
  static PoseHeader headers[COUNT];
  Bytes bytes = {0};
  PoseSection section = pose_put_section(&bytes, 86400.125);
  for (int i = 0; i < COUNT; i++) {
    frames[i] = random_frame();
    headers[i] = (PoseHeader){random_bits(&dice) >> random_integer(&dice, 14, 60), (PoseKind)(i % 3),
                              section.time - random_number(&dice, 0, 2), i % 3 == POSE_BEGINS ? 0.25 : 0};
    RoundedPose pose = pose_round(&frames[i]);
    pose_put(&bytes, &section, (size_t)i * 5, &headers[i], &pose);
  }
  Reader in = bytes_span(&bytes);
  section = pose_read_section(&in);
  PoseHeader header;
  CFrame frame;
  for (int i = 0; i < COUNT; i++) {
    CHECK(pose_read(&in, &section, &heard, &header, &frame) && header.id == headers[i].id &&
          header.kind == headers[i].kind);
    CHECK(fabs(header.time - headers[i].time) < 6e-4 && header.duration == headers[i].duration);
    CHECK(glms_vec3_max(glms_vec3_abs(glms_vec3_sub(frame.position, frames[i].position))) <= POSE_STUDS / 2);
    CHECK(angle_between(&frame, &frames[i]) < 0.0015F);
    CHECK(!cframe_rotation_id(&frames[i]) || cframe_rotation_id(&frame) == cframe_rotation_id(&frames[i]));
  }
  CHECK(!pose_read(&in, &section, &heard, &header, &frame) && !in.failed);
  bytes_free(&bytes);
}

static void any_bytes_read_as_finite_poses(void) {
  for (int round = 0; round < 5000; round++) {
    uint64_t noise[6];
    for (size_t i = 0; i < COUNT_OF(noise); i++) noise[i] = random_bits(&dice);
    Reader in = reader_of(noise, (size_t)random_integer(&dice, 0, sizeof noise));
    PoseSection section = pose_read_section(&in);
    PoseHeader header;
    for (CFrame frame; pose_read(&in, &section, &heard, &header, &frame);) CHECK(cframe_is_finite(&frame));
  }
  CFrame far = cframe_at(vec3_of(3e38F, -3e38F, 3e38F));
  CHECK(pose_round(&far).length == 15);
}

// The server and the page share this world. Each of the server's parts has a twin, which stands for the page's.

enum { MOST_PARTS = 2000 };

static Instance *parts[MOST_PARTS], *twins[MOST_PARTS];
static int part_count, poses_of[MOST_PARTS];
static Player player;
static void *page;
static Actor script;

typedef struct {
  double due;
  Bytes bytes;
  int rested; // one more than the number of a part whose exact pose this is
  CFrame exact;
} Message;

static Array(Message) wire;
static double jitter, last_due;
static size_t budget, most_bytes;

static void ignore(Id part) { (void)part; }

static void send(Message message) {
  message.due = last_due = fmax(last_due, scheduler_now() + 0.1 + random_number(&dice, 0, jitter));
  array_push(&wire, message);
}

static void place(Instance *part, CFrame frame) { world_set_property(part, PROP_CFRAME, value_frame(frame)); }
static const CFrame *frame_of(const Instance *part) { return &instance_solid(part)->frame; }
static const CFrame *drawn(int i) { return glide_pose(twins[i]) ? glide_pose(twins[i]) : frame_of(twins[i]); }

static void move(int i, CFrame frame) {
  actor_switch(&script);
  place(parts[i], frame);
  actor_switch(NULL);
  if (!motion_is_moving(parts[i])) send((Message){.rested = i + 1, .exact = frame});
}

static void read_poses(Reader in) {
  reader_take(&in, 1 + sizeof(uint32_t));
  PoseSection section = pose_read_section(&in);
  glide_hear(section.time);
  PoseHeader header;
  for (CFrame frame; pose_read(&in, &section, &heard, &header, &frame);) {
    size_t i = header.id - parts[0]->id;
    CFrame before = *frame_of(twins[i]);
    place(twins[i], frame);
    glide_add(twins[i], &header, &before);
    poses_of[i]++;
  }
}

static void deliver(Message *message) {
  if (message->rested) {
    place(twins[message->rested - 1], message->exact);
    glide_rest(twins[message->rested - 1]);
  } else {
    read_poses(bytes_span(&message->bytes));
    bytes_free(&message->bytes);
  }
}

// Ends a tick on the server, and draws a frame in the page, whose clock is another.
static bool tick(void) {
  static bool was_moving[MOST_PARTS];
  for (int i = 0; i < part_count; i++) was_moving[i] = motion_is_moving(parts[i]);
  motion_tick();
  for (int i = 0; i < part_count; i++)
    if (was_moving[i] && !motion_is_moving(parts[i])) send((Message){.rested = i + 1, .exact = *frame_of(parts[i])});
  Bytes bytes = {0};
  motion_server.put(page, &bytes, budget);
  if (bytes.length > most_bytes) most_bytes = bytes.length;
  if (bytes.length) send((Message){.bytes = bytes});
  array_each (message, &wire)
    if (message->due <= scheduler_now()) deliver(message);
  array_keep(message, &wire, message->due > scheduler_now());
  bool is_gliding = glide_advance(scheduler_now() + 1234.5, ignore);
  scheduler_set_now(scheduler_now() + TICK_SECONDS);
  return is_gliding;
}

static void end_scene(void) {
  if (!page) return;
  motion_server.close(page);
  motion_server.stop();
  array_each (message, &wire) bytes_free(&message->bytes);
  array_free(&wire);
  glide_reset();
  glide_advance(0, ignore);
  world_close();
}

static void begin_scene(int count, double jitter_seconds, size_t bytes_a_tick) {
  end_scene();
  world_open();
  for (int i = 0; i < count; i++) world_set_parent(parts[i] = world_create(CLASS_PART), world_service(CLASS_WORKSPACE));
  for (int i = 0; i < count; i++) twins[i] = world_create(CLASS_PART);
  memset(poses_of, 0, sizeof poses_of);
  part_count = count;
  jitter = jitter_seconds;
  budget = bytes_a_tick;
  most_bytes = 0;
  motion_server.start();
  page = motion_server.open(NULL, &player);
  tick();
}

// Part n is n studs from the player.
static void bob_all(int ticks) {
  static int step;
  for (; ticks > 0; ticks--, tick()) {
    step++;
    for (int i = 0; i < part_count; i++) move(i, cframe_at(vec3_of((float)i, (float)(step % 7) / 8, 0)));
  }
}

static void near_parts_are_sent_twenty_times_a_second_and_far_ones_less(void) {
  begin_scene(MOST_PARTS, 0, SIZE_MAX);
  bob_all(30);
  memset(poses_of, 0, sizeof poses_of);
  bob_all(120);
  CHECK(poses_of[0] == 40 && poses_of[120] == 40 && poses_of[250] == 20 && poses_of[MOST_PARTS - 1] == 5);
  CHECK(most_bytes < (size_t)MOST_PARTS * 10 && motion_server.has_news(page));
  for (int i = 0; i < 30; i++) tick();
  CHECK(!motion_server.has_news(page));
}

static void a_small_budget_is_kept_and_starves_nothing(void) {
  begin_scene(MOST_PARTS, 0, 500);
  bob_all(600);
  CHECK(most_bytes < 600 && poses_of[0] > 150 && poses_of[0] > 10 * poses_of[MOST_PARTS - 1]);
  for (int i = 0; i < MOST_PARTS; i++) CHECK(poses_of[i] >= 4);
}

static void a_page_that_was_sent_nothing_gets_the_latest_pose_once(void) {
  begin_scene(1, 0, 0);
  bob_all(200);
  budget = SIZE_MAX;
  for (int i = 0; i < 12; i++) tick();
  CHECK(poses_of[0] == 1 && frame_of(twins[0])->position.y == frame_of(parts[0])->position.y);
}

static void hidden_parts_and_the_players_own_character_are_not_sent(void) {
  begin_scene(4, 0, SIZE_MAX);
  Instance *crate = world_create(CLASS_MODEL), *character = world_create(CLASS_MODEL);
  world_set_parent(crate, world_service(CLASS_WORKSPACE));
  world_set_parent(parts[0], world_service(CLASS_SERVER_STORAGE));
  world_set_parent(parts[1], crate);
  world_set_property(character, PROP_PRIMARY_PART, value_instance(parts[2]->id));
  player.character = character->id;
  budget = 0;
  bob_all(20);
  world_set_parent(crate, world_service(CLASS_SERVER_STORAGE));
  budget = SIZE_MAX;
  bob_all(20);
  player.character = 0;
  CHECK(poses_of[0] == 0 && poses_of[1] == 0 && poses_of[2] == 0 && poses_of[3] > 0);
}

// What a page gets if the pose is sent whole.
static CFrame rounded(const CFrame *frame) {
  Bytes bytes = {0};
  RoundedPose pose = pose_round(frame);
  pose_put(&bytes, &(PoseSection){0}, 0, &(PoseHeader){.id = 1}, &pose);
  Reader in = bytes_span(&bytes);
  HeardPoses heard = {0};
  CFrame result = CFRAME_IDENTITY;
  pose_read(&in, &(PoseSection){0}, &heard, &(PoseHeader){0}, &result);
  array_free(&heard);
  bytes_free(&bytes);
  return result;
}

// Mostly a small step, and now and then a long one, a turn, a new kind of rotation or a teleport.
static CFrame wander(CFrame frame) {
  int choice = (int)random_integer(&dice, 0, 200);
  if (choice == 0) return random_frame();
  if (choice < 4) frame.rotation = random_frame().rotation;
  CFrame turn = cframe_from_axis_angle(vec3_axis(1), (float)pow(10, random_number(&dice, -4, 0.5)));
  if (choice % 8 == 5) frame = cframe_multiply(&frame, &turn);
  Vec3 step = glms_vec3_scale(random_unit_vector(&dice), (float)pow(10, random_number(&dice, -3, 1.3)));
  if (choice % 4) step.y = 0;
  frame.position = glms_vec3_add(frame.position, step);
  return frame;
}

// Motions begin and end all the time, so parts change slots, and the budget makes some wait for many rounds.
static void steps_add_up_to_the_poses_that_the_server_took(void) {
  enum { PARTS = 200 };
  static CFrame taken[PARTS];
  begin_scene(PARTS, 0, 0);
  size_t poses = 0, length = 0;
  for (int round = 0; round < 600; round++) {
    scheduler_set_now(scheduler_now() + POSE_SECONDS);
    player.editor.position = glms_vec3_scale(random_unit_vector(&dice), (float)(round % 3 * round * 2));
    for (int i = 0; i < PARTS; i++) {
      if (random_integer(&dice, 0, 9) && (round / 10 + i) % 20) move(i, wander(*frame_of(parts[i])));
      taken[i] = rounded(frame_of(parts[i]));
    }
    motion_tick();
    Bytes bytes = {0};
    motion_server.put(page, &bytes, round % 100 < 30 ? 200 : SIZE_MAX);
    Reader in = bytes_span(&bytes);
    reader_take(&in, SECTION_HEAD_BYTES);
    PoseSection section = pose_read_section(&in);
    PoseHeader header;
    for (CFrame frame; pose_read(&in, &section, &heard, &header, &frame); poses++) {
      Value read = value_frame(frame), wanted = value_frame(taken[header.id - parts[0]->id]);
      CHECK(value_equal(&read, &wanted));
    }
    CHECK(reader_is_empty(in));
    length += bytes.length;
    bytes_free(&bytes);
  }
  player.editor.position = vec3_of(0, 0, 0);
  printf("%zu poses of %.1f bytes\n", poses, (double)length / (double)poses);
  CHECK(poses > 10000 && length < 12 * poses);
}

static void a_walkers_pose_takes_six_bytes(void) {
  enum { WALKERS = 100 };
  begin_scene(WALKERS, 0, SIZE_MAX);
  for (int step = 0; step < 60; step++, tick()) {
    if (step == 30) most_bytes = 0;
    for (int i = 0; i < WALKERS; i++) {
      float angle = 0.1F + (float)i + (float)step / 75;
      CFrame frame = cframe_from_axis_angle(vec3_axis(1), angle);
      frame.position = vec3_of(20 * cosf(angle), 3, 20 * sinf(angle));
      move(i, frame);
    }
  }
  CHECK(poses_of[0] > 15 && most_bytes <= 6 * WALKERS + 10);
}

#define SPEED 16.0       // studs a second
#define MOST_SPREAD 0.02 // the standard deviation of a frame's step, over the true step
#define SPIN 2.0         // radians a second

static CFrame pose_after(double seconds, float distance) {
  CFrame frame = cframe_from_axis_angle(vec3_of(1, 2, 3), (float)(seconds * SPIN));
  frame.position = vec3_of((float)(seconds * SPEED - 100), distance, 0.001F);
  return frame;
}

typedef struct {
  int ticks_a_move;
  float distance;
  double jitter;
  double most_delay;
} Course;

static void check_course(Course course) {
  enum { WARM = 180, FRAMES = 540 };
  begin_scene(1, course.jitter, SIZE_MAX);
  double steps = 0, turns = 0, delay = 0;
  for (int i = 0; i < WARM + FRAMES; i++) {
    CFrame before = *drawn(0);
    if (i % course.ticks_a_move == 0) move(0, pose_after(i * TICK_SECONDS, course.distance));
    tick();
    if (i < WARM) continue;
    double step = (drawn(0)->position.x - before.position.x) / (SPEED * TICK_SECONDS);
    CHECK(step >= 0);
    steps += pow(step - 1, 2) / FRAMES;
    turns += pow(angle_between(&before, drawn(0)) / (SPIN * TICK_SECONDS) - 1, 2) / FRAMES;
    delay += (i * TICK_SECONDS - (drawn(0)->position.x + 100) / SPEED) / FRAMES;
  }
  printf(
      "a move each %d ticks, %.0f studs off, %.0f ms of jitter: steps vary by %.1f%%, turns by %.1f%%; %.0f ms late\n",
      course.ticks_a_move, course.distance, course.jitter * 1e3, sqrt(steps) * 100, sqrt(turns) * 100, delay * 1e3);
  CHECK(sqrt(steps) < MOST_SPREAD && sqrt(turns) < MOST_SPREAD && delay < course.most_delay);
  for (int i = 0; i < 120; i++) {
    float before = drawn(0)->position.x;
    tick();
    float step = drawn(0)->position.x - before;
    CHECK(step > -POSE_STUDS && step < 2 * SPEED * TICK_SECONDS);
  }
  Value shown = value_frame(*drawn(0)), exact = value_frame(*frame_of(parts[0]));
  CHECK(!tick() && !glide_pose(twins[0]) && value_equal(&shown, &exact));
}

// The link takes 100 ms, and up to the jitter more.
static void steady_motion_is_drawn_in_even_steps_and_ends_exactly(void) {
  check_course((Course){1, 0, 0, 0.2});
  check_course((Course){1, 0, 0.05, 0.25});
  check_course((Course){1, 0, 0.15, 0.35});
  check_course((Course){4, 0, 0.05, 0.3});
  check_course((Course){12, 0, 0.05, 0.5});
  check_course((Course){1, 2000, 0.05, 0.65});
}

static void a_teleport_does_not_slide(void) {
  for (int pause = 0; pause <= 20; pause += 5) {
    begin_scene(1, 0.03, SIZE_MAX);
    for (int i = 0; i < 120; i++) {
      if (i < 60 - pause || i >= 60) move(0, cframe_at(vec3_of((float)i / 10, i < 60 ? 0 : 30, 0)));
      tick();
      CHECK(drawn(0)->position.y == 0 || drawn(0)->position.y == 30);
    }
    CHECK(drawn(0)->position.y == 30);
  }
}

static void an_edit_shows_at_once(void) {
  begin_scene(1, 0, SIZE_MAX);
  bob_all(60);
  CHECK(glide_pose(twins[0]));
  place(twins[0], cframe_at(vec3_of(0, 8, 0)));
  glide_rest(twins[0]);
  CHECK(!glide_pose(twins[0]));
}

int main(void) {
  dice = random_seeded(1);
  script.author.pack = text_from("mover");
  RUN(poses_come_back_within_their_rounding);
  RUN(any_bytes_read_as_finite_poses);
  RUN(near_parts_are_sent_twenty_times_a_second_and_far_ones_less);
  RUN(a_small_budget_is_kept_and_starves_nothing);
  RUN(a_page_that_was_sent_nothing_gets_the_latest_pose_once);
  RUN(hidden_parts_and_the_players_own_character_are_not_sent);
  RUN(steps_add_up_to_the_poses_that_the_server_took);
  RUN(a_walkers_pose_takes_six_bytes);
  RUN(steady_motion_is_drawn_in_even_steps_and_ends_exactly);
  RUN(a_teleport_does_not_slide);
  RUN(an_edit_shows_at_once);
  end_scene();
  array_free(&heard);
  return check_summary();
}
