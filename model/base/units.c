#include "model/base/units.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "model/base/decimal.h"
#include "model/base/error.h"

typedef struct
{
  const char *symbol;
  const char *ascii;
  gint64 size_ns;
  int digits;
} Unit;

static const Unit units[] = {
  { "ns", "ns", 1, 0 },
  { "µs", "us", 1000, 3 },
  { "ms", "ms", 1000000, 6 },
  { "s", "s", 1000000000, 9 },
};

static const Unit *
find_unit (gint64 time_ns)
{
  const Unit *unit = &units[G_N_ELEMENTS (units) - 1];

  while (unit > units && ABS (time_ns) < unit->size_ns)
    unit--;
  return unit;
}

char *
ls_format_duration (gint64 duration_ns)
{
  const Unit *unit = find_unit (duration_ns);
  double value = (double) duration_ns / (double) unit->size_ns;
  int decimals = fabs (value) < 100 ? 2 : 1;

  return g_strdup_printf ("%.*f %s", MIN (decimals, unit->digits), value, unit->symbol);
}

char *
ls_format_time (gint64 time_ns, gint64 scale_ns)
{
  const Unit *unit = find_unit (scale_ns);
  GString *text = g_string_new (time_ns < 0 ? "-" : "");
  gint64 fraction = ABS (time_ns) % unit->size_ns;

  g_string_append_printf (text, "%" G_GINT64_FORMAT, ABS (time_ns) / unit->size_ns);
  if (fraction > 0)
    {
      g_string_append_printf (text, "%s%0*" G_GINT64_FORMAT, localeconv ()->decimal_point,
                              unit->digits, fraction);
      while (text->str[text->len - 1] == '0')
        g_string_truncate (text, text->len - 1);
    }
  g_string_append_printf (text, " %s", unit->symbol);
  return g_string_free (text, FALSE);
}

char *
ls_format_count (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}

char *
ls_format_value (double value)
{
  static const char *const prefixes[] = { "", " k", " M", " G", " T", " P" };
  gsize prefix = 0;

  if (fabs (value) < 10000)
    return g_strdup_printf ("%.4g", value);
  for (; fabs (value) >= 999.5 && prefix + 1 < G_N_ELEMENTS (prefixes); prefix++)
    value /= 1000;
  return g_strdup_printf ("%.3g%s", value, prefixes[prefix]);
}

char *
ls_format_bytes (gint64 size_bytes)
{
  static const char *const symbols[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
  double value = (double) size_bytes;
  gsize unit = 0;

  for (; fabs (value) >= 1023.5; unit++)
    value /= 1024;
  return g_strdup_printf (fabs (value) >= 999.5 ? "%.0f %s" : "%.3g %s", value, symbols[unit]);
}

char *
ls_format_share (double share)
{
  if (share > 0 && share < 0.01)
    return g_strdup ("<1 %");
  return g_strdup_printf ("%.0f %%", share < 1 ? MIN (share * 100, 99) : share * 100);
}

static gboolean
parse_time (char *text, gint64 *time_ns, GError **error)
{
  LsDecimal value;

  g_strstrip (text);
  if (*text == '\0')
    return TRUE;
  if (ls_decimal_parse (text, strlen (text), 0, &value) && value.whole == 0
      && value.millionths == 0)
    {
      *time_ns = 0;
      return TRUE;
    }
  for (const Unit *unit = units; unit < units + G_N_ELEMENTS (units); unit++)
    {
      const char *suffix = g_str_has_suffix (text, unit->symbol) ? unit->symbol : unit->ascii;
      g_autofree char *number = NULL;

      if (!g_str_has_suffix (text, suffix))
        continue;
      number = g_strchomp (g_strndup (text, strlen (text) - strlen (suffix)));
      if (ls_decimal_parse (number, strlen (number), unit->digits, &value) && value.whole >= 0)
        {
          *time_ns = ls_decimal_round (value);
          return TRUE;
        }
    }
  g_set_error (error, LS_ERROR, LS_ERROR_SYNTAX,
               _ ("“%s” is not a time. Write a number and ns, us, ms or s, as in 1.5s:1520ms."),
               text);
  return FALSE;
}

gboolean
ls_parse_range (const char *text, LsRange *range, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, ":", 0);

  *range = LS_RANGE_ALL;
  if (g_strv_length (sides) != 2)
    {
      g_set_error (error, LS_ERROR, LS_ERROR_SYNTAX,
                   _ ("“%s” is not a range. Write START:END, as in 1.5s:1520ms."), text);
      return FALSE;
    }
  if (!parse_time (sides[0], &range->start_ns, error)
      || !parse_time (sides[1], &range->end_ns, error))
    return FALSE;
  if (range->end_ns <= range->start_ns)
    {
      g_set_error (error, LS_ERROR, LS_ERROR_SYNTAX, _ ("The range “%s” must end after it starts."),
                   text);
      return FALSE;
    }
  return TRUE;
}

gboolean
ls_parse_offset (const char *text, gint64 *time_ns, GError **error)
{
  g_autofree char *copy = g_strstrip (g_strdup (text));
  gboolean is_negative = copy[0] == '-' && copy[1] != '\0';

  if (!parse_time (copy + is_negative, time_ns, error))
    return FALSE;
  if (is_negative)
    *time_ns = -*time_ns;
  return TRUE;
}
