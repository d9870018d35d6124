#include "widgets/panes/pane-deck.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/base/units.h"
#include "widgets/job.h"
#include "widgets/panes/call-tree-pane.h"
#include "widgets/panes/capture-sheet.h"
#include "widgets/panes/choice-bar.h"
#include "widgets/panes/counters-pane.h"
#include "widgets/panes/details-pane.h"
#include "widgets/panes/draws-pane.h"
#include "widgets/panes/drivers-pane.h"
#include "widgets/panes/events-pane.h"
#include "widgets/panes/experiments-pane.h"
#include "widgets/panes/flame-pane.h"
#include "widgets/panes/frames-pane.h"
#include "widgets/panes/gpu-pane.h"
#include "widgets/panes/hotspot-pane.h"
#include "widgets/panes/memory-pane.h"
#include "widgets/panes/source-pane.h"
#include "widgets/panes/summary-pane.h"
#include "widgets/panes/tool-state.h"
#include "widgets/panes/waits-pane.h"

#define DETAILS_SHARE 0.28

static const struct
{
  const char *name;
  const char *title;
  GType (*get_type) (void);
} pane_kinds[] = {
  { "summary", N_ ("Summary"), ls_summary_pane_get_type },
  { "experiments", N_ ("Experiments"), ls_experiments_pane_get_type },
  { "hotspots", N_ ("Hotspots"), ls_hotspot_pane_get_type },
  { "call-tree", N_ ("Call Tree"), ls_call_tree_pane_get_type },
  { "flame-graph", N_ ("Flame Graph"), ls_flame_pane_get_type },
  { "frames", N_ ("Frames"), ls_frames_pane_get_type },
  { "gpu", N_ ("GPU"), ls_gpu_pane_get_type },
  { "draws", N_ ("Draws"), ls_draws_pane_get_type },
  { "waits", N_ ("Waits"), ls_waits_pane_get_type },
  { "drivers", N_ ("Drivers"), ls_drivers_pane_get_type },
  { "memory", N_ ("Memory"), ls_memory_pane_get_type },
  { "source", N_ ("Source"), ls_source_pane_get_type },
  { "events", N_ ("Events"), ls_events_pane_get_type },
  { "counters", N_ ("Counters"), ls_counters_pane_get_type },
};

struct _LsPaneDeck
{
  GtkWidget parent_instance;
  LsSelection *selection;
  LsChoices *choices;
  LsCounts *counts; /* NULL while they are counted */
  GCancellable *counting;
  GArray *problems;

  int width_px;
  GtkStackPage *capture_page;

  GtkWidget *content; /* template children */
  GtkPaned *columns;
  GtkStack *panes;
  GtkLabel *scope_label;
  GtkScrolledWindow *tab_scroller;
  GtkMenuButton *tab_menu;
  GtkWidget *controls;
  AdwBin *choice_bin;
  AdwBin *tools_bin;
  LsDetailsPane *details;
};

G_DEFINE_FINAL_TYPE (LsPaneDeck, ls_pane_deck, GTK_TYPE_WIDGET)

/* A thread and its API calls count as one. */
static guint
count_lanes (const LsCapture *capture, GBytes *lanes)
{
  const guint8 *is_chosen = g_bytes_get_data (lanes, NULL);
  guint count = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    count +=
        is_chosen[i]
        && (ls_capture_get_lane (capture, i)->kind != LS_LANE_API || i == 0 || !is_chosen[i - 1]);
  return count;
}

