#include "widgets/compare/compare-side.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/base/units.h"

struct _LsCompareSide
{
  GtkBox parent_instance;
  LsSelection *selection; /* the timeline keeps it alive */
  guint n_damaged_blocks; /* that the warning knows of */
  guint problems_idle;

  GtkLabel *badge; /* template children */
  GtkLabel *title;
  GtkWidget *warning;
  GtkLabel *anchor;
  GtkLabel *range;
  GtkWidget *clear_button;
  LsSearchBar *search_bar;
  GtkWidget *canvas;
  GtkOverlay *overlay;
  LsTimeline *timeline;
  GtkScrollbar *scrollbar;
  GtkWidget *timeless;
};

G_DEFINE_FINAL_TYPE (LsCompareSide, ls_compare_side, GTK_TYPE_BOX)

const char *
ls_side_get_badge_text (LsSide side)
{
  return side == LS_SIDE_A ? _ ("A") : _ ("B");
}

static void
show_range (LsCompareSide *self)
{
  LsRange range = ls_selection_get_range (self->selection);
  gboolean has_range = ls_range_length (range) > 0;
  g_autofree char *start = ls_format_duration (range.start_ns);
  g_autofree char *length =
      ls_format_duration (has_range ? ls_range_length (range)
                                    : ls_selection_get_capture (self->selection)->duration_ns);
  g_autofree char *text = NULL;

  if (!has_range)
    text = g_strdup_printf (_ ("All %s"), length);
  else
    text = g_strdup_printf (ls_selection_get_lanes (self->selection) ? _ ("%s from %s, some lanes")
                                                                     : _ ("%s from %s"),
                            length, start);
  gtk_label_set_text (self->range, text);
  gtk_widget_set_visible (self->clear_button, has_range);
}

static void
on_clear (LsCompareSide *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  ls_selection_set_range (self->selection, (LsRange){ 0 });
}

static gboolean
show_problems (gpointer data)
{
  LsCompareSide *self = data;
  const LsCapture *capture = ls_selection_get_capture (self->selection);
  g_autoptr (GArray) problems = ls_capture_dup_problems (capture);

  self->problems_idle = 0;
  self->n_damaged_blocks = ls_capture_count_damage (capture);
  if (ls_problems_find_loss (problems) != NULL)
    {
      g_autofree char *message = ls_problem_dup_message (ls_problems_find_loss (problems));
      g_autofree char *text = g_strdup_printf (_ ("Showing what could be read. %s"), message);

      g_object_set (self->warning, "label", text, "tooltip-text", text, "visible", TRUE, NULL);
    }
  return G_SOURCE_REMOVE;
}

/* May be called while painting, when widgets must not change. */
static void
on_capture_read (LsCompareSide *self)
{
  if (self->problems_idle == 0
      && ls_capture_count_damage (ls_selection_get_capture (self->selection))
             > self->n_damaged_blocks)
    self->problems_idle = g_idle_add (show_problems, self);
}

/* It keeps its place, so that both time axes stay equally long. */
static void
dim_idle_scrollbar (LsCompareSide *self, GtkAdjustment *adjustment)
{
  gtk_widget_set_opacity (GTK_WIDGET (self->scrollbar),
                          gtk_adjustment_get_upper (adjustment)
                              > gtk_adjustment_get_page_size (adjustment));
}

static gboolean
ls_compare_side_grab_focus (GtkWidget *widget)
{
  return gtk_widget_get_visible (LS_COMPARE_SIDE (widget)->canvas)
         && gtk_widget_grab_focus (GTK_WIDGET (LS_COMPARE_SIDE (widget)->timeline));
}

static void
ls_compare_side_dispose (GObject *object)
{
  LsCompareSide *self = LS_COMPARE_SIDE (object);

  g_clear_handle_id (&self->problems_idle, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_COMPARE_SIDE);
  G_OBJECT_CLASS (ls_compare_side_parent_class)->dispose (object);
}

static void
ls_compare_side_class_init (LsCompareSideClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_compare_side_dispose;
  widget_class->grab_focus = ls_compare_side_grab_focus;
  g_type_ensure (LS_TYPE_SEARCH_BAR);
  g_type_ensure (LS_TYPE_TIMELINE);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/compare-side.ui");
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, badge);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, title);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, warning);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, anchor);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, range);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, clear_button);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, search_bar);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, canvas);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, overlay);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, timeline);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, LsCompareSide, timeless);
  gtk_widget_class_bind_template_callback (widget_class, on_clear);
}

static void
ls_compare_side_init (LsCompareSide *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_scrollbar_set_adjustment (self->scrollbar, ls_timeline_get_adjustment (self->timeline));
  g_signal_connect_object (ls_timeline_get_adjustment (self->timeline), "changed",
                           G_CALLBACK (dim_idle_scrollbar), self, G_CONNECT_SWAPPED);
  ls_timeline_show_cards_in (self->timeline, self->overlay);
}

LsCompareSide *
ls_compare_side_new (LsSide side, const char *title, LsSelection *selection, const LsSurvey *survey)
{
  LsCompareSide *self = g_object_new (LS_TYPE_COMPARE_SIDE, NULL);
  gboolean has_times = ls_capture_has_time_axis (survey->capture);
  g_autofree char *label = g_strdup_printf ("%s: %s", ls_side_get_badge_text (side), title);

  self->selection = selection;
  ls_timeline_set_up (self->timeline, selection,
                      g_memdup2 (survey->activity, sizeof *survey->activity));
  ls_search_bar_set_up (self->search_bar, selection, self->timeline);
  gtk_label_set_text (self->badge, ls_side_get_badge_text (side));
  gtk_widget_add_css_class (GTK_WIDGET (self->badge), side == LS_SIDE_A ? "a" : "b");
  g_object_set (self->title, "label", title, "tooltip-text", title, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_widget_set_visible (self->canvas, has_times);
  gtk_widget_set_visible (GTK_WIDGET (self->range), has_times);
  gtk_widget_set_visible (self->timeless, !has_times);
  g_signal_connect_object (selection, "range-changed", G_CALLBACK (show_range), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "capture-read", G_CALLBACK (on_capture_read), self,
                           G_CONNECT_SWAPPED);
  show_range (self);
  show_problems (self);
  return self;
}

void
ls_compare_side_set_state (LsCompareSide *self, gboolean leads, const char *anchor_text)
{
  gtk_label_set_text (self->anchor, anchor_text);
  if (leads)
    gtk_widget_add_css_class (GTK_WIDGET (self), "leads");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "leads");
}

LsTimeline *
ls_compare_side_get_timeline (LsCompareSide *self)
{
  return self->timeline;
}

LsSearchBar *
ls_compare_side_get_search_bar (LsCompareSide *self)
{
  return self->search_bar;
}
