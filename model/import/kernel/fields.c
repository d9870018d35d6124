#include "model/import/kernel/fields.h"

#define DECIMAL 10
/* No number of this many overflows. */
#define SAFE_DIGITS 18

gboolean
ls_kernel_parse_number (const char *text, gint64 *number)
{
  gint64 value = 0;
  guint length = 0;

  for (; length < SAFE_DIGITS && g_ascii_isdigit (text[length]); length++)
    value = value * DECIMAL + (text[length] - '0');
  if (length == 0 || text[length] != '\0')
    return g_ascii_string_to_signed (text, DECIMAL, G_MININT64, G_MAXINT64, number, NULL);
  *number = value;
  return TRUE;
}

gboolean
ls_kernel_event_get_pair (const LsKernelEvent *event, const char *name, gint64 *first,
                          gint64 *second)
{
  const char *text = ls_kernel_event_get_text (event, name);
  char *colon = NULL;
  gint64 number = text ? g_ascii_strtoll (text, &colon, DECIMAL) : 0;

  if (colon == text || *colon != ':' || !ls_kernel_parse_number (colon + 1, second))
    return FALSE;
  *first = number;
  return TRUE;
}
