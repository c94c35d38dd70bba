// The motion channel's bytes. The server has a slot for each moving part, and the page remembers the last pose that it
// was sent for each slot. So most poses go as a step from that one, which takes 5 to 7 bytes, or 5 more for a part that
// is not upright. A whole pose takes about 12 bytes if the part is not turned, 14 if it stands upright, else 17.
//
//   section   varint time, in ten-thousandths of a second of the server's clock, then these, by rising slot:
//   skip      varint (slots that are passed over) * 8
//   whole     varint (slots that are passed over) * 8 + 4
//             varint (zigzag of the difference from the last whole pose's id)
//             varint (milliseconds by which it is older than the section) * 16 + PoseKind * 4 + the rotation's form
//             for POSE_BEGINS, varint milliseconds since the part had its previous pose
//             three zigzag varints: the position in 256ths of a stud
//             the rotation, by its form: nothing; a byte, for right angles; 16 bits of yaw; a quaternion in 5 bytes
//   step      bits, from the lowest: 2 for one more than the slots that are passed over, 6 for the milliseconds of age,
//             4 for a width W, 4 for a width T, and 1 that says whether Y has changed; then as zigzags the changes of
//             X, Z and maybe Y, in W bits each, and of the yaw in T bits; then zeros up to a whole byte the rotation,
//             unless its form is yaw. The form is that of the last pose
#pragma once
#include "base/bytes.h"
#include "base/memory.h"
#include "world/value.h"

#define POSE_STUDS (1.0F / 256)
// The server takes poses this often at most, which is every third tick.
#define POSE_SECONDS 0.05

enum { POSE_STEPPING_SLOTS = 1 << 16 }; // A page remembers no poses of later slots.

typedef enum {
  POSE_FOLLOWS,
  POSE_BEGINS, // the first that this page gets of a motion
  POSE_JUMPS,  // the part has been teleported since the page's last
} PoseKind;

typedef struct {
  Id id;
  PoseKind kind;
  double time;     // seconds of the server's clock
  double duration; // of the step that a POSE_BEGINS ends
} PoseHeader;

// As much of a pose as a step from it needs: the low bits of its coordinates, and its yaw if it has that form.
typedef struct {
  uint16_t x, y, z, yaw;
} PoseMark;

// A pose's own bytes, which are the same for every page.
typedef struct {
  PoseMark mark;
  uint8_t form, length, position_length, bytes[20];
} RoundedPose;

// A position is cut off at 60 million studs from the origin.
RoundedPose pose_round(const CFrame *frame);

// The state of writing or reading one section.
typedef struct {
  double time;
  Id last_id;
  uint64_t next_slot;
} PoseSection;

// How much earlier than the section's time that is, as the wire has it.
uint64_t pose_age(double section_time, double time);

PoseSection pose_put_section(Bytes *out, double time);
void pose_put(Bytes *out, PoseSection *section, size_t slot, const PoseHeader *header, const RoundedPose *pose);
// Writes a POSE_FOLLOWS as a step, or returns false if it is too long or too old for one. `from` marks the page's last
// pose for that slot, which must be of the same part and form, and less than 128 studs away.
bool pose_put_step(Bytes *out, PoseSection *section, size_t slot, uint64_t age, PoseMark from, const RoundedPose *pose);

typedef struct {
  Id id;
  uint64_t position[3]; // signed, in POSE_STUDS
  uint16_t yaw;
  uint8_t form;
} HeardPose;

// The last pose of each slot, over all the sections of a stream.
typedef Array(HeardPose) HeardPoses;

PoseSection pose_read_section(Reader *in);
// False at the end of the input, and on bad bytes.
bool pose_read(Reader *in, PoseSection *section, HeardPoses *heard, PoseHeader *header, CFrame *frame);
