/* Journals that are made up, with the clocks that software drivers do not have. */
#include <math.h>

#include "model/base/varint.h"
#include "tests/record/recording.h"

#define PID 7
#define MS G_GINT64_CONSTANT (1000000)
#define FIRST_NS (5000 * MS)
#define JOB_NS (2 * MS)
#define LATENCY_NS 30000

static const struct ClockCase
{
  const char *path;
  guint64 first_ticks;
  double period_ns;
  guint64 valid_bits;
  double drift;             /* turns round half way */
  guint64 jobs_per_reading; /* 0 for no readings */
  gint64 step_ns;
  gint64 n_jobs;
  gint64 tolerance_ns;
  gboolean is_reset;  /* half way */
  gboolean is_queued; /* all but the first jobs wait long */
} clock_cases[] = {
  { "/gpu-replay/offset", G_GUINT64_CONSTANT (0xf123456789abcdef), 1, 64, 0, 50, 10 * MS, 300, 1 },
  { "/gpu-replay/period", 12345, 52.083332, 64, 0, 50, 10 * MS, 300, 110 },
  { "/gpu-replay/wraps-64-bits", G_MAXUINT64 - 1000 * MS, 1, 64, 0, 50, 10 * MS, 300, 1 },
  { "/gpu-replay/wraps-often", 99, 1, 30, 0, 50, 10 * MS, 1000, 1 },
  { "/gpu-replay/wraps-between-jobs", 99, 1, 32, 0, 5, 9000 * MS, 40, 1 },
  { "/gpu-replay/drift", 777, 10, 48, 2e-4, 50, 10 * MS, 1000, 25 },
  { "/gpu-replay/long", 777, 10, 36, 1e-5, 2, 10 * MS, 20000, 1000 },
  { "/gpu-replay/reset", 777, 10, 64, 0, 50, 10 * MS, 300, 25, TRUE },
  { "/gpu-replay/bounds", 777, 40, 36, 0, 0, 10 * MS, 300, LATENCY_NS + 100 },
  { "/gpu-replay/bounds-drift", 777, 1, 32, 1e-4, 0, 10 * MS, 20000, LATENCY_NS + 60000 },
  { "/gpu-replay/bounds-reset", 777, 40, 64, 0, 0, 10 * MS, 300, LATENCY_NS + 100, TRUE },
  { "/gpu-replay/bounds-full-queue", 777, 40, 64, 0, 0, 10 * MS, 3000, LATENCY_NS + 100, FALSE,
    TRUE },
  { "/gpu-replay/bounds-shared-clock", FIRST_NS, 1, 64, 0, 0, 10 * MS, 300, 0 },
};

static guint64
read_ticks (const struct ClockCase *c, gint64 time_ns)
{
  gint64 half_ns = c->step_ns * c->n_jobs / 2;
  gint64 since_ns = time_ns - FIRST_NS;
  double gpu_ns = (double) since_ns + c->drift * (double) (half_ns - ABS (since_ns - half_ns));
  guint64 ticks = c->first_ticks + (guint64) llround (gpu_ns / c->period_ns);

  if (c->is_reset && since_ns >= half_ns)
    ticks -= (guint64) ((double) half_ns / c->period_ns);
  return ticks & G_MAXUINT64 >> (64 - c->valid_bits);
}

static const LsRow *
find_row (const LsCapture *capture, LsRowRole role)
{
  const LsRow *found = NULL;

  for (guint i = 0; i < capture->rows->len; i++)
    if (ls_capture_get_row (capture, i)->role == role)
      {
        g_assert_null (found);
        found = ls_capture_get_row (capture, i);
      }
  g_assert_nonnull (found);
  return found;
}

static void
test_clock (gconstpointer data)
{
  const struct ClockCase *c = data;
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GArray) jobs = NULL;

  LS_TEST_WRITE (journal, LS_ENTRY_QUEUE, PID, 0, "Graphics", 1, 1, 1, c->valid_bits,
                 ls_bits_of_double (c->period_ns));
  for (guint i = 0; i <= c->n_jobs; i++)
    {
      gint64 now_ns = FIRST_NS + i * c->step_ns;
      gint64 start_ns = now_ns + LATENCY_NS;

      if (c->jobs_per_reading > 0 && i % c->jobs_per_reading == 0)
        LS_TEST_WRITE (journal, LS_ENTRY_GPU_CLOCK, PID, now_ns, "", 1, read_ticks (c, now_ns),
                       100);
      else if (c->jobs_per_reading > 0 && c->step_ns < 100 * MS && i % 7 == 0)
        LS_TEST_WRITE (journal, LS_ENTRY_GPU_CLOCK, PID, now_ns + MS, "", 1, read_ticks (c, now_ns),
                       2 * MS);
      if (i < c->n_jobs)
        LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, start_ns + 3 * JOB_NS, "", LS_SPAN_JOB, 1,
                       read_ticks (c, start_ns), read_ticks (c, start_ns + JOB_NS),
                       now_ns - (c->is_queued && i > 0 ? 9 * MS : 0));
    }
  capture = ls_test_journal_load (journal);
  g_assert_cmpuint (capture->problems->len, ==, 0);
  jobs = ls_test_list_events (find_row (capture, LS_ROW_JOBS));
  g_assert_cmpint (jobs->len, ==, c->n_jobs);
  for (guint i = 0; i < jobs->len; i++)
    {
      const LsEvent *job = &g_array_index (jobs, LsEvent, i);
      gint64 expected_ns = FIRST_NS + i * c->step_ns + LATENCY_NS - capture->origin_ns;

      g_assert_cmpint (ABS (job->start_ns - expected_ns), <=, c->tolerance_ns);
      g_assert_cmpint (ABS (job->end_ns - expected_ns - JOB_NS), <=, c->tolerance_ns);
    }
}

