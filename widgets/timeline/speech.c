/* What the canvas says in words: to screen readers, and in passing notices. GTK 4.8 cannot announce
 * text, but readers speak a change in the name of what has the focus, so the name is the selection.
 */
#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/event-text.h"
#include "widgets/timeline/timeline-private.h"
#include "widgets/toasts.h"

#define MAX_NAME_CHARACTERS 120
#define NOTICE_S 3

static char *
dup_event_words (const LsLocatedEvent *event)
{
  g_autofree char *title = ls_event_dup_title (event, MAX_NAME_CHARACTERS);
  g_autofree char *measure = ls_event_dup_measure (event);
  g_autofree char *start = ls_event_dup_start (event);

  /* Translators: an event's name, its duration or value, and a point in time. */
  return measure ? g_strdup_printf (_ ("%s, %s, from %s"), title, measure, start)
                 : g_strdup_printf (_ ("%s, at %s"), title, start);
}

static char *
dup_item_words (const LsLayoutItem *item)
{
  g_autofree char *name =
      item->lane ? ls_lane_dup_full_title (item->lane) : ls_group_dup_title (item->group);
  g_autofree char *title = ls_text_dup_line (name, MAX_NAME_CHARACTERS);
  GString *words = g_string_new (NULL);

  if (item->kind == LS_ITEM_IDLE_THREADS)
    g_string_printf (words, _ ("Idle threads of %s"), title);
  else
    g_string_printf (words, item->lane ? _ ("Lane %s") : _ ("Group %s"), title);
  if (item->is_pinned)
    g_string_append_printf (words, ", %s", _ ("pinned"));
  if (item->is_folded)
    g_string_append_printf (words, ", %s", _ ("folded"));
  return g_string_free (words, FALSE);
}

static char *
dup_range_words (const LsScene *scene)
{
  g_autofree char *length = ls_format_duration (ls_range_length (scene->selection));
  g_autofree char *start = ls_format_time (scene->selection.start_ns, scene->selection.start_ns);
  guint count = 0;
  guint index;

  if (scene->selected_lanes == NULL && scene->frames != NULL
      && ls_frame_set_find_span (scene->frames, scene->selection, &index))
    return g_strdup_printf (_ ("Range of %s from %s: frame %u, %s"), length, start, index + 1,
                            ls_frame_get_verdict (ls_frames_get (scene->frames->frames, index)));
  if (scene->selected_lanes == NULL)
    return g_strdup_printf (_ ("Range of %s from %s"), length, start);
  for (guint i = 0; i < scene->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (scene->capture, i);

      count += lane->rows->len > 0 && ls_scene_selects_lane (scene, lane);
    }
  return g_strdup_printf (
      ngettext ("Range of %s from %s, over %u lane", "Range of %s from %s, over %u lanes", count),
      length, start, count);
}

static char *
dup_note_words (const LsNote *note, const LsCapture *capture)
{
  g_autofree char *title = ls_note_dup_title (note);
  g_autofree char *place = ls_note_dup_place (note, capture);
  g_autofree char *text = ls_note_dup_line (note, 0);

  return g_strjoin (", ", title, place, text[0] != '\0' ? text : NULL, NULL);
}

void
ls_timeline_describe (LsTimeline *self)
{
  const LsLayoutItem *item = ls_timeline_get_current (self);
  const LsNote *note = ls_timeline_get_current_note (self);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (4, g_free, TRUE);
  g_autofree char *name = NULL;

  if (note != NULL)
    g_ptr_array_add (parts, dup_note_words (note, self->scene.capture));
  if (self->scene.selected != NULL)
    g_ptr_array_add (parts, dup_event_words (&self->scene.selected->own));
  if (item != NULL)
    g_ptr_array_add (parts, dup_item_words (item));
  if (ls_range_length (self->scene.selection) > 0)
    g_ptr_array_add (parts, dup_range_words (&self->scene));
  g_ptr_array_add (parts, g_strdup (_ ("Timeline")));
  name = g_strjoinv (". ", (char **) parts->pdata);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      _ ("Up and Down choose a lane, Enter selects an event, and Shift with the arrows a range."),
      -1);
}

void
ls_timeline_notify (LsTimeline *self, const char *message)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, message,
                                  -1);
  /* A key that is held down must not queue up notices. */
  if (self->notice != NULL)
    adw_toast_set_title (self->notice, markup);
  else
    {
      g_set_weak_pointer (&self->notice, adw_toast_new (markup));
      adw_toast_set_timeout (self->notice, NOTICE_S);
      ls_toast_show (self, self->notice);
    }
}
