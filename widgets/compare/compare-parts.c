/* The parts of a comparison that depend on which capture is A, and so are made anew on a swap. */
#include <glib/gi18n.h>

#include "model/import/importer.h"
#include "widgets/compare/compare-deck.h"
#include "widgets/compare/compare-view-private.h"
#include "widgets/compare/verdict-bar.h"
#include "widgets/filter/filter-box.h"
#include "widgets/panes/details-pane.h"

static LsSelection *
get_selection (LsCompareView *self, LsSide side)
{
  return ls_comparing_get_selection (self->comparing, side);
}

static void
set_badge (GtkLabel *badge, LsSide side)
{
  gtk_label_set_text (badge, ls_side_get_badge_text (side));
  gtk_widget_set_css_classes (
      GTK_WIDGET (badge), (const char *[]){ "side-badge", side == LS_SIDE_A ? "a" : "b", NULL });
}

/* The details are those of the leader's event, or else of the other's. */
static void
show_state (LsCompareView *self)
{
  LsSide leader = ls_aligner_get_leader (self->aligner);
  LsSide detailed = ls_selection_get_details (get_selection (self, leader)) ? leader : !leader;
  g_autofree char *status = ls_aligner_dup_status (self->aligner);
  /* Translators: %s says how the timelines are aligned. */
  g_autofree char *hint = g_strdup_printf (_ ("%s · Dragging moves one side"), status);

  gtk_label_set_text (self->status, self->drags_slide ? hint : status);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      ls_compare_side_set_state (self->sides[side], side == leader,
                                 ls_aligner_get_anchor_text (self->aligner, side));
      gtk_widget_set_visible (self->filters[side], side == leader);
      gtk_widget_set_visible (self->details[side], side == detailed);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->details_box),
                          ls_selection_get_details (get_selection (self, detailed)) != NULL);
  set_badge (self->filter_badge, leader);
  /* It says whose matches are counted, and whose filter it is while they differ. */
  gtk_widget_set_visible (GTK_WIDGET (self->filter_badge),
                          !ls_compare_view_is_linked (self)
                              || *ls_selection_get_filter (get_selection (self, leader)) != '\0');
  g_object_notify (G_OBJECT (self), "linked");
}

static void
on_side_entered (GtkEventController *focus, LsCompareView *self)
{
  if (self->aligner != NULL)
    ls_aligner_set_leader (self->aligner, gtk_event_controller_get_widget (focus)
                                              == GTK_WIDGET (self->sides[LS_SIDE_B]));
}

void
ls_compare_view_pass_on_properties (LsCompareView *self)
{
  if (self->aligner == NULL)
    return;
  ls_timeline_link_set_drags_slide (ls_aligner_get_link (self->aligner), self->drags_slide);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_object_set (ls_compare_side_get_timeline (self->sides[side]), "hides-unmatched",
                  self->hides_unmatched, "snaps", self->snaps, NULL);
  show_state (self);
}

static GtkWidget *
new_details (LsCompareView *self, LsSide side)
{
  g_autoptr (LsSubject) subject =
      ls_subject_new (get_selection (self, side), ls_comparing_get_choices (self->comparing, side));
  LsDetailsPane *pane = g_object_new (LS_TYPE_DETAILS_PANE, "hexpand", TRUE, NULL);
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "side-details", NULL }, NULL);
  GtkLabel *badge = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, NULL);

  ls_details_pane_set_up (pane, get_selection (self, side), subject);
  set_badge (badge, side);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (badge));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (pane));
  return box;
}

