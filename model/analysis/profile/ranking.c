#include "model/analysis/profile/ranking.h"

#include <string.h>

#include "model/analysis/profile/durations.h"
#include "model/analysis/samples.h"
#include "model/base/text.h"
#include "model/base/wordings.h"

#define MAX_CALLER_CHARACTERS 60

typedef struct
{
  guint32 key;
  guint n_open;
  LsAmount self;
  LsAmount total;
  LsDurations durations;

  guint n_callers;
  gboolean has_more_callers;
  guint32 callers[LS_MAX_NAMED_CALLERS];
  guint64 caller_weights[LS_MAX_NAMED_CALLERS];
} Tally;

typedef struct
{
  const LsRanking *ranking;
  GArray *tallies;
  guint32 *positions; /* by key, plus one */
} Tallying;

gboolean
ls_ranking_has_groups (const LsRanking *self)
{
  return self->profile->options.grouping != LS_BY_FUNCTION && self->path->group == LS_NO_KEY;
}

static Tally *
get_tally (const Tallying *self, guint32 position)
{
  return &g_array_index (self->tallies, Tally, position - 1);
}

static gboolean
enter (LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
  Tallying *self = data;
  const LsCallPath *path = self->ranking->path;
  guint32 key;

  if (!call->is_counted || !ls_call_path_matches (path, call, keys) || call->depth == path->n_keys)
    return TRUE;
  key = ls_ranking_has_groups (self->ranking) ? call->group : keys[call->depth - 1 - path->n_keys];
  if (self->positions[key] == 0)
    self->positions[key] = g_array_append_vals (self->tallies, &(Tally){ key }, 1)->len;
  call->note = self->positions[key];
  get_tally (self, call->note)->n_open++;
  return TRUE;
}

/* Misra and Gries's count, which keeps every caller that has more than a third of the weight. */
static void
note_caller (Tally *tally, guint32 caller, guint64 weight)
{
  guint lightest = 0;
  guint64 cut;

  for (guint i = 0; i < tally->n_callers; i++)
    if (tally->callers[i] == caller)
      {
        tally->caller_weights[i] += weight;
        return;
      }
    else if (tally->caller_weights[i] < tally->caller_weights[lightest])
      lightest = i;
  if (tally->n_callers < LS_MAX_NAMED_CALLERS)
    lightest = tally->n_callers++;
  else
    {
      tally->has_more_callers = TRUE;
      cut = MIN (weight, tally->caller_weights[lightest]);
      for (guint i = 0; i < tally->n_callers; i++)
        tally->caller_weights[i] -= cut;
      if ((weight -= cut) == 0)
        return;
    }
  tally->callers[lightest] = caller;
  tally->caller_weights[lightest] = weight;
}

static void
leave (const LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
  const Tallying *self = data;
  guint n_known = self->ranking->path->n_keys + 1;
  Tally *tally;

  if (call->note == 0)
    return;
  tally = get_tally (self, call->note);
  ls_amount_add (&tally->self, ls_call_get_self (call));
  if (--tally->n_open == 0)
    ls_amount_add (&tally->total, call->amount);
  if (!call->is_instance)
    return;
  if (self->ranking->has_statistics)
    ls_durations_add (&tally->durations, (gint64) call->amount.value);
  if (call->depth > n_known)
    note_caller (tally, keys[call->depth - 1 - n_known], call->amount.value);
}

static void
clear_tally (gpointer tally)
{
  ls_durations_clear (&((Tally *) tally)->durations);
}

static GArray *
tally_up (const LsRanking *ranking, const LsProfile *profile, GCancellable *cancellable)
{
  static const LsCallVisitor visitor = { enter, leave };
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (Tally));
  g_autofree guint32 *positions = g_new0 (guint32, ls_profile_count_keys (profile));

  g_array_set_clear_func (tallies, clear_tally);
  return ls_profile_walk (profile, &visitor, &(Tallying){ ranking, tallies, positions },
                          cancellable)
             ? g_steal_pointer (&tallies)
             : NULL;
}

