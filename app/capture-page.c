#include <glib/gi18n.h>

#include "app/capture-page-private.h"
#include "app/recent-files.h"
#include "app/settings.h"
#include "config.h"
#include "model/base/messages.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "model/import/importer.h"
#include "widgets/job.h"

#define PROGRESS_INTERVAL_MS 100
#define MAX_SUBTITLE_CHARACTERS 120

static guint settled_signal;

G_DEFINE_FINAL_TYPE (LsCapturePage, ls_capture_page, ADW_TYPE_BIN)

static void
show_error (LsCapturePage *self, const GError *error)
{
  g_autofree char *title = g_strdup_printf (_ ("Could Not Open “%s”"), self->loading->title);
  g_autofree char *message = ls_text_dup_line (error->message, 0);
  g_autofree char *markup = g_markup_escape_text (message, -1);

  adw_status_page_set_title (self->error_page, title);
  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->error_page));
}

static void start_loading (LsCapturePage *self, LsLoading *loading);

static void
settle (gpointer owner, gpointer result, const GError *error)
{
  LsCapturePage *self = owner;
  g_autoptr (LsSurvey) survey = result;
  g_autofree char *name = g_file_get_parse_name (self->loading->file);

  g_clear_handle_id (&self->progress_timer, g_source_remove);
  if (survey != NULL && self->loading->loaded == NULL)
    {
      ls_capture_print_problems (survey->capture, name);
      ls_recent_files_add (self->loading->file);
      ls_capture_page_hold (self, self->loading == self->sides[LS_SIDE_A] ? LS_SIDE_A : LS_SIDE_B,
                            ls_dossier_new (survey->capture, self->loading->file,
                                            self->loading->title, self->loading->stamp));
    }
  if (survey == NULL)
    {
      ls_print_message (name, error->message);
      g_clear_pointer (&self->first_survey, ls_survey_free);
      show_error (self, error);
    }
  else if (self->sides[LS_SIDE_B] == NULL)
    ls_capture_page_show_capture (self, survey);
  else if (self->first_survey != NULL)
    ls_capture_page_show_comparison (self, g_steal_pointer (&survey));
  else
    {
      self->first_survey = g_steal_pointer (&survey);
      start_loading (self, self->sides[LS_SIDE_B]);
      return;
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

/* Closing the tab, going to another and quitting all come through here. */
static void
ls_capture_page_unmap (GtkWidget *widget)
{
  ls_capture_page_store_view (LS_CAPTURE_PAGE (widget));
  GTK_WIDGET_CLASS (ls_capture_page_parent_class)->unmap (widget);
}

static gboolean
ls_capture_page_grab_focus (GtkWidget *widget)
{
  LsCapturePage *self = LS_CAPTURE_PAGE (widget);

  if (self->compare_view != NULL)
    return gtk_widget_grab_focus (GTK_WIDGET (self->compare_view));
  return self->view ? gtk_widget_grab_focus (GTK_WIDGET (self->view))
                    : gtk_widget_child_focus (GTK_WIDGET (self->stack), GTK_DIR_TAB_FORWARD);
}

static void
ls_capture_page_dispose (GObject *object)
{
  LsCapturePage *self = LS_CAPTURE_PAGE (object);

  ls_job_cancel (&self->job);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      if (self->dossiers[side] != NULL)
        g_signal_handlers_disconnect_by_data (self->dossiers[side]->notebook, self);
      g_clear_pointer (&self->dossiers[side], ls_dossier_unref);
      g_clear_pointer (&self->sides[side], ls_loading_release);
    }
  g_clear_pointer (&self->first_survey, ls_survey_free);
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->first_panes, g_variant_unref);
  g_clear_object (&self->settings);
  self->view = NULL;
  self->compare_view = NULL;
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
  g_signal_new ("notes-changed", LS_TYPE_CAPTURE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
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

static void
start_loading (LsCapturePage *self, LsLoading *loading)
{
  static const LsJobClass job = { ls_loading_run, settle, ls_loading_release,
                                  (GDestroyNotify) ls_survey_free };
  g_autofree char *markup = g_markup_escape_text (loading->title, -1);

  loading->symbol_path = g_settings_get_string (self->settings, "symbol-path");
  loading->uses_debuginfod = g_settings_get_boolean (self->settings, "debuginfod");
  loading->restores_view = g_settings_get_boolean (self->settings, "restore-views");
  adw_status_page_set_description (self->loading_page, markup);
  gtk_progress_bar_set_fraction (self->progress_bar, 0);
  self->loading = loading;
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  ls_job_start (&self->job, &job, self, g_atomic_rc_box_acquire (loading));
}

/* Takes over both; @second is NULL for a single capture. */
static LsCapturePage *
new_page (LsLoading *first, LsLoading *second)
{
  LsCapturePage *self = g_object_new (LS_TYPE_CAPTURE_PAGE, NULL);

  self->settings = ls_settings_new ();
  self->sides[LS_SIDE_A] = first;
  self->sides[LS_SIDE_B] = second;
  if (first->dossier != NULL)
    ls_capture_page_hold (self, LS_SIDE_A, g_steal_pointer (&first->dossier));
  if (second != NULL && second->dossier != NULL)
    ls_capture_page_hold (self, LS_SIDE_B, g_steal_pointer (&second->dossier));
  if (second != NULL)
    ls_capture_page_name_comparison (self, first->title, second->title);
  else
    self->title = g_strdup (first->title);
  start_loading (self, first);
  return self;
}

LsCapturePage *
ls_capture_page_new (GFile *file)
{
  return new_page (ls_loading_new (file), NULL);
}

LsCapturePage *
ls_capture_page_new_merged (LsCapturePage *base, GFile *file, gint64 start_ns)
{
  LsLoading *loading = ls_loading_new (file);
  g_autofree char *title = loading->title;

  loading->title = g_strconcat (base->title, " + ", title, NULL);
  loading->base = ls_capture_ref (ls_capture_page_get_capture (base));
  loading->base_notes =
      g_ptr_array_ref (ls_notebook_get_notes (base->dossiers[LS_SIDE_A]->notebook));
  loading->start_ns = start_ns;
  return new_page (loading, NULL);
}

LsCapturePage *
ls_capture_page_new_compared (LsLoading *a, LsLoading *b)
{
  ls_loadings_tell_apart (a, b);
  return new_page (a, b);
}

LsLoading *
ls_capture_page_dup_loading (LsCapturePage *self)
{
  LsLoading *loading = ls_loading_new (ls_capture_page_get_file (self));

  g_free (loading->title);
  loading->title = g_strdup (self->title);
  loading->loaded = ls_capture_ref (ls_capture_page_get_capture (self));
  loading->dossier = ls_dossier_ref (self->dossiers[LS_SIDE_A]);
  return loading;
}

static GFile *
get_file (LsCapturePage *self, LsSide side)
{
  return self->dossiers[side] ? self->dossiers[side]->file : self->sides[side]->file;
}

GFile *
ls_capture_page_get_file (LsCapturePage *self)
{
  return get_file (self, LS_SIDE_A);
}

char *
ls_capture_page_dup_paths (LsCapturePage *self)
{
  GString *paths = g_string_new ("");

  for (LsSide side = 0; side < LS_N_SIDES && self->sides[side] != NULL; side++)
    {
      g_autofree char *name = g_file_get_parse_name (get_file (self, side));
      g_autofree char *printable = ls_text_dup_line (name, 0);

      g_string_append_printf (paths, side > 0 ? "\n%s" : "%s", printable);
    }
  return g_string_free (paths, FALSE);
}

LsCompareView *
ls_capture_page_get_compare_view (LsCapturePage *self)
{
  return self->compare_view;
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
  line = g_strjoin (" · ",
                    capture->is_native || self->dossiers[LS_SIDE_A]->is_in_own_file
                        ? _ ("Lanescope file")
                        : ls_importer_get_title (capture->format),
                    duration, gpu, NULL);
  return ls_text_dup_line (line, MAX_SUBTITLE_CHARACTERS);
}
