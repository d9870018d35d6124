#include "widgets/panes/profile-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/hotspots.h"

typedef struct
{
  LsSubject *subject;
  LsTableView *table;
  GtkWidget *cut_note;
} LsProfilePanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LsProfilePane, ls_profile_pane, LS_TYPE_PANE)

static LsProfilePanePrivate *
get_private (gpointer self)
{
  return ls_profile_pane_get_instance_private (self);
}

static gpointer
grow_tree (gpointer profile, GCancellable *cancellable, GError **error)
{
  return ls_call_tree_new (profile, LS_CALL_TREE_MAX_NODES, cancellable);
}

static void
take_tree (gpointer self, gpointer result, const GError *error)
{
  g_autoptr (LsCallTree) tree = result;
  guint depth = ls_call_tree_get_depth (tree);
  g_autofree char *note = g_strdup_printf (
      ngettext ("Too many stacks: showing %u level", "Too many stacks: showing %u levels", depth),
      depth);

  gtk_label_set_text (GTK_LABEL (get_private (self)->cut_note), note);
  gtk_widget_set_visible (get_private (self)->cut_note, tree->is_cut);
  LS_PROFILE_PANE_GET_CLASS (self)->show_tree (self, tree);
  ls_profile_pane_show (self, tree->n_nodes > 1);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { grow_tree, take_tree, (GDestroyNotify) ls_profile_unref,
                                  (GDestroyNotify) ls_call_tree_unref };

  ls_pane_start (pane, &job, ls_profile_pane_new_profile (LS_PROFILE_PANE (pane)));
}

static void
unselect_row (LsProfilePane *self)
{
  ls_table_view_unselect (get_private (self)->table);
}

static void
go_to_longest (GtkWidget *self, const char *name, GVariant *parameter)
{
  ls_subject_go_to_longest (get_private (self)->subject);
}

static void
ls_profile_pane_finalize (GObject *object)
{
  g_clear_object (&get_private (object)->subject);
  G_OBJECT_CLASS (ls_profile_pane_parent_class)->finalize (object);
}

static void
ls_profile_pane_class_init (LsProfilePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_profile_pane_finalize;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->follows_choices = TRUE;
  klass->unselect = unselect_row;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "profile.go-to-longest", NULL,
                                   go_to_longest);
}

static void
ls_profile_pane_init (LsProfilePane *self)
{
}

static void
on_subject_changed (LsProfilePane *self)
{
  LsSubject *subject = get_private (self)->subject;
  gboolean is_own = ls_subject_is_chosen_by (subject, self);

  ls_pane_set_filter_term (LS_PANE (self), is_own ? ls_subject_get_term (subject) : NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "profile.go-to-longest",
                                 is_own
                                     && ls_capture_has_time_axis (ls_selection_get_capture (
                                         ls_pane_get_selection (LS_PANE (self)))));
  if (!is_own)
    LS_PROFILE_PANE_GET_CLASS (self)->unselect (self);
}

void
ls_profile_pane_set_subject (LsProfilePane *self, LsSubject *subject)
{
  get_private (self)->subject = g_object_ref (subject);
  g_signal_connect_object (subject, "changed", G_CALLBACK (on_subject_changed), self,
                           G_CONNECT_SWAPPED);
  on_subject_changed (self);
}

LsProfile *
ls_profile_pane_new_profile (LsProfilePane *self)
{
  return ls_choices_new_profile (ls_pane_get_choices (LS_PANE (self)),
                                 ls_pane_get_selection (LS_PANE (self)));
}

static const char *
advise (const LsCapture *capture, LsHotspotSource source)
{
  if (source == LS_SOURCE_GPU)
    return ls_advise (
        capture, LS_LACKS_GPU_WORK,
        _ ("A PyTorch or Nsight Systems trace, or the GPU events of trace-cmd or Perfetto, "
           "would fill this."));
  if (source == LS_SOURCE_API)
    return ls_advise (
        capture, LS_LACKS_CALLS,
        _ ("A trace that records Vulkan, OpenGL, CUDA or HIP calls would fill this."));
  return ls_advise (capture, LS_LACKS_SAMPLES,
                    _ ("A trace of the program’s own zones, or the samples of “perf record -g”, "
                       "would fill this."));
}

void
ls_profile_pane_show (LsProfilePane *self, gboolean has_content)
{
  LsPane *pane = LS_PANE (self);
  LsHotspotSource source = ls_choices_get (ls_pane_get_choices (pane))->source;
  const LsCapture *capture = ls_selection_get_capture (ls_pane_get_selection (pane));
  g_autofree char *absence = g_strconcat (ls_hotspot_source_explain_absence (source), "\n",
                                          advise (capture, source), NULL);

  if (has_content)
    ls_pane_show_content (pane);
  else if (ls_capture_has_source (capture, source))
    ls_pane_show_empty (pane, ls_pane_explain_narrow_scope (pane));
  else
    ls_pane_show_empty (pane, absence);
}

void
ls_profile_pane_choose (LsProfilePane *self, const LsCallPath *path)
{
  if (path != NULL || ls_subject_is_chosen_by (get_private (self)->subject, self))
    ls_subject_set (get_private (self)->subject, path, self);
}

GMenu *
ls_profile_pane_new_menu (LsProfilePane *self)
{
  GMenu *menu = g_menu_new ();

  g_menu_append (menu, _ ("Go to the _Longest"), "profile.go-to-longest");
  g_menu_append_section (menu, NULL, ls_pane_get_filter_menu (LS_PANE (self)));
  return menu;
}

static void
on_row_selected (LsProfilePane *self)
{
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (get_private (self)->table, &index);
  g_autofree LsCallPath *path =
      table ? LS_PROFILE_PANE_GET_CLASS (self)->dup_path (table, index) : NULL;

  ls_profile_pane_choose (self, path);
}

static void
on_row_activated (LsProfilePane *self)
{
  if (!ls_subject_is_chosen_by (get_private (self)->subject, self))
    on_row_selected (self);
  ls_subject_go_to_longest (get_private (self)->subject);
}

LsTableView *
ls_profile_pane_add_table (LsProfilePane *self, const char *name)
{
  LsTableView *table = ls_table_view_new (name);
  g_autoptr (GMenu) menu = ls_profile_pane_new_menu (self);

  get_private (self)->table = table;
  ls_table_view_set_extra_menu (table, G_MENU_MODEL (menu));
  g_signal_connect_object (table, "selection-changed", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (table, "activated", G_CALLBACK (on_row_activated), self,
                           G_CONNECT_SWAPPED);
  ls_pane_set_content (LS_PANE (self), GTK_WIDGET (table));
  return table;
}

GtkWidget *
ls_profile_pane_new_cut_note (LsProfilePane *self)
{
  GtkWidget *note = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "tooltip-text",
                                  _ ("The time of deeper calls is in their callers’ totals. Select "
                                     "a shorter range, fewer lanes or a filter to see them."),
                                  NULL);

  gtk_widget_add_css_class (note, "warning");
  return get_private (self)->cut_note = note;
}
