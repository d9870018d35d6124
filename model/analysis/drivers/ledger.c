#include "model/analysis/drivers/drivers-private.h"

#include "model/analysis/knowledge/call-kinds.h"

typedef struct
{
  LsIdKey key;
  guint position; /* among the charges, from 1 */
} Index;

LsLedger
ls_ledger_open (LsDrivers *drivers, const LsLane *thread)
{
  return (LsLedger){ drivers, { thread }, ls_id_table_new (g_free) };
}

static gboolean
may_wait (const char *call)
{
  LsCallKind kind = ls_call_kind_of_name (call);
  return kind == LS_CALL_PRESENT || kind == LS_CALL_ACQUIRE || kind == LS_CALL_GPU_WAIT
         || kind == LS_CALL_READBACK || kind == LS_CALL_SLEEP;
}

static const char *
get_text (const LsCapture *capture, guint32 string)
{
  return string != 0 ? ls_interner_get (capture->strings, string) : NULL;
}

LsCharge *
ls_ledger_find (LsLedger *self, guint32 module, guint32 call, guint32 caller, gboolean is_gpu)
{
  const LsCapture *capture = self->drivers->capture;
  GArray *charges = self->drivers->charges;
  guint32 call_name = ls_capture_get_label (capture, call)->name;
  guint32 caller_name = ls_capture_get_label (capture, caller)->name;
  Index *index = ls_id_table_ensure (self->indexes, (guint64) module << 1 | !!is_gpu,
                                     (guint64) call_name << 32 | caller_name, sizeof *index);

  if (index->position == 0)
    {
      LsCharge charge = { self->thread.lane,
                          get_text (capture, module),
                          get_text (capture, call_name),
                          get_text (capture, caller_name),
                          is_gpu,
                          self->thread.is_worker };
      charge.may_wait = is_gpu && charge.call != NULL && may_wait (charge.call);
      index->position = g_array_append_val (charges, charge)->len;
    }
  return &g_array_index (charges, LsCharge, index->position - 1);
}

void
ls_ledger_add (LsLedger *self, LsCharge *charge, LsStackSum sum)
{
  ls_stack_sum_add (&charge->sum, sum);
  if (charge->is_gpu)
    ls_stack_sum_add (charge->may_wait ? &self->thread.gpu_waiting : &self->thread.gpu, sum);
}

void
ls_ledger_close (LsLedger *self)
{
  if (self->thread.all.count > 0)
    g_array_append_val (self->drivers->threads, self->thread);
  self->drivers->whole =
      (guint64) ls_add_durations ((gint64) self->drivers->whole, self->thread.all.weight);
  g_clear_pointer (&self->indexes, g_hash_table_unref);
}
