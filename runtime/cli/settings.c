#include "cli/settings.h"
#include "base/file.h"
#include "base/log.h"
#include "base/suggest.h"
#include "cli/folder.h"
#include "edit/limits.h"
#include "edit/undo.h"
#include "formats/rojo/project.h"
#include "physics/quota.h"
#include "play/play.h"
#include "process/manager.h"
#include "process/options.h"
#include "server/limits.h"
#include "store/store.h"
#include "world/saved_text.h"
#include <ctype.h>
#include <strings.h>

enum { FILE_LIMIT = 1 << 20, SHOWN = 60 };

static const struct {
  const char *title;
  const Setting *settings;
} groups[] = {
    {"Edits", ladder_settings},    {"Undo", undo_settings},       {"Scripts", script_settings},
    {"Players", play_settings},    {"Connections", net_settings}, {"Saving", store_settings},
    {"Text", saved_text_settings}, {"Places", place_settings},    {"Physics", physics_settings},
};

// Such as "off, allowed or required". The caller frees it.
static char *list_words(const char *const *words) {
  Bytes list = {0};
  for (const char *const *word = words; *word; word++) {
    const char *separator = !word[1] ? "" : word[2] ? ", " : " or ";
    bytes_put(&list, *word, strlen(*word));
    bytes_put(&list, separator, strlen(separator));
  }
  bytes_put_byte(&list, 0);
  return (char *)list.data;
}

static void write_default(FILE *stream, const Setting *setting) {
  const char *const *words = limits_words_of(setting);
  char *list = words ? list_words(words) : NULL;
  if (words)
    fprintf(stream, "\n# %s One of %s.\n#%s = %s\n", setting->doc, list, setting->name, words[(int)*setting->value]);
  else
    fprintf(stream, "\n# %s From %.15g to %.15g.\n#%s = %.15g\n", setting->doc, setting->least, setting->most,
            setting->name, *setting->value);
  free(list);
}

static void write_defaults(FILE *stream, void *context) {
  (void)context;
  fputs("# This world's settings, each shown with its default. To change one, remove the # before its name,\n"
        "# and start Blockyard again.\n",
        stream);
  for (size_t i = 0; i < COUNT_OF(groups); i++) {
    fprintf(stream, "\n\n## %s\n", groups[i].title);
    for (const Setting *setting = groups[i].settings; setting->name; setting++) write_default(stream, setting);
  }
}

static size_t space_at(const char *text) {
  if (isspace((unsigned char)*text)) return 1;
  return strncmp(text, "\u00A0", 2) == 0 ? 2 : strncmp(text, "\uFEFF", 3) == 0 ? 3 : 0;
}

static char *trim(char *text) {
  while (space_at(text)) text += space_at(text);
  char *end = text;
  for (char *at = text; *at;) {
    size_t space = space_at(at);
    at += space ? space : 1;
    if (!space) end = at;
  }
  *end = 0;
  return text;
}

// Older files may hold this line. It is read, and changes nothing.
static const Setting retired = {"tools_megabytes_per_player", &(double){0}, 0, 1e4, NULL};

static const Setting *find_setting(char *name, Problem *problem) {
  for (char *at = name; *at; at++) *at = *at == '-' || *at == ' ' ? '_' : (char)tolower((unsigned char)*at);
  if (strcmp(name, retired.name) == 0) return &retired;
  Suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    for (const Setting *setting = groups[i].settings; setting->name; setting++) {
      if (strcmp(setting->name, name) == 0) return setting;
      suggestion_offer(&suggestion, setting->name);
    }
  problem_set(problem, "there is no setting named '%.*s'%s", SHOWN, name, suggestion_hint(&suggestion));
  return NULL;
}

static char *unquote(char *text) {
  size_t length = strlen(text);
  if (length < 2 || (*text != '"' && *text != '\'') || text[length - 1] != *text) return text;
  text[length - 1] = 0;
  return trim(text + 1);
}

