#include "model/import/chrome/own-trace.h"

#include <math.h>

#include "model/base/decimal.h"
#include "model/base/varint.h"
#include "model/builder/excerpt-links.h"
#include "model/builder/excerpt.h"
#include "model/builder/merge.h"
#include "model/builder/row-writer.h"
#include "model/export/chrome/directory-json.h"
#include "model/export/chrome/own-fields.h"
#include "model/import/importer.h"

#define MICROSECOND_DIGITS 3

typedef struct
{
  LsRowWriter *writer; /* NULL once it is finished */
  guint32 n_expected;
  guint32 n_events;
  gint64 end_ns;
} Row;

struct _LsOwnTrace
{
  LsRowContext context;
  LsArgsWriter *args;
  GArray *rows;
  LsLinkCopy links;
};

static void
add_row (gpointer data, LsRowRole role, guint32 depth, guint32 n_events)
{
  LsOwnTrace *self = data;

  g_array_append_vals (self->rows,
                       &(Row){ ls_row_writer_new (&self->context, role, depth), n_events }, 1);
}

/* The directory has given the row its lane already. One without events gets one past the end. */
static void
finish_row (LsOwnTrace *self, guint32 id)
{
  Row *row = &g_array_index (self->rows, Row, id);
  LsRow *stored = g_ptr_array_index (self->context.capture->rows, id);
  const LsLane *lane = stored->lane;
  LsLane *scratch;

  if (row->writer == NULL)
    return;
  if (row->n_events == 0)
    ls_row_writer_add (row->writer, &(LsEvent){ LS_RANGE_ALL.end_ns, LS_RANGE_ALL.end_ns });
  scratch = ls_lane_new (LS_LANE_THREAD, NULL);
  ls_row_writer_finish (g_steal_pointer (&row->writer), scratch);
  ls_lane_free (scratch);
  stored->lane = lane;
}

LsOwnTrace *
ls_own_trace_new (const LsJsonValue *directory)
{
  LsOwnTrace *self = g_new (LsOwnTrace, 1);
  LsCapture *capture = ls_capture_new (ls_backing_new (LS_BUILDER_DEFAULT_BUDGET));
  gboolean is_sound;

  *self = (LsOwnTrace){ { capture },
                        .rows = g_array_new (FALSE, FALSE, sizeof (Row)),
                        .links = ls_link_copy_make () };

  is_sound = ls_directory_read_json (capture, directory, add_row, self);
  ls_row_context_init (&self->context, capture, ls_chunk_writer_new (capture->backing));
  self->args =
      ls_args_writer_new_for_crew (self->context.crew, self->context.chunks, capture->args_pages);
  if (!is_sound)
    g_clear_pointer (&self, ls_own_trace_free);
  return self;
}

void
ls_own_trace_free (LsOwnTrace *self)
{
  for (guint32 id = 0; id < self->rows->len; id++)
    finish_row (self, id);
  ls_row_context_clear (&self->context);
  ls_args_writer_free (self->args);
  ls_chunk_writer_free (self->context.chunks);

  ls_capture_unref (self->context.capture);
  ls_link_copy_clear (&self->links);
  g_array_unref (self->rows);
  g_free (self);
}

static gboolean
read_fields (const LsJsonValue *array, guint64 *fields)
{
  guint count = 0;

  for (LsJsonIter iter = ls_json_iterate (array);
       count < LS_N_OWN_FIELDS && ls_json_iter_next (&iter);)
    if (!ls_json_parse_unsigned (&iter.value, &fields[count++]))
      return FALSE;
  return TRUE;
}

static gboolean
read_time (const LsJsonValue *value, gint64 limit_ns, gint64 *time_ns)
{
  LsDecimal time;

  if (value->type == LS_JSON_ABSENT
      || !ls_decimal_parse (value->text, value->length, MICROSECOND_DIGITS, &time))
    return FALSE;
  *time_ns = ls_decimal_round (time);
  return *time_ns >= 0 && *time_ns <= limit_ns;
}

static gboolean
add_link (LsOwnTrace *self, const guint64 *fields)
{
  LsLink link = { fields[LS_OWN_TARGET_ROW] << 32 | (guint32) fields[LS_OWN_TARGET_INDEX],
                  (fields[LS_OWN_SOURCE_ROW] - 1) << 32 | (guint32) fields[LS_OWN_SOURCE_INDEX],
                  (LsLinkKind) fields[LS_OWN_LINK_KIND] };

  if (fields[LS_OWN_TARGET_ROW] >= self->rows->len || fields[LS_OWN_LINK_KIND] >= LS_N_LINK_KINDS)
    return FALSE;
  g_array_append_val (self->links.links, link);
  return TRUE;
}

