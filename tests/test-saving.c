/* The figures of seeded ranges are the same in a capture and in its saved excerpt, in either
 * format. */
#include <string.h>

#include "model/analysis/counters.h"
#include "model/analysis/counts.h"
#include "model/analysis/frames/frame-set.h"
#include "model/analysis/gpu/report.h"
#include "model/analysis/waits/waits.h"
#include "model/saving/saving.h"
#include "tests/frame-makers.h"
#include "tests/sampled-capture.h"
#include "tests/trace-generator.h"

#define N_ROUNDS 16
#define WHOLE "%" G_GINT64_FORMAT " "

static void
describe_events (GString *out, const LsScope *scope)
{
  LsCounts counts = ls_counts_compute_in (scope);
  guint64 digest = 0;

  for (guint32 id = 0; id < scope->capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (scope->capture, id);
      g_auto (LsRowScan) scan = ls_row_scan_start (scope, row);

      while ((ls_row_role_has_slices (row->role) || row->role == LS_ROW_SAMPLES)
             && ls_row_scan_next (&scan))
        for (guint i = scan.first; i < scan.last; i++)
          {
            const LsBlock *block = scan.block;
            guint64 names =
                g_str_hash (ls_capture_get_name (scope->capture, block->label[i]))
                + (guint64) 3
                      * g_str_hash (ls_capture_get_name (scope->capture, block->parent_label[i]));

            for (guint32 stack = block->stack[i]; stack != 0;
                 stack = ls_capture_get_stack (scope->capture, stack)->caller)
              names += g_str_hash (ls_capture_get_category (
                  scope->capture, ls_capture_get_stack (scope->capture, stack)->function));
            digest += (names + row->lane->kind)
                      * (guint64) (1
                                   + ls_range_overlap (scope->range, block->start_ns[i],
                                                       block->end_ns[i]));
          }
    }
  g_string_append_printf (out, "events " WHOLE WHOLE WHOLE WHOLE WHOLE WHOLE WHOLE, (gint64) digest,
                          (gint64) counts.slices, (gint64) counts.gpu_linked,
                          (gint64) counts.samples, (gint64) counts.counter_points,
                          (gint64) counts.sched_switches, (gint64) counts.instants);
}

static void
describe_frames (GString *out, const LsScope *scope)
{
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (scope->capture, NULL, NULL);
  guint end = ls_frames_count_before (set->frames, scope->range.end_ns);

  for (guint i = ls_frames_count_before (set->frames, scope->range.start_ns); i < end; i++)
    {
      const LsFrame *frame = ls_frames_get (set->frames, i);

      g_string_append_printf (out, "\nframe " WHOLE WHOLE WHOLE WHOLE "%d %d",
                              frame->start_ns - scope->range.start_ns, frame->frame_ns,
                              frame->cpu_ns, frame->gpu_ns, frame->is_stutter, frame->bound);
    }
}

static void
describe_gpus_and_waits (GString *out, const LsScope *scope)
{
  g_autoptr (LsGpuReport) report = ls_gpu_report_new (scope, NULL);
  g_autoptr (LsWaits) waits = ls_waits_new (scope, NULL);

  for (guint i = 0; i < report->devices->len; i++)
    {
      const LsGpuDevice *gpu = &g_array_index (report->devices, LsGpuDevice, i);

      if (ls_range_length (gpu->span) > 0)
        g_string_append_printf (out, "\ngpu " WHOLE WHOLE WHOLE WHOLE WHOLE, gpu->busy_ns,
                                gpu->idle_ns, gpu->late_ns, gpu->unknown_ns,
                                gpu->latency.longest_ns);
    }
  for (guint i = 0; i < waits->rows->len; i++)
    {
      const LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);

      g_string_append_printf (out, "\nwait %s " WHOLE WHOLE WHOLE "%d %d",
                              row->call ? row->call : "", row->wait_ns, (gint64) row->count,
                              (gint64) row->n_cut, row->is_idle, row->has_waker);
    }
}

static char *
dup_figures (const LsCapture *capture, LsRange range)
{
  LsScope scope = ls_scope_of_range (capture, range);
  GString *out = g_string_new (NULL);

  describe_events (out, &scope);
  describe_frames (out, &scope);
  describe_gpus_and_waits (out, &scope);
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      LsCounterFigures figures = lane->kind == LS_LANE_COUNTER
                                     ? ls_counter_measure (lane, range, NULL)
                                     : (LsCounterFigures){ 0 };

      if (figures.mean > 0)
        g_string_append_printf (out, "\ncounter %a %a " WHOLE, figures.mean, figures.maximum,
                                (gint64) figures.n_points);
    }
  return g_string_free (out, FALSE);
}

static LsCapture *
save_and_load (const LsSaveOptions *options)
{
  g_autofree char *path = ls_test_path ("saved");

  return ls_save (options, path, NULL) ? ls_load_path (path, NULL, NULL) : NULL;
}

