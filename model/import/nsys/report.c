#include "model/import/nsys/report.h"

#include <string.h>

/* A global id holds, from the top, 16 bits of machine, 24 of process and 24 of thread. */
#define ID_BITS 24
#define ID_MASK ((1 << ID_BITS) - 1)

/* The strings also hold all that the program printed. */
#define MAX_STRING_BYTES (64 << 10)
#define MAX_TOTAL_STRING_BYTES (128 << 20)
#define STRING_OVERHEAD_BYTES 48
#define MAX_NAME_BYTES 256
#define MAX_PROCESSES (1 << 18)

typedef struct
{
  gint64 id;
  char text[];
} String;

static void
read_strings (LsNsysReport *self)
{
  g_autoptr (LsNsysRows) rows =
      ls_nsys_database_select (self->database, "StringIds", "id value", NULL);
  gsize total_bytes = 0;

  while (ls_nsys_rows_next (rows))
    {
      const char *text = ls_nsys_rows_get_text (rows, 1);
      gsize length = text ? strnlen (text, MAX_STRING_BYTES) : 0;
      String *string;

      total_bytes += length + STRING_OVERHEAD_BYTES;
      if (total_bytes > MAX_TOTAL_STRING_BYTES)
        {
          ls_builder_add_problem (self->builder, &(LsProblem){ .kind = LS_PROBLEM_UNREAD_PART,
                                                               .count = 1,
                                                               .offset = LS_NO_OFFSET,
                                                               .detail = (char *) "StringIds" });
          return;
        }
      string = g_malloc0 (sizeof (String) + length + 1);
      string->id = ls_nsys_rows_get_integer (rows, 0, -1);
      memcpy (string->text, text ? text : "", length);
      g_hash_table_add (self->strings, string);
    }
}

static void
read_names (LsNsysReport *self)
{
  g_autoptr (LsNsysRows) threads =
      ls_nsys_database_select (self->database, "ThreadNames", "globalTid nameId", NULL);
  g_autoptr (LsNsysRows) processes =
      ls_nsys_database_select (self->database, "PROCESSES", "globalPid name", NULL);

  while (ls_nsys_rows_next (threads))
    {
      const char *name = ls_nsys_report_get_string (self, threads, 1, NULL);

      if (name != NULL)
        g_hash_table_insert (self->thread_names,
                             GINT_TO_POINTER (ls_nsys_rows_get_integer (threads, 0, 0) & ID_MASK),
                             (char *) name);
    }
  while (g_hash_table_size (self->process_names) < MAX_PROCESSES && ls_nsys_rows_next (processes))
    {
      guint64 pid = (guint64) ls_nsys_rows_get_integer (processes, 0, 0) >> ID_BITS & ID_MASK;
      const char *name = ls_nsys_rows_get_text (processes, 1);

      if (name != NULL)
        g_hash_table_insert (self->process_names, GINT_TO_POINTER (pid),
                             g_utf8_make_valid (name, (gssize) strnlen (name, MAX_NAME_BYTES)));
    }
}

LsNsysReport *
ls_nsys_report_new (LsNsysDatabase *database, LsBuilder *builder)
{
  LsNsysReport *self = g_new (LsNsysReport, 1);

  *self = (LsNsysReport){
    .database = database,
    .builder = builder,
    .processes = ls_processes_new (builder),
    .arguments = ls_arguments_new (),
    .strings = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    .thread_names = g_hash_table_new (NULL, NULL),
    .process_names = g_hash_table_new_full (NULL, NULL, NULL, g_free),
  };
  read_strings (self);
  read_names (self);
  return self;
}

void
ls_nsys_report_free (LsNsysReport *self)
{
  ls_processes_free (self->processes);
  ls_arguments_free (self->arguments);
  g_hash_table_unref (self->strings);
  g_hash_table_unref (self->thread_names);
  g_hash_table_unref (self->process_names);
  g_free (self);
}

