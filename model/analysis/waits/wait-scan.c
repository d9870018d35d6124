#include "model/analysis/waits/wait-scan.h"

#include "model/analysis/knowledge/thread-kinds.h"
#include "model/analysis/waits/open-slices.h"
#include "model/analysis/waits/thread-time.h"
#include "model/store/recorded.h"

/* A map, a copy or a present that takes less has hardly waited. */
#define MIN_STALL_NS 1000000
/* A slice that lasts this share of its thread's life is its main loop, not a piece of work. */
#define MIN_LOOP_SHARE 0.9
/* Polled states are not exact. */
#define MIN_TIMED_OUT_SHARE 0.8

typedef struct
{
  const LsWaitScan *scan;
  const LsCapture *capture;
  const LsLane *thread;
  const LsRow *states;
  LsOpenSlices *open;
  LsLaneFacts facts;
  gboolean is_of_system;
  gboolean explains_program; /* so that even a wait outside any slice may be what holds that up */
} Reader;

const LsRow *
ls_thread_find_states (const LsLane *thread)
{
  for (guint i = 0; i < thread->rows->len; i++)
    if (ls_lane_get_row (thread, i)->role == LS_ROW_STATES)
      return ls_lane_get_row (thread, i);
  return NULL;
}

gboolean
ls_capture_has_scheduling (const LsCapture *capture)
{
  if (ls_capture_get_whole_facts (capture) != NULL)
    return ls_capture_get_whole_facts (capture)->has_scheduling != 0;
  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      /* A thread that is only ever woken has a single state. */
      if (row->role == LS_ROW_CORE
          || (row->role == LS_ROW_STATES
              && (row->n_events > 1 || row->lane->busy_ns > 0
                  || ls_capture_is_only_recording (capture))))
        return TRUE;
    }
  return FALSE;
}

static gboolean
can_block (LsCallKind kind)
{
  return ls_call_kind_is_wait (kind) || kind == LS_CALL_READBACK || kind == LS_CALL_PRESENT;
}

gboolean
ls_capture_has_blocking_calls (const LsCapture *capture, LsPlaces *places)
{
  for (guint32 label = 1; label < capture->labels->len; label++)
    if (ls_capture_get_label (capture, label)->kind <= LS_LABEL_API_CALL
        && can_block (places ? ls_places_get_label_kind (places, label)
                             : ls_call_kind_of_name (ls_capture_get_name (capture, label))))
      return TRUE;
  return FALSE;
}

/* A slice that only names the wait, or the loop around it, does not show that there is work. */
static void
enter_slice (const Reader *self, LsWait *wait, const LsOpenSlice *slice)
{
  const LsPlace *place;

  wait->place = ls_places_add (self->scan->places, wait->place, slice->label);
  place = ls_places_get (self->scan->places, wait->place);
  if (place->says_idle)
    wait->work_start_ns = LS_NO_TIME;
  else if (!place->says_wait && place->kind == LS_CALL_OTHER
           && (double) slice->duration_ns < MIN_LOOP_SHARE * (double) self->facts.life_ns)
    wait->work_start_ns = slice->span.start_ns;
}

static gboolean
is_idle (const Reader *self, const LsWait *wait)
{
  const LsPlace *place = ls_places_get (self->scan->places, wait->place);

  if (self->is_of_system || place->says_idle)
    return TRUE;
  if (wait->work_start_ns != LS_NO_TIME || place->is_contended || (wait->flags & LS_WAIT_FOR_IO)
      || ls_call_kind_waits_for_gpu (place->kind))
    return FALSE;
  /* Drivers' own threads also sleep uninterruptibly when they have nothing to do. */
  if ((wait->flags & LS_WAIT_UNINTERRUPTIBLE)
      && ls_program_has_thread (self->scan->program, self->thread))
    return FALSE;
  /* Input that was waited for in vain is no idling, but for an event loop, whose timers work so. */
  return !self->explains_program
         || (place->kind == LS_CALL_POLL && (!wait->has_timed_out || place->is_in_event_loop));
}

static void
report (const Reader *self, LsWait *wait)
{
  LsRange range = self->scan->scope->range;

  wait->is_cut |= wait->span.start_ns < range.start_ns || wait->span.end_ns > range.end_ns;
  wait->span =
      (LsRange){ MAX (wait->span.start_ns, range.start_ns), MIN (wait->span.end_ns, range.end_ns) };
  wait->is_idle = is_idle (self, wait);
  self->scan->visit (wait, self->scan->data);
}

