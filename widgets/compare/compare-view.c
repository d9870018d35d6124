#include <glib/gi18n.h>

#include "config.h"
#include "widgets/compare/compare-deck.h"
#include "widgets/compare/compare-view-private.h"
#include "widgets/compare/verdict-bar.h"
#include "widgets/filter/filter-box.h"
#include "widgets/pane-keys.h"
#include "widgets/panes/details-pane.h"

/* With less, stacked timelines would have room for only a few rows each. */
#define MIN_STACKED_HEIGHT_PX 850
#define TIMELINES_SHARE 0.48
#define MAX_PANES_HEIGHT_PX 440
#define DECK_SHARE 0.7

enum
{
  PROP_LINKED = 1,
  PROP_STACKED,
  PROP_DRAGS_SLIDE,
  PROP_HIDES_UNMATCHED,
  PROP_SNAPS,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];
static guint swapped_signal;

G_DEFINE_FINAL_TYPE (LsCompareView, ls_compare_view, GTK_TYPE_WIDGET)

static gboolean
is_linked (LsCompareView *self)
{
  return self->aligner == NULL || ls_timeline_link_is_tied (ls_aligner_get_link (self->aligner));
}

static gboolean
is_stacked (LsCompareView *self)
{
  return gtk_orientable_get_orientation (GTK_ORIENTABLE (self->side_box))
         == GTK_ORIENTATION_VERTICAL;
}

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
                          !is_linked (self)
                              || *ls_selection_get_filter (get_selection (self, leader)) != '\0');
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_LINKED]);
}

static void
on_side_entered (GtkEventController *focus, LsCompareView *self)
{
  if (self->aligner != NULL)
    ls_aligner_set_leader (self->aligner, gtk_event_controller_get_widget (focus)
                                              == GTK_WIDGET (self->sides[LS_SIDE_B]));
}

static void
pass_on_properties (LsCompareView *self)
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

static void
build (LsCompareView *self)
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
  gtk_paned_set_start_child (self->columns, self->deck);
  adw_bin_set_child (self->verdict_bin, ls_verdict_bar_new (self->comparing));
  pass_on_properties (self);
  ls_compare_view_enable_actions (self);
  ls_aligner_set_leader (self->aligner,
                         ls_capture_has_time_axis (self->surveys[LS_SIDE_A]->capture)
                                 || !ls_capture_has_time_axis (self->surveys[LS_SIDE_B]->capture)
                             ? LS_SIDE_A
                             : LS_SIDE_B);
}

/* Leaves the comparing and the aligner to the caller. */
static void
remove_sides (LsCompareView *self)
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

  /* GTK would look for a new focus among widgets that are gone. */
  if (root != NULL)
    gtk_root_set_focus (root, NULL);
  remove_sides (self);
  build (self);
  if (mirrors)
    {
      ls_aligner_mirror (self->aligner, aligner);
      ls_comparing_choose (self->comparing, ls_comparing_get_source (comparing),
                           ls_comparing_get_norm (comparing));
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
  g_signal_emit (self, swapped_signal, 0);
}

void
ls_compare_view_reset (LsCompareView *self)
{
  rebuild (self, FALSE);
}

static void
ls_compare_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (LS_COMPARE_VIEW (widget)->content, orientation, -1, minimum, natural, NULL,
                      NULL);
}

/* The first size decides the arrangement and the dividers, which no template can say. */
static void
arrange (LsCompareView *self, int width_px, int height_px)
{
  gboolean has_times = ls_capture_has_time_axis (self->surveys[LS_SIDE_A]->capture)
                       || ls_capture_has_time_axis (self->surveys[LS_SIDE_B]->capture);
  int minimum_px;

  self->is_arranged = TRUE;
  if (height_px >= MIN_STACKED_HEIGHT_PX
      && ls_timeline_link_has_times (ls_aligner_get_link (self->aligner)))
    g_object_set (self, "stacked", TRUE, NULL);
  gtk_paned_set_position (
      self->rows,
      has_times ? MAX ((int) (height_px * TIMELINES_SHARE), height_px - MAX_PANES_HEIGHT_PX) : 0);
  gtk_paned_set_position (self->columns, (int) (width_px * DECK_SHARE));
  gtk_widget_measure (self->content, GTK_ORIENTATION_VERTICAL, width_px, &minimum_px, NULL, NULL,
                      NULL);
}

static void
ls_compare_view_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsCompareView *self = LS_COMPARE_VIEW (widget);

  if (!self->is_arranged)
    arrange (self, width_px, height_px);
  /* An odd pixel would make one side wider, and so their scales unequal. */
  gtk_widget_set_margin_end (GTK_WIDGET (self->side_box), is_stacked (self) ? 0 : width_px % 2);
  gtk_widget_allocate (self->content, width_px, height_px, baseline, NULL);
}

