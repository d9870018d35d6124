/* What the parts of the perf.data importer share: the records, and what is known of the recording.
 */
#pragma once

#include <linux/perf_event.h>

#include "model/import/importer.h"
#include "model/import/perf-data/events.h"
#include "model/import/symbols/symbols.h"

#define LS_PERF_RECORD_HEADER_BYTES 8

/* The types that the perf tool adds to the kernel's. */
enum
{
  LS_PERF_RECORD_ATTR = 64,
  LS_PERF_RECORD_TRACING_DATA = 66,
  LS_PERF_RECORD_BUILD_ID = 67,
  LS_PERF_RECORD_FINISHED_ROUND = 68,
  LS_PERF_RECORD_AUXTRACE = 71,
  LS_PERF_RECORD_STAT = 76,
  LS_PERF_RECORD_EVENT_UPDATE = 78,
  LS_PERF_RECORD_FEATURE = 80,
  LS_PERF_RECORD_COMPRESSED = 81,
  LS_PERF_RECORD_COMPRESSED2 = 83,
  LS_PERF_RECORD_LAST_KNOWN = 84,
};

typedef struct
{
  guint32 type;
  guint16 misc;
  LsPerfCursor body;
  guint64 offset; /* in the file; for a compressed record, that of its container */
} LsPerfRecord;

typedef struct
{
  LsImport *import;
  int fd;
  guint64 file_size;

  guint64 data_start;
  guint64 data_end;
  gboolean is_cut;
  gboolean is_directory; /* the samples are in files beside this one */
  char *machine;         /* as from "uname -m" */
  LsPerfEvents *events;
  LsSymbols *symbols;
} LsPerfSession;

static inline LsPerfRecord
ls_perf_take_record (LsPerfCursor *cursor, guint64 offset)
{
  LsPerfRecord record = { .offset = offset };
  guint64 size;

  record.type = ls_perf_take_u32 (cursor);
  record.misc = (guint16) ls_perf_take_number (cursor, sizeof (guint16));
  size = ls_perf_take_number (cursor, sizeof (guint16));
  /* A size below the header's wraps around, and overruns. */
  record.body = ls_perf_take_part (cursor, size - LS_PERF_RECORD_HEADER_BYTES);
  return record;
}

/* @detail may be NULL. */
static inline void
ls_perf_complain (const LsPerfSession *self, LsProblemKind kind, guint64 offset, const char *detail)
{
  const LsProblem problem = { kind, 1, offset, .detail = (char *) detail };

  ls_builder_add_problem (self->import->builder, &problem);
}
