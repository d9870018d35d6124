#include "model/import/perf-data/fields.h"

#define WORD_BYTES sizeof (guint64)
#define BRANCH_BYTES 24

/* Not in the headers of every supported system. */
#define FORMAT_LOST (1U << 4)
#define BRANCH_HARDWARE_INDEX (1U << 17)
#define BRANCH_COUNTERS (1U << 19)

static void
skip_words (const LsPerfFields *self, LsPerfCursor *cursor, guint64 fields)
{
  ls_perf_take (cursor, ls_perf_event_count_fields (self->event, fields), WORD_BYTES);
}

static gboolean
take_thread_and_time (LsPerfFields *self, LsPerfCursor *cursor)
{
  guint64 time_ns = 0;

  if (self->event->sample_type & PERF_SAMPLE_TID)
    {
      self->pid = (gint32) ls_perf_take_u32 (cursor);
      self->tid = (gint32) ls_perf_take_u32 (cursor);
    }
  if (self->event->sample_type & PERF_SAMPLE_TIME)
    time_ns = ls_perf_take_u64 (cursor);
  self->time_ns = time_ns <= LS_TIME_MAX ? (gint64) time_ns : 0;
  return time_ns <= LS_TIME_MAX;
}

static void
take_cpu (LsPerfFields *self, LsPerfCursor *cursor)
{
  skip_words (self, cursor, PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID);
  if (self->event->sample_type & PERF_SAMPLE_CPU)
    self->cpu = (gint32) ls_perf_take_u64 (cursor);
}

static void
skip_counter_values (guint64 format, LsPerfCursor *cursor)
{
  guint64 n_values = format & PERF_FORMAT_GROUP ? ls_perf_take_u64 (cursor) : 1;
  gsize n_times = (gsize) __builtin_popcountll (
      format & (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING));
  gsize words_each = 1 + (gsize) __builtin_popcountll (format & (PERF_FORMAT_ID | FORMAT_LOST));

  ls_perf_take (cursor, n_times, WORD_BYTES);
  ls_perf_take (cursor, n_values, words_each * WORD_BYTES);
}

static void
skip_branches (guint64 branch_type, LsPerfCursor *cursor)
{
  guint64 n_branches = ls_perf_take_u64 (cursor);

  if (branch_type & BRANCH_HARDWARE_INDEX)
    ls_perf_take_u64 (cursor);
  ls_perf_take (cursor, n_branches,
                BRANCH_BYTES + (branch_type & BRANCH_COUNTERS ? WORD_BYTES : 0));
}

static void
take_user_state (LsPerfFields *self, LsPerfCursor *cursor)
{
  const LsPerfEvent *event = self->event;
  guint64 abi = event->sample_type & PERF_SAMPLE_REGS_USER ? ls_perf_take_u64 (cursor) : 0;
  guint64 stack_bytes, used_bytes;

  self->is_32_bit = abi == PERF_SAMPLE_REGS_ABI_32;
  if (abi != PERF_SAMPLE_REGS_ABI_NONE)
    self->user_registers =
        ls_perf_take (cursor, (guint) __builtin_popcountll (event->user_register_mask), WORD_BYTES);
  stack_bytes = event->sample_type & PERF_SAMPLE_STACK_USER ? ls_perf_take_u64 (cursor) : 0;
  if (stack_bytes == 0)
    return;
  self->user_stack = ls_perf_take_part (cursor, stack_bytes);
  used_bytes = ls_perf_take_u64 (cursor);
  self->user_stack.left = MIN (self->user_stack.left, used_bytes);
}

static gboolean
parse_sample (LsPerfFields *self, LsPerfCursor cursor)
{
  const LsPerfEvent *event = self->event;

  skip_words (self, &cursor, PERF_SAMPLE_IDENTIFIER);
  if (event->sample_type & PERF_SAMPLE_IP)
    self->ip = ls_perf_take_u64 (&cursor);
  if (!take_thread_and_time (self, &cursor))
    return FALSE;
  skip_words (self, &cursor, PERF_SAMPLE_ADDR);
  take_cpu (self, &cursor);
  self->period = event->sample_type & PERF_SAMPLE_PERIOD ? ls_perf_take_u64 (&cursor)
                                                         : MAX (event->fixed_period, 1);
  if (event->sample_type & PERF_SAMPLE_READ)
    skip_counter_values (event->read_format, &cursor);
  if (event->sample_type & PERF_SAMPLE_CALLCHAIN)
    {
      guint64 n_entries = ls_perf_take_u64 (&cursor);

      self->call_chain = ls_perf_take_part (&cursor, MIN (n_entries, G_MAXUINT32) * WORD_BYTES);
    }
  if (event->sample_type & PERF_SAMPLE_RAW)
    ls_perf_take (&cursor, ls_perf_take_u32 (&cursor), 1);
  if (event->sample_type & PERF_SAMPLE_BRANCH_STACK)
    skip_branches (event->branch_sample_type, &cursor);
  take_user_state (self, &cursor);
  return !cursor.has_overrun;
}

static gboolean
parse_trailer (LsPerfFields *self, LsPerfCursor cursor)
{
  const guint64 fields = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID
                         | PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER;

  self->body = ls_perf_take_part (
      &cursor, cursor.left - ls_perf_event_count_fields (self->event, fields) * WORD_BYTES);
  /* The time only orders these, and perf gives -1 to some that it makes up. */
  take_thread_and_time (self, &cursor);
  take_cpu (self, &cursor);
  return !cursor.has_overrun;
}

gboolean
ls_perf_fields_parse (LsPerfFields *self, const LsPerfEvents *events, const LsPerfRecord *record)
{
  gboolean is_sample = record->type == PERF_RECORD_SAMPLE;

  *self = (LsPerfFields){ .event = ls_perf_events_find_for_record (events, record->body, is_sample),
                          .pid = -1,
                          .tid = -1,
                          .cpu = -1,
                          .body = record->body };
  if (self->event == NULL)
    return FALSE;
  if (is_sample)
    return parse_sample (self, record->body);
  return !self->event->marks_all_records || parse_trailer (self, record->body);
}