const char *
ls_nsys_report_get_string (const LsNsysReport *self, LsNsysRows *rows, int column,
                           const char *fallback)
{
  gint64 id = ls_nsys_rows_get_integer (rows, column, G_MININT64);
  const String *string = g_hash_table_lookup (self->strings, &id);

  return string != NULL && string->text[0] != '\0' ? string->text : fallback;
}

void
ls_nsys_report_add_problem (LsNsysReport *self, LsProblemKind kind)
{
  ls_builder_add_problem (self->builder,
                          &(LsProblem){ .kind = kind, .count = 1, .offset = LS_NO_OFFSET });
}

static gboolean
is_time (gint64 time_ns)
{
  return time_ns >= LS_TIME_MIN && time_ns <= LS_TIME_MAX;
}

gboolean
ls_nsys_report_read_span (LsNsysReport *self, LsNsysRows *rows, LsNsysSpan *span)
{
  guint64 owner = ls_nsys_rows_get_integer (rows, LS_NSYS_OWNER, 0);
  guint32 correlation = ls_nsys_rows_get_integer (rows, LS_NSYS_CORRELATION, 0);
  gint64 pid = (gint64) (owner >> ID_BITS & ID_MASK);

  *span = (LsNsysSpan){
    .start.time_ns = ls_nsys_rows_get_integer (rows, LS_NSYS_START, LS_NO_TIME),
    /* Each process counts its calls from 1. */
    .start.correlation = correlation != 0 ? owner >> ID_BITS << 32 | correlation : 0,
    .start.offset = LS_NO_OFFSET,
    .end_ns = ls_nsys_rows_get_integer (rows, LS_NSYS_END, LS_NO_TIME),
    .pid = pid != 0 ? pid : LS_UNKNOWN_ID,
    .tid = (gint64) (owner & ID_MASK),
  };
  if (is_time (span->start.time_ns) && (span->end_ns == LS_NO_TIME || is_time (span->end_ns)))
    return TRUE;
  ls_nsys_report_add_problem (self, LS_PROBLEM_INVALID_EVENT);
  return FALSE;
}

LsGroup *
ls_nsys_report_get_process (LsNsysReport *self, gint64 pid)
{
  ls_processes_name_process (self->processes, pid,
                             g_hash_table_lookup (self->process_names, GINT_TO_POINTER (pid)));
  return ls_processes_get_group (self->processes, pid);
}

/* The file names every thread of the machine, so names are passed on only for those with events. */
LsTrack *
ls_nsys_report_get_thread (LsNsysReport *self, const LsNsysSpan *span)
{
  gpointer name;

  ls_nsys_report_get_process (self, span->pid);
  if (g_hash_table_steal_extended (self->thread_names, GINT_TO_POINTER (span->tid), NULL, &name))
    ls_processes_name_thread (self->processes, span->pid, span->tid, name);
  return ls_processes_get_thread (self->processes, span->pid, span->tid);
}

void
ls_nsys_report_add_slice (LsNsysReport *self, LsTrack *track, const LsNsysSpan *span)
{
  if (span->end_ns == LS_NO_TIME)
    ls_builder_add_unclosed_slice (self->builder, track, &span->start);
  else
    ls_builder_add_slice (self->builder, track, &span->start, span->end_ns);
}

void
ls_nsys_report_add_async (LsNsysReport *self, const char *lane_name, const LsNsysSpan *span)
{
  const LsGroup *process = ls_nsys_report_get_process (self, span->pid);
  LsTrack *track = ls_processes_get_named (self->processes, process, LS_LANE_ASYNC, lane_name);
  LsOccurrence end = { .time_ns = span->end_ns, .offset = LS_NO_OFFSET };

  ls_builder_begin_async (self->builder, track, ++self->n_async_spans, &span->start);
  if (span->end_ns != LS_NO_TIME)
    ls_builder_end_async (self->builder, self->n_async_spans, &end);
}
