// string.format. The stock one prints addresses, and can be given minutes of work in one call.
#include "lua/library_parts.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

// A width and a precision have two digits at most, so "%99.99f" of the largest float is the longest field.
enum { MODIFIERS_LIMIT = 20, FIELD_ROOM = 512 };

typedef struct {
  lua_State *L;
  luaL_Buffer out;
  int argument;
  size_t modifiers;               // how many bytes stand between the % and the conversion
  char text[MODIFIERS_LIMIT + 5]; // the directive, with room for "ll"
} Formatter;

#define add_printed(formatter, ...)                                                                                    \
  do {                                                                                                                 \
    char *field = luaL_prepbuffsize(&(formatter)->out, FIELD_ROOM);                                                    \
    luaL_addsize(&(formatter)->out, (size_t)snprintf(field, FIELD_ROOM, __VA_ARGS__));                                 \
  } while (0)

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static bool is_modifier(char byte) {
  return is_digit(byte) || byte == '.' || byte == '-' || byte == '+' || byte == ' ' || byte == '#';
}

static const char *after_two_digits(const char *at) { return at + (is_digit(*at) ? 1 + is_digit(at[1]) : 0); }

static void check_modifiers(const Formatter *formatter, const char *flags, bool has_precision) {
  if (!formatter->modifiers) return;
  const char *first = formatter->text + 1, *at = first + strspn(first, flags);
  if (*at != '0') at = after_two_digits(at);
  if (*at == '.' && has_precision) at = after_two_digits(at + 1);
  if (at != first + formatter->modifiers)
    luaL_error(formatter->L, "invalid conversion specification: '%s'", formatter->text);
}

static void add_decimal(luaL_Buffer *out, lua_Integer number) {
  char digits[24], *end = digits + sizeof digits, *at = end;
  lua_Unsigned rest = number < 0 ? 0 - (lua_Unsigned)number : (lua_Unsigned)number;
  do *--at = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0) *--at = '-';
  luaL_addlstring(out, at, (size_t)(end - at));
}

static void add_integer(Formatter *formatter, char conversion, const char *flags) {
  lua_Integer number = dialect_check_integer(formatter->L, formatter->argument);
  if (conversion == 'd' && !formatter->modifiers) {
    add_decimal(&formatter->out, number);
    return;
  }
  check_modifiers(formatter, flags, true);
  memcpy(formatter->text + 1 + formatter->modifiers, (char[]){'l', 'l', conversion, '\0'}, 4);
  add_printed(formatter, formatter->text, (long long)number);
}

static void add_float(Formatter *formatter) {
  double number = luaL_checknumber(formatter->L, formatter->argument);
  check_modifiers(formatter, "-+ #0", true);
  add_printed(formatter, formatter->text, number);
}

static void add_byte(Formatter *formatter) {
  check_modifiers(formatter, "-", false);
  int byte = (int)dialect_check_integer(formatter->L, formatter->argument);
  add_printed(formatter, formatter->text, byte);
}

static void add_serial(Formatter *formatter) {
  check_modifiers(formatter, "-", false);
  char serial[24] = "(null)";
  if (lua_type(formatter->L, formatter->argument) >= LUA_TTABLE)
    snprintf(serial, sizeof serial, "#%lld", (long long)library_serial(formatter->L, formatter->argument));
  formatter->text[1 + formatter->modifiers] = 's';
  add_printed(formatter, formatter->text, serial);
}

static void add_text(Formatter *formatter) {
  lua_State *L = formatter->L;
  size_t length;
  const char *text = library_tolstring(L, formatter->argument, &length);
  if (formatter->modifiers) {
    luaL_argcheck(L, !memchr(text, '\0', length), formatter->argument, "string contains zeros");
    check_modifiers(formatter, "-", true);
  }
  if (!formatter->modifiers || (length > 99 && !strchr(formatter->text, '.'))) {
    luaL_addvalue(&formatter->out);
    return;
  }
  lua_replace(L, formatter->argument); // the buffer needs the top of the stack back
  add_printed(formatter, formatter->text, text);
}

