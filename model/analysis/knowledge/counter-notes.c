#include "model/analysis/knowledge/counter-notes.h"

#include <glib/gi18n.h>
#include <string.h>

LsCounterNote
ls_counter_note_of_name (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name ? name : "", -1);

  if (strstr (lower, "memory bandwidth") == NULL)
    return (LsCounterNote){ 0 };
  return (LsCounterNote){ strchr (lower, '%') ? LS_COUNTER_BANDWIDTH_SHARE : LS_COUNTER_BANDWIDTH,
                          _ ("Traffic to and from the main memory"),
                          strstr (lower, "gb/s") ? 1e9 : 0 };
}
