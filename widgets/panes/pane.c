#include "widgets/panes/pane.h"

#include <glib/gi18n.h>

#define BUSY_POLL_MS 150

typedef struct
{
  LsSelection *selection;
  LsChoices *choices;
  gboolean is_stale;
  GCancellable *query;
  guint busy_timer;
  char *filter_term;
  GSimpleActionGroup *actions;
  GMenu *filter_menu;
  GtkWidget *tools;

  GtkStack *stack;
  AdwBin *content;
  GtkLabel *reason;
  GtkSpinner *spinner;
} LsPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LsPane, ls_pane, ADW_TYPE_BIN)

static LsPanePrivate *
get_private (gpointer self)
{
  return ls_pane_get_instance_private (self);
}

void
ls_pane_invalidate (LsPane *self)
{
  LsPanePrivate *priv = get_private (self);

  priv->is_stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (priv->is_stale)
    ls_job_cancel (&priv->query);
  else
    LS_PANE_GET_CLASS (self)->refresh (self);
}

static void
ls_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ls_pane_parent_class)->map (widget);
  if (get_private (widget)->is_stale)
    ls_pane_invalidate (LS_PANE (widget));
}

static gboolean
ls_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_get_focus_child (widget) != NULL
         || gtk_widget_child_focus (GTK_WIDGET (get_private (widget)->stack), GTK_DIR_TAB_FORWARD);
}

static void
ls_pane_dispose (GObject *object)
{
  LsPanePrivate *priv = get_private (object);

  ls_job_cancel (&priv->query);
  g_clear_handle_id (&priv->busy_timer, g_source_remove);
  g_clear_object (&priv->tools);
  G_OBJECT_CLASS (ls_pane_parent_class)->dispose (object);
}

static void
ls_pane_finalize (GObject *object)
{
  LsPanePrivate *priv = get_private (object);

  g_object_unref (priv->selection);
  g_object_unref (priv->choices);
  g_object_unref (priv->actions);
  g_object_unref (priv->filter_menu);
  g_free (priv->filter_term);
  G_OBJECT_CLASS (ls_pane_parent_class)->finalize (object);
}

static void
ls_pane_class_init (LsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = ls_pane_finalize;
  GTK_WIDGET_CLASS (klass)->map = ls_pane_map;
  GTK_WIDGET_CLASS (klass)->grab_focus = ls_pane_grab_focus;
}

static void
narrow_filter (GSimpleAction *action, GVariant *excludes, gpointer self)
{
  g_autofree char *term = g_strdup (get_private (self)->filter_term);

  ls_selection_narrow_filter (get_private (self)->selection, term,
                              g_variant_get_boolean (excludes));
}

static void
add_actions (LsPane *self)
{
  static const GActionEntry entries[] = { { "narrow-filter", narrow_filter, "b" } };
  LsPanePrivate *priv = get_private (self);

  priv->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (priv->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "pane", G_ACTION_GROUP (priv->actions));
  priv->filter_menu = g_menu_new ();
  g_menu_append (priv->filter_menu, _ ("_Filter to This"), "pane.narrow-filter(false)");
  g_menu_append (priv->filter_menu, _ ("E_xclude This"), "pane.narrow-filter(true)");
  ls_pane_set_filter_term (self, NULL);
}

static void
ls_pane_init (LsPane *self)
{
  LsPanePrivate *priv = get_private (self);
  GtkWidget *overlay = gtk_overlay_new ();

  priv->stack = GTK_STACK (gtk_stack_new ());
  priv->content = ADW_BIN (adw_bin_new ());
  priv->reason =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify",
                    GTK_JUSTIFY_CENTER, "margin-start", 24, "margin-end", 24, NULL);
  priv->spinner = g_object_new (GTK_TYPE_SPINNER, "halign", GTK_ALIGN_CENTER, "valign",
                                GTK_ALIGN_CENTER, "width-request", 28, "height-request", 28,
                                "can-target", FALSE, "visible", FALSE, "spinning", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (priv->reason), "dim-label");
  gtk_stack_add_child (priv->stack, GTK_WIDGET (priv->content));
  gtk_stack_add_child (priv->stack, GTK_WIDGET (priv->reason));
  gtk_overlay_set_child (GTK_OVERLAY (overlay), GTK_WIDGET (priv->stack));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), GTK_WIDGET (priv->spinner));
  adw_bin_set_child (ADW_BIN (self), overlay);
  add_actions (self);
}