static void
take_args (LsOwnTrace *self, LsRowRole role, const LsJsonValue *args, LsEvent *event)
{
  LsJsonValue value = role == LS_ROW_VALUES ? ls_json_lookup (args, "value") : (LsJsonValue){ 0 };
  double number = value.type == LS_JSON_WORD ? g_ascii_strtod (value.text, NULL) : NAN;

  if (role == LS_ROW_VALUES && isfinite (number))
    event->value = ls_bits_of_double (number);
  else if (role == LS_ROW_VALUES)
    event->flags |= LS_EVENT_INCOMPLETE;
  else if (!ls_event_has_made_args (role, event) && args->type == LS_JSON_OBJECT
           && (role != LS_ROW_STATES || !LS_JSON_EQUALS (args, "{}")))
    event->args = ls_args_writer_add (self->args, args->text, args->length);
}

static gboolean
add_to_row (LsOwnTrace *self, const LsChromeEvent *json, const guint64 *fields)
{
  const LsCapture *capture = self->context.capture;
  guint32 id = (guint32) fields[LS_OWN_ROW] - 1;
  Row *row = &g_array_index (self->rows, Row, id);
  LsEvent event = { .value = fields[LS_OWN_VALUE],
                    .label = (guint32) fields[LS_OWN_LABEL],
                    .parent_label = (guint32) fields[LS_OWN_PARENT_LABEL],
                    .stack = (guint32) fields[LS_OWN_STACK],
                    .flags = (guint8) fields[LS_OWN_FLAGS] };
  gint64 duration_ns = (gint64) MIN (fields[LS_OWN_DURATION], LS_DURATION_MAX);

  if (row->writer == NULL || !read_time (&json->time, capture->duration_ns, &event.start_ns)
      || (json->duration.type != LS_JSON_ABSENT
          && !read_time (&json->duration, LS_DURATION_MAX, &duration_ns))
      || event.start_ns < row->end_ns || duration_ns > capture->duration_ns - event.start_ns
      || MAX (event.label, event.parent_label) >= capture->labels->len
      || event.stack >= capture->stacks->len)
    return FALSE;
  row->end_ns = event.end_ns = event.start_ns + duration_ns;
  take_args (self, ls_capture_get_row (capture, id)->role, &json->args, &event);
  ls_row_writer_add (row->writer, &event);
  if (++row->n_events == row->n_expected)
    finish_row (self, id);
  return TRUE;
}

gboolean
ls_own_trace_add_event (LsOwnTrace *self, const LsChromeEvent *event)
{
  guint64 fields[LS_N_OWN_FIELDS] = { 0 };

  if (!read_fields (&event->own, fields) || fields[LS_OWN_ROW] > self->rows->len)
    return FALSE;
  if (fields[LS_OWN_ROW] == 0)
    return TRUE;
  return LS_JSON_EQUALS (&event->phase, "s") ? add_link (self, fields)
                                             : add_to_row (self, event, fields);
}

/* In a row that lacks events, an index no longer names the event that it did. */
static void
write_links (LsOwnTrace *self)
{
  ls_link_copy_list_ends (&self->links);
  for (guint i = 0; i + 1 < self->links.renamings->len; i++)
    {
      LsRenaming *end = &g_array_index (self->links.renamings, LsRenaming, i);
      const Row *row = &g_array_index (self->rows, Row, ls_event_id_get_row (end->old_id));

      if (row->n_events == row->n_expected && ls_event_id_get_index (end->old_id) < row->n_events)
        end->new_id = end->old_id;
    }
  ls_link_copy_write (&self->links, self->context.capture, self->context.chunks);
}

static LsCapture *
dup_own_part (LsOwnTrace *self, GError **error)
{
  LsCapture *capture = self->context.capture;
  gboolean is_whole = self->rows->len > 0;

  for (guint32 id = 0; id < self->rows->len; id++)
    {
      is_whole &= g_array_index (self->rows, Row, id).writer == NULL;
      finish_row (self, id);
    }
  ls_args_writer_flush (self->args);
  ls_crew_wait (self->context.crew);
  write_links (self);
  if (!ls_backing_check (capture->backing, error))
    return NULL;
  if (is_whole)
    return ls_capture_ref (capture);
  /* The file was cut or edited. An excerpt leaves out the empty lanes, and nests what is left. */
  return ls_capture_new_excerpt (
      &(LsExcerptOptions){ ls_scope_of_range (capture, LS_RANGE_ALL), .nests_anew = TRUE }, error);
}

LsCapture *
ls_own_trace_finish (LsOwnTrace *self, LsBuilder *builder, GError **error)
{
  g_autoptr (LsCapture) own = dup_own_part (self, NULL);
  g_autoptr (LsCapture) added = NULL;
  const GArray *problems = ls_builder_get_problems (builder);

  if (!ls_backing_check (self->context.capture->backing, error))
    return NULL;
  if (own == NULL || ls_builder_has_events (builder))
    {
      added = ls_builder_finish (builder, ls_importer_chrome_json.id, NULL, error);
      return own && added ? ls_captures_merge (own, added, added->origin_ns, NULL, error)
                          : g_steal_pointer (&added);
    }
  for (guint i = 0; i < problems->len; i++)
    ls_problems_add (own->problems, &g_array_index (problems, LsProblem, i));
  own->is_own_json = TRUE;
  return g_steal_pointer (&own);
}
