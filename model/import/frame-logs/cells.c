#include "model/import/frame-logs/cells.h"

#include <string.h>

#include "model/base/decimal.h"
#include "model/base/range.h"

#define DIGITS "0123456789"
#define GROUP_DIGITS 3
#define NS_PER_SECOND G_GINT64_CONSTANT (1000000000)
#define SECOND_SCALE 9
#define MINUS_SIGN "\u2212"

/* Moves a quoted text down to @out, and returns what follows its closing quote. */
static char *
unquote (char *at, char **out)
{
  for (at++; *at != '\0'; at++)
    {
      if (at[0] == '"' && at[1] != '"')
        return at + 1;
      at += *at == '"';
      *(*out)++ = *at;
    }
  return at;
}

void
ls_cells_split (char *line, char separator, GPtrArray *cells)
{
  gboolean has_more = TRUE;

  g_ptr_array_set_size (cells, 0);
  for (char *at = line; has_more && cells->len < LS_CELLS_MAX_COUNT; at++)
    {
      char *cell = at;
      char *out = at;

      at += strspn (at, " ");
      if (*at == '"')
        at = unquote (at, &out);
      while (*at != '\0' && *at != separator)
        *out++ = *at++;
      has_more = *at != '\0';
      *out = '\0';
      g_ptr_array_add (cells, g_strstrip (cell));
    }
}

void
ls_cell_fold (const char *cell, char name[LS_CELL_NAME_BYTES])
{
  gsize length = 0;

  /* The number sign alone tells OCAT's "GPU #" from its "GPU". */
  for (; *cell != '\0' && length + 1 < LS_CELL_NAME_BYTES; cell++)
    if (g_ascii_isalnum (*cell) || *cell == '#')
      name[length++] = g_ascii_tolower (*cell);
  name[length] = '\0';
}

gboolean
ls_cell_is_missing (const char *cell)
{
  static const char *const words[] = { "",    "NA",   "N/A",       "#N/A", "-",
                                       "nan", "-nan", "-nan(ind)", "inf" };

  for (gsize i = 0; i < G_N_ELEMENTS (words) && !g_ascii_isdigit (*cell); i++)
    if (g_ascii_strcasecmp (cell, words[i]) == 0)
      return TRUE;
  return FALSE;
}

char
ls_cell_find_decimal_mark (const char *cell)
{
  const char *digits = cell + (*cell == '-');
  const char *end = digits + strspn (digits, DIGITS ".,");
  const char *first = digits + strspn (digits, DIGITS);
  const char *last = end;

  if (first == end || !g_ascii_isdigit (end[-1]) || (*end != '\0' && g_ascii_tolower (*end) != 'e'))
    return '\0';
  while (g_ascii_isdigit (last[-1]))
    last--;
  if (--last != first && *last == *first)
    return *last == '.' ? ',' : '.';
  if (last == first && end - last == GROUP_DIGITS + 1 && first - digits <= GROUP_DIGITS
      && *digits != '0' && *end == '\0')
    return '\0';
  return *last;
}

/* The length of the mark at @at if it parts groups of digits, or else 0. */
static gsize
measure_group_mark (const char *at)
{
  static const char *const marks[] = { ",", ".", " ", "'", "\u00a0", "\u202f" };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_str_has_prefix (at, marks[i]) && strspn (at + strlen (marks[i]), DIGITS) == GROUP_DIGITS)
      return strlen (marks[i]);
  return 0;
}

gboolean
ls_cell_clean_number (const char *cell, char decimal_mark, char number[LS_CELL_NUMBER_BYTES])
{
  gboolean is_whole_part = TRUE;
  gsize length = 0;

  if (g_str_has_prefix (cell, MINUS_SIGN))
    {
      number[length++] = '-';
      cell += strlen (MINUS_SIGN);
    }
  while (*cell != '\0' && length + 1 < LS_CELL_NUMBER_BYTES)
    {
      if (g_ascii_isdigit (*cell) || strchr ("+-eE", *cell) != NULL)
        number[length++] = *cell++;
      else if (*cell == decimal_mark)
        {
          is_whole_part = FALSE;
          number[length++] = '.';
          cell++;
        }
      else if (is_whole_part && length > 0 && measure_group_mark (cell) > 0)
        cell += measure_group_mark (cell);
      else
        return FALSE;
    }
  number[length] = '\0';
  return *cell == '\0' && length > 0;
}

gboolean
ls_cell_parse_date (const char *cell, gint64 *time_ns)
{
  static const char endings[] = "-- ::";
  g_autoptr (GDateTime) minute = NULL;
  int parts[sizeof endings - 1];
  LsDecimal rest_ns;
  gint64 seconds;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      gsize n_digits = strspn (cell, DIGITS);

      if (n_digits == 0 || n_digits > strlen ("2024") || cell[n_digits] != endings[i])
        return FALSE;
      parts[i] = (int) g_ascii_strtoll (cell, NULL, 10);
      cell += n_digits + 1;
    }
  minute = g_date_time_new_utc (parts[0], parts[1], parts[2], parts[3], parts[4], 0);
  if (minute == NULL || !ls_decimal_parse (cell, strlen (cell), SECOND_SCALE, &rest_ns))
    return FALSE;
  seconds = g_date_time_to_unix (minute);
  if (seconds < 0 || seconds > LS_TIME_MAX / NS_PER_SECOND)
    return FALSE;
  *time_ns = seconds * NS_PER_SECOND + rest_ns.whole;
  return TRUE;
}
