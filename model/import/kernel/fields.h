/* Reads the fields of a kernel event. Each format types them in its own way, so a number may come
 * as text. Functions that return FALSE leave their results alone. */
#pragma once

#include "model/import/kernel/kernel.h"

/* Reads all of @text as a decimal number. */
gboolean ls_kernel_parse_number (const char *text, gint64 *number);

/* A pair is printed as "12:34". */
gboolean ls_kernel_event_get_pair (const LsKernelEvent *event, const char *name, gint64 *first,
                                   gint64 *second);

/* The rest are inline, so that the code of @name is a constant. */
__attribute__ ((always_inline)) static inline const LsKernelField *
ls_kernel_event_find_field (const LsKernelEvent *event, const char *name)
{
  LsFieldCode code = ls_field_code_of (name);

  for (guint i = 0; i < event->n_fields; i++)
    {
      const LsKernelField *field = &event->fields[i];

      if (field->code != 0 ? field->code == code : strcmp (field->name, name) == 0)
        return field;
    }
  return NULL;
}

/* NULL if the field is missing or a number. */
__attribute__ ((always_inline)) static inline const char *
ls_kernel_event_get_text (const LsKernelEvent *event, const char *name)
{
  const LsKernelField *field = ls_kernel_event_find_field (event, name);

  return field ? field->text : NULL;
}

__attribute__ ((always_inline)) static inline gboolean
ls_kernel_event_get_number (const LsKernelEvent *event, const char *name, gint64 *number)
{
  const LsKernelField *field = ls_kernel_event_find_field (event, name);

  if (field == NULL)
    return FALSE;
  if (field->text != NULL)
    return ls_kernel_parse_number (field->text, number);
  *number = field->number;
  return TRUE;
}
