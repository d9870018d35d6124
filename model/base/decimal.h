/* Decimal text to integers, without passing through a double: a time such as
 * 1712195495519689.047 has more digits than a double holds. */
#pragma once

#include <glib.h>

#define LS_DECIMAL_ONE 1000000

/* The value is @whole + @millionths / LS_DECIMAL_ONE, with 0 <= @millionths < LS_DECIMAL_ONE. */
typedef struct
{
  gint64 whole;
  gint32 millionths;
} LsDecimal;

/* Reads all of @text, such as "-12.5" or "1e3", multiplied by ten to the power @scale. Fails on
 * anything else, and on a magnitude above LS_DURATION_MAX. */
gboolean ls_decimal_parse (const char *text, gsize length, int scale, LsDecimal *result);

static inline gint64
ls_decimal_round (LsDecimal value)
{
  return value.whole + (value.millionths >= LS_DECIMAL_ONE / 2);
}

static inline LsDecimal
ls_decimal_add (LsDecimal a, LsDecimal b)
{
  gint32 millionths = a.millionths + b.millionths;

  return (LsDecimal){ a.whole + b.whole + millionths / LS_DECIMAL_ONE,
                      millionths % LS_DECIMAL_ONE };
}
