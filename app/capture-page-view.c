/* The view that a tab shows once it has loaded, with its settings and what is remembered of it. */
#include <glib/gi18n.h>

#include "app/capture-page-private.h"
#include "app/view-store.h"
#include "model/base/messages.h"
#include "widgets/renderdoc-link.h"

#define HIDING_KEY "hides-unmatched"

static GVariant *
dup_state (LsCapturePage *self, gboolean has_timeline)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);

  if (has_timeline)
    ls_capture_view_save (self->view, state);
  else
    ls_pane_deck_save (ls_capture_view_get_deck (self->view), state);
  return g_variant_ref_sink (g_variant_dict_end (state));
}

void
ls_capture_page_store_view (LsCapturePage *self)
{
  const LsDossier *dossier = self->dossiers[LS_SIDE_A];

  if (self->view != NULL && dossier->stamp != NULL
      && g_settings_get_boolean (self->settings, "restore-views"))
    {
      g_autoptr (GVariant) state = dup_state (self, TRUE);
      g_autoptr (GError) error = NULL;

      if (!ls_view_store_write (dossier->file, dossier->stamp, state, &error))
        ls_print_message (self->title, error->message);
    }
}

/* The file has the markers among its notes. Whether a filter hides lanes is the user's setting, but
 * another user must see the same lanes. */
GVariant *
ls_capture_page_dup_view (LsCapturePage *self)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);

  ls_capture_view_save (self->view, state);
  g_variant_dict_remove (state, LS_MARKERS_KEY);
  g_variant_dict_insert (state, HIDING_KEY, "b",
                         ls_timeline_hides_unmatched (ls_capture_view_get_timeline (self->view)));
  return g_variant_ref_sink (g_variant_dict_end (state));
}

static void
follow_hiding_setting (LsCapturePage *self)
{
  if (self->view == NULL)
    return;
  g_clear_signal_handler (&self->filter_handler, ls_capture_view_get_selection (self->view));
  g_object_set (ls_capture_view_get_timeline (self->view), HIDING_KEY,
                g_settings_get_boolean (self->settings, "hide-unmatched-lanes"), NULL);
}

void
ls_capture_page_show_saved_view (LsCapturePage *self)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (self->dossiers[LS_SIDE_A]->view);
  LsSelection *selection = ls_capture_view_get_selection (self->view);
  gboolean hides;

  g_variant_dict_remove (state, LS_MARKERS_KEY);
  ls_selection_set_range (selection, (LsRange){ 0 });
  ls_selection_set_frame_choice (selection, NULL);
  follow_hiding_setting (self);
  ls_capture_view_restore (self->view, state);
  if (*ls_selection_get_filter (selection) == '\0'
      || !g_variant_dict_lookup (state, HIDING_KEY, "b", &hides))
    return;
  g_object_set (ls_capture_view_get_timeline (self->view), HIDING_KEY, hides, NULL);
  self->filter_handler = g_signal_connect_object (
      selection, "filter-changed", G_CALLBACK (follow_hiding_setting), self, G_CONNECT_SWAPPED);
}

static void
on_notes_changed (LsCapturePage *self)
{
  if (self->view != NULL)
    {
      g_free (self->title);
      self->title = g_strdup (self->dossiers[LS_SIDE_A]->title);
    }
  g_signal_emit_by_name (self, "notes-changed");
}

void
ls_capture_page_hold (LsCapturePage *self, LsSide side, LsDossier *dossier)
{
  g_autoptr (GVariantDict) stored = g_variant_dict_new (self->sides[side]->stored_view);

  self->dossiers[side] = dossier;
  ls_notebook_restore_markers (dossier->notebook, stored);
  g_signal_connect_swapped (dossier->notebook, "changed", G_CALLBACK (on_notes_changed), self);
}

LsDossier *
ls_capture_page_get_dossier (LsCapturePage *self, LsSide side)
{
  return self->dossiers[side];
}

LsDossier *
ls_capture_page_get_focused_dossier (LsCapturePage *self)
{
  const LsScene *scene = ls_timeline_get_scene (ls_capture_page_get_parts (self).timeline);

  return self
      ->dossiers[self->dossiers[LS_SIDE_A]->capture == scene->capture ? LS_SIDE_A : LS_SIDE_B];
}

gboolean
ls_capture_page_has_unsaved_notes (LsCapturePage *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (self->dossiers[side] != NULL && ls_notebook_has_unsaved (self->dossiers[side]->notebook))
      return TRUE;
  return FALSE;
}

static void
share_notebook (LsCapturePage *self, LsSelection *selection)
{
  LsSide side = self->dossiers[LS_SIDE_A]->capture == ls_selection_get_capture (selection)
                    ? LS_SIDE_A
                    : LS_SIDE_B;

  ls_selection_set_notebook (selection, self->dossiers[side]->notebook);
  ls_renderdoc_link_set_home (selection, self->dossiers[side]->file);
}

static void
share_notebooks (LsCapturePage *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    share_notebook (self, ls_comparing_get_selection (
                              ls_compare_view_get_comparing (self->compare_view), side));
}

static void
bind_settings (LsCapturePage *self, gpointer view)
{
  g_settings_bind (self->settings, "hide-unmatched-lanes", view, "hides-unmatched",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
  g_settings_bind (self->settings, "snap-to-edges", view, "snaps",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
}

/* A stored view holds only for the very content that it was made on, so it is later than the view
 * saved in that content. */
static void
set_up_view (LsCapturePage *self)
{
  LsTimeline *timeline = ls_capture_view_get_timeline (self->view);
  g_autoptr (GVariantDict) state = g_variant_dict_new (self->loading->stored_view);

  bind_settings (self, timeline);
  self->first_panes = dup_state (self, FALSE);
  share_notebook (self, ls_capture_view_get_selection (self->view));
  if (self->loading->stored_view != NULL)
    ls_capture_view_restore (self->view, state);
  else if (self->dossiers[LS_SIDE_A]->view != NULL)
    ls_capture_page_show_saved_view (self);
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
  /* The panes' actions work only inside a window. */
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->view));
  set_up_view (self);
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
  share_notebooks (self);
  g_signal_emit_by_name (self, "settled");
}

void
ls_capture_page_show_comparison (LsCapturePage *self, LsSurvey *second_survey)
{
  self->compare_view =
      ls_compare_view_new (g_steal_pointer (&self->first_survey), self->sides[LS_SIDE_A]->title,
                           second_survey, self->sides[LS_SIDE_B]->title);
  bind_settings (self, self->compare_view);
  share_notebooks (self);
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
