#include "widgets/compare/compare-deck.h"

#include <glib/gi18n.h>

#include "widgets/compare/counter-difference-pane.h"
#include "widgets/compare/difference-pane.h"
#include "widgets/compare/flame-difference-pane.h"
#include "widgets/compare/frame-difference-pane.h"
#include "widgets/compare/system-difference-pane.h"

static const struct
{
  const char *name;
  const char *title;
  GType (*get_type) (void);
} pane_kinds[] = {
  { "differences", N_ ("Differences"), ls_difference_pane_get_type },
  { "flame-graph", N_ ("Flame Graph"), ls_flame_difference_pane_get_type },
  { "frames", N_ ("Frames"), ls_frame_difference_pane_get_type },
  { "counters", N_ ("Counters"), ls_counter_difference_pane_get_type },
  { "system", N_ ("System"), ls_system_difference_pane_get_type },
};

struct _LsCompareDeck
{
  GtkWidget parent_instance;
  GtkWidget *tab_bar;
  GtkWidget *control_bar;
  LsComparing *comparing;
  GtkStack *panes;
  GtkDropDown *source;
  GtkDropDown *norm;
  AdwBin *tools;
  GCancellable *job;
  gboolean is_following;
};

G_DEFINE_FINAL_TYPE (LsCompareDeck, ls_compare_deck, GTK_TYPE_WIDGET)

static gpointer
settle (gpointer wish, GCancellable *cancellable, GError **error)
{
  return ls_pair_new (wish, cancellable);
}

/* The menus show what is in force, which a wish may leave open or be unable to get. */
static void
show_choices (gpointer owner, gpointer result, const GError *error)
{
  LsCompareDeck *self = owner;
  g_autoptr (LsPair) pair = result;

  self->is_following = TRUE;
  gtk_drop_down_set_selected (self->source, pair->source);
  gtk_drop_down_set_selected (self->norm, pair->norm);
  self->is_following = FALSE;
}

static void
follow_comparing (LsCompareDeck *self)
{
  static const LsJobClass job = { settle, show_choices, (GDestroyNotify) ls_pair_wish_free,
                                  (GDestroyNotify) ls_pair_free };

  ls_job_start (&self->job, &job, self, ls_comparing_dup_wish (self->comparing));
}

static void
on_chosen (LsCompareDeck *self, GParamSpec *property, GtkDropDown *menu)
{
  if (!self->is_following)
    ls_comparing_choose (self->comparing,
                         menu == self->source ? gtk_drop_down_get_selected (menu)
                                              : ls_comparing_get_source (self->comparing),
                         menu == self->norm ? gtk_drop_down_get_selected (menu)
                                            : ls_comparing_get_norm (self->comparing));
}

static void
on_pane_switched (LsCompareDeck *self)
{
  LsPane *pane = LS_PANE (gtk_stack_get_visible_child (self->panes));
  gboolean follows_choices = LS_PANE_GET_CLASS (pane)->follows_choices;

  adw_bin_set_child (self->tools, ls_pane_get_tools (pane));
  gtk_widget_set_visible (self->control_bar, follows_choices);
}

static GtkRequestedSize
measure (gpointer child, GtkOrientation orientation)
{
  GtkRequestedSize size = { child };

  gtk_widget_measure (child, orientation, -1, &size.minimum_size, &size.natural_size, NULL, NULL);
  return size;
}

/* Enough for the controls to have a row of their own. */
static void
ls_compare_deck_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int size_px = measure (child, orientation).minimum_size;

      *minimum =
          orientation == GTK_ORIENTATION_VERTICAL ? *minimum + size_px : MAX (*minimum, size_px);
    }
  *natural = *minimum;
}

/* Tabs and controls share a row where they fit, as two timelines leave little height. */
static void
ls_compare_deck_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsCompareDeck *self = LS_COMPARE_DECK (widget);
  GtkAllocation tabs = { 0, 0, width_px,
                         measure (self->tab_bar, GTK_ORIENTATION_VERTICAL).minimum_size };
  GtkAllocation controls = { 0, tabs.height, width_px,
                             measure (self->control_bar, GTK_ORIENTATION_VERTICAL).minimum_size };
  int tabs_px = measure (self->tab_bar, GTK_ORIENTATION_HORIZONTAL).natural_size;
  int controls_px = measure (self->control_bar, GTK_ORIENTATION_HORIZONTAL).natural_size;
  gboolean is_rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int top_px;

  if (controls_px > 0 && tabs_px + controls_px <= width_px)
    {
      tabs = (GtkAllocation){ is_rtl ? width_px - tabs_px : 0, 0, tabs_px,
                              MAX (tabs.height, controls.height) };
      controls = (GtkAllocation){ is_rtl ? 0 : tabs_px, 0, width_px - tabs_px, tabs.height };
    }
  top_px = controls.y + controls.height;
  gtk_widget_size_allocate (self->tab_bar, &tabs, -1);
  gtk_widget_size_allocate (self->control_bar, &controls, -1);
  gtk_widget_size_allocate (GTK_WIDGET (self->panes),
                            &(GtkAllocation){ 0, top_px, width_px, height_px - top_px }, -1);
}

