// Frames, colours and random numbers: known values, and properties over seeded input.
#include "check.h"
#include "math/color.h"
#include "math/random.h"
#include "math/solid.h"
#include <string.h>

enum { ROUNDS = 5000 };

static Random dice;

static float between(double from, double to) { return (float)random_number(&dice, from, to); }
static Vec3 any_vector(double reach) { return glms_vec3_scale(random_unit_vector(&dice), between(0, reach)); }
static bool near(Vec3 a, Vec3 b) { return glms_vec3_distance(a, b) < 2e-5F * (1 + glms_vec3_norm(a)); }
static bool same_bits(CFrame a, CFrame b) { return memcmp(&a, &b, sizeof a) == 0; }
static bool is_rotation(CFrame frame) {
  return cframe_is_finite(&frame) && same_bits(frame, cframe_orthonormalize(&frame));
}

static bool same_turn(CFrame a, CFrame b) {
  return near(a.rotation.col[0], b.rotation.col[0]) && near(a.rotation.col[1], b.rotation.col[1]) &&
         near(a.rotation.col[2], b.rotation.col[2]);
}

static CFrame any_frame(void) {
  Vec3 axis = random_unit_vector(&dice);
  CFrame frame = cframe_from_axis_angle(axis, between(-M_PI, M_PI));
  frame.position = any_vector(5);
  return frame;
}

static void angles_multiply_in_the_order_named(void) {
  static const char *const orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
  for (int round = 0; round < ROUNDS; round++) {
    Vec3 radians = any_vector(6);
    CFrame product = CFRAME_IDENTITY;
    for (const char *letter = orders[round % 6]; *letter; letter++) {
      CFrame turn = cframe_from_axis_angle(vec3_axis(*letter - 'X'), radians.raw[*letter - 'X']);
      product = cframe_multiply(&product, &turn);
    }
    CHECK(same_turn(product, cframe_from_angles(radians, (RotationOrder)(round % 6))));
  }
}

static void angles_come_back_even_near_gimbal_lock(void) {
  for (int round = 0; round < 6 * ROUNDS; round++) {
    RotationOrder order = (RotationOrder)(round % 6);
    Vec3 radians = any_vector(4);
    if (round % 5 < 3) radians.raw[round % 5] = (float)(M_PI_2 + pow(10, between(-9, -1))) * (round % 7 < 3 ? 1 : -1);
    CFrame turn = cframe_from_angles(radians, order), other = any_frame();
    CFrame moved = cframe_multiply(&other, &turn), noisy = cframe_to_object(&other, &moved);
    CHECK(same_turn(turn, cframe_from_angles(cframe_to_angles(&noisy, order), order)));
  }
}

static void right_angles_are_exact_however_they_are_made(void) {
  for (int i = 0; i < 9 * 9 * 9; i++) {
    Vec3 degrees = vec3_of((float)(i % 9 - 4) * 90, (float)(i / 9 % 9 - 4) * 90, (float)(i / 81 % 9 - 4) * 90);
    CFrame frame = cframe_from_angles(glms_vec3_scale(degrees, GLM_PIf / 180), ORDER_YXZ);
    CFrame quarter = cframe_from_axis_angle(face_normal((Face)(i % 6)), GLM_PI_2f);
    CFrame made[] = {frame,
                     quarter,
                     cframe_inverse(&frame),
                     cframe_multiply(&frame, &quarter),
                     cframe_to_object(&frame, &quarter),
                     cframe_from_angles(cframe_to_angles(&frame, ORDER_XYZ), ORDER_XYZ),
                     cframe_look_along(degrees, frame.rotation.col[0], vec3_axis(1)),
                     cframe_between(frame.rotation.col[0], quarter.rotation.col[1])};
    for (size_t j = 0; j < sizeof made / sizeof *made; j++) CHECK(cframe_rotation_id(&made[j]) != 0);
  }
}

// An id stands for exact bits: a mirrored frame, a skewed one and one with a negative zero have none.
static void only_a_frame_that_its_id_gives_back_has_one(void) {
  for (int faces = 0; faces < 6 * 6 * 6; faces++) {
    CFrame frame = CFRAME_IDENTITY, named = CFRAME_IDENTITY;
    for (int axis = 0, rest = faces; axis < 3; axis++, rest /= 6)
      frame.rotation.col[axis] = glms_vec3_adds(face_normal((Face)(rest % 6)), 0);
    int id = 6 * (faces % 6) + faces / 6 % 6 + 1;
    CHECK(cframe_rotation_id(&frame) == (cframe_set_rotation_id(&named, id) && same_bits(frame, named) ? id : 0));
    for (int i = 0; i < 9; i++) {
      CFrame changed = frame;
      float *number = &changed.rotation.raw[i / 3][i % 3];
      *number = *number == 0 ? -0.0F : nextafterf(*number, 0);
      CHECK(cframe_rotation_id(&changed) == 0);
    }
  }
}

static void there_are_24_rotation_ids(void) {
  int count = 0;
  for (int id = -1; id < 40; id++) {
    CFrame frame = CFRAME_IDENTITY;
    if (!cframe_set_rotation_id(&frame, id)) continue;
    CHECK(cframe_rotation_id(&frame) == id && is_rotation(frame));
    count++;
  }
  CFrame nearly = cframe_from_angles(vec3_of(1e-7F, 0, 0), ORDER_XYZ);
  CHECK(count == 24 && cframe_rotation_id(&CFRAME_IDENTITY) == 2 && cframe_rotation_id(&nearly) == 0);
}

