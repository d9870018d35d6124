#include "widgets/event-text.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "model/base/varint.h"

static const char *
translate_state (const char *id)
{
  if (g_str_equal (id, "running"))
    return _ ("Running");
  return g_str_equal (id, "runnable") ? _ ("Runnable: waiting for a core") : _ ("Blocked");
}

static const char *
get_name (const LsLocatedEvent *located)
{
  const char *name = ls_capture_get_name (located->row->capture, located->event.label);

  if (located->row->role == LS_ROW_STATES)
    return translate_state (name);
  if (located->row->role == LS_ROW_CORE && located->event.label == 0)
    return _ ("Idle");
  if (located->row->role == LS_ROW_SAMPLES && *name == '\0')
    return _ ("Sample without a stack");
  return name;
}

char *
ls_event_dup_title (const LsLocatedEvent *located, gsize max_characters)
{
  const LsRow *row = located->row;
  g_autofree char *lane = row->role == LS_ROW_VALUES ? ls_lane_dup_title (row->lane) : NULL;
  const char *name = lane ? lane : get_name (located);

  return ls_text_dup_line (*name ? name : _ ("(no name)"), max_characters);
}

char *
ls_event_dup_measure (const LsLocatedEvent *located)
{
  const LsEvent *event = &located->event;
  gboolean is_incomplete = event->flags & LS_EVENT_INCOMPLETE;
  g_autofree char *duration = ls_format_duration (event->end_ns - event->start_ns);

  if (ls_row_role_has_moments (located->row->role)
      || (located->row->role == LS_ROW_CORE && event->label == 0))
    return NULL;
  if (located->row->role == LS_ROW_FRAMES)
    return is_incomplete ? g_strdup (_ ("not measured"))
                         : ls_format_duration ((gint64) event->value);
  if (located->row->role == LS_ROW_QUEUED)
    {
      g_autofree char *wait = ls_format_duration ((gint64) event->value);

      return g_strdup_printf (_ ("waits %s in all"), wait);
    }
  if (located->row->role == LS_ROW_VALUES && located->row->lane->kind == LS_LANE_FRAMES
      && !is_incomplete)
    return g_strdup_printf ("%.2f ms", ls_double_of_bits (event->value));
  if (located->row->role == LS_ROW_VALUES)
    return is_incomplete ? g_strdup (_ ("not measured: the value is not a number"))
                         : g_strdup_printf ("%'.15g", ls_double_of_bits (event->value));
  /* Translators: %s is a duration. */
  return is_incomplete ? g_strdup_printf (_ ("no end recorded; drawn as %s"), duration)
                       : g_steal_pointer (&duration);
}

char *
ls_event_dup_start (const LsLocatedEvent *located)
{
  return ls_format_time (located->event.start_ns, located->event.start_ns);
}
