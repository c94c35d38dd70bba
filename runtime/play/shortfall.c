#include "play/shortfall.h"
#include "base/log.h"
#include "edit/fingerprint.h"
#include "process/options.h"
#include "process/process.h"

static Map told; // by the subject's fingerprint

bool shortfall_tell(const char *subject, const char *text) {
  uint64_t key = fingerprint(0, reader_of(subject, strlen(subject))) | 1;
  if (map_get(&told, key)) return false;
  map_put(&told, key, &told);
  char *line = must_format("%s: %s", subject, text);
  if (script_side() != SIDE_PAGE)
    log_event("%s", line);
  else if (process_current())
    process_print(process_current(), line, strlen(line), true);
  free(line);
  return true;
}

void shortfall_observe(const Change *change) {
  ClassId class = change->instance->class;
  if (change->kind != CHANGE_ADD || !class_has(class, CLASS_INERT)) return;
  shortfall_tell(classes[class].name, class_is_a(class, CLASS_SOUND_EFFECT)
                                          ? "Blockyard plays the sound without it. Scripts can still use it"
                                          : "Blockyard does not draw it. Scripts can still use it");
}
