#include "widgets/note-text.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"

#define MAX_PLACE_CHARACTERS 120

char *
ls_note_dup_title (const LsNote *note)
{
  return g_strdup_printf ("%s %u", ls_note_kind_get_title (note->kind), note->number);
}

char *
ls_note_dup_place (const LsNote *note, const LsCapture *capture)
{
  g_autofree char *start = ls_format_duration (note->span.start_ns);
  g_autofree char *length = ls_format_duration (ls_range_length (note->span));
  g_autofree char *time = ls_range_length (note->span) > 0
                              ? g_strdup_printf (_ ("%s from %s"), length, start)
                              : g_strdup_printf (_ ("At %s"), start);
  g_autofree char *lane =
      note->kind == LS_NOTE_CALLOUT
          ? ls_lane_dup_full_title (ls_capture_get_row (capture, note->row)->lane)
          : NULL;
  g_autofree char *place = g_strjoin (" · ", time, lane, NULL);

  return ls_text_dup_line (place, MAX_PLACE_CHARACTERS);
}