static LsCapture *
make_game (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) bytes = ls_generate_trace_bytes (&(LsTraceShape){ 20000, 3, 40, 5 }, &truth);

  return ls_test_load_bytes (bytes);
}

static LsCapture *
load_and_free (char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  return ls_test_load_bytes (bytes);
}

static LsCapture *
make_log (void)
{
  return load_and_free (ls_test_dup_frame_log ("game.exe", (LsTestLogFrame){ 5, 11, 4, 1, 1 },
                                               (LsTestLogFrame){ 50, 1, 4, 0, 1 }));
}

static LsCapture *
make_presents (void)
{
  g_autofree char *text = ls_test_dup_frame_trace (
      "work:4~ vkWaitForFences:2 vkQueuePresentKHR:10 gpu:8", "work:40 vkQueuePresentKHR:1");

  return ls_test_load (text);
}

static LsCapture *
make_scheduled (void)
{
  return load_and_free (ls_test_dup_scheduled_frames ("work:4~ -read:3 vkQueuePresentKHR:1",
                                                      "work:2 -read:40 vkQueuePresentKHR:1"));
}

static LsCapture *
make_samples (void)
{
  LsSketch sketch = ls_sketch_start ();

  ls_sketch_sample (&sketch, "cycles", 3, 0, 50, "game!main;game!load;libc.so!read");
  ls_sketch_sample (&sketch, "cycles", 5, 50, 50, "game!main;libGL.so!draw");
  return ls_sketch_finish (&sketch);
}

static const struct Case
{
  const char *path;
  LsCapture *(*make) (void);
} cases[] = {
  { "/figures/game", make_game },         { "/figures/log", make_log },
  { "/figures/presents", make_presents }, { "/figures/scheduled", make_scheduled },
  { "/figures/samples", make_samples },
};

static void
test_figures (gconstpointer data)
{
  g_autoptr (LsCapture) capture = ((const struct Case *) data)->make ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (11);

  for (int round = 0; round < N_ROUNDS; round++)
    {
      gint64 start_ns =
          (gint64) (g_rand_double_range (dice, 0, 0.7) * (double) capture->duration_ns);
      LsRange range = { start_ns, start_ns
                                      + (gint64) (g_rand_double_range (dice, 0.03, 0.3)
                                                  * (double) capture->duration_ns) };
      LsRange inner = { ls_range_length (range) / 3, ls_range_length (range) };
      g_autoptr (LsCapture) saved =
          save_and_load (&(LsSaveOptions){ ls_scope_of_range (capture, range), round % 2 });
      g_autoptr (LsCapture) again =
          save_and_load (&(LsSaveOptions){ ls_scope_of_range (saved, inner), round / 2 % 2 });
      g_autofree char *expected = dup_figures (capture, range);
      g_autofree char *figures = dup_figures (saved, LS_RANGE_ALL);
      g_autofree char *inner_expected =
          dup_figures (capture, (LsRange){ start_ns + inner.start_ns, range.end_ns });
      g_autofree char *inner_figures = dup_figures (again, LS_RANGE_ALL);

      g_assert_cmpstr (figures, ==, expected);
      g_assert_cmpstr (inner_figures, ==, inner_expected);
    }
}

static const char TRACE[] =
    "[{'ph':'X','name':'early','pid':1,'tid':1,'ts':0,'dur':1,'args':{'a':1}},"
    "{'ph':'X','name':'outer','pid':1,'tid':1,'ts':1.001,'dur':9,'args':{'b':nan,'c':[1,{'d':'"
    "\xff\n'},],}},"
    "{'ph':'X','name':'cudaLaunchKernel','cat':'cuda_runtime','pid':1,'tid':1,'ts':3,'dur':1,'args'"
    ":{'correlation':1}},"
    "{'ph':'X','name':'k','cat':'kernel','pid':0,'tid':7,'ts':5,'dur':1,'args':{'correlation':1}},"
    "{'ph':'b','name':'fetch','cat':'net','id':1,'pid':1,'ts':2},{'ph':'e','name':'fetch','cat':'"
    "net','id':1,'pid':1,'ts':8},"
    "{'ph':'C','name':'heap','pid':1,'ts':2,'args':{'value':0.1}},{'ph':'C','name':'heap','pid':1,'"
    "ts':4,'args':{'value':null}}]";

