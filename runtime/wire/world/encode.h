// The world as the wire carries it: exactly, with the fields and values of world/record.h. Each record states what is
// so now, so applying one twice does no harm.
//
//   record   varint (zigzag of the step from the last record's id) * 8 + operation, and for some operations more:
//              PUT        varint (class * 2 + whether it is transient), varint parent, fields
//              PUT_ALIKE  fields. The rest is as in the section's last put
//              SET        a field and its value
//   fields   a varint with a Likeness in two bits for each property of the baseline; the values that differ; then any
//            other fields with their values, and a 0 byte
//
// The baseline is the section's last put of that class, so an ordinary part takes about 35 bytes. A moving pose goes
// rounded (wire/motion/pose.h), as the exact one follows when it rests.
#pragma once
#include "wire/protocol.h"
#include "world/world.h"

typedef enum {
  OPERATION_PUT_ALIKE,
  OPERATION_PUT,   // it has just these fields, and is its parent's last child
  OPERATION_PLACE, // the page has it already, and it becomes its parent's last child
  OPERATION_SET,
  OPERATION_KEEP, // it is no longer transient
  OPERATION_DETACH,
  OPERATION_DESTROY,
  OPERATION_HIDE, // it has gone where no tool can see it
  OPERATION_COUNT
} Operation;

// Names the Player whose page the next sections are for, until it is called with NULL, which stands for any page.
void encode_address(const Instance *player);
// Whether the last section might have been different for another page.
bool encode_was_personal(void);

// Whether that page is sent the instance, and that field of it. They get what a tool may read, the code that a tool may
// run, and what the ladder needs.
bool encode_sends(const Instance *instance);
bool encode_sends_field(const Instance *instance, Field field);

// Starts a section of records. There is one at a time, and the world must not change until it ends. An empty section is
// left out.
void encode_begin(Bytes *out);
void encode_end(void);

// Writes all of the instance, or else that it has gone.
void encode_whole(Id id);
void encode_place(Id id);
// These write nothing if the instance has gone.
void encode_field(Id id, Field field);
void encode_kept(Id id);