static void
test_queues (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *lanes = NULL;
  g_autofree char *links = NULL;
  g_autofree char *problems = NULL;

  LS_TEST_WRITE (journal, LS_ENTRY_GPU, PID, 0, "Card|Driver 1", 1, LS_GPU_DISCRETE, 1, 2, 0);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL_TYPE, PID, 0, "vkQueueSubmit", 1);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL, PID, 100, "", 1, 5, 41);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL, PID, 110, "", 1, 5, 42);
  /* This one is ahead of its queue. */
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, 300, "upload", LS_SPAN_JOB, 2, 5010, 5020, 110,
                 42);
  LS_TEST_WRITE (journal, LS_ENTRY_QUEUE, PID, 0, "Graphics", 1, 1, 1, 64, ls_bits_of_double (1));
  LS_TEST_WRITE (journal, LS_ENTRY_QUEUE, PID, 0, "Transfer", 2, 1, 2, 64, ls_bits_of_double (2));
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_CLOCK, PID, 100, "", 1, 1000, 1);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_CLOCK, PID, 100, "", 2, 5000, 1);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, 300, "draw", LS_SPAN_JOB, 1, 1010, 1090, 100, 41);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, 300, "", LS_SPAN_PASS, 1, 1020, 1050, 100);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, 300, "sky", LS_SPAN_LABEL, 1, 1030, 1040, 100);
  LS_TEST_WRITE (journal, LS_ENTRY_QUEUE, PID, 0, "Uploads", 2, 1, 2, 64, ls_bits_of_double (2));
  /* These make no sense. */
  LS_TEST_WRITE (journal, LS_ENTRY_QUEUE, PID, 0, "", 3, 1, 3, 64, ls_bits_of_double (NAN));
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, 300, "", LS_SPAN_JOB, 3, 1, 2, 100);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, 300, "", LS_SPAN_JOB, 1, 1090, 1010, 100);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, 300, "", 9, 1, 1010, 1090, 100);
  capture = ls_test_journal_load (journal);
  lanes = ls_test_dump_lanes (capture);
  links = ls_test_dump_links (capture);
  problems = ls_test_dump_problems (capture);
  g_assert_cmpstr (
      lanes, ==,
      "Uploads: upload[10,20) / upload[20,40); Graphics: draw[0,10) / draw[10,90) / Render "
      "pass[20,50) / sky[30,40); Thread 7:; Vulkan calls: vkQueueSubmit[0,5) vkQueueSubmit[10,15)");
  g_assert_cmpstr (links, ==, "vkQueueSubmit=>upload vkQueueSubmit=>draw");
  g_assert_cmpstr (problems, ==, "invalid-event:4");
  g_assert_cmpstr (ls_test_get_property (capture, "Driver"), ==, "Driver 1");
}

static void
test_list (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GString) properties = g_string_new (NULL);

  LS_TEST_WRITE (journal, LS_ENTRY_GPU, 1, 0, "Mesa Chip 620 (GT2)|GL 1", 1, LS_GPU_UNKNOWN, 0, 0,
                 1);
  for (gint32 pid = 2; pid < 4; pid++)
    {
      LS_TEST_WRITE (journal, LS_ENTRY_GPU, pid, 0, "Chip 620 (GT2)|VK 1", 1, LS_GPU_INTEGRATED,
                     0x8086, 0x5917, 0);
      LS_TEST_WRITE (journal, LS_ENTRY_GPU, pid, 0, "Card|VK 2", 2, LS_GPU_DISCRETE, 0x1002, 0x73bf,
                     0, 0);
      LS_TEST_WRITE (journal, LS_ENTRY_GPU, pid, 0, "Card|VK 2", 3, LS_GPU_DISCRETE, 0x1002, 0x73bf,
                     pid == 3, 1);
    }
  LS_TEST_WRITE (journal, LS_ENTRY_MARK, 1, 10, "mark", 0);
  capture = ls_test_journal_load (journal);
  g_assert_cmpuint (capture->gpus->len, ==, 3);
  for (guint i = 0; i < capture->properties->len; i++)
    g_string_append_printf (properties, "%s: %s\n",
                            g_array_index (capture->properties, LsProperty, i).key,
                            g_array_index (capture->properties, LsProperty, i).value);
  g_assert_cmpstr (properties->str, ==,
                   "GPU type: used integrated 8086:5917 Mesa Chip 620 (GT2)\n"
                   "Driver: GL 1\n"
                   "Unused driver: VK 1, for Mesa Chip 620 (GT2)\n"
                   "GPU type: unused discrete 1002:73bf Card\n"
                   "Unused driver: VK 2, for Card\n"
                   "GPU type: used discrete 1002:73bf Card\n"
                   "Driver: VK 2\n");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (clock_cases, test_clock);
  g_test_add_func ("/gpu-replay/queues", test_queues);
  g_test_add_func ("/gpu-replay/list", test_list);
  return g_test_run ();
}
