// In the page's module, utf8proc includes this in place of its own file of the same name. Two of the tables are filled
// in at the start, from what columns.c printed. Their originals are left unused, so the compiler drops them.
#define utf8proc_properties original_properties
#define utf8proc_stage2table original_stage2table
#include ORIGINAL_TABLES
#undef utf8proc_properties
#undef utf8proc_stage2table
#include "columns.h"

static utf8proc_property_t utf8proc_properties[sizeof original_properties / sizeof *original_properties];
static utf8proc_uint16_t utf8proc_stage2table[sizeof original_stage2table / sizeof *original_stage2table];
_Static_assert(sizeof utf8proc_properties == sizeof utf8proc_properties_columns, "both compilers lay a row out alike");

// Reading through `volatile` keeps the compiler from doing this work itself, and putting the rows back in the module.
static void fill(void *table, const volatile unsigned char *columns, size_t size, size_t row_size) {
  for (size_t column = 0; column < row_size; column++)
    for (size_t at = column; at < size; at += row_size) ((unsigned char *)table)[at] = *columns++;
}

#define FILL(table) fill(table, table##_columns, sizeof table, sizeof *table)

__attribute__((constructor)) static void fill_tables(void) {
  FILL(utf8proc_properties);
  FILL(utf8proc_stage2table);
}
