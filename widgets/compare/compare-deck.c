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
  GtkBox parent_instance;
  LsComparing *comparing;
  GtkStack *panes;
  GtkDropDown *source;
  GtkDropDown *norm;
  AdwBin *tools;
  GCancellable *job;
  gboolean is_following;
};

G_DEFINE_FINAL_TYPE (LsCompareDeck, ls_compare_deck, GTK_TYPE_BOX)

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
  gtk_widget_set_visible (GTK_WIDGET (self->source), follows_choices);
  gtk_widget_set_visible (GTK_WIDGET (self->norm), follows_choices);
}

static gboolean
ls_compare_deck_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (gtk_stack_get_visible_child (LS_COMPARE_DECK (widget)->panes))
         || gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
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
  G_OBJECT_CLASS (ls_compare_deck_parent_class)->dispose (object);
}

static void
ls_compare_deck_class_init (LsCompareDeckClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_compare_deck_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = ls_compare_deck_grab_focus;
}

static GtkDropDown *
add_menu (LsCompareDeck *self, GtkWidget *box, const char *const *titles, const char *tooltip)
{
  GtkWidget *menu = gtk_drop_down_new_from_strings (titles);

  gtk_widget_set_tooltip_text (menu, tooltip);
  g_signal_connect_swapped (menu, "notify::selected", G_CALLBACK (on_chosen), self);
  gtk_box_append (GTK_BOX (box), menu);
  return GTK_DROP_DOWN (menu);
}

/* One row holds tabs and controls, as two timelines leave little height. */
static void
ls_compare_deck_init (LsCompareDeck *self)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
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
  gtk_widget_add_css_class (bar, "pane-bar");
  gtk_widget_add_css_class (bar, "with-controls");
  gtk_box_append (GTK_BOX (bar), g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->panes,
                                               "hexpand", FALSE, NULL));
  gtk_box_append (GTK_BOX (bar),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", controls, "hexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_EXTERNAL, "vscrollbar-policy",
                                GTK_POLICY_NEVER, NULL));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "panes");
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  gtk_box_append (GTK_BOX (self), bar);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->panes));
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
