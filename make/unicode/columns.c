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

#define PRINT_COLUMNS(table) print_columns(#table "_columns", table, sizeof table, sizeof *table)

int main(void) {
  PRINT_COLUMNS(utf8proc_properties);
  PRINT_COLUMNS(utf8proc_stage2table);
}
