#include "model/import/load.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/error.h"
#include "model/base/regular-file.h"
#include "model/import/archive.h"
#include "model/import/decoders.h"
#include "model/import/importer.h"
#include "model/import/source-limits.h"
#include "model/store/native-file.h"

/* A .json.gz inside a .tar.gz has three; an archive that holds itself has no end. */
#define MAX_LAYERS 6
#define COPY_BYTES ((gsize) 1 << 20)

static const LsLoadOptions default_options;

static LsCapture *load_source (LsSource *source, guint layer, const LsLoadOptions *options,
                               GError **error);

static gsize
get_budget (const LsLoadOptions *options)
{
  return options->budget_bytes > 0 ? options->budget_bytes : LS_BUILDER_DEFAULT_BUDGET;
}

static void
add_folders (GStrvBuilder *path, const char *list)
{
  g_auto (GStrv) folders = g_strsplit (list ? list : "", G_SEARCHPATH_SEPARATOR_S, 0);

  for (char **folder = folders; *folder != NULL; folder++)
    {
      /* No shell expands what is typed into the window. */
      g_autofree char *in_home = g_str_has_prefix (g_strstrip (*folder), "~/")
                                     ? g_build_filename (g_get_home_dir (), *folder + 1, NULL)
                                     : NULL;

      if (**folder != '\0')
        g_strv_builder_add (path, in_home ? in_home : *folder);
    }
}

static GStrv
dup_symbol_path (const LsLoadOptions *options)
{
  g_autoptr (GStrvBuilder) path = g_strv_builder_new ();

  add_folders (path, g_getenv ("LANESCOPE_SYMBOL_PATH"));
  add_folders (path, options->symbol_path);
  return g_strv_builder_end (path);
}

static LsCapture *
run_importer (const LsImporter *importer, LsSource *source, const LsLoadOptions *options,
              GError **error)
{
  g_autoptr (LsBuilder) builder = ls_builder_new (get_budget (options), options->cancellable);
  g_auto (GStrv) symbol_path = dup_symbol_path (options);
  LsImport import = { source, builder, options->progress, (const char *const *) symbol_path,
                      options->uses_debuginfod
                          || g_strcmp0 (g_getenv ("LANESCOPE_DEBUGINFOD"), "1") == 0 };

  if (!importer->read (&import, error))
    return NULL;
  if (!ls_source_check_limits (source, error))
    {
      g_clear_pointer (&import.capture, ls_capture_unref);
      return NULL;
    }
  return import.capture ? import.capture
                        : ls_builder_finish (builder, importer->id, options->progress, error);
}

/* A .lanes file is read in any order, so a packed or piped one is copied first. */
static LsCapture *
copy_native (LsSource *source, const LsLoadOptions *options, GError **error)
{
  g_autoptr (LsBacking) copy = ls_backing_new (get_budget (options));
  g_autofree guint8 *buffer = g_malloc (COPY_BYTES);

  for (gsize count = COPY_BYTES; count == COPY_BYTES;)
    {
      count = ls_source_read (source, buffer, COPY_BYTES);
      ls_backing_append (copy, buffer, count);
      ls_progress_set (options->progress, ls_source_get_fraction (source));
      if (g_cancellable_set_error_if_cancelled (options->cancellable, error)
          || !ls_backing_check (copy, error) || !ls_source_check_limits (source, error))
        return NULL;
    }
  return ls_native_open (g_steal_pointer (&copy), error);
}

static gboolean
may_be_capture (LsSource *source)
{
  g_autoptr (LsSource) decoded = ls_source_new_decoder (source);
  gsize size;
  const guint8 *head = ls_source_peek (decoded ? decoded : source, &size);
  LsProbe score;
  const LsImporter *importer = ls_importer_find ((const char *) head, size, &score);

  return (score == LS_PROBE_YES && importer != &ls_importer_foreign)
         || ls_native_has_magic (head, size);
}

static void
note_other_captures (LsArchive *archive, LsCapture *capture)
{
  for (;;)
    {
      g_autoptr (LsSource) member = ls_archive_open_next (archive);

      if (member == NULL)
        return;
      if (may_be_capture (member))
        ls_problems_add (capture->problems,
                         &(LsProblem){ LS_PROBLEM_OTHER_CAPTURE, 1, LS_NO_OFFSET,
                                       .detail = (char *) ls_archive_get_name (archive) });
    }
}

static gboolean
is_no_capture (const GError *error)
{
  return g_error_matches (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT)
         || g_error_matches (error, LS_ERROR, LS_ERROR_EMPTY);
}

/* Opens the first file that is a capture; archives also hold notes and folders. */
static LsCapture *
load_archive (LsArchive *archive, guint layer, const LsLoadOptions *options, GError **error)
{
  g_autoptr (GError) cause = NULL;
  guint n_members = 0;

  for (;; n_members++)
    {
      g_autoptr (LsSource) member = ls_archive_open_next (archive);
      LsCapture *capture;

      if (member == NULL)
        break;
      g_clear_error (&cause);
      capture = load_source (member, layer, options, &cause);
      g_clear_pointer (&member, ls_source_free);
      if (capture != NULL)
        {
          note_other_captures (archive, capture);
          return capture;
        }
      if (!is_no_capture (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
    }
  if (ls_archive_get_failure (archive) != NULL)
    g_set_error (error, LS_ERROR, LS_ERROR_DAMAGED,
                 _ ("Cannot unpack the archive: %s. Copy it again, or unpack it yourself."),
                 ls_archive_get_failure (archive));
  else if (n_members == 1)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
                         _ ("The archive holds no capture that Lanescope reads. Unpack it and open "
                            "a file in it to learn more."));
  return NULL;
}

static LsCapture *
fail_to_recognise (const LsSource *source, gsize size, GError **error)
{
  const GError *cause = ls_source_get_error (source);

  if (cause != NULL)
    g_set_error (error, LS_ERROR, LS_ERROR_DAMAGED,
                 _ ("Cannot read the file: %s. Copy or record it again."), cause->message);
  else if (size == 0)
    g_set_error_literal (
        error, LS_ERROR, LS_ERROR_EMPTY,
        _ ("The file is empty. Check that the program that wrote it has finished."));
  else
    g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
                         _ ("The file is in no format that Lanescope reads. It opens Chrome JSON, "
                            "Perfetto, trace-cmd, ftrace, perf, folded stacks, PresentMon, "
                            "MangoHud, ETL and Nsight SQLite files."));
  return NULL;
}

