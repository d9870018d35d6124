#include "widgets/paint/picture/exhibit.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/counter-differences.h"
#include "model/analysis/compare/difference-table.h"
#include "model/analysis/compare/frame-differences.h"
#include "model/analysis/compare/system-differences.h"
#include "model/analysis/draws/draw-table.h"
#include "model/analysis/drivers/driver-table.h"
#include "model/analysis/events/event-table.h"
#include "model/analysis/experiments/trial-words.h"
#include "model/analysis/frames/frame-table.h"
#include "model/analysis/gpu/tables.h"
#include "model/analysis/memory/memory-table.h"
#include "model/analysis/profile/call-tree-table.h"
#include "model/analysis/profile/ranking-table.h"
#include "model/analysis/waits/wait-tables.h"
#include "model/base/units.h"

#define MAX_EXPANDED_DEPTH 8

static const LsExhibitKind capture_kinds[] = {
  { "summary", N_ ("Findings") },
  { "hotspots", N_ ("Hotspots") },
  { "call-tree", N_ ("Call Tree") },
  { "flame-graph", N_ ("Flame Graph") },
  { "frames", N_ ("Frames") },
  { "gpu", N_ ("GPU") },
  { "draws", N_ ("Draws") },
  { "waits", N_ ("Waits") },
  { "drivers", N_ ("Drivers") },
  { "memory", N_ ("Memory") },
  { "events", N_ ("Events") },
  { "counters", N_ ("Counters") },
  { "experiments", N_ ("Experiments") },
  { 0 },
};

static const LsExhibitKind pair_kinds[] = {
  { "differences", N_ ("Differences") }, { "flame-graph", N_ ("Flame Graph") },
  { "frames", N_ ("Frames") },           { "counters", N_ ("Counters") },
  { "system", N_ ("System") },           { 0 },
};

const LsExhibitKind *
ls_exhibit_list_kinds (gboolean is_pair)
{
  return is_pair ? pair_kinds : capture_kinds;
}

const LsExhibitKind *
ls_exhibit_find_kind (gboolean is_pair, const char *id)
{
  for (const LsExhibitKind *kind = ls_exhibit_list_kinds (is_pair); kind->id != NULL; kind++)
    if (g_strcmp0 (kind->id, id) == 0)
      return kind;
  return NULL;
}

static LsExhibit *
new_captioned (const char *caption)
{
  return g_memdup2 (&(LsExhibit){ .caption = g_strdup (caption), .selected_line = LS_NO_LINE },
                    sizeof (LsExhibit));
}

static LsExhibit *
new_empty (void)
{
  return new_captioned (
      _ ("nothing of this kind was measured, or is in the range and matches the filter"));
}

LsExhibit *
ls_exhibit_new_for_outline (LsOutline *outline, const char *caption)
{
  LsExhibit *self = new_captioned (caption);

  self->outline = ls_outline_ref (outline);
  return self;
}

static const char *
name_source (LsCompareSource source)
{
  const char *const names[LS_N_COMPARE_SOURCES] = { _ ("CPU slices"), _ ("API calls"),
                                                    _ ("GPU work"), _ ("Samples"), _ ("Waits") };

  return names[source];
}

static char *
dup_pair_caption (LsCompareSource source, LsNorm norm)
{
  return g_strjoin (", ", name_source (source), ls_norm_get_phrase (norm), NULL);
}

/* Gives the widths a scale. */
static char *
dup_tree_caption (const LsCallTree *tree)
{
  LsHotspotSource source = tree->profile->options.source;
  LsAmount total = tree->nodes[0].total;
  g_autofree char *amount =
      source == LS_SOURCE_SAMPLES
          ? ls_format_count (total.samples)
          : ls_format_duration ((gint64) MIN (total.value, (guint64) LS_DURATION_MAX));

  return g_strdup_printf (_ ("%s, %s in all"), name_source ((LsCompareSource) source), amount);
}

LsExhibit *
ls_exhibit_new_for_tree (LsCallTree *tree, LsTreeDifference *difference)
{
  LsExhibit *self;

  if (tree->n_nodes <= 1)
    return new_empty ();
  self = new_captioned (NULL);
  self->caption = difference ? dup_pair_caption (difference->source, difference->norm)
                             : dup_tree_caption (tree);
  self->tree = ls_call_tree_ref (tree);
  self->difference = difference ? ls_tree_difference_ref (difference) : NULL;
  self->span = (double) MAX (tree->nodes[0].total.value, 1);
  return self;
}

