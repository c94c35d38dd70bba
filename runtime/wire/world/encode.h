// The world as the wire carries it: bit for bit, in a few bytes for each part. Each record states what is so now, so
// applying one twice does no harm. A section can be read by itself.
//
// Builds are mostly copies. So each put names an earlier one of the section as its model, and says how it differs. The
// model is usually the one after the last put's model, and then the part usually lies from the last part as its model
// did. encode_values.h has the notation, and the terms that are not given here.
//
//   section  varint length, that many bytes of bits (base/bits.h), and then the section's bytes
//   record   the last one's operation, and the next id | (that operation | an Operation), and an id
//   id       the next of an earlier run | a varint step from the last
//   put      a copy: its model is as far back as the last one was, and it takes each first choice below | its
//   differences
//            for a part, its position: three floats
//            its fields beyond its traits, each with the model's as its base
//   differences
//            its model: as far back as the last one was | a distance
//            its traits (world/traits.h): the model's | listed
//            its parent: as far above the last put as the model's was | a number of levels | a varint | a varint step
//            how many other fields it has: as many as the model | a varint
//            for a part, its size: the model's | a vector
//            and its rotation: the model's | the last part's | a rotation
//   set      a field and a value, with those of the last set as their bases
#pragma once
#include "wire/protocol.h"
#include "world/world.h"

typedef enum {
  OPERATION_END,
  OPERATION_PUT,   // it has just these fields, and is its parent's last child
  OPERATION_PLACE, // the page has it already, and it becomes its parent's last child
  OPERATION_SET,
  OPERATION_KEEP, // it is no longer transient
  OPERATION_DETACH,
  OPERATION_DESTROY,
  OPERATION_HIDE, // it has gone where no tool can see it
} Operation;

enum { OPERATION_BITS = 3 };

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
// How much of a budget the section has used so far: its bytes, but at least a few for each record and field, so that a
// budget bounds the time to write and to read it too.
size_t encode_spent(void);

// Writes all of the instance, or else that it has gone.
void encode_whole(Id id);
void encode_place(Id id);
// These write nothing if the instance has gone.
void encode_field(Id id, Field field);
void encode_kept(Id id);