static char *
dup_callers (const LsRanking *self, const Tally *tally)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint first = tally->n_callers > 1 && tally->caller_weights[1] > tally->caller_weights[0];

  for (guint i = 0; i < tally->n_callers; i++)
    {
      g_autofree char *name =
          ls_text_dup_line (ls_profile_get_function_name (self->profile, tally->callers[i ^ first]),
                            MAX_CALLER_CHARACTERS);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", name);
    }
  g_string_append (text, tally->has_more_callers ? ", …" : "");
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static const char *
keep (LsRanking *self, char *wordings)
{
  g_autofree char *owned = wordings;

  return g_string_chunk_insert_len (self->texts, owned, (gssize) ls_wordings_count_bytes (owned));
}

static LsRankedRow
make_row (LsRanking *self, guint32 key)
{
  LsRankedRow row = { .key = key, .has_children = ls_ranking_has_groups (self) };

  row.hotspot.name =
      row.has_children
          ? keep (self, LS_WORDINGS_OF (ls_profile_dup_group_name (self->profile, key)))
          : ls_profile_get_function_name (self->profile, key);
  if (self->profile->options.source == LS_SOURCE_SAMPLES)
    row.hotspot.module =
        !row.has_children
            ? ls_profile_get_function_module (self->profile, key)
            : (self->profile->options.grouping == LS_BY_MODULE ? row.hotspot.name : "");
  return row;
}

static void
add_row (LsRanking *self, Tally *tally)
{
  LsRankedRow row = make_row (self, tally->key);
  gsize n_durations = ls_durations_count (&tally->durations);

  row.hotspot.self_ns = ls_amount_to_figure (tally->self);
  row.hotspot.total_ns = ls_amount_to_figure (tally->total);
  row.hotspot.count = self->has_statistics ? n_durations : tally->self.samples;
  row.hotspot.total_count = tally->total.samples;
  if (!ls_ranking_has_groups (self) && tally->n_callers > 0)
    row.called_from = keep (self, LS_WORDINGS_OF (dup_callers (self, tally)));
  row.has_children |= tally->n_callers > 0;
  if (n_durations > 0)
    {
      row.mean_ns = (gint64) (tally->durations.sum_ns / n_durations);
      row.median_ns = ls_durations_find_percentile (&tally->durations, 50);
      row.p95_ns = ls_durations_find_percentile (&tally->durations, 95);
      row.longest_ns = tally->durations.longest_ns;
    }
  g_array_append_val (self->rows, row);
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const LsHotspot *a = first;
  const LsHotspot *b = second;

  if (a->self_ns != b->self_ns)
    return a->self_ns < b->self_ns ? 1 : -1;
  return strcmp (a->name, b->name);
}

/* Adds the rows that have only samples of this event. */
static gboolean
weigh_event (LsRanking *self, guint column, guint32 *positions, GArray *weights,
             GCancellable *cancellable)
{
  LsProfile other = *self->profile;
  g_autoptr (GArray) tallies = NULL;

  other.options.event = g_array_index (self->events, LsSampledEvent, column).label;
  tallies = tally_up (self, &other, cancellable);
  for (guint i = 0; tallies != NULL && i < tallies->len; i++)
    {
      const Tally *tally = &g_array_index (tallies, Tally, i);

      if (tally->self.samples == 0)
        continue;
      if (positions[tally->key] == 0)
        {
          LsRankedRow row = make_row (self, tally->key);

          positions[tally->key] = g_array_append_val (self->rows, row)->len;
          g_array_set_size (weights, weights->len + self->events->len);
        }
      g_array_index (weights, gint64, (positions[tally->key] - 1) * self->events->len + column) =
          ls_amount_to_figure (tally->self);
    }
  return tallies != NULL;
}

static gboolean
weigh_events (LsRanking *self, GCancellable *cancellable)
{
  g_autofree guint32 *positions = g_new0 (guint32, ls_profile_count_keys (self->profile));
  GArray *weights = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (gint64)),
                                      self->rows->len * self->events->len);
  gboolean is_done = TRUE;

  for (guint i = 0; i < self->rows->len; i++)
    positions[ls_ranking_get_row (self, i)->key] = i + 1;
  for (guint column = 0; column < self->events->len && is_done; column++)
    is_done = weigh_event (self, column, positions, weights, cancellable);
  self->event_weights = (gint64 *) (gpointer) g_array_free (weights, FALSE);
  return is_done;
}