/* To the filter, a wait has the name of its call. */
static gboolean
passes_filter (const Reader *self, const LsRowScan *rows, const LsWait *wait, guint32 state_label)
{
  static const guint64 no_value = 0;
  static const guint32 none = 0;
  static const guint8 no_flags = 0;
  const LsPlaces *places = self->scan->places;
  guint32 label = wait->place
                      ? ls_places_get (places, ls_places_get (places, wait->place)->call)->label
                      : state_label;
  LsBlock block = { 1,
                    &wait->span.start_ns,
                    &wait->span.end_ns,
                    &no_value,
                    &label,
                    &none,
                    &none,
                    &no_flags,
                    &none,
                    &none };
  guint8 matches = TRUE;

  if (rows->extent == LS_MATCH_SOME)
    ls_matcher_test_block (self->scan->scope->matcher, rows->row, &block, 0, 1, &matches);
  return matches;
}

static gboolean
is_state (const Reader *self, guint32 label, const char *id)
{
  return g_str_equal (ls_capture_get_name (self->capture, label), id);
}

/* The waker is kept with the state that follows, which may begin the next block. */
static void
find_end (const Reader *self, const LsRowScan *rows, guint index, LsWait *wait)
{
  g_autoptr (LsBlock) next_block = NULL;
  const LsBlock *block = rows->block;

  if (ls_event_id_get_index (wait->id) + 1 == rows->row->n_events)
    {
      wait->is_cut |= !(self->facts.traits & LS_LANE_HAS_NEXT_STATE);
      wait->has_wakeup = (self->facts.traits & LS_LANE_HAS_WAKEUP) != 0;
      wait->waker = (guint32) self->facts.waker;
      return;
    }
  if (++index == block->count)
    {
      block = next_block = ls_row_acquire_block (rows->row, rows->next_block);
      index = 0;
    }
  wait->has_wakeup = block != NULL && block->start_ns[index] == wait->span.end_ns
                     && is_state (self, block->label[index], "runnable");
  wait->waker = wait->has_wakeup ? block->parent_label[index] : 0;
}

/* The label of the outermost, or 0. */
static guint32
find_api_call (const Reader *self, const GArray *open)
{
  for (guint i = 0; i < open->len; i++)
    if (g_array_index (open, LsOpenSlice, i).row->lane->kind == LS_LANE_API)
      return g_array_index (open, LsOpenSlice, i).label;
  return 0;
}

static void
read_blocked_state (const Reader *self, const LsRowScan *rows, guint index, guint32 args)
{
  const LsBlock *block = rows->block;
  guint32 stack = block->stack[index] < self->capture->stacks->len ? block->stack[index] : 0;
  LsWait wait = { .id = ls_row_scan_get_id (rows, index),
                  .span = { block->start_ns[index], block->end_ns[index] },
                  .is_described = args != 0,
                  .flags = (guint8) block->value[index],
                  .is_cut = (block->value[index] & LS_WAIT_HAS_NO_START)
                            || (block->flags[index] & LS_EVENT_CUT),
                  .work_start_ns = LS_NO_TIME };
  const GArray *open = ls_open_slices_find (self->open, wait.span.start_ns);

  if (args != 0)
    wait.object = ls_wait_objects_read (self->scan->objects, args);
  wait.has_timed_out = wait.object.timeout_ns > 0
                       && (double) ls_range_length (wait.span)
                              >= MIN_TIMED_OUT_SHARE * (double) wait.object.timeout_ns;
  wait.wait_ns = ls_range_overlap (self->scan->scope->range, wait.span.start_ns, wait.span.end_ns);
  for (guint i = 0; i < open->len; i++)
    enter_slice (self, &wait, &g_array_index (open, LsOpenSlice, i));
  if (stack != 0 && (wait.flags & LS_WAIT_HAS_REASON))
    wait.place = ls_places_add (self->scan->places, wait.place,
                                ls_capture_get_stack (self->capture, stack)->function);
  else if (stack != 0 && args != 0 && find_api_call (self, open) != 0)
    wait.place =
        ls_places_add_stack_in_call (self->scan->places, stack, find_api_call (self, open));
  else if (stack != 0)
    wait.place = ls_places_add_stack (self->scan->places, stack);
  find_end (self, rows, index, &wait);
  if (wait.wait_ns > 0 && passes_filter (self, rows, &wait, block->label[index]))
    report (self, &wait);
}

static void
read_states (const Reader *self)
{
  g_auto (LsRowScan) rows = ls_row_scan_start (self->scan->scope, self->states);

  while (rows.extent != LS_MATCH_NONE && !g_cancellable_is_cancelled (self->scan->cancellable)
         && ls_row_scan_next (&rows))
    {
      g_autofree LsEvent *events = NULL; /* only for their arguments, which few captures have */

      for (guint i = rows.first; i < rows.last; i++)
        {
          if (events == NULL && rows.block->args_delta[i] != 0)
            events = ls_block_dup_events (rows.block);
          if (is_state (self, rows.block->label[i], "blocked"))
            read_blocked_state (self, &rows, i, events ? events[i].args : 0);
        }
    }
}

