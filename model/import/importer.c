#include "model/import/importer.h"

#include <glib/gi18n.h>

/* Of an import's time; the builder takes the rest. */
#define READING_SHARE 0.65

static const LsImporter *const importers[] = {
  &ls_importer_chrome_json,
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
  ls_progress_set (self->progress, ls_source_get_fraction (self->source) * READING_SHARE);
  return ls_builder_check (self->builder, error);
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
