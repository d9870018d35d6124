#include "widgets/capture-view.h"

#include <glib/gi18n.h>

#include "config.h"
#include "widgets/filter/filter-box.h"
#include "widgets/pane-keys.h"

#define TIMELINE_SHARE 0.6
#define MAX_PANES_HEIGHT_PX 360
#define SPARE_HEIGHT_PX 60

struct _LsCaptureView
{
  GtkWidget parent_instance;
  LsSelection *selection;
  guint n_damaged_blocks; /* that the banner knows of */
  guint problems_idle;
  gboolean is_divided;
  double timeline_share; /* of the height, to divide it by; 0 for what suits the lanes */
  GtkWidget *filter_box;

  GtkWidget *content; /* template children */
  GtkRevealer *banner;
  GtkLabel *banner_label;
  LsSearchBar *search_bar;
  GtkPaned *rows;
  GtkOverlay *overlay;
  LsTimeline *timeline;
  GtkScrollbar *scrollbar;
  LsPaneDeck *deck;
};

G_DEFINE_FINAL_TYPE (LsCaptureView, ls_capture_view, GTK_TYPE_WIDGET)

static void
show_problems (LsCaptureView *self)
{
  const LsCapture *capture = ls_selection_get_capture (self->selection);
  g_autoptr (GArray) problems = NULL;
  const LsProblem *gravest;

  self->n_damaged_blocks = ls_capture_count_damage (capture);
  problems = ls_capture_dup_problems (capture);
  gravest = ls_problems_find_loss (problems);
  ls_pane_deck_set_problems (self->deck, problems);
  if (gravest != NULL)
    {
      g_autofree char *message = ls_problem_dup_message (gravest);
      /* Translators: %s is one or more sentences on what is wrong with the file. */
      g_autofree char *text = g_strdup_printf (_ ("Showing what could be read. %s"), message);

      gtk_label_set_text (self->banner_label, text);
      gtk_revealer_set_reveal_child (self->banner, TRUE);
    }
}

static gboolean
show_new_problems (gpointer data)
{
  LsCaptureView *self = data;

  self->problems_idle = 0;
  show_problems (self);
  return G_SOURCE_REMOVE;
}

/* May be called while painting, when widgets must not change. */
static void
on_capture_read (LsCaptureView *self)
{
  if (self->problems_idle == 0
      && ls_capture_count_damage (ls_selection_get_capture (self->selection))
             > self->n_damaged_blocks)
    self->problems_idle = g_idle_add (show_new_problems, self);
}

/* It keeps its place, so that folding a lane does not shift the time axis. */
static void
dim_idle_scrollbar (LsCaptureView *self, GtkAdjustment *adjustment)
{
  gtk_widget_set_opacity (GTK_WIDGET (self->scrollbar),
                          gtk_adjustment_get_upper (adjustment)
                              > gtk_adjustment_get_page_size (adjustment));
}

static void
on_banner_details (LsCaptureView *self)
{
  ls_pane_deck_show (self->deck, "capture");
}

static void
on_banner_closed (LsCaptureView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  gtk_revealer_set_reveal_child (self->banner, FALSE);
}

static void
ls_capture_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (LS_CAPTURE_VIEW (widget)->content, orientation, -1, minimum, natural, NULL,
                      NULL);
}

/* With few lanes, the panes get the room that the timeline cannot use. */
static int
choose_timeline_height (LsCaptureView *self, int height_px)
{
  int most_px = MAX ((int) (height_px * TIMELINE_SHARE), height_px - MAX_PANES_HEIGHT_PX);
  g_autoptr (LsLayout) layout =
      ls_layout_new (ls_selection_get_capture (self->selection), most_px - LS_LANES_TOP_PX);
  int needed_px = LS_LANES_TOP_PX + ls_layout_get_height (layout) + SPARE_HEIGHT_PX;

  return CLAMP (needed_px, most_px / 2, most_px);
}

/* The divider starts at a share of the first size, which no template can say. */
static void
ls_capture_view_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsCaptureView *self = LS_CAPTURE_VIEW (widget);

  if (!self->is_divided)
    {
      gtk_paned_set_position (self->rows, self->timeline_share > 0
                                              ? (int) (self->timeline_share * height_px + 0.5)
                                              : choose_timeline_height (self, height_px));
      self->is_divided = TRUE;
    }
  gtk_widget_allocate (self->content, width_px, height_px, baseline, NULL);
}

static gboolean
ls_capture_view_grab_focus (GtkWidget *widget)
{
  LsCaptureView *self = LS_CAPTURE_VIEW (widget);

  if (!gtk_widget_get_visible (gtk_paned_get_start_child (self->rows)))
    return gtk_widget_child_focus (GTK_WIDGET (self->deck), GTK_DIR_TAB_FORWARD);
  return gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
}

