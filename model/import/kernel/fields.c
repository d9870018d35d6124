#include "model/import/kernel/fields.h"

#include <string.h>

#define DECIMAL 10

static const LsKernelField *
find_field (const LsKernelEvent *event, const char *name)
{
  for (guint i = 0; i < event->n_fields; i++)
    if (strcmp (event->fields[i].name, name) == 0)
      return &event->fields[i];
  return NULL;
}

const char *
ls_kernel_event_get_text (const LsKernelEvent *event, const char *name)
{
  const LsKernelField *field = find_field (event, name);

  return field ? field->text : NULL;
}

gboolean
ls_kernel_parse_number (const char *text, gint64 *number)
{
  return g_ascii_string_to_signed (text, DECIMAL, G_MININT64, G_MAXINT64, number, NULL);
}

gboolean
ls_kernel_event_get_number (const LsKernelEvent *event, const char *name, gint64 *number)
{
  const LsKernelField *field = find_field (event, name);

  if (field == NULL)
    return FALSE;
  if (field->text != NULL)
    return ls_kernel_parse_number (field->text, number);
  *number = field->number;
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
