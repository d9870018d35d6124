/* Sums the samples by stack, and then replays each stack once. */
#include "model/analysis/profile/walk-private.h"
#include "model/analysis/samples.h"

typedef struct
{
  LsWalk *walk;
  LsAmount *sums;     /* by stack */
  GArray *stacks;     /* those that have a sum */
  GArray *functions;  /* of one stack, innermost first */
  guint8 *code_kinds; /* by string, plus one; filled in as modules are met */
} Sampling;

static LsCodeKind
classify (Sampling *self, guint32 function)
{
  const LsCapture *capture = self->walk->profile->scope.capture;
  guint8 *kind = &self->code_kinds[ls_capture_get_label (capture, function)->category];

  if (*kind == 0)
    *kind = 1
            + ls_profile_classify_module (self->walk->profile,
                                          ls_capture_get_category (capture, function));
  return *kind - 1;
}

static void
enter_function (Sampling *self, guint32 function, guint32 stack, const LsLane *lane,
                gboolean is_foreign)
{
  const LsProfile *profile = self->walk->profile;
  LsCall *call = ls_walk_prepare (self->walk);
  LsCodeKind kind = classify (self, function);

  call->key = is_foreign ? ls_profile_get_foreign_key (profile) : function;
  if (profile->options.grouping == LS_BY_THREAD)
    call->group = lane->index;
  else if (is_foreign)
    call->group = call->key;
  else
    call->group = profile->options.grouping == LS_BY_CATEGORY
                      ? kind
                      : ls_capture_get_label (profile->scope.capture, function)->category;
  call->is_counted = TRUE;
  call->is_own = kind == LS_CODE_OWN;
  call->kind = LS_LABEL_FUNCTION;
  call->id = stack;
  call->amount = self->sums[stack];
  ls_walk_enter (self->walk);
}

static void
walk_stack (Sampling *self, guint32 id, const LsLane *lane)
{
  const LsProfile *profile = self->walk->profile;
  GArray *functions = g_array_set_size (self->functions, 0);
  guint n_kept = 0;

  for (guint32 at = id; at != 0 || functions->len == 0;
       at = ls_capture_get_stack (profile->scope.capture, at)->caller)
    {
      guint32 function = ls_capture_get_stack (profile->scope.capture, at)->function;

      g_array_append_val (functions, function);
      /* The libraries that start a thread are not called by it. */
      if (profile->options.stack_mode == LS_STACKS_ALL || classify (self, function) == LS_CODE_OWN)
        n_kept = functions->len;
    }
  if (n_kept == 0)
    enter_function (self, 0, id, lane, TRUE);
  while (n_kept-- > 0)
    enter_function (self, g_array_index (functions, guint32, n_kept), id, lane, FALSE);
  while (self->walk->n_open > 0)
    ls_walk_leave (self->walk);
}

static void
walk_sums (Sampling *self, const LsLane *lane)
{
  for (guint i = 0; i < self->stacks->len && !ls_walk_should_end (self->walk); i++)
    {
      guint32 stack = g_array_index (self->stacks, guint32, i);

      walk_stack (self, stack, lane);
      self->sums[stack] = (LsAmount){ 0 };
    }
  g_array_set_size (self->stacks, 0);
}

static void
add_sample (const LsScannedSample *sample, gpointer data)
{
  Sampling *self = data;
  LsAmount *sum = &self->sums[sample->stack];

  if (sample->event != self->walk->profile->options.event || sample->is_idle || sample->count == 0)
    return;
  if (sum->samples == 0)
    g_array_append_val (self->stacks, sample->stack);
  ls_amount_add (sum, (LsAmount){ sample->weight, sample->count });
}

void
ls_walk_samples (LsWalk *walk)
{
  const LsScope *scope = &walk->profile->scope;
  const LsCapture *capture = scope->capture;
  g_autofree LsAmount *sums = g_new0 (LsAmount, capture->stacks->len);
  g_autofree guint8 *code_kinds = g_new0 (guint8, ls_interner_get_count (capture->strings));
  g_autoptr (GArray) stacks = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (guint32));
  Sampling sampling = { walk, sums, stacks, functions, code_kinds };

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      ls_samples_scan_lane (scope, lane, add_sample, &sampling, walk->cancellable);
      if (walk->profile->options.grouping == LS_BY_THREAD || i + 1 == capture->lanes->len)
        walk_sums (&sampling, lane);
    }
}