static void
show_scope (LsPaneDeck *self)
{
  const LsCapture *capture = ls_selection_get_capture (self->selection);
  gint64 length_ns = ls_range_length (ls_selection_get_range (self->selection));
  GBytes *lanes = ls_selection_get_lanes (self->selection);
  g_autofree char *length = ls_format_duration (length_ns > 0 ? length_ns : capture->duration_ns);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_lanes = lanes ? count_lanes (capture, lanes) : 0;

  if (!ls_capture_has_time_axis (capture))
    g_string_append (text, _ ("The samples have no times"));
  else if (n_lanes > 0)
    g_string_printf (text, ngettext ("Selection: %s, %u lane", "Selection: %s, %u lanes", n_lanes),
                     length, n_lanes);
  else
    g_string_printf (text, length_ns > 0 ? _ ("Selection: %s") : _ ("Whole capture: %s"), length);
  if (*ls_selection_get_filter (self->selection) != '\0')
    g_string_append_printf (text, " · %s", _ ("filtered"));
  gtk_label_set_text (self->scope_label, text->str);
}

static gboolean
shows_capture (LsPaneDeck *self)
{
  return gtk_stack_get_visible_child (self->panes) == gtk_stack_page_get_child (self->capture_page);
}

/* The Capture pane does not follow the range, so it would seem that nothing happened. */
static void
on_range_changed (LsPaneDeck *self)
{
  if (shows_capture (self) && ls_range_length (ls_selection_get_range (self->selection)) > 0)
    ls_pane_deck_show (self, "summary");
}

/* The Summary needs the room more than the hints that stand in for details, as do the draws. */
static void
show_or_hide_details (LsPaneDeck *self)
{
  GtkWidget *pane = gtk_stack_get_visible_child (self->panes);

  gtk_widget_set_visible (GTK_WIDGET (self->details),
                          ls_selection_get_details (self->selection) != NULL
                              || !(LS_IS_SUMMARY_PANE (pane) || LS_IS_DRAWS_PANE (pane)));
}

static void
on_pane_switched (LsPaneDeck *self)
{
  GtkWidget *child = gtk_stack_get_visible_child (self->panes);
  GtkWidget *tools = LS_IS_PANE (child) ? ls_pane_get_tools (LS_PANE (child)) : NULL;
  gboolean follows_choices = LS_IS_PANE (child) && LS_PANE_GET_CLASS (child)->follows_choices;

  show_or_hide_details (self);
  adw_bin_set_child (self->tools_bin, tools);
  gtk_widget_set_visible (GTK_WIDGET (self->choice_bin), follows_choices);
  gtk_widget_set_visible (self->controls, follows_choices || tools != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->scope_label), !shows_capture (self));
  if (shows_capture (self))
    gtk_stack_page_set_needs_attention (self->capture_page, FALSE);
}

static void
ls_pane_deck_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (LS_PANE_DECK (widget)->content, orientation, -1, minimum, natural, NULL,
                      NULL);
}

/* The divider keeps its share of the width, also while the details are hidden. */
static void
ls_pane_deck_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsPaneDeck *self = LS_PANE_DECK (widget);

  if (width_px != self->width_px)
    {
      double share = self->width_px > 0 && gtk_widget_get_visible (GTK_WIDGET (self->details))
                         ? (double) gtk_paned_get_position (self->columns) / self->width_px
                         : 1 - DETAILS_SHARE;

      gtk_paned_set_position (self->columns, (int) (width_px * share + 0.5));
    }
  self->width_px = width_px;
  gtk_widget_allocate (self->content, width_px, height_px, baseline, NULL);
}

static gboolean
ls_pane_deck_grab_focus (GtkWidget *widget)
{
  LsPaneDeck *self = LS_PANE_DECK (widget);

  return gtk_widget_grab_focus (gtk_stack_get_visible_child (self->panes))
         || gtk_widget_child_focus (self->content, GTK_DIR_TAB_FORWARD);
}

static void
show_pane (GtkWidget *self, const char *action, GVariant *name)
{
  /* A finding may point to a pane that has too little in it for a tab. */
  ls_pane_deck_show (LS_PANE_DECK (self), "hotspots");
  ls_pane_deck_show (LS_PANE_DECK (self), g_variant_get_string (name, NULL));
  gtk_widget_grab_focus (self);
}

