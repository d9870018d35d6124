#include "app/loading.h"

#include <glib/gi18n.h>

#include "app/view-store.h"
#include "model/analysis/survey.h"
#include "model/base/text.h"
#include "model/builder/merge.h"

static void
clear_loading (gpointer data)
{
  LsLoading *loading = data;

  g_object_unref (loading->file);
  g_free (loading->symbol_path);
  g_free (loading->stamp);
  g_free (loading->title);
  g_clear_pointer (&loading->loaded, ls_capture_unref);
  g_clear_pointer (&loading->stored_view, g_variant_unref);
  g_clear_pointer (&loading->base, ls_capture_unref);
  g_clear_pointer (&loading->base_notes, g_ptr_array_unref);
  g_clear_pointer (&loading->dossier, ls_dossier_unref);
}

void
ls_loading_release (gpointer loading)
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

gpointer
ls_loading_run (gpointer input, GCancellable *cancellable, GError **error)
{
  LsLoading *loading = input;
  LsLoadOptions options = { cancellable, &loading->progress, .symbol_path = loading->symbol_path,
                            .uses_debuginfod = loading->uses_debuginfod };
  LsCapture *capture;

  if (loading->loaded != NULL)
    return ls_survey_new (ls_capture_ref (loading->loaded));
  capture = load_file (loading->file, &options, error);

  if (capture != NULL && loading->base != NULL)
    {
      g_autoptr (LsCapture) added = capture;

      capture = ls_captures_merge_with (loading->base, loading->base_notes, added,
                                        loading->start_ns, cancellable, error);
    }
  else if (capture != NULL && !is_standard_input (loading->file))
    loading->stamp = ls_view_store_dup_stamp (loading->file, capture);
  if (loading->stamp != NULL && loading->restores_view)
    loading->stored_view = ls_view_store_read (loading->file, loading->stamp);
  return capture ? ls_survey_new (capture) : NULL;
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

LsLoading *
ls_loading_new (GFile *file)
{
  LsLoading *self = g_atomic_rc_box_new0 (LsLoading);

  self->file = g_object_ref (file);
  self->title = dup_title (file);
  return self;
}

static void
add_folder (LsLoading *self)
{
  g_autoptr (GFile) folder = g_file_get_parent (self->file);
  g_autofree char *name = self->title;
  g_autofree char *folder_name = dup_title (folder);

  self->title = g_build_filename (folder_name, name, NULL);
}

void
ls_loadings_tell_apart (LsLoading *one, LsLoading *other)
{
  if (!g_str_equal (one->title, other->title) || g_file_equal (one->file, other->file)
      || !g_file_has_parent (one->file, NULL) || !g_file_has_parent (other->file, NULL))
    return;
  add_folder (one);
  add_folder (other);
}
