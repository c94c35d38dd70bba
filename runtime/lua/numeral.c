#include "lua/numeral.h"
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The number digits * 10^exponent.
typedef struct {
  uint64_t digits;
  int exponent;
} Decimal;

static bool reads_as(Decimal decimal, double number) {
  char text[NUMERAL_ROOM];
  snprintf(text, sizeof text, "%llue%d", (unsigned long long)decimal.digits, decimal.exponent);
  return strtod(text, NULL) == number;
}

static Decimal rounded(double number, int precision) {
  char text[NUMERAL_ROOM], *at = text;
  snprintf(text, sizeof text, "%.*e", precision - 1, number);
  Decimal decimal = {0};
  for (; *at != 'e'; at++)
    if (*at != '.') decimal.digits = decimal.digits * 10 + (uint64_t)(*at - '0');
  decimal.exponent = atoi(at + 1) - precision + 1;
  return decimal;
}

// No two decimals of 15 digits read as the same normal number, so one that does is the shortest, less its zeros.
static Decimal shortest(double number) {
  if (number < 0x1p53 && number == (double)(int64_t)number) return (Decimal){(uint64_t)(int64_t)number, 0};
  if (number < 1e9 && round(number * 1e6) / 1e6 == number) return (Decimal){(uint64_t)round(number * 1e6), -6};
  for (int precision = number < DBL_MIN ? 1 : 15; precision < 17; precision++) {
    Decimal decimal = rounded(number, precision);
    if (reads_as(decimal, number)) return decimal;
    // At a power of two, the numbers below lie closer together than those above.
    decimal.digits++;
    if (frexp(number, &(int){0}) == 0.5 && reads_as(decimal, number)) return decimal;
  }
  return rounded(number, 17);
}

static char *put(char *at, const char *bytes, int count) {
  while (count-- > 0) *at++ = *bytes++;
  return at;
}

static char *put_decimal(char *at, Decimal decimal) {
  static const char ZEROS[] = "000000000000000000000";
  for (; decimal.exponent != 0 && decimal.digits % 10 == 0; decimal.exponent++) decimal.digits /= 10;
  char room[20], *digits = room + sizeof room;
  do *--digits = (char)('0' + decimal.digits % 10);
  while (decimal.digits /= 10);
  int count = (int)(room + sizeof room - digits), point = count + decimal.exponent;
  if (point < -5 || point > 21) {
    while (digits[count - 1] == '0') count--;
    at = put(put(put(at, digits, 1), ".", count > 1), digits + 1, count - 1);
    return at + snprintf(at, 8, "e%+03d", point - 1);
  }
  if (point <= 0) return put(put(put(at, "0.", 2), ZEROS, -point), digits, count);
  if (point >= count) return put(put(at, digits, count), ZEROS, point - count);
  return put(put(put(at, digits, point), ".", 1), digits + point, count - point);
}

size_t numeral_write(double number, char text[NUMERAL_ROOM]) {
  char *at = put(text, "-", signbit(number) && !isnan(number));
  at = isfinite(number) ? put_decimal(at, shortest(fabs(number))) : put(at, isnan(number) ? "nan" : "inf", 3);
  return (size_t)(at - text);
}

void numeral_replace(lua_State *L, int index) {
  char text[NUMERAL_ROOM];
  index = lua_absindex(L, index);
  lua_pushlstring(L, text, numeral_write(lua_tonumber(L, index), text));
  lua_replace(L, index);
}
