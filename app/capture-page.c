#include "app/capture-page.h"

#include <glib/gi18n.h>

#include "app/recent-files.h"
#include "app/settings.h"
#include "app/view-store.h"
#include "config.h"
#include "model/base/messages.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "model/builder/merge.h"
#include "model/import/importer.h"
#include "model/import/load.h"
#include "widgets/job.h"

#define PROGRESS_INTERVAL_MS 100
#define MAX_SUBTITLE_CHARACTERS 120

/* Shared between the page and the loading thread, either of which may go first. */
typedef struct
{
  GFile *file;
  LsCapture *base; /* to add the file to, or NULL */
  gint64 start_ns;
  char *symbol_path;
  gboolean uses_debuginfod;
  LsProgress progress;
  gboolean restores_view;

  /* Set by the loading thread; either may stay NULL. */
  char *stamp;
  GVariant *stored_view;
} Loading;

struct _LsCapturePage
{
  AdwBin parent_instance;
  Loading *loading;
  GSettings *settings;
  char *title;
  GCancellable *job;
  guint progress_timer;
  LsCaptureView *view;
  GVariant *first_panes; /* their state before any was restored */

  GtkStack *stack; /* template children */
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  AdwStatusPage *error_page;
};

static guint settled_signal;

G_DEFINE_FINAL_TYPE (LsCapturePage, ls_capture_page, ADW_TYPE_BIN)

static void
clear_loading (gpointer data)
{
  Loading *loading = data;

  g_object_unref (loading->file);
  g_free (loading->symbol_path);
  g_free (loading->stamp);
  g_clear_pointer (&loading->stored_view, g_variant_unref);
  g_clear_pointer (&loading->base, ls_capture_unref);
}

static void
release_loading (gpointer loading)
{
  g_atomic_rc_box_release_full (loading, clear_loading);
}

static gboolean
is_standard_input (GFile *file)
{
  return g_strcmp0 (g_file_peek_path (file), LS_STANDARD_INPUT_PATH) == 0;
}

static LsCapture *
load_file (GFile *file, const LsLoadOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (g_file_peek_path (file) != NULL)
    return ls_load_path (is_standard_input (file) ? "-" : g_file_peek_path (file), options, error);
  if (!g_file_has_uri_scheme (file, "resource"))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The file is not on this computer. Download it first."));
      return NULL;
    }
  bytes = g_file_load_bytes (file, options->cancellable, NULL, error);
  return bytes ? ls_load_bytes (bytes, options, error) : NULL;
}

static gpointer
load (gpointer input, GCancellable *cancellable, GError **error)
{
  Loading *loading = input;
  LsLoadOptions options = { cancellable, &loading->progress, .symbol_path = loading->symbol_path,
                            .uses_debuginfod = loading->uses_debuginfod };
  LsCapture *capture = load_file (loading->file, &options, error);

  if (capture != NULL && loading->base != NULL)
    {
      g_autoptr (LsCapture) added = capture;

      capture = ls_captures_merge (loading->base, added, loading->start_ns, cancellable, error);
    }
  else if (capture != NULL && !is_standard_input (loading->file))
    loading->stamp = ls_view_store_dup_stamp (loading->file, capture);
  if (loading->stamp != NULL && loading->restores_view)
    loading->stored_view = ls_view_store_read (loading->file, loading->stamp);
  return capture ? ls_survey_new (capture) : NULL;
}

static void
show_error (LsCapturePage *self, const GError *error)
{
  g_autofree char *title = g_strdup_printf (_ ("Could Not Open “%s”"), self->title);
  g_autofree char *message = ls_text_dup_line (error->message, 0);
  g_autofree char *markup = g_markup_escape_text (message, -1);

  adw_status_page_set_title (self->error_page, title);
  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->error_page));
}

static GVariant *
dup_state (LsCapturePage *self, gboolean has_timeline)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);

  if (has_timeline)
    ls_timeline_save (ls_capture_view_get_timeline (self->view), state);
  ls_pane_deck_save (ls_capture_view_get_deck (self->view), state);
  return g_variant_ref_sink (g_variant_dict_end (state));
}

/* Closing the tab, going to another and quitting all come through here. */
static void
ls_capture_page_unmap (GtkWidget *widget)
{
  LsCapturePage *self = LS_CAPTURE_PAGE (widget);

  if (self->view != NULL && self->loading->stamp != NULL
      && g_settings_get_boolean (self->settings, "restore-views"))
    {
      g_autoptr (GVariant) state = dup_state (self, TRUE);
      g_autoptr (GError) error = NULL;

      if (!ls_view_store_write (self->loading->file, self->loading->stamp, state, &error))
        ls_print_message (self->title, error->message);
    }
  GTK_WIDGET_CLASS (ls_capture_page_parent_class)->unmap (widget);
}

static void
set_up_view (LsCapturePage *self)
{
  LsTimeline *timeline = ls_capture_view_get_timeline (self->view);
  g_autoptr (GVariantDict) state = g_variant_dict_new (self->loading->stored_view);

  g_settings_bind (self->settings, "hide-unmatched-lanes", timeline, "hides-unmatched",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
  g_settings_bind (self->settings, "snap-to-edges", timeline, "snaps",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
  self->first_panes = dup_state (self, FALSE);
  if (self->loading->stored_view == NULL)
    return;
  ls_timeline_restore (timeline, state);
  ls_pane_deck_restore (ls_capture_view_get_deck (self->view), state);
}

void
ls_capture_page_reset_view (LsCapturePage *self)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (self->first_panes);

  ls_timeline_reset (ls_capture_view_get_timeline (self->view));
  ls_pane_deck_restore (ls_capture_view_get_deck (self->view), state);
}

static void
show_capture (LsCapturePage *self, LsSurvey *survey)
{
  self->view = ls_capture_view_new (survey);
  set_up_view (self);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->view));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->view));
  ls_recent_files_add (self->loading->file);
}

