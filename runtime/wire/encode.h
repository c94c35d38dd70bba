// Instances as the wire carries them. A record states what is so now, so applying one twice does no harm.
//
//   record   varint (zigzag of the step from the last record's id) * 4 + operation, then
//              0 put      columns          the class and parent are those of the section's last put
//              1 put      varint class, varint parent, columns
//              2 patch    varint class, columns
//              3 remove
//   columns  a byte whose low 7 bits pick among the class's next 7 properties, then their values; again if bit 7 is set
//
// A put leaves out what it shares with the section's last put of that class, so an ordinary part takes 29 bytes.
// Positions are exact, sizes are rounded to 0.001 studs, and a rotation is rounded only where that moves no corner by
// more than about as much. Right angles stay right.
#pragma once
#include "wire/protocol.h"
#include "world/model.h"

// Bit n stands for a class's nth column.
typedef __uint128_t ColumnSet;
#define ALL_COLUMNS (~(ColumnSet)0)
enum { COLUMNS_PER_CLASS = 128 };

// The properties of a class that browsers get.
typedef struct {
  size_t count;
  PropertyId properties[COLUMNS_PER_CLASS];
  uint8_t column_after[PROP_LIMIT]; // by property: its column plus one, or 0
} Columns;

const Columns *encode_columns(ClassId class);
// The columns to send when a property changes; empty for one that browsers do not get.
ColumnSet encode_columns_of(ClassId class, PropertyId property);
// What records.ts calls the encoding of the property's values.
const char *encode_type_name(PropertyId property);

// Returns the colour as 0xRRGGBB.
uint32_t encode_color(Color3 color);

bool encode_shows_class(ClassId class);
// Whether every player is sent the instance.
bool encode_shows(const Instance *instance);
// Returns the instance's nearest ancestor of a class that is shown.
Id encode_parent(const Instance *instance);

// Starts a section of records. There is one at a time, and the world must not change until it ends.
void encode_begin(Bytes *out, SectionKind kind);
void encode_end(void);

void encode_put(const Instance *instance, Id parent, const Lens *lens);
void encode_patch(const Instance *instance, ColumnSet columns, const Lens *lens);
// The columns that the lens covers.
ColumnSet encode_overlaid(const Instance *instance, const Lens *lens);
void encode_remove(Id id);
