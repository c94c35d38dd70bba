#include "cli/output_file.h"
#include "base/file.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool output_file_write(const char *path, bool is_chosen, const char *text, Problem *problem) {
  struct stat status;
  if (!is_chosen || lstat(path, &status) != 0 || S_ISREG(status.st_mode))
    return file_replace(path, FILE_SHARED, file_put_text, (void *)text, problem);
  FILE *file = fopen(path, "w");
  if (!file) return fail(problem, "cannot write %s: %s", path, strerror(errno));
  bool written = fputs(text, file) != EOF;
  return (fclose(file) == 0 && written) || fail(problem, "cannot write %s: %s", path, strerror(errno));
}
