#include "app/record/glance.h"

#include "app/record/session.h"
#include "model/analysis/summary/summary.h"
#include "model/import/load.h"
#include "model/import/recording/threads.h"

#define KEPT_NS (2500 * LS_MILLISECOND_NS)
#define JUDGED_NS (1250 * LS_MILLISECOND_NS)
#define MIN_INTERVAL_NS (450 * LS_MILLISECOND_NS)
/* The GPU's times come this late, or two frames, so the very end would look idle. */
#define MIN_LAG_NS (150 * LS_MILLISECOND_NS)
#define LAG_FRAMES 2
/* A shorter call is no wait. */
#define MIN_CALL_NS 10000
/* It takes at most one part in this many of a core. */
#define THRIFT 25

typedef struct
{
  GBytes *journal;
  gint64 lag_ns;
  gint64 gpu_per_mille;
  const char *verdict; /* a constant */
  gint64 cost_ns;
  gint is_done;
} Judgement;

struct _LsGlance
{
  LsJournal *journal;
  gint64 due_ns;
  gint64 lag_ns;
  Judgement latest;
  GThread *judge; /* which has @next to itself until it is joined */
  Judgement next;
};

static const Judgement no_judgement = { .gpu_per_mille = LS_LIVE_UNMEASURED, .verdict = "unknown" };

LsGlance *
ls_glance_new (gint64 start_ns)
{
  LsGlance self = { ls_journal_new (-1, KEPT_NS), start_ns + MIN_INTERVAL_NS, MIN_LAG_NS,
                    no_judgement };

  ls_journal_start (self.journal, start_ns);
  return g_memdup2 (&self, sizeof self);
}

static void
add_wait_without_stack (LsGlance *self, const LsEntry *wait)
{
  guint64 stack_bytes = ls_entry_get_number (wait, LS_WAIT_FIELD_STACK_BYTES);
  const guint64 numbers[LS_N_WAIT_FIELDS] = {
    [LS_WAIT_FIELD_TIMEOUT] = ls_entry_get_number (wait, LS_WAIT_FIELD_TIMEOUT),
    [LS_WAIT_FIELD_IS_UNINTERRUPTIBLE] =
        ls_entry_get_number (wait, LS_WAIT_FIELD_IS_UNINTERRUPTIBLE),
  };
  LsEntry header = *wait;

  header.n_numbers = LS_N_WAIT_FIELDS;
  header.n_bytes -= (guint32) MIN (stack_bytes, header.n_bytes);
  ls_journal_write (self->journal, header, numbers, ls_entry_get_bytes (wait));
}

static gboolean
is_evidence (const LsEntry *entry)
{
  switch (entry->kind)
    {
    case LS_ENTRY_CALL:
      return ls_entry_get_number (entry, LS_CALL_FIELD_DURATION) >= MIN_CALL_NS;
    case LS_ENTRY_GPU_SPAN:
      return ls_entry_get_number (entry, LS_SPAN_FIELD_KIND) == LS_SPAN_JOB;
    case LS_ENTRY_THREAD_NAME:
    case LS_ENTRY_FORK:
    case LS_ENTRY_CALL_TYPE:
    case LS_ENTRY_GPU:
    case LS_ENTRY_QUEUE:
    case LS_ENTRY_STATE:
    case LS_ENTRY_PRESENT:
    case LS_ENTRY_GPU_CLOCK:
    case LS_ENTRY_TICK:
      return TRUE;
    default:
      return FALSE;
    }
}

void
ls_glance_add (LsGlance *self, const LsEntry *entry)
{
  if (entry->kind == LS_ENTRY_WAIT)
    add_wait_without_stack (self, entry);
  else if (is_evidence (entry))
    ls_journal_add (self->journal, entry);
}

static void
sum_up (Judgement *self, const LsCapture *capture)
{
  gint64 end_ns = capture->duration_ns - MIN (self->lag_ns, capture->duration_ns / 2);
  LsScope scope = ls_scope_of_range (capture, (LsRange){ MAX (end_ns - JUDGED_NS, 0), end_ns });
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&scope, NULL, NULL, NULL);
  g_autoptr (LsSummary) summary = ls_summary_new (inquiry);
  gint64 elapsed_ns = summary->times[LS_SPENT_ELAPSED].time_ns;
  gint64 gpu_ns = summary->times[LS_SPENT_ON_GPU].time_ns;

  self->verdict = summary->verdict.id;
  if (elapsed_ns > 0 && gpu_ns >= 0)
    self->gpu_per_mille = MIN (gpu_ns, elapsed_ns) * LS_PER_MILLE / elapsed_ns;
}

static gpointer
judge (gpointer data)
{
  Judgement *self = data;
  gint64 start_ns = ls_read_clock (CLOCK_PROCESS_CPUTIME_ID);
  g_autoptr (LsCapture) capture = ls_load_bytes (self->journal, NULL, NULL);

  if (capture != NULL && capture->duration_ns > 0)
    sum_up (self, capture);
  self->cost_ns = ls_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start_ns;
  g_atomic_int_set (&self->is_done, TRUE);
  return NULL;
}

static void
end_judging (LsGlance *self)
{
  g_thread_join (g_steal_pointer (&self->judge));
  g_clear_pointer (&self->next.journal, g_bytes_unref);
  self->latest = self->next;
  self->due_ns += MAX (MIN_INTERVAL_NS, self->latest.cost_ns * THRIFT);
}

static void
start_judging (LsGlance *self, gint64 now_ns)
{
  self->next = no_judgement;
  self->next.journal = ls_journal_dup_flight (self->journal, now_ns);
  self->next.lag_ns = self->lag_ns;
  self->due_ns = now_ns;
  self->judge = g_thread_new ("judge", judge, &self->next);
}

void
ls_glance_poll (LsGlance *self, gint64 now_ns, LsLiveReading *reading)
{
  gint64 frame_ns = reading->figures[LS_LIVE_MEAN_FRAME_NS];

  if (frame_ns > 0)
    self->lag_ns = MAX (MIN_LAG_NS, LAG_FRAMES * MIN (frame_ns, KEPT_NS));
  if (self->judge != NULL && g_atomic_int_get (&self->next.is_done))
    end_judging (self);
  if (self->judge == NULL && now_ns >= self->due_ns)
    start_judging (self, now_ns);
  else
    ls_journal_flush (self->journal, now_ns, TRUE, NULL);
  reading->figures[LS_LIVE_GPU_PER_MILLE] = self->latest.gpu_per_mille;
  g_strlcpy (reading->verdict, self->latest.verdict, sizeof reading->verdict);
}

void
ls_glance_free (LsGlance *self)
{
  if (self->judge != NULL)
    end_judging (self);
  ls_journal_free (self->journal);
  g_free (self);
}