static void
add_side (LsCompareView *self, LsSide side)
{
  LsSelection *selection = get_selection (self, side);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->sides[side] =
      ls_compare_side_new (side, self->titles[side], selection, self->surveys[side]);
  self->filters[side] = ls_filter_box_new (selection, GTK_WIDGET (self));
  self->details[side] = new_details (self, side);
  gtk_box_append (self->side_box, GTK_WIDGET (self->sides[side]));
  gtk_box_append (self->filter_box, self->filters[side]);
  gtk_box_append (self->details_box, self->details[side]);
  g_signal_connect_object (focus, "enter", G_CALLBACK (on_side_entered), self, 0);
  gtk_widget_add_controller (GTK_WIDGET (self->sides[side]), focus);
  g_signal_connect_object (selection, "event-changed", G_CALLBACK (show_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "filter-changed", G_CALLBACK (show_state), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
is_frame_log (const LsSurvey *survey)
{
  return g_strcmp0 (survey->capture->format, ls_importer_presentmon.id) == 0
         || g_strcmp0 (survey->capture->format, ls_importer_mangohud.id) == 0;
}

void
ls_compare_view_build (LsCompareView *self)
{
  self->comparing = ls_comparing_new (self->surveys[LS_SIDE_A], self->surveys[LS_SIDE_B]);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    add_side (self, side);
  self->aligner =
      ls_aligner_new (self->comparing, ls_compare_side_get_timeline (self->sides[LS_SIDE_A]),
                      ls_compare_side_get_timeline (self->sides[LS_SIDE_B]));
  g_signal_connect_object (self->aligner, "changed", G_CALLBACK (show_state), self,
                           G_CONNECT_SWAPPED);
  self->deck = ls_compare_deck_new (self->comparing);
  /* A frame log has hardly any names to list. */
  if (is_frame_log (self->surveys[LS_SIDE_A]) || is_frame_log (self->surveys[LS_SIDE_B]))
    ls_compare_deck_show (LS_COMPARE_DECK (self->deck), "frames");
  gtk_paned_set_start_child (self->columns, self->deck);
  adw_bin_set_child (self->verdict_bin, ls_verdict_bar_new (self->comparing));
  ls_compare_view_pass_on_properties (self);
  ls_compare_view_enable_actions (self);
  ls_aligner_set_leader (self->aligner,
                         ls_capture_has_time_axis (self->surveys[LS_SIDE_A]->capture)
                                 || !ls_capture_has_time_axis (self->surveys[LS_SIDE_B]->capture)
                             ? LS_SIDE_A
                             : LS_SIDE_B);
}

void
ls_compare_view_remove_sides (LsCompareView *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      g_signal_handlers_disconnect_by_data (get_selection (self, side), self);
      gtk_box_remove (self->filter_box, self->filters[side]);
      gtk_box_remove (self->details_box, self->details[side]);
      gtk_box_remove (self->side_box, GTK_WIDGET (self->sides[side]));
    }
}

static void
rebuild (LsCompareView *self, gboolean mirrors)
{
  g_autoptr (LsAligner) aligner = g_steal_pointer (&self->aligner);
  g_autoptr (LsComparing) comparing = self->comparing;
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  g_autofree char *pane = g_strdup (ls_compare_deck_get_shown (LS_COMPARE_DECK (self->deck)));

  /* GTK would look for a new focus among widgets that are gone. */
  if (root != NULL)
    gtk_root_set_focus (root, NULL);
  ls_compare_view_remove_sides (self);
  ls_compare_view_build (self);
  if (mirrors)
    {
      ls_aligner_mirror (self->aligner, aligner);
      ls_comparing_choose (self->comparing, ls_comparing_get_source (comparing),
                           ls_comparing_get_norm (comparing));
      ls_compare_deck_show (LS_COMPARE_DECK (self->deck), pane);
    }
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
ls_compare_view_swap (LsCompareView *self)
{
  LsSurvey *survey = self->surveys[LS_SIDE_A];
  char *title = self->titles[LS_SIDE_A];

  self->surveys[LS_SIDE_A] = self->surveys[LS_SIDE_B];
  self->titles[LS_SIDE_A] = self->titles[LS_SIDE_B];
  self->surveys[LS_SIDE_B] = survey;
  self->titles[LS_SIDE_B] = title;
  rebuild (self, TRUE);
  g_signal_emit_by_name (self, "swapped");
}

void
ls_compare_view_reset (LsCompareView *self)
{
  rebuild (self, FALSE);
}
