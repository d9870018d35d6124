#include "model/import/etl/scheduler.h"

#define READIED_BY_DPC 0x01

/* The kernel's KTHREAD_STATE; the others are forms of being ready. */
enum
{
  STATE_TERMINATED = 4,
  STATE_WAITING = 5,
  STATE_GATE_WAIT = 8
};

typedef struct
{
  LsIdKey key;
  const LsTrack *running; /* NULL if idle or unknown */
  /* A batch names only the thread that leaves, so the next switch tells which one came in. */
  gboolean has_open_switch;
  gint64 open_switch_ns;
} Core;

struct _LsEtlScheduler
{
  LsBuilder *builder;
  LsEtlSystem *system;
  GHashTable *cores;
};

LsEtlScheduler *
ls_etl_scheduler_new (LsBuilder *builder, LsEtlSystem *system)
{
  LsEtlScheduler *self = g_new (LsEtlScheduler, 1);

  *self = (LsEtlScheduler){ builder, system, ls_id_table_new (g_free) };
  return self;
}

void
ls_etl_scheduler_free (LsEtlScheduler *self)
{
  g_hash_table_unref (self->cores);
  g_free (self);
}

static LsTrack *
get_track (LsEtlScheduler *self, guint32 tid)
{
  return tid == LS_ETL_IDLE_ID ? NULL
                               : ls_etl_system_get_thread (self->system, LS_ETL_NO_ID, tid)->track;
}

static void
switch_in (LsEtlScheduler *self, Core *core, gint64 time_ns, guint32 tid)
{
  LsTrack *track = get_track (self, tid);

  core->running = track;
  core->has_open_switch = FALSE;
  ls_builder_add_switch (self->builder, ls_etl_system_get_core (self->system, (guint) core->key.id),
                         time_ns, track);
  if (track != NULL)
    ls_builder_set_thread_state (self->builder, track, time_ns, LS_THREAD_RUNNING, NULL);
}

static void
switch_out (LsEtlScheduler *self, Core *core, gint64 time_ns, guint32 tid, LsThreadState state)
{
  if (core->has_open_switch)
    switch_in (self, core, core->open_switch_ns, tid);
  core->running = NULL;
  if (tid != LS_ETL_IDLE_ID)
    ls_builder_set_thread_state (self->builder, get_track (self, tid), time_ns, state, NULL);
}

static void
add_switch (LsEtlScheduler *self, Core *core, LsEtlEvent *event, guint32 next_tid)
{
  guint32 tid = ls_etl_take_32 (&event->fields);
  guint64 state;

  ls_etl_skip (&event->fields, 6); /* priorities, and the reason and mode of the wait */
  state = ls_etl_take (&event->fields, 1);
  if (event->fields.is_short)
    return;
  switch_out (self, core, event->time_ns, tid,
              state == STATE_TERMINATED                            ? LS_THREAD_GONE
              : state == STATE_WAITING || state == STATE_GATE_WAIT ? LS_THREAD_BLOCKED
                                                                   : LS_THREAD_RUNNABLE);
  switch_in (self, core, event->time_ns, next_tid);
  if (next_tid != LS_ETL_IDLE_ID)
    {
      LsEtlThread *next = ls_etl_system_get_thread (self->system, LS_ETL_NO_ID, next_tid);

      next->switch_ticks = event->ticks;
      next->switch_ns = event->time_ns;
    }
}

static void
add_batched_switch (LsEtlScheduler *self, Core *core, LsEtlEvent *event, guint32 tid)
{
  LsThreadState state = ls_etl_take (&event->fields, 1) ? LS_THREAD_BLOCKED : LS_THREAD_RUNNABLE;

  if (ls_etl_system_get_thread (self->system, LS_ETL_NO_ID, tid)->has_exited)
    state = LS_THREAD_GONE;
  switch_out (self, core, event->time_ns, tid, state);
  core->has_open_switch = TRUE;
  core->open_switch_ns = event->time_ns;
}

static void
add_ready (LsEtlScheduler *self, const Core *core, LsEtlEvent *event, guint32 tid)
{
  const LsTrack *waker = event->tid == LS_ETL_NO_ID ? core->running : get_track (self, event->tid);

  ls_etl_skip (&event->fields, 2); /* the change of priority */
  /* A deferred procedure call merely borrows the thread that it interrupts. */
  if (ls_etl_take (&event->fields, 1) & READIED_BY_DPC)
    waker = NULL;
  if (event->fields.is_short || tid == LS_ETL_IDLE_ID)
    return;
  if (ls_etl_system_get_thread (self->system, LS_ETL_NO_ID, tid)->is_new)
    ls_builder_set_thread_state (self->builder, get_track (self, tid), event->time_ns,
                                 LS_THREAD_WOKEN, waker);
  else
    ls_builder_add_wakeup (self->builder, get_track (self, tid), event->time_ns, waker,
                           ls_etl_system_get_core (self->system, event->core));
}

void
ls_etl_scheduler_add (LsEtlScheduler *self, LsEtlEvent *event)
{
  Core *core = ls_id_table_ensure (self->cores, 0, event->core, sizeof (Core));
  guint32 id = ls_etl_take_32 (&event->fields);

  if (event->kind == LS_ETL_SWITCH)
    add_switch (self, core, event, id);
  else if (event->kind == LS_ETL_SWITCH_OUT)
    add_batched_switch (self, core, event, id);
  else if (event->kind == LS_ETL_READY)
    add_ready (self, core, event, id);
  else if (event->fields.n_left >= 4)
    ls_etl_system_get_thread (self->system, id, ls_etl_take_32 (&event->fields))->has_exited = TRUE;
}

void
ls_etl_scheduler_finish (LsEtlScheduler *self)
{
  GHashTableIter iter;
  Core *core;

  g_hash_table_iter_init (&iter, self->cores);
  while (g_hash_table_iter_next (&iter, (gpointer *) &core, NULL))
    if (core->has_open_switch)
      switch_in (self, core, core->open_switch_ns, LS_ETL_IDLE_ID);
}