static gboolean
counts_as_wait (const Reader *self, guint32 label, gint64 duration_ns)
{
  LsCallKind kind = ls_places_get_label_kind (self->scan->places, label);

  return can_block (kind) && (ls_call_kind_is_wait (kind) || duration_ns >= MIN_STALL_NS);
}

/* Of waits inside each other, the outermost counts. Where the scheduler saw the thread run, it did
 * not wait. */
static void
read_call (const Reader *self, const LsRowScan *rows, guint index)
{
  const LsBlock *block = rows->block;
  LsRange range = self->scan->scope->range;
  LsOpenSlice own = { { block->start_ns[index], block->end_ns[index] },
                      block->label[index],
                      rows->row,
                      ls_block_get_whole_duration (block, index) };
  LsWait wait = { .id = ls_row_scan_get_id (rows, index),
                  .span = own.span,
                  .is_cut = (block->flags[index] & (LS_EVENT_INCOMPLETE | LS_EVENT_CUT)) != 0,
                  .work_start_ns = LS_NO_TIME };
  const GArray *open = ls_open_slices_find (self->open, own.span.start_ns);

  for (guint i = 0; i < open->len && g_array_index (open, LsOpenSlice, i).row != rows->row; i++)
    {
      const LsOpenSlice *slice = &g_array_index (open, LsOpenSlice, i);

      if (counts_as_wait (self, slice->label, slice->duration_ns))
        return;
      enter_slice (self, &wait, slice);
    }
  enter_slice (self, &wait, &own);
  range = (LsRange){ MAX (own.span.start_ns, range.start_ns), MIN (own.span.end_ns, range.end_ns) };
  wait.wait_ns = self->states ? ls_thread_time_measure (self->thread, range).unknown_ns
                              : ls_range_length (range);
  if (wait.wait_ns > 0)
    report (self, &wait);
}

static void
read_calls (const Reader *self, const LsLane *lane)
{
  for (guint row = 0; lane != NULL && row < lane->rows->len; row++)
    {
      g_auto (LsRowScan) rows = ls_row_scan_start (self->scan->scope, ls_lane_get_row (lane, row));

      if (rows.extent == LS_MATCH_NONE || !ls_row_role_is_work (rows.row->role))
        continue;
      while (!g_cancellable_is_cancelled (self->scan->cancellable) && ls_row_scan_next (&rows))
        for (guint i = rows.first; i < rows.last; i++)
          if (counts_as_wait (self, rows.block->label[i],
                              ls_block_get_whole_duration (rows.block, i))
              && ls_row_scan_matches (&rows, i))
            read_call (self, &rows, i);
    }
}

static gboolean
has_slices (const LsLane *thread)
{
  for (guint i = 0; i < thread->rows->len; i++)
    if (ls_lane_get_row (thread, i)->role == LS_ROW_NESTED)
      return TRUE;
  return FALSE;
}

LsLaneFacts
ls_thread_get_facts (const LsCapture *capture, const LsLane *thread)
{
  const LsRow *states = ls_thread_find_states (thread);
  LsLaneFacts facts = { has_slices (thread) ? LS_LANE_HAS_SLICES : 0, capture->duration_ns };

  if (ls_capture_get_lane_facts (capture, thread) != NULL)
    return *ls_capture_get_lane_facts (capture, thread);
  if (states == NULL)
    return facts;
  facts.traits |= LS_LANE_HAS_STATES;
  facts.life_ns = ls_range_length (ls_row_get_root (states)->extent);
  if (states->n_events > 1 && ls_row_get_root (states)->busy_ns == (guint64) facts.life_ns)
    facts.traits |= LS_LANE_HAS_GAPLESS_STATES;
  return facts;
}

void
ls_wait_scan_thread (const LsWaitScan *self, const LsLane *thread, LsWaitSource source)
{
  const LsCapture *capture = self->scope->capture;
  const LsRow *states = ls_thread_find_states (thread);
  LsLaneFacts facts = ls_thread_get_facts (capture, thread);
  g_autoptr (LsOpenSlices) open = ls_open_slices_new (capture, thread);
  Reader reader = { self,
                    capture,
                    thread,
                    states,
                    open,
                    facts,
                    ls_thread_is_of_system (thread),
                    thread == self->program->main_thread
                        && (self->program->clue == LS_PROGRAM_ONLY_PROCESS
                            || !(facts.traits & LS_LANE_HAS_SLICES)) };

  if (source == LS_WAITS_FROM_SCHEDULER && states != NULL)
    read_states (&reader);
  else if (source == LS_WAITS_FROM_CALLS)
    {
      read_calls (&reader, thread);
      read_calls (&reader, ls_capture_get_api_lane (capture, thread));
    }
}
