#include "app/record-window/choice-text.h"

#include <glib/gi18n.h>

#include "app/record-window/request.h"
#include "model/base/text.h"

#define MAX_PART_CHARACTERS 40

static void
append_part (GString *text, const char *part)
{
  g_autofree char *line = ls_text_dup_line (part, MAX_PART_CHARACTERS);

  if (*line != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", line);
}

char *
ls_record_choices_dup_surroundings (GSettings *choices)
{
  g_autofree char *folder = g_settings_get_string (choices, "record-folder");
  g_autofree char *environment = g_settings_get_string (choices, "record-environment");
  GString *text = g_string_new (NULL);

  append_part (text, folder);
  append_part (text, environment);
  return g_string_free (text, FALSE);
}

char *
ls_record_choices_dup_collection (GSettings *choices)
{
  /* In the order of LsCollect. */
  static const char *const titles[] = { N_ ("CPU samples"), N_ ("Waits"), N_ ("API calls"),
                                        N_ ("GPU work"), N_ ("Memory") };
  GString *text = g_string_new (NULL);

  for (guint bit = 0; bit < G_N_ELEMENTS (titles); bit++)
    if (ls_record_choices_collect (choices, bit))
      append_part (text, _ (titles[bit]));
  if (text->len == 0)
    append_part (text, _ ("Nothing"));
  return g_string_free (text, FALSE);
}

char *
ls_record_choices_dup_timing (GSettings *choices)
{
  int delay_seconds = g_settings_get_int (choices, "record-delay");
  int duration_seconds = g_settings_get_int (choices, "record-duration");

  if (duration_seconds > 0)
    return delay_seconds > 0
               ? g_strdup_printf (_ ("After %1$d s, for %2$d s"), delay_seconds, duration_seconds)
               : g_strdup_printf (_ ("For %d s"), duration_seconds);
  return delay_seconds > 0
             ? g_strdup_printf (_ ("After %d s, until the program ends or you stop"), delay_seconds)
             : g_strdup (_ ("Until the program ends or you stop"));
}

char *
ls_record_choices_dup_flight (GSettings *choices)
{
  int length_seconds = g_settings_get_int (choices, "record-flight-length");
  int slow_ms = g_settings_get_int (choices, "record-slow-frame");

  if (!g_settings_get_boolean (choices, "record-flight"))
    return g_strdup (_ ("Keep only the latest seconds, to catch a rare stutter"));
  if (slow_ms == 0 || g_settings_get_boolean (choices, "record-attaches"))
    return g_strdup_printf (_ ("Saves the latest %d s when you ask"), length_seconds);
  return g_strdup_printf (_ ("Saves the latest %1$d s when you ask, or a frame takes over %2$d ms"),
                          length_seconds, slow_ms);
}
