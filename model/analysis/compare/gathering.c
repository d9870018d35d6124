#include "model/analysis/compare/gathering.h"

#include "model/analysis/compare/names.h"
#include "model/analysis/profile/ranking.h"
#include "model/analysis/waits/waits.h"

static void
gather_waits (const LsScope *scope, LsGatherFunc visit, gpointer data, GCancellable *cancellable)
{
  LsWaits *waits = ls_waits_new (scope, cancellable);

  for (guint i = 0; waits != NULL && i < waits->rows->len; i++)
    {
      const LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);
      g_autofree char *thread =
          ls_compare_dup_thread_name (row->thread == waits->program.main_thread
                                          ? "main thread"
                                          : (row->thread->name ? row->thread->name : "thread"));
      g_autofree char *call =
          ls_compare_dup_name (row->call ? row->call : "[unknown]", NULL, FALSE);
      g_autofree char *name = g_strconcat (call, " · ", thread, NULL);

      if (!row->is_idle)
        visit (&(LsGathered){ name, row->call ? row->call : "blocked", (double) row->wait_ns,
                              row->count },
               data);
    }
  g_clear_pointer (&waits, ls_waits_unref);
}

static void
gather_calls (LsProfile *profile, LsGatherFunc visit, gpointer data, GCancellable *cancellable)
{
  g_autoptr (LsRanking) ranking = ls_ranking_can_be_quick (profile)
                                      ? ls_ranking_new_quick (profile, cancellable)
                                      : ls_ranking_new (profile, NULL, cancellable);

  for (guint i = 0;
       ranking != NULL && i < ranking->rows->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LsHotspot *hotspot = &ls_ranking_get_row (ranking, i)->hotspot;
      g_autofree char *name = ls_compare_dup_name (
          hotspot->name, hotspot->module,
          hotspot->module != NULL && ls_profile_options_own (&profile->options, hotspot->module));

      if (hotspot->count > 0)
        visit (&(LsGathered){ name, hotspot->name, (double) hotspot->self_ns, hotspot->count },
               data);
    }
}

void
ls_pair_gather (const LsPair *pair, LsSide index, LsRange range, LsGatherFunc visit, gpointer data,
                GCancellable *cancellable)
{
  const LsPairSide *side = &pair->sides[index];
  LsScope scope = side->scope;
  g_autoptr (LsProfile) profile = NULL;

  scope.range = range;
  if (!side->has_source || ls_range_length (range) <= 0)
    return;
  if (pair->source == LS_COMPARE_WAITS)
    {
      gather_waits (&scope, visit, data, cancellable);
      return;
    }
  profile = ls_profile_new (
      &scope, &(LsProfileOptions){ (LsHotspotSource) pair->source, .event = side->event,
                                   .own_modules = side->inquiry->own_modules });
  gather_calls (profile, visit, data, cancellable);
}
