#include "wire/motion/pose.h"
#include "base/bits.h"

typedef enum { FORM_UNTURNED, FORM_RIGHT_ANGLES, FORM_YAW, FORM_QUATERNION } Form;

enum { TIME_UNITS = 10000, YAW_STEPS = 1 << 16, QUATERNION_BYTES = 5, COMPONENT_BITS = 12 };
enum { COMPONENT_STEPS = (1 << (COMPONENT_BITS - 1)) - 1 }; // on each side of zero
enum { PASS_BITS = 2, AGE_BITS = 6, WIDTH_BITS = 4, STEP_HEAD_BITS = PASS_BITS + AGE_BITS + 2 * WIDTH_BITS + 1 };
enum { MOST_PASSED = 2, IS_WHOLE = 4, PASSED_SHIFT = 3 };

#define FARTHEST_STUDS 6e7F // so that a coordinate fits in five bytes
#define UPRIGHT_TOLERANCE 1e-5F

static void put_bits(RoundedPose *pose, uint64_t bits, size_t length) {
  memcpy(pose->bytes + pose->length, &bits, length);
  pose->length += length;
}

static uint64_t read_bits(Reader *in, size_t length) {
  uint64_t bits = 0;
  reader_copy(in, &bits, length);
  return bits;
}

// Returns its low bits.
static uint16_t put_coordinate(RoundedPose *pose, float studs) {
  int64_t rounded = llrintf(glm_clamp(studs, -FARTHEST_STUDS, FARTHEST_STUDS) / POSE_STUDS);
  uint64_t number = zigzag(rounded);
  for (; number >= 0x80; number >>= 7) put_bits(pose, number | 0x80, 1);
  put_bits(pose, number, 1);
  return (uint16_t)rounded;
}

// The largest component is left out and taken to be positive. Its index goes in the lowest two bits.
static uint64_t pack_quaternion(versors quaternion) {
  int largest = 0;
  for (int i = 1; i < 4; i++)
    if (fabsf(quaternion.raw[i]) > fabsf(quaternion.raw[largest])) largest = i;
  float scale = copysignf(GLM_SQRT2f, quaternion.raw[largest]);
  uint64_t bits = 0;
  for (int i = 3; i >= 0; i--) {
    long steps = lrintf(glm_clamp(quaternion.raw[i] * scale, -1, 1) * COMPONENT_STEPS);
    if (i != largest) bits = bits << COMPONENT_BITS | (uint64_t)(steps + COMPONENT_STEPS);
  }
  return bits << 2 | (uint64_t)largest;
}

static CFrame unpack_quaternion(uint64_t bits) {
  int largest = (int)(bits & 3);
  versors quaternion = {0};
  bits >>= 2;
  for (int i = 0; i < 4; i++) {
    if (i == largest) continue;
    quaternion.raw[i] = (float)((int)(bits % (1 << COMPONENT_BITS)) - COMPONENT_STEPS) / (COMPONENT_STEPS * GLM_SQRT2f);
    bits >>= COMPONENT_BITS;
  }
  quaternion.raw[largest] = sqrtf(fmaxf(0, 1 - glms_quat_dot(quaternion, quaternion)));
  return cframe_from_quaternion(quaternion.imag, quaternion.real);
}

static Form put_rotation(RoundedPose *pose, const CFrame *frame) {
  Vec3 right = frame->rotation.col[0], up = frame->rotation.col[1];
  bool is_upright = up.y > 0 && fabsf(up.x) + fabsf(up.z) < UPRIGHT_TOLERANCE;
  if (is_upright && right.x == 1 && right.z == 0) return FORM_UNTURNED;
  int id = cframe_rotation_id(frame);
  if (id) {
    put_bits(pose, (uint64_t)id, 1);
    return FORM_RIGHT_ANGLES;
  }
  if (is_upright) {
    pose->mark.yaw = (uint16_t)lrintf(atan2f(-right.z, right.x) * (YAW_STEPS / (2 * GLM_PIf)));
    put_bits(pose, pose->mark.yaw, sizeof pose->mark.yaw);
    return FORM_YAW;
  }
  put_bits(pose, pack_quaternion(cframe_quaternion(frame)), QUATERNION_BYTES);
  return FORM_QUATERNION;
}

