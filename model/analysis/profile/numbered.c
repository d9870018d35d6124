#include "model/analysis/profile/numbered.h"

#include <string.h>

gsize
ls_name_measure_stem (const char *name)
{
  gsize length = strlen (name);
  gsize stem = length;

  while (stem > 0 && g_ascii_isdigit (name[stem - 1]))
    stem--;
  if (stem == 0 || stem == length || strchr (name, '#') == NULL)
    return 0;
  return name[stem - 1] == '#' || name[stem - 1] == ' ' ? stem : 0;
}

guint32 *
ls_capture_dup_merged_names (const LsCapture *capture)
{
  guint32 *merged = g_new0 (guint32, ls_interner_get_count (capture->strings));
  g_autoptr (LsInterner) stems = ls_interner_new ();
  g_autoptr (GArray) first_names = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < ls_interner_get_count (capture->strings); i++)
    merged[i] = i;
  for (guint32 i = 0; i < capture->labels->len; i++)
    {
      const LsLabel *label = ls_capture_get_label (capture, i);
      gsize length = label->kind <= LS_LABEL_GPU_JOB
                         ? ls_name_measure_stem (ls_capture_get_name (capture, i))
                         : 0;
      guint32 stem;

      if (length == 0)
        continue;
      stem = ls_interner_add (stems, ls_capture_get_name (capture, i), length);
      if (stem == first_names->len)
        g_array_append_val (first_names, label->name);
      merged[label->name] = g_array_index (first_names, guint32, stem);
    }
  return merged;
}

gboolean
ls_capture_has_numbered_names (const LsCapture *capture)
{
  g_autofree guint32 *merged = ls_capture_dup_merged_names (capture);

  for (guint32 i = 0; i < ls_interner_get_count (capture->strings); i++)
    if (merged[i] != i)
      return TRUE;
  return FALSE;
}