LsExhibit *
ls_exhibit_new_for_findings (GArray *findings)
{
  LsExhibit *self = new_captioned (findings->len > 0 ? NULL : _ ("no rule found anything"));

  self->findings = g_array_ref (findings);
  return self;
}

void
ls_exhibit_free (LsExhibit *self)
{
  g_free (self->caption);
  g_free (self->title);
  g_free (self->marks);
  g_clear_pointer (&self->outline, ls_outline_unref);
  g_clear_pointer (&self->tree, ls_call_tree_unref);
  g_clear_pointer (&self->difference, ls_tree_difference_unref);
  g_clear_pointer (&self->findings, g_array_unref);
  g_free (self);
}

/* Takes over @owned, which may be NULL, and opens its first path down to @depth. */
static LsExhibit *
new_for_table (LsTable *owned, const char *caption, guint depth, LsTableSort sort,
               GCancellable *cancellable)
{
  g_autoptr (LsTable) table = owned;
  g_autoptr (LsOutline) outline = table ? ls_outline_new (table, sort, NULL, cancellable) : NULL;

  for (guint64 i = 0; outline != NULL && i < MIN (depth, ls_outline_count_lines (outline)); i++)
    {
      LsLine line = ls_outline_get_line (outline, i);
      LsOutline *folded = outline;

      if (!ls_table_has_children (line.table, line.index))
        break;
      outline = ls_outline_expand (folded, i, cancellable);
      ls_outline_unref (folded);
    }
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  return outline && ls_outline_count_lines (outline) > 0
             ? ls_exhibit_new_for_outline (outline, caption)
             : new_empty ();
}

static LsTable *
new_frame_table (LsProfile *profile, const char *frame_choice, GCancellable *cancellable)
{
  g_autoptr (LsFrameSet) set =
      ls_frame_set_acquire (profile->scope.capture, frame_choice, cancellable);
  GArray *picked = set && ls_frame_set_has_frames (set)
                       ? ls_frames_pick (set->frames, set->stream, &profile->scope, cancellable)
                       : NULL;

  return picked ? ls_frame_table_new (set, picked) : NULL;
}

static LsTable *
new_gpu_table (const LsScope *scope, const char *frame_choice, GCancellable *cancellable)
{
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (scope, frame_choice, NULL, cancellable);
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);

  return report ? ls_gpu_table_new (report, LS_GPU_TABLE_ENGINES) : NULL;
}

static LsTable *
new_report_table (const char *id, LsProfile *profile, GCancellable *cancellable)
{
  const LsScope *scope = &profile->scope;
  g_autoptr (LsWaits) waits = g_str_equal (id, "waits") ? ls_waits_new (scope, cancellable) : NULL;
  g_autoptr (LsMemory) memory =
      g_str_equal (id, "memory") ? ls_memory_new (scope, cancellable) : NULL;

  if (waits != NULL)
    return ls_wait_table_new (waits, FALSE);
  if (memory != NULL)
    return ls_memory_table_new (memory);
  if (g_str_equal (id, "events"))
    return ls_event_table_new (scope, cancellable);
  return g_str_equal (id, "counters") ? ls_counter_table_new (scope, cancellable) : NULL;
}

static LsExhibit *
new_for_calls (LsProfile *profile, gboolean is_graph, GCancellable *cancellable)
{
  g_autoptr (LsCallTree) tree = ls_call_tree_new (profile, LS_CALL_TREE_MAX_NODES, cancellable);

  if (tree == NULL)
    return NULL;
  if (is_graph)
    return ls_exhibit_new_for_tree (tree, NULL);
  return new_for_table (ls_call_tree_table_new (tree, 0),
                        name_source ((LsCompareSource) profile->options.source), MAX_EXPANDED_DEPTH,
                        (LsTableSort){ 0 }, cancellable);
}

static LsExhibit *
new_for_drivers (LsProfile *profile, GCancellable *cancellable)
{
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (
      &profile->scope, NULL, (const char *const *) profile->options.own_modules, cancellable);
  LsDrivers *drivers = (LsDrivers *) ls_inquiry_get (inquiry, &ls_drivers_analysis);

  return new_for_table (drivers ? ls_driver_table_new (drivers, LS_DRIVERS_BY_MODULE) : NULL, NULL,
                        1, (LsTableSort){ 0 }, cancellable);
}

static LsExhibit *
new_for_draws (const LsScope *scope, GCancellable *cancellable)
{
  g_autoptr (LsDraws) draws = ls_draws_new (scope, cancellable);

  return new_for_table (draws ? ls_draw_table_new (draws, LS_DRAWS_BY_DRAW) : NULL, NULL, 0,
                        (LsTableSort){ 0 }, cancellable);
}

