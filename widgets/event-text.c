#include "widgets/event-text.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "model/base/varint.h"

char *
ls_event_dup_title (const LsLocatedEvent *located, gsize max_characters)
{
  const LsRow *row = located->row;
  g_autofree char *lane = row->role == LS_ROW_VALUES ? ls_lane_dup_title (row->lane) : NULL;
  const char *name = lane ? lane : ls_capture_get_name (row->capture, located->event.label);

  return ls_text_dup_line (*name ? name : _ ("(no name)"), max_characters);
}

char *
ls_event_dup_measure (const LsLocatedEvent *located)
{
  const LsEvent *event = &located->event;
  gboolean is_incomplete = event->flags & LS_EVENT_INCOMPLETE;
  g_autofree char *duration = ls_format_duration (event->end_ns - event->start_ns);

  if (located->row->role == LS_ROW_INSTANTS)
    return NULL;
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
