#include "model/import/chrome/relay.h"

#include "model/base/worker.h"

#define BATCH_EVENTS 1024
#define MAX_QUEUED_BATCHES 8
/* Text held by more than this is waited for, so that huge events do not pile up. */
#define MAX_QUEUED_TEXT_BYTES ((gsize) 4 << 20)

typedef struct
{
  LsChromeEvent event;
  const char *at;
} Entry;

typedef struct
{
  char *text;     /* held */
  guint64 offset; /* of the first entry */
  guint64 line;
  guint count;
  Entry entries[BATCH_EVENTS];
} Batch;

struct _LsChromeRelay
{
  LsChromeTrace *trace;
  LsTextWindow *window;
  LsWorker *worker;
  GAsyncQueue *spare_batches;
  Batch *batch;
};

static Batch *
take_batch (LsChromeRelay *self)
{
  Batch *batch = g_async_queue_try_pop (self->spare_batches);

  if (batch == NULL)
    batch = g_new (Batch, 1);
  batch->count = 0;
  return batch;
}

LsChromeRelay *
ls_chrome_relay_new (LsChromeTrace *trace, LsTextWindow *window)
{
  LsChromeRelay *self = g_new (LsChromeRelay, 1);

  *self = (LsChromeRelay){ trace, window, ls_worker_new (MAX_QUEUED_BATCHES),
                           g_async_queue_new_full (g_free) };
  self->batch = take_batch (self);
  return self;
}

void
ls_chrome_relay_free (LsChromeRelay *self)
{
  ls_chrome_relay_send (self);
  ls_worker_free (self->worker);
  g_async_queue_unref (self->spare_batches);
  g_free (self->batch);
  g_free (self);
}

static void
complain (LsBuilder *builder, const LsChromeEvent *event, LsChromeOutcome outcome, guint64 offset,
          guint64 line)
{
  gboolean is_invalid = outcome == LS_CHROME_INVALID;
  g_autofree char *detail = ls_json_dup_text (is_invalid ? &event->name : &event->phase);

  ls_builder_add_problem (
      builder, &(LsProblem){ is_invalid ? LS_PROBLEM_INVALID_EVENT : LS_PROBLEM_UNKNOWN_EVENT, 1,
                             offset, line, detail });
}

static void
interpret (gpointer owner, gpointer data)
{
  LsChromeRelay *self = owner;
  Batch *batch = data;
  const char *counted = batch->entries[0].at;

  for (const Entry *entry = batch->entries; entry < batch->entries + batch->count; entry++)
    {
      guint64 offset = batch->offset + (guint64) (entry->at - batch->entries[0].at);
      LsChromeOutcome outcome = ls_chrome_trace_add_event (self->trace, &entry->event, offset);

      if (outcome == LS_CHROME_TAKEN)
        continue;
      batch->line += ls_count_line_breaks (counted, entry->at);
      counted = entry->at;
      complain (self->trace->builder, &entry->event, outcome, offset, batch->line);
    }
  g_atomic_rc_box_release (batch->text);
  g_async_queue_push (self->spare_batches, batch);
}

LsChromeEvent *
ls_chrome_relay_get_slot (LsChromeRelay *self)
{
  return &self->batch->entries[self->batch->count].event;
}

void
ls_chrome_relay_commit (LsChromeRelay *self, const char *at)
{
  Batch *batch = self->batch;

  if (batch->count == 0)
    {
      batch->text = ls_text_window_hold (self->window);
      batch->offset = ls_text_window_get_offset (self->window, at);
      batch->line = ls_text_window_get_line (self->window, at);
    }
  batch->entries[batch->count++].at = at;
  if (batch->count == BATCH_EVENTS)
    ls_chrome_relay_send (self);
}

void
ls_chrome_relay_send (LsChromeRelay *self)
{
  if (self->batch->count == 0)
    return;
  ls_worker_push (self->worker, interpret, self, self->batch);
  if (self->window->capacity > MAX_QUEUED_TEXT_BYTES)
    ls_worker_wait (self->worker);
  self->batch = take_batch (self);
}

void
ls_chrome_relay_wait (LsChromeRelay *self)
{
  ls_worker_wait (self->worker);
  /* Here rather than on the worker: in a badly damaged file this comes after every few events. */
  if (self->batch->count > 0)
    {
      interpret (self, self->batch);
      self->batch = take_batch (self);
    }
}
