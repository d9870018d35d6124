/* For tests that may press anything: captures to open, and stand-ins that keep the window from the
 * desktop. No file dialog is shown, and the test gives its answer; no link starts a program. It
 * defines functions of GTK and GIO, so a program includes it once. */
#pragma once

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "config.h"
#include "tests/awkward-names.h"
#include "tests/trace-generator.h"
#include "tests/window-driver.h"
#include "widgets/job.h"

/* For ls_stage_show_pane(): more than any view has. */
#define LS_STAGE_N_PANES 13

static GList *ls_stage_dialogs; /* those that wait for an answer; weak */
static const char *ls_stage_answer_path;

static inline void
ls_stage_forget_dialog (gpointer data, GObject *dialog)
{
  ls_stage_dialogs = g_list_remove (ls_stage_dialogs, dialog);
}

void
gtk_native_dialog_show (GtkNativeDialog *self)
{
  ls_stage_dialogs = g_list_append (ls_stage_dialogs, self);
  g_object_weak_ref (G_OBJECT (self), ls_stage_forget_dialog, NULL);
}

GFile *
gtk_file_chooser_get_file (GtkFileChooser *chooser)
{
  return g_file_new_for_path (ls_stage_answer_path);
}

GListModel *
gtk_file_chooser_get_files (GtkFileChooser *chooser)
{
  g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);
  GListStore *files = g_list_store_new (G_TYPE_FILE);

  g_list_store_append (files, file);
  return G_LIST_MODEL (files);
}

/* Where gtk_show_uri() ends up. */
void
g_app_info_launch_default_for_uri_async (const char *uri, GAppLaunchContext *context,
                                         GCancellable *cancellable, GAsyncReadyCallback callback,
                                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_return_boolean (task, TRUE);
}

/* GTK's own file dialog leaks, even unshown. This looks for leaks now, in place of at the exit. */
static inline void
ls_stage_end_leak_checks (void)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
}

/* Answers the oldest file dialog with @path, or cancels it for NULL. */
static inline void
ls_stage_answer (const char *path)
{
  g_autoptr (GObject) dialog = NULL;

  g_assert_nonnull (ls_stage_dialogs);
  dialog = g_object_ref (ls_stage_dialogs->data);
  g_object_weak_unref (dialog, ls_stage_forget_dialog, NULL);
  ls_stage_forget_dialog (NULL, dialog);
  ls_stage_answer_path = path;
  g_signal_emit_by_name (dialog, "response", path ? GTK_RESPONSE_ACCEPT : GTK_RESPONSE_CANCEL);
}

/* These two write in the test's folder. The demo has frames, GPU work and findings. */
static inline char *
ls_stage_write_demo (void)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (RESOURCE_PATH "/demo.lanes", 0, NULL);

  return ls_test_write_file ("demo.lanes", bytes);
}

/* Threads, GPU work and a counter, of any size. */
static inline char *
ls_stage_write_game (const char *name, guint n_events, guint32 seed)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) bytes =
      ls_generate_trace_bytes (&(LsTraceShape){ n_events, 3, 40, seed }, &truth);

  return ls_test_write_file (name, bytes);
}

/* In a new tab, without waiting. With @other, which may be NULL, it is a comparison. */
static inline void
ls_stage_start_opening (LsWindow *window, const char *path, const char *other)
{
  g_autoptr (GFile) a = g_file_new_for_path (path);
  g_autoptr (GFile) b = other ? g_file_new_for_path (other) : NULL;

  if (b != NULL)
    ls_window_compare (window, a, b);
  else
    ls_window_open (window, a);
}

/* NULL until the tab in front has loaded. */
static inline GtkWidget *
ls_stage_get_timeline (LsWindow *window)
{
  return GTK_WIDGET (ls_capture_page_get_parts (ls_window_get_page (window)).timeline);
}

static inline void
ls_stage_wait_for_jobs (void)
{
  LS_WAIT_UNTIL (ls_job_count () == 0)
    ;
}

static inline void
ls_stage_open (LsWindow *window, const char *path, const char *other)
{
  ls_stage_start_opening (window, path, other);
  LS_WAIT_UNTIL (ls_stage_get_timeline (window) != NULL
                 && gtk_widget_get_width (ls_stage_get_timeline (window)) > 0)
    ;
}

/* Of a capture or a comparison. Does nothing past the last. */
static inline void
ls_stage_show_pane (LsWindow *window, guint position)
{
  g_assert_true (
      gtk_widget_activate_action (ls_stage_get_timeline (window), "view.show-pane", "u", position));
}

static inline void
ls_stage_activate (LsWindow *window, const char *detailed_action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_assert_true (g_action_parse_detailed_name (detailed_action, &name, &target, NULL));
  g_assert_true (gtk_widget_activate_action_variant (GTK_WIDGET (window), name, target));
}

/* The driver turns them off, and with them spinners and all that slides or fades. */
static inline void
ls_stage_set_animated (gboolean is_animated)
{
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", is_animated, NULL);
}

/* Adds @root and all below it to @widgets; unless @takes_hidden, only what is on screen. */
static inline void
ls_stage_list_widgets (GtkWidget *root, gboolean takes_hidden, GPtrArray *widgets)
{
  if (!takes_hidden && !gtk_widget_get_mapped (root))
    return;
  g_ptr_array_add (widgets, root);
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    ls_stage_list_widgets (child, takes_hidden, widgets);
}

/* No two labels on screen under @root may have one underlined letter. */
static inline void
ls_stage_assert_mnemonics (GtkWidget *root)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  ls_stage_list_widgets (root, FALSE, widgets);
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkLabel *label = GTK_IS_LABEL (widgets->pdata[i]) ? widgets->pdata[i] : NULL;
      guint key = label ? gtk_label_get_mnemonic_keyval (label) : GDK_KEY_VoidSymbol;
      GtkLabel *other = g_hash_table_lookup (taken, GUINT_TO_POINTER (key));

      if (other != NULL)
        g_error ("“%s” clashes with “%s”", gtk_label_get_label (label),
                 gtk_label_get_label (other));
      if (key != GDK_KEY_VoidSymbol)
        g_hash_table_insert (taken, GUINT_TO_POINTER (key), label);
    }
}