RoundedPose pose_round(const CFrame *frame) {
  RoundedPose pose = {0};
  pose.mark.x = put_coordinate(&pose, frame->position.x);
  pose.mark.y = put_coordinate(&pose, frame->position.y);
  pose.mark.z = put_coordinate(&pose, frame->position.z);
  pose.position_length = pose.length;
  Form form = put_rotation(&pose, frame);
  pose.form = (uint8_t)form;
  return pose;
}

static void read_position_and_yaw(Reader *in, HeardPose *pose) {
  for (int axis = 0; axis < 3; axis++) pose->position[axis] = (uint64_t)unzigzag(reader_varint(in));
  if (pose->form == FORM_YAW) pose->yaw = (uint16_t)read_bits(in, sizeof pose->yaw);
}

// Reads the rotation, unless it is a yaw, which the pose has already.
static CFrame finish_frame(Reader *in, const HeardPose *pose) {
  CFrame frame = CFRAME_IDENTITY;
  if (pose->form == FORM_RIGHT_ANGLES && !cframe_set_rotation_id(&frame, reader_byte(in))) in->failed = true;
  if (pose->form == FORM_YAW)
    frame = cframe_from_axis_angle(vec3_axis(1), (float)pose->yaw * (2 * GLM_PIf / YAW_STEPS));
  if (pose->form == FORM_QUATERNION) frame = unpack_quaternion(read_bits(in, QUATERNION_BYTES));
  for (int axis = 0; axis < 3; axis++) frame.position.raw[axis] = (float)(int64_t)pose->position[axis] * POSE_STUDS;
  return frame;
}

static uint64_t milliseconds(double seconds) { return seconds > 0 ? (uint64_t)(seconds * 1000 + 0.5) : 0; }

uint64_t pose_age(double section_time, double time) { return milliseconds(section_time - time); }

PoseSection pose_put_section(Bytes *out, double time) {
  bytes_put_varint(out, (uint64_t)llrint(time * TIME_UNITS));
  return (PoseSection){.time = time};
}

void pose_put(Bytes *out, PoseSection *section, size_t slot, const PoseHeader *header, const RoundedPose *pose) {
  bytes_put_varint(out, (slot - section->next_slot) << PASSED_SHIFT | IS_WHOLE);
  bytes_put_varint(out, zigzag((int64_t)(header->id - section->last_id)));
  bytes_put_varint(out, pose_age(section->time, header->time) << 4 | header->kind << 2 | pose->form);
  if (header->kind == POSE_BEGINS) bytes_put_varint(out, milliseconds(header->duration));
  bytes_put(out, pose->bytes, pose->length);
  section->last_id = header->id;
  section->next_slot = slot + 1;
}

static uint64_t change_of(uint16_t from, uint16_t to) { return zigzag((int16_t)(to - from)); }

bool pose_put_step(Bytes *out, PoseSection *section, size_t slot, uint64_t age, PoseMark from,
                   const RoundedPose *pose) {
  PoseMark to = pose->mark;
  uint64_t x = change_of(from.x, to.x), y = change_of(from.y, to.y), z = change_of(from.z, to.z);
  uint64_t yaw = change_of(from.yaw, to.yaw), passed = slot - section->next_slot;
  unsigned width = bits_needed((uint32_t)(x | y | z)), yaw_width = bits_needed((uint32_t)yaw);
  unsigned yaw_at = width * (y ? 3 : 2);
  unsigned length = (STEP_HEAD_BITS + yaw_at + yaw_width + 7) / 8;
  if (age >> AGE_BITS || (width | yaw_width) >> WIDTH_BITS || length > sizeof(uint64_t) || slot >= POSE_STEPPING_SLOTS)
    return false;
  if (passed > MOST_PASSED) {
    bytes_put_varint(out, passed << PASSED_SHIFT);
    passed = 0;
  }
  uint64_t bits = x | z << width | y << 2 * width | yaw << yaw_at;
  bits = ((bits << 1 | (y != 0)) << WIDTH_BITS | yaw_width) << WIDTH_BITS | width;
  bits = (bits << AGE_BITS | age) << PASS_BITS | (passed + 1);
  memcpy(bytes_extend(out, sizeof bits), &bits, sizeof bits);
  out->length -= sizeof bits - length;
  if (pose->form != FORM_YAW) bytes_put(out, pose->bytes + pose->position_length, pose->length - pose->position_length);
  section->next_slot = slot + 1;
  return true;
}