/* Takes over @path. */
static LsRanking *
new_empty (LsProfile *profile, LsCallPath *path, GArray *events)
{
  LsRanking *self = g_new (LsRanking, 1);
  gboolean has_samples = profile->options.source == LS_SOURCE_SAMPLES;

  *self =
      (LsRanking){ ls_profile_ref (profile), path, g_array_new (FALSE, FALSE, sizeof (LsRankedRow)),
                   !has_samples, .texts = g_string_chunk_new (4096) };
  if (has_samples && events != NULL && events->len > 1)
    self->events =
        g_array_set_size (g_array_copy (events), MIN (events->len, LS_MAX_RANKED_EVENTS));
  return self;
}

static LsRanking *
fill (LsRanking *empty, GCancellable *cancellable)
{
  g_autoptr (LsRanking) self = empty;
  g_autoptr (GArray) tallies = tally_up (self, self->profile, cancellable);

  if (tallies == NULL)
    return NULL;
  for (guint i = 0; i < tallies->len; i++)
    {
      add_row (self, &g_array_index (tallies, Tally, i));
      self->whole += (double) ls_ranking_get_row (self, i)->hotspot.self_ns;
    }
  g_array_sort (self->rows, compare_rows);
  self->n_sampled_rows = self->rows->len;
  return self->events == NULL || weigh_events (self, cancellable) ? g_steal_pointer (&self) : NULL;
}

LsRanking *
ls_ranking_new (LsProfile *profile, GArray *events, GCancellable *cancellable)
{
  return fill (new_empty (profile, ls_call_path_new (LS_NO_KEY, 0), events), cancellable);
}

LsRanking *
ls_ranking_new_children (const LsRanking *parent, guint index, GCancellable *cancellable)
{
  LsRanking *self =
      fill (new_empty (parent->profile, ls_ranking_dup_path (parent, index), parent->events),
            cancellable);

  if (self != NULL)
    self->whole = parent->whole;
  return self;
}

gboolean
ls_ranking_can_be_quick (const LsProfile *profile)
{
  const LsProfileOptions *options = &profile->options;

  return options->source != LS_SOURCE_SAMPLES && options->grouping == LS_BY_FUNCTION
         && options->stack_mode == LS_STACKS_ALL && !options->merges_numbered
         && profile->scope.matcher == NULL && profile->scope.lanes == NULL;
}

LsRanking *
ls_ranking_new_quick (LsProfile *profile, GCancellable *cancellable)
{
  g_autoptr (GArray) hotspots = ls_hotspots_compute (
      profile->scope.capture, profile->options.source, profile->scope.range, cancellable);
  LsRanking *self;

  if (hotspots == NULL)
    return NULL;
  self = new_empty (profile, ls_call_path_new (LS_NO_KEY, 0), NULL);
  self->has_statistics = FALSE;
  self->n_sampled_rows = hotspots->len;
  for (guint i = 0; i < hotspots->len; i++)
    {
      const LsHotspot *hotspot = &g_array_index (hotspots, LsHotspot, i);

      g_array_append_vals (self->rows, &(LsRankedRow){ *hotspot, hotspot->name_index, TRUE }, 1);
      self->whole += (double) hotspot->self_ns;
    }
  return self;
}

void
ls_ranking_free (LsRanking *self)
{
  ls_profile_unref (self->profile);
  g_free (self->path);
  g_array_unref (self->rows);
  g_clear_pointer (&self->events, g_array_unref);
  g_free (self->event_weights);
  g_string_chunk_free (self->texts);
  g_free (self);
}

LsCallPath *
ls_ranking_dup_path (const LsRanking *self, guint index)
{
  guint32 key = ls_ranking_get_row (self, index)->key;

  return ls_ranking_has_groups (self) ? ls_call_path_new (key, 0)
                                      : ls_call_path_dup_with_caller (self->path, key);
}
