#include "app/save-selection-choices.h"

#include <glib/gi18n.h>

#include "app/settings.h"
#include "model/base/units.h"

/* Folding hides nothing for good, so only the lanes that the user or the filter hid are left out.
 */
static GBytes *
dup_shown_lanes (LsTimeline *timeline)
{
  const LsScene *scene = ls_timeline_get_scene (timeline);
  const LsMatches *matches =
      ls_selection_get_matches (ls_timeline_get_selection (timeline), LS_MATCHES_FILTERED);
  guint8 *lanes = g_malloc (scene->capture->lanes->len);
  g_autoptr (GSettings) settings = ls_settings_new ();
  gboolean hides_unmatched = g_settings_get_boolean (settings, "hide-unmatched-lanes");

  for (guint i = 0; i < scene->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (scene->capture, i);

      lanes[i] = !ls_layout_is_hidden (scene->layout, lane)
                 && (!hides_unmatched || matches == NULL || ls_matches_has_lane (matches, lane)
                     || ls_layout_find_lane (scene->layout, lane) != NULL);
    }
  return g_bytes_new_take (lanes, scene->capture->lanes->len);
}

LsSaveChoices
ls_save_choices_make (LsCapturePage *page)
{
  LsTimeline *timeline = ls_capture_page_get_parts (page).timeline;
  LsSelection *selection = ls_timeline_get_selection (timeline);
  LsRange in_view = ls_viewport_get_range (&ls_timeline_get_scene (timeline)->viewport);
  gint64 duration_ns = ls_selection_get_capture (selection)->duration_ns;

  in_view.start_ns = CLAMP (in_view.start_ns, 0, duration_ns);
  in_view.end_ns =
      in_view.end_ns >= duration_ns ? LS_RANGE_ALL.end_ns : MAX (in_view.end_ns, in_view.start_ns);
  return (LsSaveChoices){ ls_selection_dup_scope (selection),
                          ls_range_length (ls_selection_get_range (selection)) > 0,
                          in_view,
                          dup_shown_lanes (timeline),
                          g_strdup (ls_selection_get_filter (selection)),
                          ls_dossier_ref (ls_capture_page_get_focused_dossier (page)),
                          ls_capture_page_get_view (page) ? ls_capture_page_dup_view (page)
                                                          : NULL };
}

void
ls_save_choices_clear (LsSaveChoices *self)
{
  ls_scope_clear (&self->selected);
  g_clear_pointer (&self->shown_lanes, g_bytes_unref);
  g_clear_pointer (&self->filter, g_free);
  g_clear_pointer (&self->dossier, ls_dossier_unref);
  g_clear_pointer (&self->view, g_variant_unref);
}

LsRange
ls_save_choices_get_range (const LsSaveChoices *self, LsSaveTime time)
{
  if (time == LS_SAVE_ALL_TIME)
    return LS_RANGE_ALL;
  return time == LS_SAVE_TIME_IN_VIEW ? self->in_view : self->selected.range;
}

char *
ls_scope_dup_time_text (const LsScope *scope)
{
  gint64 end_ns = MIN (scope->range.end_ns, scope->capture->duration_ns);
  g_autofree char *start = ls_format_duration (scope->range.start_ns);
  g_autofree char *length = ls_format_duration (MAX (end_ns - scope->range.start_ns, 0));

  if (!ls_capture_has_time_axis (scope->capture))
    return g_strdup (_ ("The capture has no times"));
  /* Translators: a duration, and the time at which it starts. */
  return scope->range.start_ns > 0 ? g_strdup_printf (_ ("%1$s, from %2$s on"), length, start)
                                   : g_steal_pointer (&length);
}

char *
ls_scope_dup_lanes_text (const LsScope *scope)
{
  guint n_lanes = scope->capture->lanes->len;
  guint count = 0;

  for (guint i = 0; i < n_lanes; i++)
    count += ls_scope_has_lane (scope, ls_capture_get_lane (scope->capture, i)) != FALSE;
  return g_strdup_printf (ngettext ("%u of %u lane", "%u of %u lanes", n_lanes), count, n_lanes);
}
