#include "config.h"
#include "widgets/compare/compare-view-private.h"
#include "widgets/pane-keys.h"

/* With less, stacked timelines would have room for only a few rows each. */
#define MIN_STACKED_HEIGHT_PX 850
#define TIMELINES_SHARE 0.48
#define STACKED_TIMELINES_SHARE 0.62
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

G_DEFINE_FINAL_TYPE (LsCompareView, ls_compare_view, GTK_TYPE_WIDGET)

gboolean
ls_compare_view_is_linked (LsCompareView *self)
{
  return self->aligner == NULL || ls_timeline_link_is_tied (ls_aligner_get_link (self->aligner));
}

static gboolean
is_stacked (LsCompareView *self)
{
  return gtk_orientable_get_orientation (GTK_ORIENTABLE (self->side_box))
         == GTK_ORIENTATION_VERTICAL;
}

static void
ls_compare_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (LS_COMPARE_VIEW (widget)->content, orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
place_divider (LsCompareView *self, int height_px)
{
  gboolean has_times = ls_capture_has_time_axis (self->surveys[LS_SIDE_A]->capture)
                       || ls_capture_has_time_axis (self->surveys[LS_SIDE_B]->capture);
  double share = is_stacked (self) ? STACKED_TIMELINES_SHARE : TIMELINES_SHARE;

  gtk_paned_set_position (
      self->rows, has_times ? MAX ((int) (height_px * share), height_px - MAX_PANES_HEIGHT_PX) : 0);
}

static void
set_stacked (LsCompareView *self, gboolean stacks)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->side_box),
                                  stacks ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  place_divider (self, gtk_widget_get_height (GTK_WIDGET (self)));
}

/* The first size decides the arrangement and the dividers, which no template can say. */
static void
arrange (LsCompareView *self, int width_px, int height_px)
{
  int minimum_px;

  self->is_arranged = TRUE;
  if (height_px >= MIN_STACKED_HEIGHT_PX
      && ls_timeline_link_has_times (ls_aligner_get_link (self->aligner)))
    g_object_set (self, "stacked", TRUE, NULL);
  place_divider (self, height_px);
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
    g_value_set_boolean (value, ls_compare_view_is_linked (self));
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
    set_stacked (self, is_on);
  else
    {
      if (id == PROP_DRAGS_SLIDE)
        self->drags_slide = is_on;
      else
        *(id == PROP_SNAPS ? &self->snaps : &self->hides_unmatched) = is_on;
      ls_compare_view_pass_on_properties (self);
    }
}

static void
ls_compare_view_dispose (GObject *object)
{
  LsCompareView *self = LS_COMPARE_VIEW (object);

  g_clear_object (&self->aligner);
  if (self->comparing != NULL)
    ls_compare_view_remove_sides (self);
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
  g_signal_new ("swapped", LS_TYPE_COMPARE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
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
  ls_compare_view_build (self);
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