LsPane *
ls_pane_new (GType type, LsSelection *selection, LsChoices *choices)
{
  LsPane *self = g_object_new (type, NULL);
  LsPanePrivate *priv = get_private (self);

  priv->selection = g_object_ref (selection);
  priv->choices = g_object_ref (choices);
  priv->is_stale = TRUE;
  g_signal_connect_object (selection, "scope-changed", G_CALLBACK (ls_pane_invalidate), self,
                           G_CONNECT_SWAPPED);
  if (LS_PANE_GET_CLASS (self)->follows_choices)
    g_signal_connect_object (choices, "changed", G_CALLBACK (ls_pane_invalidate), self,
                             G_CONNECT_SWAPPED);
  if (LS_PANE_GET_CLASS (self)->set_up != NULL)
    LS_PANE_GET_CLASS (self)->set_up (self);
  return self;
}

LsSelection *
ls_pane_get_selection (LsPane *self)
{
  return get_private (self)->selection;
}

LsChoices *
ls_pane_get_choices (LsPane *self)
{
  return get_private (self)->choices;
}

static gboolean
show_busy (gpointer self)
{
  LsPanePrivate *priv = get_private (self);

  gtk_widget_set_visible (GTK_WIDGET (priv->spinner), priv->query != NULL);
  if (priv->query != NULL)
    return G_SOURCE_CONTINUE;
  priv->busy_timer = 0;
  return G_SOURCE_REMOVE;
}

void
ls_pane_start (LsPane *self, const LsJobClass *job, gpointer input)
{
  LsPanePrivate *priv = get_private (self);

  ls_job_start (&priv->query, job, self, input);
  if (priv->busy_timer == 0)
    priv->busy_timer = g_timeout_add (BUSY_POLL_MS, show_busy, self);
}

gboolean
ls_pane_is_busy (LsPane *self)
{
  return get_private (self)->query != NULL;
}

void
ls_pane_set_content (LsPane *self, GtkWidget *content)
{
  adw_bin_set_child (get_private (self)->content, content);
}

static void
show (LsPanePrivate *priv, gpointer child)
{
  gtk_stack_set_visible_child (priv->stack, child);
  gtk_widget_hide (GTK_WIDGET (priv->spinner));
  ls_selection_note_capture_read (priv->selection);
}

void
ls_pane_show_content (LsPane *self)
{
  show (get_private (self), get_private (self)->content);
}

void
ls_pane_show_empty (LsPane *self, const char *reason)
{
  gtk_label_set_text (get_private (self)->reason, reason);
  show (get_private (self), get_private (self)->reason);
}

const char *
ls_pane_explain_narrow_scope (LsPane *self)
{
  LsSelection *selection = get_private (self)->selection;
  gboolean has_range = ls_range_length (ls_selection_get_range (selection)) > 0;

  if (*ls_selection_get_filter (selection) != '\0')
    return has_range ? _ ("Nothing of this kind matches the filter in the selection. Change the "
                          "filter, or press Escape for the whole capture.")
                     : _ ("Nothing of this kind matches the filter. Change or clear it.");
  if (ls_selection_get_lanes (selection) != NULL)
    return _ ("Nothing of this kind runs on the selected lanes in that range. Drag along the ruler "
              "for all lanes, or press Escape for the whole capture.");
  return has_range
             ? _ ("Nothing of this kind runs in the selected range. Drag over another, or press "
                  "Escape for the whole capture.")
             : _ ("The events of this kind are in a part of the file that could not be read.");
}

GMenuModel *
ls_pane_get_filter_menu (LsPane *self)
{
  return G_MENU_MODEL (get_private (self)->filter_menu);
}

void
ls_pane_set_filter_term (LsPane *self, const char *term)
{
  LsPanePrivate *priv = get_private (self);
  g_autofree char *previous = priv->filter_term;

  priv->filter_term = g_strdup (term);
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (priv->actions), "narrow-filter")),
      term != NULL);
}

void
ls_pane_set_tools (LsPane *self, GtkWidget *tools)
{
  get_private (self)->tools = g_object_ref_sink (tools);
}

GtkWidget *
ls_pane_get_tools (LsPane *self)
{
  return get_private (self)->tools;
}