static gboolean
ls_compare_deck_grab_focus (GtkWidget *widget)
{
  LsCompareDeck *self = LS_COMPARE_DECK (widget);

  /* Moving the focus within the deck itself would call this again. */
  return gtk_widget_grab_focus (gtk_stack_get_visible_child (self->panes))
         || gtk_widget_child_focus (self->tab_bar, GTK_DIR_TAB_FORWARD);
}

static void
ls_compare_deck_dispose (GObject *object)
{
  LsCompareDeck *self = LS_COMPARE_DECK (object);

  ls_job_cancel (&self->job);
  self->is_following = TRUE;
  if (self->comparing != NULL)
    g_signal_handlers_disconnect_by_data (self->panes, self);
  g_clear_object (&self->comparing);
  while (gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));
  G_OBJECT_CLASS (ls_compare_deck_parent_class)->dispose (object);
}

static void
ls_compare_deck_class_init (LsCompareDeckClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_compare_deck_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = ls_compare_deck_grab_focus;
  GTK_WIDGET_CLASS (klass)->measure = ls_compare_deck_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = ls_compare_deck_size_allocate;
}

static GtkDropDown *
add_menu (LsCompareDeck *self, GtkWidget *box, const char *const *titles, const char *tooltip)
{
  GtkWidget *menu = gtk_drop_down_new_from_strings (titles);

  gtk_widget_set_tooltip_text (menu, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (menu), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  tooltip, -1);
  g_signal_connect_swapped (menu, "notify::selected", G_CALLBACK (on_chosen), self);
  gtk_box_append (GTK_BOX (box), menu);
  return GTK_DROP_DOWN (menu);
}

/* What is still too wide for its row scrolls. */
static GtkWidget *
add_bar (LsCompareDeck *self, GtkWidget *content)
{
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "child", content, "scroll-to-focus", TRUE, NULL);
  GtkWidget *bar = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport,
                                 "propagate-natural-width", TRUE, "hscrollbar-policy",
                                 GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);

  gtk_widget_add_css_class (bar, "pane-bar");
  gtk_widget_add_css_class (bar, "with-controls");
  gtk_widget_set_parent (bar, GTK_WIDGET (self));
  return bar;
}

static void
ls_compare_deck_init (LsCompareDeck *self)
{

  GtkWidget *controls = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  self->panes = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, NULL);
  self->source = add_menu (self, controls,
                           (const char *[]){ _ ("CPU slices"), _ ("API calls"), _ ("GPU work"),
                                             _ ("Samples"), _ ("Waits"), NULL },
                           _ ("What is compared"));
  self->norm = add_menu (
      self, controls, (const char *[]){ _ ("Totals"), _ ("Per frame"), _ ("Per second"), NULL },
      _ ("Per frame needs frames on both sides; without them, totals are compared"));
  self->tools = g_object_new (ADW_TYPE_BIN, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (controls), GTK_WIDGET (self->tools));
  gtk_widget_add_css_class (controls, "pane-controls");
  self->tab_bar = add_bar (self, g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->panes,
                                               "halign", GTK_ALIGN_START, NULL));
  self->control_bar = add_bar (self, controls);
  gtk_widget_set_parent (GTK_WIDGET (self->panes), GTK_WIDGET (self));
  gtk_widget_add_css_class (GTK_WIDGET (self), "panes");
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
}

GtkWidget *
ls_compare_deck_new (LsComparing *comparing)
{
  LsCompareDeck *self = g_object_new (LS_TYPE_COMPARE_DECK, NULL);

  self->comparing = g_object_ref (comparing);
  for (gsize i = 0; i < G_N_ELEMENTS (pane_kinds); i++)
    gtk_stack_add_titled (self->panes,
                          GTK_WIDGET (ls_pair_pane_new (pane_kinds[i].get_type (), comparing)),
                          pane_kinds[i].name, _ (pane_kinds[i].title));
  g_signal_connect_swapped (self->panes, "notify::visible-child", G_CALLBACK (on_pane_switched),
                            self);
  g_signal_connect_object (comparing, "changed", G_CALLBACK (follow_comparing), self,
                           G_CONNECT_SWAPPED);
  on_pane_switched (self);
  follow_comparing (self);
  return GTK_WIDGET (self);
}

void
ls_compare_deck_show (LsCompareDeck *self, const char *name)
{
  if (gtk_stack_get_child_by_name (self->panes, name) != NULL)
    gtk_stack_set_visible_child_name (self->panes, name);
}

void
ls_compare_deck_show_nth (LsCompareDeck *self, guint position)
{
  if (position < G_N_ELEMENTS (pane_kinds))
    ls_compare_deck_show (self, pane_kinds[position].name);
}

const char *
ls_compare_deck_get_shown (LsCompareDeck *self)
{
  return gtk_stack_get_visible_child_name (self->panes);
}