static LsCapture *
load_source (LsSource *source, guint layer, const LsLoadOptions *options, GError **error)
{
  gsize size;
  const guint8 *head = ls_source_peek (source, &size);
  g_autoptr (LsSource) decoded = ls_source_new_decoder (source);
  g_autoptr (LsArchive) archive = decoded ? NULL : ls_archive_new (source);
  const LsImporter *importer;
  LsProbe score;

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  if (layer > MAX_LAYERS)
    {
      g_set_error (error, LS_ERROR, LS_ERROR_LIMIT,
                   _ ("The file is packed more than %d times over. Unpack it first."), MAX_LAYERS);
      return NULL;
    }
  if (decoded != NULL)
    return load_source (decoded, layer + 1, options, error);
  if (archive != NULL)
    return load_archive (archive, layer + 1, options, error);
  if (ls_native_has_magic (head, size))
    return copy_native (source, options, error);
  importer = ls_importer_find ((const char *) head, size, &score);
  return importer ? run_importer (importer, source, options, error)
                  : fail_to_recognise (source, size, error);
}

/* A source that is refused ends early, which its readers may have taken for damage. */
static LsCapture *
load_file (LsSource *source, const LsLoadOptions *options, GError **error)
{
  g_autoptr (GError) cause = NULL;
  LsCapture *capture = load_source (source, 0, options, &cause);

  if (capture == NULL && ls_source_check_limits (source, error))
    g_propagate_error (error, g_steal_pointer (&cause));
  return capture;
}

LsCapture *
ls_load_bytes (GBytes *bytes, const LsLoadOptions *options, GError **error)
{
  g_autoptr (LsSource) source = ls_source_new_for_bytes (bytes);

  return load_file (source, options ? options : &default_options, error);
}

static gboolean
is_native_file (int fd, const struct stat *status)
{
  guint8 head[16];
  gssize size = S_ISREG (status->st_mode) ? pread (fd, head, sizeof head, 0) : 0;

  return size > 0 && ls_native_has_magic (head, (gsize) size);
}

static LsCapture *
load_stream (int fd, const LsLoadOptions *options, GError **error)
{
  g_autoptr (LsSource) source = ls_source_new_for_fd (fd, options->cancellable);

  ls_progress_set (options->progress, ls_source_get_fraction (source));
  return load_file (source, options, error);
}

/* What was read of a file that is still being written, or was written anew, may not belong
 * together. */
static void
note_change (LsCapture *capture, int fd, const struct stat *before)
{
  LsProblem problem = { LS_PROBLEM_READ_FAILED, 1, LS_NO_OFFSET,
                        .detail = (char *) "it changed while it was read" };

  if (S_ISREG (before->st_mode) && ls_file_has_changed (fd, before))
    ls_problems_add (capture->problems, &problem);
}

/* GPA's formats are unpublished, so the name is the only hint, and a last resort. */
static void
explain_by_name (const char *path, GError **error)
{
  g_autofree char *name = g_ascii_strdown (path, -1);

  if (error == NULL || !g_error_matches (*error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT)
      || !(g_str_has_suffix (name, ".gpa_trace") || g_str_has_suffix (name, ".gpa_frame")))
    return;
  g_clear_error (error);
  g_set_error_literal (
      error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
      _ ("By its name this is an Intel GPA capture, which Lanescope does not read. "
         "Record an ETL file with GPUView, or a PresentMon CSV, instead."));
}

LsCapture *
ls_load_path (const char *path, const LsLoadOptions *options, GError **error)
{
  /* Without O_NONBLOCK, opening a pipe waits for its writer and cannot be cancelled. */
  int fd = g_str_equal (path, "-") ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                   : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  LsCapture *capture = NULL;
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0)
    {
      int code = errno;

      ls_error_from_errno (error, code, _ ("Cannot open the file"));
    }
  else if (S_ISDIR (status.st_mode))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
                         _ ("This is a folder. Choose a capture inside it."));
  else if (is_native_file (fd, &status))
    {
      capture = ls_native_open (ls_backing_new_for_fd (fd, (guint64) status.st_size), error);
      if (capture != NULL)
        capture->is_own_file = TRUE;
      return capture;
    }
  else
    capture = load_stream (fd, options ? options : &default_options, error);
  if (capture != NULL && !capture->is_native && ls_capture_has_source_lines (capture)
      && S_ISREG (status.st_mode))
    capture->source_time_s = MAX (status.st_mtime, 0);
  if (capture != NULL)
    note_change (capture, fd, &status);
  if (fd >= 0)
    close (fd);
  if (capture == NULL)
    explain_by_name (path, error);
  return capture;
}