static void
ls_pane_deck_dispose (GObject *object)
{
  LsPaneDeck *self = LS_PANE_DECK (object);

  if (self->panes != NULL)
    g_signal_handlers_disconnect_by_data (self->panes, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_PANE_DECK);
  g_clear_object (&self->selection);
  g_clear_object (&self->choices);
  ls_job_cancel (&self->counting);
  g_clear_pointer (&self->counts, g_free);
  g_clear_pointer (&self->problems, g_array_unref);
  G_OBJECT_CLASS (ls_pane_deck_parent_class)->dispose (object);
}

static void
ls_pane_deck_class_init (LsPaneDeckClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_pane_deck_dispose;
  widget_class->measure = ls_pane_deck_measure;
  widget_class->size_allocate = ls_pane_deck_size_allocate;
  widget_class->grab_focus = ls_pane_deck_grab_focus;
  gtk_widget_class_install_action (widget_class, "deck.show", "s", show_pane);
  g_type_ensure (LS_TYPE_DETAILS_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/pane-deck.ui");
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, content);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, columns);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, panes);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, scope_label);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, tab_scroller);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, tab_menu);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, controls);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, choice_bin);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, tools_bin);
  gtk_widget_class_bind_template_child (widget_class, LsPaneDeck, details);
}

static void
ls_pane_deck_init (LsPaneDeck *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
add_panes (LsPaneDeck *self, const LsSurvey *survey, LsSubject *subject)
{
  GtkWidget *capture_pane =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (pane_kinds); i++)
    {
      g_autoptr (GTypeClass) class = g_type_class_ref (pane_kinds[i].get_type ());
      LsPane *pane;

      if (LS_PANE_CLASS (class)->suits != NULL && !LS_PANE_CLASS (class)->suits (survey))
        continue;
      pane = ls_pane_new (pane_kinds[i].get_type (), self->selection, self->choices);
      if (LS_IS_PROFILE_PANE (pane))
        ls_profile_pane_set_subject (LS_PROFILE_PANE (pane), subject);
      gtk_stack_add_titled (self->panes, GTK_WIDGET (pane), pane_kinds[i].name,
                            _ (pane_kinds[i].title));
    }
  self->capture_page = gtk_stack_add_titled (self->panes, capture_pane, "capture",
                                             ls_pane_deck_get_title ("capture"));
}

/* The button keeps its room, as an adjustment changes during an allocation. */
static void
offer_hidden_tabs (GtkWidget *button, GtkAdjustment *scrolling)
{
  gboolean overflows =
      gtk_adjustment_get_upper (scrolling) > gtk_adjustment_get_page_size (scrolling);

  gtk_widget_set_opacity (button, overflows);
  gtk_widget_set_can_target (button, overflows);
  gtk_widget_set_can_focus (button, overflows);
}

static void
list_tabs (LsPaneDeck *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (GtkWidget *pane = gtk_widget_get_first_child (GTK_WIDGET (self->panes)); pane != NULL;
       pane = gtk_widget_get_next_sibling (pane))
    {
      GtkStackPage *page = gtk_stack_get_page (self->panes, pane);
      g_autofree char *action = g_strconcat ("deck.show::", gtk_stack_page_get_name (page), NULL);

      g_menu_append (menu, gtk_stack_page_get_title (page), action);
    }
  gtk_menu_button_set_menu_model (self->tab_menu, G_MENU_MODEL (menu));
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->tab_scroller), "changed",
                           G_CALLBACK (offer_hidden_tabs), self->tab_menu, G_CONNECT_SWAPPED);
}

static void
fill_capture_page (LsPaneDeck *self)
{
  if (self->counts != NULL && self->problems != NULL)
    gtk_scrolled_window_set_child (
        GTK_SCROLLED_WINDOW (gtk_stack_page_get_child (self->capture_page)),
        ls_capture_sheet_new (ls_selection_get_capture (self->selection), self->counts,
                              self->problems));
}

/* Links and frames are read for this, which the first picture must not wait for. */
static gpointer
count (gpointer capture, GCancellable *cancellable, GError **error)
{
  LsCounts counts = ls_counts_compute (capture, LS_RANGE_ALL);

  return g_memdup2 (&counts, sizeof counts);
}

