/* What the readers of an Nsight Systems export share: its strings, threads and processes. */
#pragma once

#include "model/import/nsys/database.h"
#include "model/import/processes.h"

/* Every table of events is selected with these columns first. @owner is a global id. */
#define LS_NSYS_SPAN_COLUMNS(owner) "start end " owner " correlationId "
enum
{
  LS_NSYS_START,
  LS_NSYS_END,
  LS_NSYS_OWNER,
  LS_NSYS_CORRELATION,
  LS_NSYS_FIRST_OWN_COLUMN,
};

typedef struct
{
  LsNsysDatabase *database;
  LsBuilder *builder;
  LsProcesses *processes;
  LsArguments *arguments;
  GHashTable *strings;       /* by gint64 id */
  GHashTable *thread_names;  /* by thread id, until the thread is first used */
  GHashTable *process_names; /* by process id */
  guint64 n_async_spans;
} LsNsysReport;

typedef struct
{
  LsOccurrence start;
  gint64 end_ns; /* LS_NO_TIME if it has none */
  gint64 pid;
  gint64 tid;
} LsNsysSpan;

LsNsysReport *ls_nsys_report_new (LsNsysDatabase *database, LsBuilder *builder);
void ls_nsys_report_free (LsNsysReport *self);

/* The string whose id is in @column, or @fallback. */
const char *ls_nsys_report_get_string (const LsNsysReport *self, LsNsysRows *rows, int column,
                                       const char *fallback);
/* Reads the columns that all events have. FALSE, and reported, if its time is unusable. */
gboolean ls_nsys_report_read_span (LsNsysReport *self, LsNsysRows *rows, LsNsysSpan *span);
LsTrack *ls_nsys_report_get_thread (LsNsysReport *self, const LsNsysSpan *span);
LsGroup *ls_nsys_report_get_process (LsNsysReport *self, gint64 pid);
void ls_nsys_report_add_slice (LsNsysReport *self, LsTrack *track, const LsNsysSpan *span);
/* For a span that need not nest: it goes to the named lane of its process. */
void ls_nsys_report_add_async (LsNsysReport *self, const char *lane_name, const LsNsysSpan *span);
void ls_nsys_report_add_problem (LsNsysReport *self, LsProblemKind kind);

/* Each reads its tables into the builder. */
void ls_nsys_read_gpu_work (LsNsysReport *report);
void ls_nsys_read_calls (LsNsysReport *report);
void ls_nsys_read_ranges (LsNsysReport *report);
void ls_nsys_read_scheduling (LsNsysReport *report);
void ls_nsys_read_samples (LsNsysReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsNsysReport, ls_nsys_report_free)