static void
ls_capture_view_dispose (GObject *object)
{
  LsCaptureView *self = LS_CAPTURE_VIEW (object);

  g_clear_handle_id (&self->problems_idle, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_CAPTURE_VIEW);
  g_clear_object (&self->filter_box);
  g_clear_object (&self->selection);
  G_OBJECT_CLASS (ls_capture_view_parent_class)->dispose (object);
}

static void
show_pane (GtkWidget *widget, const char *name, GVariant *position)
{
  ls_pane_deck_show_nth (LS_CAPTURE_VIEW (widget)->deck, g_variant_get_uint32 (position));
  gtk_widget_grab_focus (GTK_WIDGET (LS_CAPTURE_VIEW (widget)->deck));
}

static void
focus_timeline (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

static void
switch_focus (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *deck = GTK_WIDGET (LS_CAPTURE_VIEW (widget)->deck);

  gtk_widget_grab_focus (gtk_widget_get_focus_child (deck) != NULL ? widget : deck);
}

static void
bind_template (GtkWidgetClass *widget_class)
{
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/capture-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, content);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, banner);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, banner_label);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, search_bar);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, rows);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, overlay);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, timeline);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, LsCaptureView, deck);
  gtk_widget_class_bind_template_callback (widget_class, on_banner_details);
  gtk_widget_class_bind_template_callback (widget_class, on_banner_closed);
}

static void
ls_capture_view_class_init (LsCaptureViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_capture_view_dispose;
  widget_class->measure = ls_capture_view_measure;
  widget_class->size_allocate = ls_capture_view_size_allocate;
  widget_class->grab_focus = ls_capture_view_grab_focus;
  g_type_ensure (LS_TYPE_SEARCH_BAR);
  g_type_ensure (LS_TYPE_TIMELINE);
  g_type_ensure (LS_TYPE_PANE_DECK);
  bind_template (widget_class);
  gtk_widget_class_install_action (widget_class, "view.show-pane", "u", show_pane);
  gtk_widget_class_install_action (widget_class, "view.focus-timeline", NULL, focus_timeline);
  gtk_widget_class_install_action (widget_class, "view.switch-focus", NULL, switch_focus);
}

static void
ls_capture_view_init (LsCaptureView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ls_add_pane_keys (GTK_WIDGET (self));
  gtk_scrollbar_set_adjustment (self->scrollbar, ls_timeline_get_adjustment (self->timeline));
  g_signal_connect_object (ls_timeline_get_adjustment (self->timeline), "changed",
                           G_CALLBACK (dim_idle_scrollbar), self, G_CONNECT_SWAPPED);
  ls_timeline_show_cards_in (self->timeline, self->overlay);
}

LsCaptureView *
ls_capture_view_new (LsSurvey *survey)
{
  LsCaptureView *self = g_object_new (LS_TYPE_CAPTURE_VIEW, NULL);

  self->selection = ls_selection_new (survey->capture);
  ls_timeline_set_up (self->timeline, self->selection, g_steal_pointer (&survey->activity));
  ls_pane_deck_set_up (self->deck, self->selection, survey);
  ls_search_bar_set_up (self->search_bar, self->selection, self->timeline);
  self->filter_box = g_object_ref_sink (ls_filter_box_new (self->selection, GTK_WIDGET (self)));
  g_signal_connect_object (self->selection, "capture-read", G_CALLBACK (on_capture_read), self,
                           G_CONNECT_SWAPPED);
  /* Without times there is nothing to draw or select. */
  gtk_widget_set_visible (gtk_paned_get_start_child (self->rows),
                          ls_capture_has_time_axis (survey->capture));
  show_problems (self);
  return self;
}

LsTimeline *
ls_capture_view_get_timeline (LsCaptureView *self)
{
  return self->timeline;
}

LsSelection *
ls_capture_view_get_selection (LsCaptureView *self)
{
  return self->selection;
}

LsPaneDeck *
ls_capture_view_get_deck (LsCaptureView *self)
{
  return self->deck;
}

GtkWidget *
ls_capture_view_get_filter_box (LsCaptureView *self)
{
  return self->filter_box;
}

LsSearchBar *
ls_capture_view_get_search_bar (LsCaptureView *self)
{
  return self->search_bar;
}

void
ls_capture_view_save (LsCaptureView *self, GVariantDict *state)
{
  int height_px = gtk_widget_get_height (GTK_WIDGET (self));

  ls_timeline_save (self->timeline, state);
  ls_pane_deck_save (self->deck, state);
  if (height_px > 0)
    g_variant_dict_insert (state, "timeline-share", "d",
                           (double) gtk_paned_get_position (self->rows) / height_px);
}

void
ls_capture_view_restore (LsCaptureView *self, GVariantDict *state)
{
  double share = 0;

  ls_timeline_restore (self->timeline, state);
  ls_pane_deck_restore (self->deck, state);
  g_variant_dict_lookup (state, "timeline-share", "d", &share);
  self->timeline_share = share > 0 && share < 1 ? share : 0;
  self->is_divided = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}
