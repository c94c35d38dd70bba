// Prints utf8proc's three largest tables column by column: the first byte of every row, then the second, and so on.
// Numbers that climb are printed as differences. In that form the tables compress to about a third. utf8proc_data.c,
// beside this file, turns them back into rows.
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

// An index of UINT16_MAX means none, and stays. Differences are taken modulo that, so that none is mistaken for it.
static void subtract_last(utf8proc_uint16_t *index, int *last) {
  if (*index == UINT16_MAX) return;
  int difference = (*index - *last + UINT16_MAX) % UINT16_MAX;
  *last = *index;
  *index = (utf8proc_uint16_t)difference;
}

// Most sequences are two units long, and much like the one before.
static void print_sequences(void) {
  static utf8proc_uint16_t units[sizeof utf8proc_sequences / sizeof *utf8proc_sequences];
  for (size_t i = 0; i < sizeof units / sizeof *units; i++)
    units[i] = (utf8proc_uint16_t)(utf8proc_sequences[i] - (i < 2 ? 0 : utf8proc_sequences[i - 2]));
  print_columns("utf8proc_sequences_columns", units, sizeof units, sizeof *units);
}

int main(void) {
  static utf8proc_property_t rows[sizeof utf8proc_properties / sizeof *utf8proc_properties];
  int decomposition = 0, folding = 0;
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
    rows[i] = utf8proc_properties[i];
    clear_unused(&rows[i]);
    subtract_last(&rows[i].decomp_seqindex, &decomposition);
    subtract_last(&rows[i].casefold_seqindex, &folding);
  }
  print_sequences();
  print_columns("utf8proc_properties_columns", rows, sizeof rows, sizeof *rows);
  print_columns("utf8proc_stage2table_columns", utf8proc_stage2table, sizeof utf8proc_stage2table,
                sizeof *utf8proc_stage2table);
}