static void
settle (gpointer owner, gpointer result, const GError *error)
{
  LsCapturePage *self = owner;
  g_autoptr (LsSurvey) survey = result;
  g_autofree char *name = g_file_get_parse_name (self->loading->file);

  g_clear_handle_id (&self->progress_timer, g_source_remove);
  if (survey != NULL)
    {
      ls_capture_print_problems (survey->capture, name);
      show_capture (self, survey);
    }
  else
    {
      ls_print_message (name, error->message);
      show_error (self, error);
    }
  g_signal_emit (self, settled_signal, 0);
}

static gboolean
show_progress (gpointer data)
{
  LsCapturePage *self = data;
  double fraction = ls_progress_get (&self->loading->progress);

  if (fraction < 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
  return G_SOURCE_CONTINUE;
}

static gboolean
ls_capture_page_grab_focus (GtkWidget *widget)
{
  LsCapturePage *self = LS_CAPTURE_PAGE (widget);

  return self->view ? gtk_widget_grab_focus (GTK_WIDGET (self->view))
                    : gtk_widget_child_focus (GTK_WIDGET (self->stack), GTK_DIR_TAB_FORWARD);
}

static void
ls_capture_page_dispose (GObject *object)
{
  LsCapturePage *self = LS_CAPTURE_PAGE (object);

  ls_job_cancel (&self->job);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_pointer (&self->loading, release_loading);
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->first_panes, g_variant_unref);
  g_clear_object (&self->settings);
  self->view = NULL;
  /* Otherwise both the template and the bin would unparent it. */
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_CAPTURE_PAGE);
  G_OBJECT_CLASS (ls_capture_page_parent_class)->dispose (object);
}

static void
ls_capture_page_class_init (LsCapturePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_capture_page_dispose;
  widget_class->unmap = ls_capture_page_unmap;
  widget_class->grab_focus = ls_capture_page_grab_focus;
  settled_signal = g_signal_new ("settled", LS_TYPE_CAPTURE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/capture-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LsCapturePage, stack);
  gtk_widget_class_bind_template_child (widget_class, LsCapturePage, loading_page);
  gtk_widget_class_bind_template_child (widget_class, LsCapturePage, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, LsCapturePage, error_page);
}

static void
ls_capture_page_init (LsCapturePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
dup_title (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  if (g_file_has_uri_scheme (file, "resource"))
    return g_strdup (_ ("Demo"));
  return is_standard_input (file) ? g_strdup (_ ("Standard Input"))
                                  : ls_text_dup_line (name ? name : "", 0);
}

/* Takes over @title and what @loading points to. */
static LsCapturePage *
start_loading (char *title, Loading loading)
{
  static const LsJobClass job = { load, settle, release_loading, (GDestroyNotify) ls_survey_free };
  LsCapturePage *self = g_object_new (LS_TYPE_CAPTURE_PAGE, NULL);
  GSettings *settings = self->settings = ls_settings_new ();
  g_autofree char *markup = NULL;

  loading.symbol_path = g_settings_get_string (settings, "symbol-path");
  loading.uses_debuginfod = g_settings_get_boolean (settings, "debuginfod");
  loading.restores_view = g_settings_get_boolean (settings, "restore-views");
  self->title = title;
  markup = g_markup_escape_text (self->title, -1);
  adw_status_page_set_description (self->loading_page, markup);
  self->loading = g_atomic_rc_box_dup (sizeof loading, &loading);
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  ls_job_start (&self->job, &job, self, g_atomic_rc_box_acquire (self->loading));
  return self;
}

LsCapturePage *
ls_capture_page_new (GFile *file)
{
  return start_loading (dup_title (file), (Loading){ g_object_ref (file) });
}

LsCapturePage *
ls_capture_page_new_merged (LsCapturePage *base, GFile *file, gint64 start_ns)
{
  g_autofree char *title = dup_title (file);

  return start_loading (g_strconcat (base->title, " + ", title, NULL),
                        (Loading){ g_object_ref (file),
                                   ls_capture_ref (ls_capture_page_get_capture (base)), start_ns });
}

GFile *
ls_capture_page_get_file (LsCapturePage *self)
{
  return self->loading->file;
}

const char *
ls_capture_page_get_title (LsCapturePage *self)
{
  return self->title;
}

LsCaptureView *
ls_capture_page_get_view (LsCapturePage *self)
{
  return self->view;
}

LsCapture *
ls_capture_page_get_capture (LsCapturePage *self)
{
  return self->view ? ls_selection_get_capture (ls_capture_view_get_selection (self->view)) : NULL;
}

char *
ls_capture_page_dup_subtitle (LsCapturePage *self)
{
  const LsCapture *capture = ls_capture_page_get_capture (self);
  g_autofree char *duration = NULL;
  g_autofree char *line = NULL;
  const char *gpu = NULL;

  if (capture == NULL)
    return g_strdup ("");
  for (guint i = 0; i < capture->gpus->len && gpu == NULL; i++)
    if (g_array_index (capture->gpus, LsGpu, i).is_used)
      gpu = g_array_index (capture->gpus, LsGpu, i).name;
  duration = ls_capture_has_time_axis (capture) ? ls_format_duration (capture->duration_ns) : NULL;
  line = g_strjoin (
      " · ", capture->is_native ? _ ("Lanescope file") : ls_importer_get_title (capture->format),
      duration, gpu, NULL);
  return ls_text_dup_line (line, MAX_SUBTITLE_CHARACTERS);
}
