/* An ETL file is a run of buffers, each filled by one processor and perhaps compressed. The first
 * event of the first is the file's header. This reads them in file order, one at a time. */
#pragma once

#include "model/import/etl/event.h"
#include "model/import/importer.h"

typedef struct
{
  guint64 ticks_per_second;
  gint64 zero_ticks;
} LsEtlClock;

/* FALSE if @ticks is no time that a capture can hold. */
gboolean ls_etl_clock_convert (const LsEtlClock *self, gint64 ticks, gint64 *time_ns);

gboolean ls_etl_has_header (const guint8 *head, gsize size);

typedef void (*LsEtlEventFunc) (LsEtlEvent *event, gpointer data);

/* Sets @clock before it calls @function, which gets the events of every kind but LS_ETL_OTHER. */
gboolean ls_etl_read_buffers (LsImport *import, LsEtlClock *clock, LsEtlEventFunc function,
                              gpointer data, GError **error);