static void inverses_undo(void) {
  for (int round = 0; round < ROUNDS; round++) {
    CFrame a = any_frame(), b = any_frame(), both = cframe_multiply(&a, &b), inverse = cframe_inverse(&a);
    CFrame back = cframe_multiply(&inverse, &both), relative = cframe_to_object(&a, &both);
    CHECK(same_turn(back, b) && near(back.position, b.position));
    CHECK(same_turn(relative, b) && near(relative.position, b.position));
  }
}

static void axis_angle_and_lerp_take_the_shortest_arc(void) {
  for (int round = 0; round < ROUNDS; round++) {
    Vec3 axis = random_unit_vector(&dice), found;
    float radians = round % 2 ? between(0, 3.14) : between(0, 0.002), alpha = between(-1, 2);
    CFrame from = any_frame(), turn = cframe_from_axis_angle(axis, radians), to = cframe_multiply(&from, &turn);
    CHECK(fabsf(cframe_to_axis_angle(&turn, &found) - radians) < 1e-5F);
    CHECK(same_turn(turn, cframe_from_axis_angle(found, radians)));
    CFrame part = cframe_from_axis_angle(axis, radians * alpha);
    CHECK(same_turn(cframe_lerp(&from, &to, alpha), cframe_multiply(&from, &part)));
    CHECK(same_bits(cframe_lerp(&from, &to, 1), to));
  }
}

// Any direction, or one that is nearly along or against `unit`.
static Vec3 awkward_beside(Vec3 unit) {
  float sign = between(0, 1) < 0.5F ? -1 : 1;
  return glms_vec3_muladds(unit, sign, any_vector(pow(10, between(-9, 1))));
}

static void aiming_gives_a_rotation_for_any_directions(void) {
  for (int round = 0; round < ROUNDS; round++) {
    Vec3 unit = random_unit_vector(&dice), other = awkward_beside(unit);
    CFrame looking = cframe_look_along(unit, unit, other), turn = cframe_between(unit, other);
    CHECK(is_rotation(looking) && near(looking.rotation.col[2], vec3_opposite(unit)));
    CHECK(glms_vec3_dot(looking.rotation.col[1], other) > -1e-5F);
    CHECK(near(cframe_vector_to_world(&turn, unit), vec3_unit(other)));
  }
}

static void any_finite_matrix_becomes_a_rotation(void) {
  static const float scales[] = {0, 1e-44F, 1e-20F, 1, 1, 1e20F, 2e37F};
  for (int round = 0; round < ROUNDS; round++) {
    Vec3 unit = random_unit_vector(&dice);
    CFrame frame = CFRAME_IDENTITY;
    for (int i = 0; i < 3; i++)
      frame.rotation.col[i] = glms_vec3_scale(awkward_beside(unit), scales[random_integer(&dice, 0, 6)]);
    CFrame square = cframe_orthonormalize(&frame);
    CHECK(is_rotation(square) && fabsf(glms_mat3_det(square.rotation) - 1) < 1e-5F);
    CHECK(is_rotation(any_frame()));
  }
}

static void colours_survive_hsv_and_hex(void) {
  for (uint32_t code = 0; code < 1 << 24; code += 251) {
    uint8_t rgb[3] = {(uint8_t)(code >> 16), (uint8_t)(code >> 8), (uint8_t)code}, back[3];
    char hex[7];
    Color3 parsed;
    color_to_hex(color_from_hsv(color_to_hsv(color_from_bytes(rgb))), hex);
    CHECK(color_from_hex(hex, 6, &parsed));
    color_to_bytes(parsed, back);
    CHECK(memcmp(rgb, back, 3) == 0);
  }
}

// The reference output of SplitMix64 from this state.
static void random_bits_are_splitmix64(void) {
  Random random = {1234567};
  CHECK(random_bits(&random) == 6457827717110365317U);
  CHECK(random_bits(&random) == 3203168211198807973U);
}

// Taking the remainder alone would put half of these in the lowest third.
static void wide_integer_ranges_are_unbiased(void) {
  int low = 0;
  for (int round = 0; round < ROUNDS; round++) low += random_integer(&dice, INT64_MIN, INT64_MAX / 2) < INT64_MIN / 2;
  CHECK(fabs((double)low / ROUNDS - 1.0 / 3) < 0.03);
}

int main(void) {
  RUN(angles_multiply_in_the_order_named);
  RUN(angles_come_back_even_near_gimbal_lock);
  RUN(right_angles_are_exact_however_they_are_made);
  RUN(there_are_24_rotation_ids);
  RUN(only_a_frame_that_its_id_gives_back_has_one);
  RUN(inverses_undo);
  RUN(axis_angle_and_lerp_take_the_shortest_arc);
  RUN(aiming_gives_a_rotation_for_any_directions);
  RUN(any_finite_matrix_becomes_a_rotation);
  RUN(colours_survive_hsv_and_hex);
  RUN(random_bits_are_splitmix64);
  RUN(wide_integer_ranges_are_unbiased);
  return check_summary();
}
