// Lighting: the other ways to read and set ClockTime.
#include "api/api.h"
#include <stdio.h>
#include <stdlib.h>

static double hours_of(lua_State *L) { return api_read(api_self(L, CLASS_LIGHTING), field_of(PROP_CLOCK_TIME)).number; }

static int set_hours(lua_State *L, double hours) {
  api_write(L, api_self(L, CLASS_LIGHTING), field_of(PROP_CLOCK_TIME), value_number(hours));
  return 0;
}

static int get_minutes(lua_State *L) { return give_number(L, hours_of(L) * 60); }
static int set_minutes(lua_State *L) { return set_hours(L, luaL_checknumber(L, 2) / 60); }

// A tool's draft may hold NaN, which reads as midnight.
static int get_time_of_day(lua_State *L) {
  int seconds = (int)fmax(round(hours_of(L) * 3600), 0) % (24 * 3600);
  char text[32];
  snprintf(text, sizeof text, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
  return give_string(L, text);
}

static int set_time_of_day(lua_State *L) {
  const char *text = lua_tostring(L, 3);
  double hours = 0;
  for (int per_hour = 1; text && per_hour <= 3600; per_hour *= 60) {
    char *end;
    hours += strtod(text, &end) / per_hour;
    if (end != text && !*end) return set_hours(L, hours);
    text = end != text && *end == ':' ? end + 1 : NULL;
  }
  return luaL_error(L, "TimeOfDay must be a time such as \"14:30:00\"");
}

// clang-format off
#define TIME_ROWS(function) (const ApiMember[]){{"TimeOfDay", function, "string", "ClockTime as a text, such as 14:30:00."}, {0}}

const ApiType api_lighting = {
    .name = "Lighting",
    .getters = TIME_ROWS(get_time_of_day),
    .setters = TIME_ROWS(set_time_of_day),
    .methods = (const ApiMember[]){
        {"GetMinutesAfterMidnight", get_minutes, "(): number", "ClockTime in minutes."},
        {"SetMinutesAfterMidnight", set_minutes, "(minutes: number)", "Sets ClockTime."},
        {0}},
};
// clang-format on
