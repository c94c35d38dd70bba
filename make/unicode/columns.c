// Prints utf8proc's two largest tables column by column: the first byte of every row, then the second, and so on.
// In that order they compress to less than half. utf8proc_data.c, beside this file, turns them back into rows.
#include <stdio.h>
#include <utf8proc.c> // NOLINT(bugprone-suspicious-include): its tables are static.

static void print_columns(const char *name, const void *table, size_t size, size_t row_size) {
  printf("static const unsigned char %s[] = {\n", name);
  for (size_t column = 0; column < row_size; column++)
    for (size_t at = column; at < size; at += row_size) printf("%d,\n", ((const unsigned char *)table)[at]);
  puts("};");
}

// The runtime never asks for these, and zeros cost nothing to send.
static void clear_unused(utf8proc_property_t *row) {
  row->bidi_class = 0;
  row->uppercase_seqindex = row->lowercase_seqindex = row->titlecase_seqindex = 0;
  row->bidi_mirrored = row->charwidth = 0;
}

int main(void) {
  static utf8proc_property_t rows[sizeof utf8proc_properties / sizeof *utf8proc_properties];
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
    rows[i] = utf8proc_properties[i];
    clear_unused(&rows[i]);
  }
  print_columns("utf8proc_properties_columns", rows, sizeof rows, sizeof *rows);
  print_columns("utf8proc_stage2table_columns", utf8proc_stage2table, sizeof utf8proc_stage2table,
                sizeof *utf8proc_stage2table);
}
