/* The view that a tab shows once it has loaded, with its settings and what is remembered of it. */
#include <glib/gi18n.h>

#include "app/capture-page-private.h"
#include "app/view-store.h"
#include "model/base/messages.h"

static GVariant *
dup_state (LsCapturePage *self, gboolean has_timeline)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);

  if (has_timeline)
    ls_timeline_save (ls_capture_view_get_timeline (self->view), state);
  ls_pane_deck_save (ls_capture_view_get_deck (self->view), state);
  return g_variant_ref_sink (g_variant_dict_end (state));
}

void
ls_capture_page_store_view (LsCapturePage *self)
{
  if (self->view != NULL && self->loading->stamp != NULL
      && g_settings_get_boolean (self->settings, "restore-views"))
    {
      g_autoptr (GVariant) state = dup_state (self, TRUE);
      g_autoptr (GError) error = NULL;

      if (!ls_view_store_write (self->loading->file, self->loading->stamp, state, &error))
        ls_print_message (self->title, error->message);
    }
}

static void
bind_settings (LsCapturePage *self, gpointer view)
{
  g_settings_bind (self->settings, "hide-unmatched-lanes", view, "hides-unmatched",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
  g_settings_bind (self->settings, "snap-to-edges", view, "snaps",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
}

static void
set_up_view (LsCapturePage *self)
{
  LsTimeline *timeline = ls_capture_view_get_timeline (self->view);
  g_autoptr (GVariantDict) state = g_variant_dict_new (self->loading->stored_view);

  bind_settings (self, timeline);
  self->first_panes = dup_state (self, FALSE);
  if (self->loading->stored_view == NULL)
    return;
  ls_timeline_restore (timeline, state);
  ls_pane_deck_restore (ls_capture_view_get_deck (self->view), state);
}

void
ls_capture_page_reset_view (LsCapturePage *self)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (self->first_panes);

  if (self->compare_view != NULL)
    {
      ls_compare_view_reset (self->compare_view);
      return;
    }

  ls_timeline_reset (ls_capture_view_get_timeline (self->view));
  ls_pane_deck_restore (ls_capture_view_get_deck (self->view), state);
}

void
ls_capture_page_show_capture (LsCapturePage *self, LsSurvey *survey)
{
  self->view = ls_capture_view_new (survey);
  set_up_view (self);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->view));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->view));
}

void
ls_capture_page_name_comparison (LsCapturePage *self, const char *a, const char *b)
{
  g_free (self->title);
  /* Translators: the names of two files that are compared. */
  self->title = g_strdup_printf (_ ("%s vs. %s"), a, b);
}

static void
on_swapped (LsCapturePage *self)
{
  ls_capture_page_name_comparison (self, ls_compare_view_get_title (self->compare_view, LS_SIDE_A),
                                   ls_compare_view_get_title (self->compare_view, LS_SIDE_B));
  g_signal_emit_by_name (self, "settled");
}

void
ls_capture_page_show_comparison (LsCapturePage *self, LsSurvey *second_survey)
{
  self->compare_view =
      ls_compare_view_new (g_steal_pointer (&self->first_survey), self->sides[LS_SIDE_A]->title,
                           second_survey, self->sides[LS_SIDE_B]->title);
  bind_settings (self, self->compare_view);
  g_signal_connect_object (self->compare_view, "swapped", G_CALLBACK (on_swapped), self,
                           G_CONNECT_SWAPPED);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->compare_view));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->compare_view));
}

LsPageParts
ls_capture_page_get_parts (LsCapturePage *self)
{
  if (self != NULL && self->compare_view != NULL)
    {
      LsCompareSide *side = ls_compare_view_get_focused_side (self->compare_view);

      return (LsPageParts){ ls_compare_side_get_timeline (side),
                            ls_compare_side_get_search_bar (side),
                            ls_compare_view_get_filter_box (self->compare_view) };
    }
  if (self == NULL || self->view == NULL)
    return (LsPageParts){ 0 };
  return (LsPageParts){ ls_capture_view_get_timeline (self->view),
                        ls_capture_view_get_search_bar (self->view),
                        ls_capture_view_get_filter_box (self->view) };
}
