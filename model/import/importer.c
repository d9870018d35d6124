#include "model/import/importer.h"

#include <fcntl.h>
#include <glib/gi18n.h>

#include "model/import/source-limits.h"

/* Of an import's time; the builder takes the rest. */
#define READING_SHARE 0.65

/* Of equal scores, the earlier wins. */
static const LsImporter *const importers[] = {
  &ls_importer_foreign,    &ls_importer_chrome_json, &ls_importer_perfetto,
  &ls_importer_trace_cmd,  &ls_importer_perf_data,   &ls_importer_etl,
  &ls_importer_nsys,       &ls_importer_ftrace_text, &ls_importer_perf_script,
  &ls_importer_presentmon, &ls_importer_mangohud,    &ls_importer_folded,
  &ls_importer_recording,
};

const LsImporter *
ls_importer_find (const char *head, gsize size, LsProbe *score)
{
  const LsImporter *best = NULL;

  *score = LS_PROBE_NO;
  for (gsize i = 0; i < G_N_ELEMENTS (importers); i++)
    {
      LsProbe own_score = importers[i]->probe (head, size);

      if (own_score > *score)
        {
          *score = own_score;
          best = importers[i];
        }
    }
  return best;
}

const char *
ls_importer_get_title (const char *id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (importers); i++)
    if (g_str_equal (importers[i]->id, id))
      return _ (importers[i]->title);
  return id;
}

gboolean
ls_import_go_on (LsImport *self, GError **error)
{
  return ls_import_go_on_at (self, ls_source_get_fraction (self->source), error);
}

gboolean
ls_import_go_on_at (LsImport *self, double fraction, GError **error)
{
  ls_progress_set (self->progress, fraction * READING_SHARE);
  return ls_source_check_limits (self->source, error) && ls_builder_check (self->builder, error);
}

int
ls_import_open_seekable (LsImport *self, guint64 *size, GError **error)
{
  const gsize buffer_bytes = (gsize) 1 << 20;
  g_autoptr (LsBacking) copy = NULL;
  g_autofree guint8 *buffer = NULL;
  int fd = ls_source_get_plain_fd (self->source, size);

  fd = fd >= 0 ? fcntl (fd, F_DUPFD_CLOEXEC, 0) : -1;
  if (fd >= 0)
    return fd;
  copy = ls_backing_new (0);
  buffer = g_malloc (buffer_bytes);
  for (gsize count = buffer_bytes; count == buffer_bytes;)
    {
      count = ls_source_read (self->source, buffer, buffer_bytes);
      ls_backing_append (copy, buffer, count);
      if (!ls_import_go_on_at (self, -1, error) || !ls_backing_check (copy, error))
        return -1;
    }
  *size = ls_backing_get_size (copy);
  return ls_backing_steal_fd (copy);
}

void
ls_import_note_end (LsImport *self, gboolean is_whole, guint64 line)
{
  const GError *cause = ls_source_get_error (self->source);
  LsProblem problem = {
    .kind = cause == NULL || cause->code == G_IO_ERROR_PARTIAL_INPUT ? LS_PROBLEM_CUT_SHORT
                                                                     : LS_PROBLEM_READ_FAILED,
    .count = 1,
    .offset = ls_source_get_position (self->source),
    .line = line,
    .detail = cause ? cause->message : NULL,
  };

  if (!is_whole || cause != NULL)
    ls_builder_add_problem (self->builder, &problem);
}