static void
test_small (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autoptr (GPtrArray) notes = ls_notes_new ();
  LsLocatedEvent outer = ls_test_find_event (capture, "outer");
  g_autoptr (LsCapture) saved = NULL;
  g_autofree char *links = NULL;
  g_autofree char *args = NULL;

  ls_notes_add (notes, &(LsNote){ LS_NOTE_MARKER, 1, { 500, 500 }, 0, "before" });
  ls_notes_add (notes, &(LsNote){ LS_NOTE_CALLOUT, 2, { 1001, 10001 }, outer.row->id, "slow" });
  saved = save_and_load (
      &(LsSaveOptions){ ls_scope_of_range (capture, (LsRange){ 4500, 7000 }), .notes = notes });
  links = ls_test_dump_links (saved);
  g_assert_cmpstr (links, ==, "cudaLaunchKernel=>k");
  for (guint32 id = 0; id < ls_interner_get_count (saved->strings); id++)
    g_assert_cmpstr (ls_interner_get (saved->strings, id), !=, "early");
  args = ls_capture_dup_args (saved, 1);
  g_assert_true (g_str_has_prefix (args, "{\"b\""));
  g_assert_cmpuint (saved->notes->len, ==, 1);
  g_assert_cmpint (ls_range_length (ls_notes_get (saved->notes, 0)->span), ==, 2500);
  g_assert_cmpuint (ls_notes_get (saved->notes, 0)->row, ==,
                    ls_test_find_event (saved, "outer").row->id);
}

static GString *
dup_json (const LsCapture *capture)
{
  g_autofree char *path = ls_test_path ("out.json");
  g_autofree char *text = NULL;

  g_assert_true (
      ls_save (&(LsSaveOptions){ ls_scope_of_range (capture, LS_RANGE_ALL), LS_SAVE_CHROME_JSON },
               path, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_string_new (text);
}

/* With our own members renamed, the file is read as other viewers read it. */
static void
test_json (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autoptr (GString) json = dup_json (capture);
  g_autofree char *expected = ls_test_dump_lanes (capture);

  g_assert_nonnull (strstr (
      json->str,
      "\"ts\":1.001,\"dur\":9,\"args\":{\"b\":\"nan\",\"c\":[1,{\"d\":\"\uFFFD\\u000a\"}]}"));
  for (int is_plain = 0; is_plain < 2; is_plain++)
    {
      g_autoptr (LsCapture) read = load_and_free (g_strdup (json->str));
      g_autofree char *lanes = ls_test_dump_lanes (read);
      g_autofree char *links = ls_test_dump_links (read);

      g_assert_cmpint (read->is_own_json, ==, !is_plain);
      g_assert_cmpstr (links, ==, "cudaLaunchKernel=>k");
      g_assert_nonnull (strstr (lanes, "outer[1001,10001)"));
      g_assert_nonnull (strstr (lanes, "fetch[2000,8000)"));
      if (!is_plain)
        g_assert_cmpstr (lanes, ==, expected);
      g_string_replace (json, "\"ls\":", "\"xx\":", 0);
    }
}

static void
test_edited_json (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autoptr (GString) json = dup_json (capture);
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);
  g_autoptr (LsCapture) added = NULL;

  for (int round = 0; round < 400; round++)
    {
      g_autofree char *text = g_strdup (json->str);
      g_autoptr (GBytes) bytes = NULL;
      g_autofree char *path = NULL;
      g_autoptr (GError) error = NULL;
      g_autoptr (LsCapture) read = NULL;
      char *at =
          strpbrk (text + g_rand_int_range (dice, 0, (gint32) json->len / 4 * 3), "0123456789");

      *at = (char) (round % 4 == 0 ? '\0' : '0' + g_rand_int_range (dice, 0, 10));
      bytes = g_bytes_new (text, strlen (text));
      path = ls_test_write_file ("edited.json", bytes);
      read = ls_load_path (path, NULL, &error);
      g_assert_true ((read == NULL) != (error == NULL));
      if (read != NULL)
        g_free (dup_figures (read, LS_RANGE_ALL));
    }
  g_string_replace (json, "\n],",
                    ",{\"ph\":\"X\",\"name\":\"new\",\"pid\":9,\"tid\":9,\"ts\":2,\"dur\":1}],", 1);
  added = load_and_free (g_strdup (json->str));
  g_assert_cmpint (ls_test_find_event (added, "new").event.start_ns, ==, 2000);
  g_assert_cmpint (ls_test_find_event (added, "k").event.start_ns, ==, 5000);
}

static void
test_cancel (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *path = ls_test_path ("cancelled");
  g_autofree char *folder = g_path_get_dirname (path);

  g_cancellable_cancel (cancellable);
  for (int round = 0; round < 4; round++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GDir) dir = NULL;

      ls_save (&(LsSaveOptions){ ls_scope_of_range (capture, round < 2 ? LS_RANGE_ALL
                                                                       : (LsRange){ 1, 5000 }),
                                 round % 2, .cancellable = cancellable },
               path, &error);
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      dir = g_dir_open (folder, 0, NULL);
      g_assert_null (g_dir_read_name (dir));
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_figures);
  g_test_add_func ("/excerpt/small", test_small);
  g_test_add_func ("/json/plain", test_json);
  g_test_add_func ("/json/edited", test_edited_json);
  g_test_add_func ("/cancel", test_cancel);
  return g_test_run ();
}
