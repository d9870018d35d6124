/* The arguments of events: JSON objects as text, numbered from 1 in the order they were read and
 * packed into pages. They stay apart from the rows, so drawing and totals never touch them. */
#pragma once

#include "model/base/crew.h"
#include "model/base/worker.h"
#include "model/store/chunk.h"

#define LS_ARGS_MAX_BYTES ((gsize) 256 << 20)

typedef struct _LsCapture LsCapture;

typedef struct
{
  guint32 first; /* the number of its first entry */
  LsChunk chunk;
} LsArgsPage;

typedef struct _LsArgsWriter LsArgsWriter;

/* Has @worker compress the pages and append them to @pages, an array of LsArgsPage. */
LsArgsWriter *ls_args_writer_new (LsWorker *worker, LsChunkWriter *chunks, GArray *pages);
/* For @chunks that the second parts of a crew's tasks use too. */
LsArgsWriter *ls_args_writer_new_for_crew (LsCrew *crew, LsChunkWriter *chunks, GArray *pages);
/* Returns the number of @json, which holds no zero byte; text seen lately keeps its number. Returns
 * 0 once the numbers have run out. */
guint32 ls_args_writer_add (LsArgsWriter *self, const char *json, gsize length);
/* The same in two steps, of which the first may run on any thread. */
typedef struct
{
  guint64 low;
  guint64 high;
} LsArgsHash;

LsArgsHash ls_args_hash (const char *json, gsize length);
/* Has the processor fetch what adding it will read. */
void ls_args_writer_expect (const LsArgsWriter *self, LsArgsHash hash);
guint32 ls_args_writer_add_hashed (LsArgsWriter *self, const char *json, gsize length,
                                   LsArgsHash hash);

void ls_args_writer_flush (LsArgsWriter *self);
void ls_args_writer_free (LsArgsWriter *self);

/* The text, followed by LS_CHUNK_PADDING zero bytes. NULL for 0 and for a damaged page. */
char *ls_capture_dup_args (const LsCapture *capture, guint32 args);

/* The page that would hold entry number @args, or NULL. */
const LsArgsPage *ls_capture_find_args_page (const LsCapture *capture, guint32 args);
/* All of its entries, each followed by a zero byte, and then the padding. NULL, with a *@size of 0,
 * if it is damaged. */
char *ls_capture_read_args_page (const LsCapture *capture, const LsArgsPage *page, gsize *size);
