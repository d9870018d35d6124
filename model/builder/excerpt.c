#include <glib/gi18n.h>
#include <string.h>

#include "model/base/error.h"
#include "model/builder/builder.h"
#include "model/builder/excerpt-private.h"

#define N_PASSES 2

gboolean
ls_scope_is_everything (const LsScope *scope)
{
  gsize n_lanes = 0;
  const guint8 *lanes = scope->lanes ? g_bytes_get_data (scope->lanes, &n_lanes) : NULL;

  return scope->matcher == NULL && scope->range.start_ns <= 0
         && scope->range.end_ns > scope->capture->duration_ns
         && (lanes == NULL || memchr (lanes, 0, n_lanes) == NULL);
}

gboolean
ls_excerpt_scan_next (LsExcerpt *self, LsRowScan *scan)
{
  double done = (double) self->n_blocks_read / (double) MAX (self->n_blocks, 1);

  if (self->options->progress != NULL)
    ls_progress_set (self->options->progress,
                     self->progress_start
                         + MIN (done, 1) * (self->options->progress_end - self->progress_start));
  if (scan->extent == LS_MATCH_NONE || g_cancellable_is_cancelled (self->options->cancellable)
      || !ls_row_scan_next (scan))
    return FALSE;
  self->n_blocks_read++;
  /* A frame belongs to the range that it starts in. */
  if (scan->row->role == LS_ROW_FRAMES)
    scan->first =
        MIN (ls_block_count_started (scan->block, self->scope->range.start_ns), scan->last);
  return TRUE;
}

static guint64
count_blocks (const LsScope *scope)
{
  guint64 count = 0;

  for (guint32 id = 0; id < scope->capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (scope->capture, id);

      if (ls_scope_has_lane (scope, row->lane))
        count += MIN (ls_row_find_block (row, scope->range.end_ns) + 1, ls_row_count_nodes (row, 0))
                 - ls_row_find_block (row, scope->range.start_ns);
    }
  return count;
}

static LsCapture *
new_capture (const LsCapture *from, LsRange range)
{
  LsCapture *capture = ls_capture_new (ls_backing_new (LS_BUILDER_DEFAULT_BUDGET));

  capture->format = g_strdup (from->format);
  capture->origin_ns = (gint64) ((guint64) from->origin_ns + (guint64) range.start_ns);
  capture->duration_ns = ls_range_overlap (range, 0, from->duration_ns);
  capture->source_time_s = from->source_time_s;
  memcpy (capture->clock_origins_ns, from->clock_origins_ns, sizeof capture->clock_origins_ns);
  ls_capture_shift_clocks (capture, range.start_ns);
  return capture;
}

static void
clear_excerpt (LsExcerpt *self)
{
  ls_renumbering_clear (&self->labels);
  ls_renumbering_clear (&self->stacks);
  ls_renumbering_clear (&self->args);
  ls_renumbering_clear (&self->lanes);
  ls_renumbering_clear (&self->groups);
  ls_link_copy_clear (&self->links);
  g_hash_table_unref (self->latencies);
  g_array_unref (self->early_calls);
  g_ptr_array_unref (self->callouts);
  g_free (self->callout_rows);
  g_free (self->strings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsExcerpt, clear_excerpt)

static void
copy_all (LsExcerpt *self)
{
  g_autoptr (LsChunkWriter) chunks = ls_chunk_writer_new (self->capture->backing);

  ls_excerpt_copy_tables (self);
  ls_excerpt_copy_args (self, chunks);
  ls_excerpt_copy_lanes (self);
  ls_excerpt_copy_surroundings (self);
  ls_excerpt_copy_rows (self, chunks);
  ls_link_copy_write (&self->links, self->capture, chunks);
  ls_excerpt_copy_metadata (self);
}

LsCapture *
ls_capture_new_excerpt (const LsExcerptOptions *options, GError **error)
{
  const LsScope *scope = &options->scope;
  g_autoptr (LsCapture) capture = new_capture (scope->capture, scope->range);
  g_auto (LsExcerpt) excerpt = {
    options,
    scope,
    scope->capture,
    capture,
    N_PASSES * count_blocks (scope),
    .progress_start = options->progress ? MAX (ls_progress_get (options->progress), 0) : 0,
    .strings = g_new0 (guint32, ls_interner_get_count (scope->capture->strings)),
    .latencies = ls_id_table_new (g_free),
    .early_calls = g_array_new (FALSE, FALSE, sizeof (LsEventId)),
    .links = ls_link_copy_make (),
    .callouts = g_ptr_array_new ()
  };

  ls_excerpt_survey (&excerpt);
  if (!g_cancellable_is_cancelled (options->cancellable))
    copy_all (&excerpt);
  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  if (capture->rows->len == 0)
    g_set_error_literal (error, LS_ERROR, LS_ERROR_EMPTY,
                         _ ("No event is left to save. Widen the range or the filter."));
  return capture->rows->len > 0 && ls_backing_check (capture->backing, error)
             ? g_steal_pointer (&capture)
             : NULL;
}
