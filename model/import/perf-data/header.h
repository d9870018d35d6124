/* What describes a recording. A file has it before and after its records; in a pipe, it comes as
 * records too. */
#pragma once

#include "model/import/perf-data/session.h"

#define LS_PERF_MAGIC "PERFILE2"
#define LS_PERF_BIG_ENDIAN_MAGIC "2ELIFREP"
#define LS_PERF_OLD_MAGIC "PERFFILE"
#define LS_PERF_MAGIC_BYTES 8

/* Also finds where the records lie. */
gboolean ls_perf_read_header (LsPerfSession *session, GError **error);
/* For any record of the perf tool's own; those that say nothing of use are passed over. */
void ls_perf_read_tool_record (LsPerfSession *session, const LsPerfRecord *record);
