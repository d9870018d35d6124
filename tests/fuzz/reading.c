#include "tests/fuzz/reading.h"

#include "model/analysis/counters.h"
#include "model/analysis/draws/draw-table.h"
#include "model/analysis/drivers/driver-table.h"
#include "model/analysis/events/event-table.h"
#include "model/analysis/frames/explanation.h"
#include "model/analysis/frames/frame-table.h"
#include "model/analysis/gpu/tables.h"
#include "model/analysis/memory/memory-table.h"
#include "model/analysis/memory/regions.h"
#include "model/analysis/profile/call-tree-table.h"
#include "model/analysis/profile/ranking-table.h"
#include "model/analysis/samples.h"
#include "model/analysis/survey.h"
#include "model/analysis/waits/wait-tables.h"
#include "model/builder/merge.h"
#include "model/post/post.h"
#include "model/query/cells.h"
#include "model/query/matches.h"
#include "model/saving/saving.h"

#define WIDTH_PX 16
#define WIDE_PX 3
#define MAX_TABLE_ROWS 4

static void
assert_is_text (const char *text)
{
  g_assert_true (text == NULL || g_utf8_validate (text, -1, NULL));
}

static void
take_text (char *text)
{
  assert_is_text (text);
  g_free (text);
}

static void
read_details (const LsCapture *capture, LsEventId id)
{
  LsLocatedEvent located;

  if (ls_capture_locate (capture, id, &located))
    ls_details_free (ls_details_new (capture, &located));
}

static void
read_chunk (const LsRow *row, const LsNode *node, const LsChunk *chunk)
{
  g_autoptr (LsBlock) block = chunk->size > 0 ? ls_row_acquire (row, node, chunk) : NULL;

  for (guint i = 0; block != NULL && i < block->count; i++)
    g_assert_true (block->start_ns[i] >= 0 && block->end_ns[i] <= row->capture->duration_ns);
}

static void
read_row (const LsRow *row, const LsViewport *viewport, LsCells *cells)
{
  for (const LsNode *node = row->nodes; node <= ls_row_get_root (row); node++)
    {
      read_chunk (row, node, &node->events);
      read_chunk (row, node, &node->summary);
    }
  if (row->role == LS_ROW_VALUES)
    g_free (ls_row_gather_levels (row, viewport, NULL));
  else
    ls_cells_gather (cells, row, viewport, WIDE_PX, NULL);
  read_details (row->capture, ls_event_id (row, row->n_events / 2));
}

static void
check_link (const LsLink *link, gpointer capture)
{
  g_assert_true (ls_capture_has_event (capture, link->own));
  g_assert_true (ls_capture_has_event (capture, link->other));
}