/* Of the whole capture, like the pane. */
static LsExhibit *
new_for_experiments (LsCapture *capture, const char *frame_choice, GCancellable *cancellable)
{
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (&(LsScope){ capture, LS_RANGE_ALL }, frame_choice, NULL, cancellable);
  const LsDiagnosis *diagnosis = ls_inquiry_get (inquiry, &ls_diagnosis_analysis);

  return new_for_table (diagnosis ? ls_trial_table_new (diagnosis->trials) : NULL,
                        diagnosis ? diagnosis->title : NULL, 0, (LsTableSort){ 0 }, cancellable);
}

LsExhibit *
ls_exhibit_new_for_capture (const char *id, LsProfile *profile, const char *frame_choice,
                            GCancellable *cancellable)
{
  LsTableSort own_order = { 0 };

  if (g_str_equal (id, "flame-graph") || g_str_equal (id, "call-tree"))
    return new_for_calls (profile, g_str_equal (id, "flame-graph"), cancellable);
  if (g_str_equal (id, "hotspots"))
    {
      LsRanking *ranking = ls_ranking_new (profile, NULL, cancellable);

      return new_for_table (ranking ? ls_ranking_table_new (ranking) : NULL,
                            name_source ((LsCompareSource) profile->options.source), 0, own_order,
                            cancellable);
    }
  if (g_str_equal (id, "frames"))
    return new_for_table (new_frame_table (profile, frame_choice, cancellable),
                          _ ("the slowest first"), 0, (LsTableSort){ "frame_ns" }, cancellable);
  if (g_str_equal (id, "experiments"))
    return new_for_experiments (profile->scope.capture, frame_choice, cancellable);
  if (g_str_equal (id, "draws"))
    return new_for_draws (&profile->scope, cancellable);
  if (g_str_equal (id, "drivers"))
    return new_for_drivers (profile, cancellable);
  return new_for_table (g_str_equal (id, "gpu")
                            ? new_gpu_table (&profile->scope, frame_choice, cancellable)
                            : new_report_table (id, profile, cancellable),
                        NULL, 0, own_order, cancellable);
}

static LsExhibit *
new_for_differences (const LsPair *pair, GCancellable *cancellable)
{
  g_autoptr (LsDifferences) differences = ls_differences_new (pair, cancellable);
  g_autofree char *caption = dup_pair_caption (pair->source, pair->norm);

  return differences
             ? new_for_table (ls_difference_table_new (differences, LS_DIFFERENCES_FOR_READING),
                              differences->absence ? differences->absence : caption, 0,
                              (LsTableSort){ 0 }, cancellable)
             : NULL;
}

static LsExhibit *
new_for_tree_difference (const LsPair *pair, GCancellable *cancellable)
{
  g_autofree char *absence = ls_pair_dup_absence (pair);
  g_autoptr (LsTreeDifference) difference = NULL;

  if (absence != NULL || pair->source == LS_COMPARE_WAITS)
    return new_captioned (absence ? absence : _ ("waits have no call tree"));
  difference = ls_tree_difference_new (pair, LS_CALL_TREE_MAX_NODES, cancellable);
  return difference ? ls_exhibit_new_for_tree (difference->tree, difference) : NULL;
}

LsExhibit *
ls_exhibit_new_for_pair (const char *id, const LsPairWish *wish, GCancellable *cancellable)
{
  g_autoptr (LsPair) pair = ls_pair_new (wish, cancellable);
  LsExhibit *self;

  if (pair == NULL)
    return NULL;
  if (g_str_equal (id, "differences"))
    return new_for_differences (pair, cancellable);
  if (g_str_equal (id, "flame-graph"))
    return new_for_tree_difference (pair, cancellable);
  if (!g_str_equal (id, "frames"))
    return new_for_table ((g_str_equal (id, "system")
                               ? ls_system_difference_table_new
                               : ls_counter_difference_table_new) (pair, cancellable),
                          NULL, 0, (LsTableSort){ 0 }, cancellable);
  self = new_for_table (ls_frame_difference_table_new (pair, cancellable), NULL, 0,
                        (LsTableSort){ 0 }, cancellable);
  if (self != NULL && self->outline != NULL && pair->sides[LS_SIDE_A].frames != NULL
      && pair->sides[LS_SIDE_B].frames != NULL)
    self->overlay = ls_frame_difference_table_get_overlay (ls_outline_get_table (self->outline));
  return self;
}