static bool read_switch(const char *text, double *number) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
  for (size_t i = 0; i < COUNT_OF(words); i++) {
    *number = (double)(i % 2);
    if (strcasecmp(text, words[i]) == 0) return true;
  }
  return false;
}

// 50.000 is fifty in some countries, and fifty thousand in others.
static bool is_ambiguous(const char *text) {
  size_t whole = strspn(text, "0123456789");
  return whole >= 1 && whole <= 3 && *text != '0' && text[whole] == '.' && strlen(text + whole + 1) == 3 &&
         strspn(text + whole + 1, "0123456789") == 3;
}

// As with a switch, `no` stands for the first word and `yes` for the second.
static bool read_word(const Setting *setting, const char *text, double *number, Problem *problem) {
  const char *const *words = limits_words_of(setting);
  for (int i = 0; words[i]; i++) {
    *number = i;
    if (strcasecmp(text, words[i]) == 0) return true;
  }
  if (read_switch(text, number)) return true;
  char *list = list_words(words);
  problem_set(problem, "%s must be %s, not '%.*s'", setting->name, list, SHOWN, text);
  free(list);
  return false;
}

static bool read_value(const Setting *setting, const char *text, double *number, Problem *problem) {
  if (limits_words_of(setting)) return read_word(setting, text, number, problem);
  if (setting->least == 0 && setting->most == 1 && read_switch(text, number)) return true;
  char *end;
  *number = strtod(text, &end);
  if (*end || end == text || (is_ambiguous(text) && *number * 1000 <= setting->most))
    return fail(problem, "%s takes a plain number, such as 50000 or 0.5, not '%.*s'", setting->name, SHOWN, text);
  return (*number >= setting->least && *number <= setting->most) ||
         fail(problem, "%s must be from %.15g to %.15g, not %.*s", setting->name, setting->least, setting->most, SHOWN,
              text);
}

typedef Array(const Setting *) SettingList;

static bool read_line(char *line, SettingList *seen, Problem *problem) {
  line[strcspn(line, "#;")] = 0;
  line = trim(line);
  if (!*line) return true;
  char *sign = strpbrk(line, "=:");
  if (!sign) return fail(problem, "expected `name = number`, not '%.*s'", SHOWN, line);
  *sign = 0;
  const Setting *setting = find_setting(trim(line), problem);
  double number;
  if (!setting || !read_value(setting, unquote(trim(sign + 1)), &number, problem)) return false;
  array_each (earlier, seen)
    if (*earlier == setting && *setting->value != number) return fail(problem, "%s is set twice", setting->name);
  array_push(seen, setting);
  *setting->value = number;
  return true;
}

static bool read_lines(const char *path, char *text, Problem *problem) {
  SettingList seen = {0};
  bool read = true;
  for (int number = 1; read && *text; number++) {
    char *line = text, *end = line + strcspn(line, "\r\n");
    text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != 0);
    *end = 0;
    read = read_line(line, &seen, problem) || fail(problem, "%s:%d: %s", path, number, problem->message);
  }
  array_free(&seen);
  return read;
}

static bool read_settings(const char *path, Problem *problem) {
  Bytes text = {0};
  bool read = file_read(path, FILE_LIMIT, &text, problem) &&
              (strlen((char *)text.data) == text.length || fail(problem, "%s must be saved as UTF-8 text", path)) &&
              read_lines(path, (char *)text.data, problem);
  bytes_free(&text);
  return read;
}

bool settings_load(const char *world_folder, Problem *problem) {
  char *path = must_format("%s/settings.conf", world_folder);
  bool exists = folder_exists(path), loaded = !exists || read_settings(path, problem);
  if (!exists && !file_replace(path, FILE_SHARED, write_defaults, NULL, problem))
    log_event("%s", problem->message); // The defaults apply without the file.
  free(path);
  return loaded;
}