void
ls_fuzz_read (LsCapture *capture)
{
  LsViewport viewport = ls_viewport_make (capture->duration_ns, WIDTH_PX);
  g_auto (LsCells) cells = { 0 };
  g_autoptr (GArray) problems = NULL;

  ls_cells_init (&cells, WIDTH_PX);
  for (guint32 i = 0; i < ls_interner_get_count (capture->strings); i++)
    assert_is_text (ls_interner_get (capture->strings, i));
  for (guint i = 0; i < capture->groups->len; i++)
    take_text (ls_group_dup_title (capture->groups->pdata[i]));
  for (guint i = 0; i < capture->lanes->len; i++)
    take_text (ls_lane_dup_full_title (ls_capture_get_lane (capture, i)));
  for (guint i = 0; i < capture->properties->len; i++)
    {
      assert_is_text (g_array_index (capture->properties, LsProperty, i).key);
      assert_is_text (g_array_index (capture->properties, LsProperty, i).value);
    }
  for (guint32 id = 0; id < capture->rows->len; id++)
    read_row (ls_capture_get_row (capture, id), &viewport, &cells);
  for (guint i = 0; i < capture->args_pages->len; i++)
    g_free (
        ls_capture_dup_args (capture, g_array_index (capture->args_pages, LsArgsPage, i).first));
  for (guint direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    ls_capture_foreach_link (capture, direction, 0, G_MAXUINT64, check_link, capture);
  problems = ls_capture_dup_problems (capture);
  for (guint i = 0; i < problems->len; i++)
    assert_is_text (g_array_index (problems, LsProblem, i).detail);
}

/* Takes over @table, and words its first rows and its first branch. */
static void
take_table (LsTable *table, guint depth)
{
  guint n_columns = 0;
  const LsColumn *columns = table ? ls_table_get_columns (table, &n_columns) : NULL;

  if (table == NULL)
    return;
  for (guint64 row = 0; row < MIN (ls_table_count_rows (table), MAX_TABLE_ROWS); row++)
    {
      LsTableCell cells[LS_TABLE_MAX_COLUMNS] = { 0 };

      ls_table_get_row (table, row, cells);
      for (guint i = 0; i < n_columns; i++)
        take_text (ls_column_dup_words (&columns[i], &cells[i]));
      if (row == 0 && depth > 0 && ls_table_has_children (table, row))
        take_table (ls_table_new_children (table, row, NULL), depth - 1);
    }
  ls_table_unref (table);
}

static void
analyse_summary (const LsScope *scope)
{
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (scope, NULL, NULL, NULL);
  g_autoptr (LsPost) post =
      ls_post_new_summary (&(LsPostSubject){ scope, "capture", "capture" }, inquiry,
                           (LsPostStyle){ LS_MARKUP_MARKDOWN, TRUE });

  assert_is_text (post->text);
}

static void
analyse_profiles (const LsScope *scope)
{
  g_autoptr (GArray) events = ls_sampled_events_list (scope->capture);

  for (LsHotspotSource source = 0; source < LS_N_SOURCES; source++)
    if (ls_capture_has_source (scope->capture, source))
      {
        LsProfileOptions options = {
          source, .event = events->len > 0 ? g_array_index (events, LsSampledEvent, 0).label : 0
        };
        g_autoptr (LsProfile) profile = ls_profile_new (scope, &options);
        g_autoptr (LsCallTree) tree = ls_call_tree_new (profile, LS_CALL_TREE_MAX_NODES, NULL);

        take_table (ls_call_tree_table_new (tree, 0), 2);
        take_table (ls_ranking_table_new (ls_ranking_new (profile, events, NULL)), 1);
        if (ls_ranking_can_be_quick (profile))
          take_table (ls_ranking_table_new (ls_ranking_new_quick (profile, NULL)), 0);
      }
}

static void
analyse_events (const LsScope *scope)
{
  g_autoptr (LsFilter) filter = ls_filter_parse ("arg.n>1 or module:c or (dur>1ns -b)", NULL, NULL);
  g_autoptr (LsMatcher) matcher = ls_matcher_new (scope->capture, filter);
  g_autoptr (LsMatches) matches = ls_matches_find (scope->capture, matcher, NULL);
  LsLocatedEvent found;

  ls_matches_step (matches, (LsMatchPlace){ 0 }, TRUE, NULL, &found);
  ls_survey_free (ls_survey_new (ls_capture_ref (scope->capture)));
  take_table (ls_event_table_new (scope, NULL), 0);
}

static void
analyse_frames (const LsScope *scope)
{
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (scope->capture, NULL, NULL);
  g_autoptr (LsMemory) memory = ls_memory_new (scope, NULL);

  if (set->frames->len > 0)
    {
      take_table (ls_frame_table_new (set, ls_frames_pick (set->frames, set->stream, scope, NULL)),
                  0);
      take_table (
          ls_frame_explanation_to_table (ls_frame_explain (set, set->frames->len / 2, NULL)), 1);
    }
  take_table (ls_counter_table_new (scope, NULL), 0);
  take_table (ls_memory_table_new (memory), 0);
  take_table (ls_region_table_new (scope, NULL), 0);
}

static void
analyse_waits (const LsScope *scope)
{
  g_autoptr (LsGpuReport) report = ls_gpu_report_new (scope, NULL);
  g_autoptr (LsWaits) waits = ls_waits_new (scope, NULL);
  g_autoptr (LsDrivers) drivers = ls_drivers_new (scope, LS_BASIS_ANY, NULL, NULL);
  g_autoptr (LsDraws) draws = ls_draws_new (scope, NULL);

  for (LsGpuTableKind kind = 0; kind < LS_N_GPU_TABLES; kind++)
    take_table (ls_gpu_table_new (report, kind), 1);
  take_table (ls_wait_table_new (waits, TRUE), 1);
  take_table (ls_thread_time_table_new (waits), 1);
  take_table (ls_driver_table_new (drivers, LS_DRIVERS_BY_MODULE), 2);
  for (int grouping = 0; grouping < LS_N_DRAW_GROUPINGS; grouping++)
    take_table (ls_draw_table_new (draws, grouping), 1);
}

static void
rewrite (const LsScope *scope)
{
  LsCapture *capture = scope->capture;
  LsRange part = { capture->duration_ns / 4, capture->duration_ns / 2 + 1 };
  g_autoptr (LsAnonymizer) anonymizer = ls_anonymizer_new ();
  g_autoptr (LsCapture) excerpt = ls_save_prepare (
      &(LsSaveOptions){ ls_scope_of_range (capture, part), .anonymizer = anonymizer }, NULL);
  g_autoptr (LsCapture) merged =
      ls_captures_merge (capture, excerpt ? excerpt : capture, LS_NO_TIME, NULL, NULL);

  if (merged != NULL)
    ls_fuzz_read (merged);
}

static void (*const analyses[]) (const LsScope *scope) = {
  analyse_summary, analyse_profiles, analyse_events, analyse_frames, analyse_waits, rewrite,
};

const guint ls_fuzz_n_analyses = G_N_ELEMENTS (analyses);

void
ls_fuzz_analyse (LsCapture *capture, guint index)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);

  analyses[index](&scope);
}