static gboolean
ls_compare_view_grab_focus (GtkWidget *widget)
{
  LsCompareView *self = LS_COMPARE_VIEW (widget);
  LsSide leader = ls_aligner_get_leader (self->aligner);

  return gtk_widget_grab_focus (GTK_WIDGET (self->sides[leader]))
         || gtk_widget_grab_focus (GTK_WIDGET (self->sides[!leader]))
         || gtk_widget_child_focus (self->deck, GTK_DIR_TAB_FORWARD);
}

static void
ls_compare_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  LsCompareView *self = LS_COMPARE_VIEW (object);

  if (id == PROP_LINKED)
    g_value_set_boolean (value, is_linked (self));
  else if (id == PROP_STACKED)
    g_value_set_boolean (value, self->side_box != NULL && is_stacked (self));
  else
    g_value_set_boolean (value, self->drags_slide);
}

static void
ls_compare_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  LsCompareView *self = LS_COMPARE_VIEW (object);
  gboolean is_on = g_value_get_boolean (value);

  if (id == PROP_LINKED)
    ls_timeline_link_set_tied (
        ls_aligner_get_link (self->aligner),
        ls_compare_side_get_timeline (ls_compare_view_get_focused_side (self)), is_on);
  else if (id == PROP_STACKED)
    gtk_orientable_set_orientation (GTK_ORIENTABLE (self->side_box),
                                    is_on ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  else
    {
      if (id == PROP_DRAGS_SLIDE)
        self->drags_slide = is_on;
      else
        *(id == PROP_SNAPS ? &self->snaps : &self->hides_unmatched) = is_on;
      pass_on_properties (self);
    }
}

static void
ls_compare_view_dispose (GObject *object)
{
  LsCompareView *self = LS_COMPARE_VIEW (object);

  g_clear_object (&self->aligner);
  if (self->comparing != NULL)
    remove_sides (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_COMPARE_VIEW);
  g_clear_object (&self->comparing);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      g_clear_pointer (&self->surveys[side], ls_survey_free);
      g_clear_pointer (&self->titles[side], g_free);
    }
  G_OBJECT_CLASS (ls_compare_view_parent_class)->dispose (object);
}

static void
install_properties (GObjectClass *object_class)
{
  object_class->get_property = ls_compare_view_get_property;
  object_class->set_property = ls_compare_view_set_property;
  properties[PROP_LINKED] = g_param_spec_boolean ("linked", NULL, NULL, TRUE, G_PARAM_READWRITE);
  properties[PROP_STACKED] = g_param_spec_boolean ("stacked", NULL, NULL, FALSE, G_PARAM_READWRITE);
  properties[PROP_DRAGS_SLIDE] =
      g_param_spec_boolean ("drags-slide", NULL, NULL, FALSE, G_PARAM_READWRITE);
  properties[PROP_HIDES_UNMATCHED] =
      g_param_spec_boolean ("hides-unmatched", NULL, NULL, FALSE, G_PARAM_WRITABLE);
  properties[PROP_SNAPS] =
      g_param_spec_boolean ("snaps", NULL, NULL, TRUE, G_PARAM_WRITABLE | G_PARAM_CONSTRUCT);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
ls_compare_view_class_init (LsCompareViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_compare_view_dispose;
  widget_class->measure = ls_compare_view_measure;
  widget_class->size_allocate = ls_compare_view_size_allocate;
  widget_class->grab_focus = ls_compare_view_grab_focus;
  install_properties (G_OBJECT_CLASS (klass));
  ls_compare_view_install_actions (widget_class);
  swapped_signal = g_signal_new ("swapped", LS_TYPE_COMPARE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/compare-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, content);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, verdict_bin);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, status);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, rows);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, side_box);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, columns);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, details_box);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, filter_box);
  gtk_widget_class_bind_template_child (widget_class, LsCompareView, filter_badge);
}

static void
ls_compare_view_init (LsCompareView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ls_add_pane_keys (GTK_WIDGET (self));
}

LsCompareView *
ls_compare_view_new (LsSurvey *a, const char *a_title, LsSurvey *b, const char *b_title)
{
  LsCompareView *self = g_object_new (LS_TYPE_COMPARE_VIEW, NULL);

  self->surveys[LS_SIDE_A] = a;
  self->surveys[LS_SIDE_B] = b;
  self->titles[LS_SIDE_A] = g_strdup (a_title);
  self->titles[LS_SIDE_B] = g_strdup (b_title);
  build (self);
  return self;
}

const char *
ls_compare_view_get_title (LsCompareView *self, LsSide side)
{
  return self->titles[side];
}

LsComparing *
ls_compare_view_get_comparing (LsCompareView *self)
{
  return self->comparing;
}

LsCompareSide *
ls_compare_view_get_side (LsCompareView *self, LsSide side)
{
  return self->sides[side];
}

LsCompareSide *
ls_compare_view_get_focused_side (LsCompareView *self)
{
  return self->sides[ls_aligner_get_leader (self->aligner)];
}

GtkWidget *
ls_compare_view_get_filter_box (LsCompareView *self)
{
  return GTK_WIDGET (self->filter_box);
}