PoseSection pose_read_section(Reader *in) { return (PoseSection){.time = (double)reader_varint(in) / TIME_UNITS}; }

static bool read_whole(Reader *in, PoseSection *section, HeardPoses *heard, PoseHeader *header, CFrame *frame) {
  section->last_id += (Id)unzigzag(reader_varint(in));
  uint64_t flags = reader_varint(in), slot = section->next_slot++;
  *header = (PoseHeader){section->last_id, flags >> 2 & 3, section->time - (double)(flags >> 4) / 1000, 0};
  if (header->kind == POSE_BEGINS) header->duration = (double)reader_varint(in) / 1000;
  HeardPose pose = {header->id, .form = flags & 3};
  read_position_and_yaw(in, &pose);
  *frame = finish_frame(in, &pose);
  while (slot < POSE_STEPPING_SLOTS && heard->count <= slot) array_push(heard, (HeardPose){0});
  if (slot < heard->count) heard->items[slot] = pose;
  return !in->failed && header->kind <= POSE_JUMPS;
}

static uint64_t take_bits(uint64_t *bits, unsigned width) {
  uint64_t taken = *bits & ((1U << width) - 1);
  *bits >>= width;
  return taken;
}

static bool read_step(Reader *in, PoseSection *section, HeardPoses *heard, PoseHeader *header, CFrame *frame) {
  uint64_t bits = 0;
  memcpy(&bits, in->at, reader_length(*in) < sizeof bits ? reader_length(*in) : sizeof bits);
  section->next_slot += take_bits(&bits, PASS_BITS);
  uint64_t slot = section->next_slot - 1, age = take_bits(&bits, AGE_BITS);
  unsigned width = (unsigned)take_bits(&bits, WIDTH_BITS), yaw_width = (unsigned)take_bits(&bits, WIDTH_BITS);
  unsigned y_width = take_bits(&bits, 1) ? width : 0;
  if (slot >= heard->count || !reader_take(in, (STEP_HEAD_BITS + 2 * width + y_width + yaw_width + 7) / 8))
    return false;
  HeardPose *pose = &heard->items[slot];
  pose->position[0] += (uint64_t)unzigzag(take_bits(&bits, width));
  pose->position[2] += (uint64_t)unzigzag(take_bits(&bits, width));
  pose->position[1] += (uint64_t)unzigzag(take_bits(&bits, y_width));
  pose->yaw += (uint16_t)unzigzag(take_bits(&bits, yaw_width));
  *header = (PoseHeader){pose->id, POSE_FOLLOWS, section->time - (double)age / 1000, 0};
  *frame = finish_frame(in, pose);
  return !in->failed;
}

bool pose_read(Reader *in, PoseSection *section, HeardPoses *heard, PoseHeader *header, CFrame *frame) {
  while (!reader_is_empty(*in)) {
    if (*in->at % (1 << PASS_BITS)) return read_step(in, section, heard, header, frame);
    uint64_t head = reader_varint(in);
    section->next_slot += head >> PASSED_SHIFT;
    if (head & IS_WHOLE) return read_whole(in, section, heard, header, frame);
  }
  return false;
}