static void add_quoted(Formatter *formatter) {
  size_t length;
  const char *text = lua_tolstring(formatter->L, formatter->argument, &length);
  luaL_addchar(&formatter->out, '"');
  for (size_t i = 0; i < length; i++, budget_check(formatter->L)) {
    uint8_t byte = (uint8_t)text[i];
    if (byte != '\n' && (byte < ' ' || byte == 127)) {
      add_printed(formatter, "\\%0*d", is_digit(text[i + 1]) ? 3 : 1, byte);
      continue;
    }
    if (byte == '"' || byte == '\\' || byte == '\n') luaL_addchar(&formatter->out, '\\');
    luaL_addchar(&formatter->out, (char)byte);
  }
  luaL_addchar(&formatter->out, '"');
}

static void add_numeral(Formatter *formatter) {
  double number = lua_tonumber(formatter->L, formatter->argument);
  lua_Integer integer = lua_tointeger(formatter->L, formatter->argument);
  if (lua_isinteger(formatter->L, formatter->argument))
    add_printed(formatter, integer == LUA_MININTEGER ? "0x%llx" : "%lld", (long long)integer);
  else if (isfinite(number))
    add_printed(formatter, "%a", number);
  else if (isnan(number))
    luaL_addstring(&formatter->out, "(0/0)");
  else
    luaL_addstring(&formatter->out, number > 0 ? "1e9999" : "-1e9999");
}

static void add_literal(Formatter *formatter) {
  if (formatter->modifiers) luaL_error(formatter->L, "specifier '%%q' cannot have modifiers");
  if (lua_type(formatter->L, formatter->argument) == LUA_TNUMBER && dialect_of_caller(formatter->L) == DIALECT_ROBLOX)
    dialect_to_text(formatter->L, formatter->argument, NULL);
  switch (lua_type(formatter->L, formatter->argument)) {
  case LUA_TSTRING: add_quoted(formatter); break;
  case LUA_TNUMBER: add_numeral(formatter); break;
  case LUA_TNIL:
  case LUA_TBOOLEAN: add_text(formatter); break;
  default: luaL_argerror(formatter->L, formatter->argument, "value has no literal form");
  }
}

static void add_argument(Formatter *formatter, char conversion) {
  switch (conversion) {
  case 'd':
  case 'i': add_integer(formatter, conversion, "-+ 0"); break;
  case 'u': add_integer(formatter, conversion, "-0"); break;
  case 'o':
  case 'x':
  case 'X': add_integer(formatter, conversion, "-#0"); break;
  case 'a':
  case 'A':
  case 'e':
  case 'E':
  case 'f':
  case 'g':
  case 'G': add_float(formatter); break;
  case 'c': add_byte(formatter); break;
  case 'p': add_serial(formatter); break;
  case 'q': add_literal(formatter); break;
  case 's': add_text(formatter); break;
  default:
    if (conversion == '*' && !formatter->modifiers && dialect_of_caller(formatter->L) == DIALECT_ROBLOX)
      add_text(formatter);
    else
      luaL_error(formatter->L, "invalid conversion '%s' to 'format'", formatter->text);
  }
}

// Takes the directive whose % is at `at`, and returns the place of its conversion letter.
static const char *read_directive(Formatter *formatter, const char *at) {
  size_t count = 0;
  for (at++; is_modifier(*at); at++) {
    if (count == MODIFIERS_LIMIT) luaL_error(formatter->L, "invalid format string to 'format'");
    formatter->text[++count] = *at;
  }
  formatter->modifiers = count;
  formatter->text[0] = '%';
  formatter->text[count + 1] = *at;
  formatter->text[count + 2] = '\0';
  return at;
}

int library_format(lua_State *L) {
  size_t length;
  const char *at = dialect_check_text(L, 1, &length), *end = at + length;
  int arguments = lua_gettop(L);
  Formatter formatter;
  formatter.L = L;
  formatter.argument = 1;
  luaL_buffinit(L, &formatter.out);
  for (; at < end; at++, budget_check(L)) {
    if (*at != '%' || at[1] == '%') {
      luaL_addchar(&formatter.out, *at);
      at += *at == '%';
      continue;
    }
    if (++formatter.argument > arguments) return luaL_argerror(L, formatter.argument, "no value");
    at = read_directive(&formatter, at);
    add_argument(&formatter, *at);
  }
  luaL_pushresult(&formatter.out);
  return 1;
}