static void
take_counts (gpointer owner, gpointer counts, const GError *error)
{
  LsPaneDeck *self = owner;

  self->counts = counts;
  fill_capture_page (self);
}

static const LsJobClass counting_class = { count, take_counts, (GDestroyNotify) ls_capture_unref,
                                           g_free };

void
ls_pane_deck_set_up (LsPaneDeck *self, LsSelection *selection, const LsSurvey *survey)
{
  g_autoptr (LsSubject) subject = NULL;

  self->selection = g_object_ref (selection);
  self->choices = ls_choices_new (survey);
  ls_job_start (&self->counting, &counting_class, self, ls_capture_ref (survey->capture));

  subject = ls_subject_new (selection, self->choices);
  add_panes (self, survey, subject);
  list_tabs (self);
  adw_bin_set_child (self->choice_bin, ls_choice_bar_new (self->choices, survey));
  ls_details_pane_set_up (self->details, selection, subject);
  g_signal_connect_object (selection, "scope-changed", G_CALLBACK (show_scope), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "range-changed", G_CALLBACK (on_range_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "event-changed", G_CALLBACK (show_or_hide_details), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->panes, "notify::visible-child", G_CALLBACK (on_pane_switched),
                            self);

  on_pane_switched (self);
  show_scope (self);
}

void
ls_pane_deck_show (LsPaneDeck *self, const char *name)
{
  if (gtk_stack_get_child_by_name (self->panes, name) != NULL)
    gtk_stack_set_visible_child_name (self->panes, name);
}

void
ls_pane_deck_show_evidence (LsPaneDeck *self, const char *id, const LsPointer *pointer)
{
  GtkWidget *pane = gtk_stack_get_child_by_name (self->panes, pointer->pane);

  gtk_widget_activate_action (GTK_WIDGET (self), "deck.show", "s", pointer->pane);
  if (LS_IS_PANE (pane) && LS_PANE_GET_CLASS (pane)->show_evidence != NULL)
    LS_PANE_GET_CLASS (pane)->show_evidence (LS_PANE (pane), id, pointer);
}

const char *
ls_pane_deck_get_title (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pane_kinds); i++)
    if (g_str_equal (name, pane_kinds[i].name))
      return _ (pane_kinds[i].title);
  return C_ ("pane", "Capture");
}

void
ls_pane_deck_show_nth (LsPaneDeck *self, guint position)
{
  g_autoptr (GtkSelectionModel) pages = gtk_stack_get_pages (self->panes);

  if (position < g_list_model_get_n_items (G_LIST_MODEL (pages)))
    gtk_selection_model_select_item (pages, position, TRUE);
}

void
ls_pane_deck_set_problems (LsPaneDeck *self, const GArray *problems)
{
  g_clear_pointer (&self->problems, g_array_unref);
  self->problems = g_array_ref ((GArray *) problems);
  fill_capture_page (self);
  gtk_stack_page_set_needs_attention (self->capture_page,
                                      problems->len > 0 && !shows_capture (self));
}

LsChoices *
ls_pane_deck_get_choices (LsPaneDeck *self)
{
  return self->choices;
}

void
ls_pane_deck_save (LsPaneDeck *self, GVariantDict *state)
{
  g_variant_dict_insert (state, "pane", "s", gtk_stack_get_visible_child_name (self->panes));
  ls_choices_save (self->choices, state);
  ls_pane_save_tools (gtk_stack_get_visible_child (self->panes), state);
}

void
ls_pane_deck_restore (LsPaneDeck *self, GVariantDict *state)
{
  const char *name;

  if (g_variant_dict_lookup (state, "pane", "&s", &name))
    ls_pane_deck_show (self, name);
  ls_choices_restore (self->choices, state);
  ls_pane_restore_tools (gtk_stack_get_visible_child (self->panes), state);
}
