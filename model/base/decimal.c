#include "model/base/decimal.h"

#include "model/base/range.h"

#define MAX_EXACT_DIGITS 19 /* as many as always fit a guint64 */
#define MAX_EXPONENT 400
#define FRACTION_DIGITS 6

static inline gboolean
is_digit (char character)
{
  return (guchar) (character - '0') < 10;
}

/* Digits with at most @scale decimals: nearly every number in a trace. */
static inline gboolean
parse_plain (const char *at, const char *end, int scale, guint64 *result)
{
  const char *first = at;
  guint64 value = 0;

  for (; at < end && is_digit (*at); at++)
    value = value * 10 + (guint64) (*at - '0');
  if (at == first || at - first + scale > MAX_EXACT_DIGITS)
    return FALSE;
  if (at < end && *at == '.')
    for (at++; at < end && scale > 0 && is_digit (*at); at++, scale--)
      value = value * 10 + (guint64) (*at - '0');
  for (; scale > 0; scale--)
    value *= 10;
  *result = value;
  return at == end && value <= LS_DURATION_MAX;
}

static gboolean
parse_exponent (const char *at, const char *end, gint64 *exponent)
{
  gboolean negative = FALSE;

  *exponent = 0;
  if (at == end)
    return TRUE;
  if (*at != 'e' && *at != 'E')
    return FALSE;
  if (++at < end && (*at == '-' || *at == '+'))
    negative = *at++ == '-';
  if (at == end)
    return FALSE;
  for (; at < end && is_digit (*at); at++)
    *exponent = MIN (*exponent * 10 + (*at - '0'), MAX_EXPONENT);
  if (negative)
    *exponent = -*exponent;
  return at == end;
}

/* Hands out the digits between @at and @end, without the point, and zeros after them. */
static int
next_digit (const char **at, const char *end)
{
  if (*at < end && **at == '.')
    (*at)++;
  return *at < end ? *(*at)++ - '0' : 0;
}

static const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && is_digit (*at))
    at++;
  return at;
}

static gboolean
parse_magnitude (const char *at, const char *end, int scale, LsDecimal *result)
{
  const char *point = skip_digits (at, end);
  gboolean has_point = point < end && *point == '.';
  const char *digits_end = has_point ? skip_digits (point + 1, end) : point;
  gint64 n_whole_digits;

  if (digits_end - at == has_point || !parse_exponent (digits_end, end, &n_whole_digits))
    return FALSE;
  n_whole_digits += point - at + scale;

  *result = (LsDecimal){ 0 };
  for (gint64 i = 0; i < n_whole_digits; i++)
    {
      if (result->whole > LS_DURATION_MAX / 10)
        return FALSE;
      result->whole = result->whole * 10 + next_digit (&at, digits_end);
    }
  for (int i = 0; i < FRACTION_DIGITS; i++)
    result->millionths =
        result->millionths * 10 + (i < -n_whole_digits ? 0 : next_digit (&at, digits_end));
  return result->whole <= LS_DURATION_MAX;
}

gboolean
ls_decimal_parse (const char *text, gsize length, int scale, LsDecimal *result)
{
  const char *end = text + length;
  gboolean negative = length > 0 && *text == '-';
  guint64 plain;

  if (parse_plain (text, end, scale, &plain))
    {
      *result = (LsDecimal){ .whole = (gint64) plain };
      return TRUE;
    }
  if (!parse_magnitude (text + (negative || (length > 0 && *text == '+')), end, scale, result))
    return FALSE;
  if (negative && result->millionths > 0)
    *result = (LsDecimal){ -result->whole - 1, LS_DECIMAL_ONE - result->millionths };
  else if (negative)
    result->whole = -result->whole;
  return TRUE;
}
