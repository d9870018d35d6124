/* Imports what "perf record" writes.
 *
 * perf copies out one CPU's buffer after another, so a sample can precede the mapping that explains
 * it. After each pass over the buffers it marks a round; nothing that follows is older than the
 * round before. Records therefore wait in a heap for one round, or until too many do. */
#include <glib/gi18n.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "model/base/error.h"
#include "model/base/heap.h"
#include "model/import/perf-data/header.h"
#include "model/import/perf-data/reader.h"
#include "model/import/perf-data/timeline.h"

#define MAX_WAITING_BYTES ((gsize) 64 << 20)

typedef struct
{
  LsPerfRecord record;
  LsPerfFields fields;
  guint8 body[];
} Waiting;

typedef struct
{
  LsPerfSession *session;
  LsPerfTimeline *timeline;
  LsHeap heap; /* Waiting, by time and then by arrival */
  gsize waiting_bytes;
  gint64 n_arrived;
  gint64 latest_ns;
  gint64 last_round_ns;
} Queue;

/* Once the import must stop, this only frees them. */
static void
release (Queue *self, gint64 up_to_ns)
{
  while (self->heap.length > 0
         && (self->heap.entries[0].key <= up_to_ns || self->waiting_bytes > MAX_WAITING_BYTES))
    {
      g_autofree Waiting *waiting = (Waiting *) (guintptr) ls_heap_pop (&self->heap).item;

      self->waiting_bytes -= sizeof *waiting + waiting->record.body.left;
      if (ls_builder_check (self->session->import->builder, NULL))
        ls_perf_timeline_add (self->timeline, &waiting->record, &waiting->fields);
    }
}

static void
enqueue (Queue *self, const LsPerfRecord *record)
{
  gsize size = sizeof (Waiting) + record->body.left;
  Waiting *waiting = g_malloc (size);

  waiting->record = *record;
  waiting->record.body.at = memcpy (waiting->body, record->body.at, record->body.left);
  if (!ls_perf_fields_parse (&waiting->fields, self->session->events, &waiting->record))
    {
      ls_perf_complain (self->session, LS_PROBLEM_INVALID_EVENT, record->offset, NULL);
      g_free (waiting);
      return;
    }
  self->latest_ns = MAX (self->latest_ns, waiting->fields.time_ns);
  self->waiting_bytes += size;
  ls_heap_push (&self->heap,
                (LsHeapEntry){ waiting->fields.time_ns, self->n_arrived++, (guintptr) waiting });
  /* Records without a time have nothing to wait for. */
  release (self, 0);
}

static void
dispatch (Queue *self, const LsPerfRecord *record)
{
  if (record->type < LS_PERF_RECORD_ATTR)
    enqueue (self, record);
  else if (record->type == LS_PERF_RECORD_FINISHED_ROUND)
    {
      release (self, self->last_round_ns);
      self->last_round_ns = self->latest_ns;
    }
  else
    ls_perf_read_tool_record (self->session, record);
}

/* All events of a recording share one clock. */
static void
name_clock (const LsPerfSession *session)
{
  static const gint32 ids[LS_N_CLOCKS] = {
    [LS_CLOCK_BOOTTIME] = CLOCK_BOOTTIME,
    [LS_CLOCK_MONOTONIC] = CLOCK_MONOTONIC,
    [LS_CLOCK_MONOTONIC_RAW] = CLOCK_MONOTONIC_RAW,
    [LS_CLOCK_REALTIME] = CLOCK_REALTIME,
  };
  const LsPerfEvent *event = ls_perf_events_get (session->events, 0);

  for (LsClock clock = 0; event != NULL && clock < LS_N_CLOCKS; clock++)
    if (ids[clock] == event->clock_id)
      ls_builder_add_clock_reading (session->import->builder, clock, 0, 0);
}

static const char *
explain_emptiness (const LsPerfSession *session)
{
  if (session->is_directory)
    return _ ("This is one file of a recording made with “perf record --threads”. Convert its "
              "folder with “perf script -i FOLDER > perf.txt” and open that.");
  if (session->is_cut)
    return _ ("This perf.data file is cut short before its first sample. Copy the file again, or "
              "record anew.");
  return _ ("This perf.data file holds no samples. Record for longer, or at a higher rate with "
            "“perf record -F”.");
}

static gboolean
read_records (LsPerfSession *session, GError **error)
{
  g_autoptr (LsPerfReader) reader = ls_perf_reader_new (session);
  g_autoptr (LsPerfTimeline) timeline = ls_perf_timeline_new (session);
  g_autoptr (GError) failure = NULL;
  Queue queue = { session, timeline };
  LsPerfRecord record;

  while (ls_perf_reader_next (reader, &record, &failure))
    dispatch (&queue, &record);
  release (&queue, G_MAXINT64);
  ls_heap_clear (&queue.heap);
  if (failure == NULL && ls_builder_check (session->import->builder, &failure)
      && !ls_perf_timeline_finish (timeline))
    g_set_error_literal (&failure, LS_ERROR, LS_ERROR_EMPTY, explain_emptiness (session));
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  name_clock (session);
  if (session->is_directory)
    ls_perf_complain (session, LS_PROBLEM_UNREAD_PART, LS_NO_OFFSET,
                      "the other files of its folder");
  /* A source that failed has its own cause to tell. */
  if (ls_source_get_error (session->import->source) != NULL)
    ls_import_note_end (session->import, FALSE, 0);
  else if (session->is_cut)
    ls_perf_complain (session, LS_PROBLEM_CUT_SHORT, session->file_size, NULL);
  return TRUE;
}

static gboolean
perf_data_read (LsImport *import, GError **error)
{
  LsPerfSession session = { import };
  struct utsname system;
  gboolean is_read;

  session.fd = ls_import_open_seekable (import, &session.file_size, error);
  if (session.fd < 0)
    return FALSE;
  /* The best guess for a file that has lost its end. */
  session.machine = g_strdup (uname (&system) == 0 ? system.machine : "");
  session.events = ls_perf_events_new ();
  session.symbols = ls_symbols_new (import->builder, import->symbol_path, import->uses_debuginfod);
  is_read = ls_perf_read_header (&session, error) && read_records (&session, error);
  ls_symbols_free (session.symbols);
  ls_perf_events_free (session.events);
  g_free (session.machine);
  close (session.fd);
  return is_read;
}

static LsProbe
perf_data_probe (const char *head, gsize size)
{
  return g_str_has_prefix (head, LS_PERF_MAGIC) || g_str_has_prefix (head, LS_PERF_BIG_ENDIAN_MAGIC)
                 || g_str_has_prefix (head, LS_PERF_OLD_MAGIC)
             ? LS_PROBE_YES
             : LS_PROBE_NO;
}

const LsImporter ls_importer_perf_data = {
  .id = "perf-data",
  .title = N_ ("perf recording"),
  .probe = perf_data_probe,
  .read = perf_data_read,
};
