// In the page's module, utf8proc includes this in place of its own file of the same name. Three of the tables are
// filled in at the start, from what columns.c printed. Their originals are left unused, so the compiler drops them.
#define utf8proc_properties original_properties
#define utf8proc_stage2table original_stage2table
#define utf8proc_sequences original_sequences
#include ORIGINAL_TABLES
#undef utf8proc_properties
#undef utf8proc_stage2table
#undef utf8proc_sequences
#include "columns.h"

static utf8proc_property_t utf8proc_properties[sizeof original_properties / sizeof *original_properties];
static utf8proc_uint16_t utf8proc_stage2table[sizeof original_stage2table / sizeof *original_stage2table];
static utf8proc_uint16_t utf8proc_sequences[sizeof original_sequences / sizeof *original_sequences];
_Static_assert(sizeof utf8proc_properties == sizeof utf8proc_properties_columns, "both compilers lay a row out alike");

// Reading through `volatile` keeps the compiler from doing this work itself, and putting the rows back in the module.
static void fill(void *table, const volatile unsigned char *columns, size_t size, size_t row_size) {
  for (size_t column = 0; column < row_size; column++)
    for (size_t at = column; at < size; at += row_size) ((unsigned char *)table)[at] = *columns++;
}

#define FILL(table) fill(table, table##_columns, sizeof table, sizeof *table)

static void add_last(utf8proc_uint16_t *index, int *last) {
  if (*index != UINT16_MAX) *index = (utf8proc_uint16_t)(*last = (*last + *index) % UINT16_MAX);
}

__attribute__((constructor)) static void fill_tables(void) {
  FILL(utf8proc_properties);
  FILL(utf8proc_stage2table);
  FILL(utf8proc_sequences);
  for (size_t i = 2; i < sizeof utf8proc_sequences / sizeof *utf8proc_sequences; i++)
    utf8proc_sequences[i] += utf8proc_sequences[i - 2];
  int decomposition = 0, folding = 0;
  for (size_t i = 0; i < sizeof utf8proc_properties / sizeof *utf8proc_properties; i++) {
    add_last(&utf8proc_properties[i].decomp_seqindex, &decomposition);
    add_last(&utf8proc_properties[i].casefold_seqindex, &folding);
  }
}
