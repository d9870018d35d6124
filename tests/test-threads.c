/* Threads that share what the window's jobs share must get what one thread gets. Under
 * ThreadSanitizer this also finds races, and shows that it can. */
#include "model/analysis/events/event-table.h"
#include "model/analysis/frames/frame-set.h"
#include "model/export/outline-writer.h"
#include "model/post/post.h"
#include "model/query/matches.h"
#include "model/saving/saving.h"
#include "model/store/cache.h"
#include "tests/awkward-names.h"
#include "tests/frame-makers.h"
#include "tests/trace-generator.h"

#define N_THREADS 3
#define N_EVENTS 15000
#define SMALL_CACHE_BYTES (128 << 10)
#define N_LINES 40

/* What a job holds. Each thread drops its own references, so any may be the one to free. */
typedef struct
{
  LsScope scope;
  LsTable *events;
} Shared;

/* Gives an account of its result. */
typedef char *(*Work) (const Shared *shared);

typedef struct
{
  const char *path;
  Work work;
  LsCapture *(*load) (void);
} Case;

typedef struct
{
  Shared shared;
  Work work;
} Job;

static LsCapture *
load_game (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) bytes =
      ls_generate_trace_bytes (&(LsTraceShape){ N_EVENTS, 3, 40, 5 }, &truth);

  return ls_test_load_bytes (bytes);
}

static LsCapture *
load_samples (void)
{
  g_autofree char *path = ls_awkward_write_samples ("samples.txt", "paint");

  return ls_load_path (path, NULL, NULL);
}

static LsCapture *
load_frames (void)
{
  g_autofree char *trace = ls_test_dup_scheduled_frames (
      "work:4~ -vkWaitForFences:2 vkQueuePresentKHR:10", "work:40 vkQueuePresentKHR:1");

  return ls_test_load (trace);
}

static char *
import (const Shared *shared)
{
  g_autoptr (LsCapture) capture = load_game ();

  return ls_test_dump_lanes (capture);
}

static char *
read_blocks (const Shared *shared)
{
  return ls_test_dump_lanes (shared->scope.capture);
}

static char *
match (const Shared *shared)
{
  g_autoptr (LsMatches) matches =
      ls_matches_find (shared->scope.capture, shared->scope.matcher, NULL);

  g_assert_cmpuint (ls_matches_count (matches), >, 0);
  return g_strdup_printf ("%" G_GUINT64_FORMAT, ls_matches_count (matches));
}

static char *
judge_frames (const Shared *shared)
{
  GString *shares = g_string_new ("");

  /* The set is freed and made again while others ask for it. */
  for (int i = 0; i < N_THREADS; i++)
    {
      g_autoptr (LsFrameSet) set = ls_frame_set_acquire (shared->scope.capture, NULL, NULL);
      g_autofree char *text = ls_frame_figures_dup_shares (&set->figures);

      g_assert_true (ls_frame_set_has_frames (set));
      g_string_append (shares, text);
    }
  return g_string_free (shares, FALSE);
}

static char *
list_events (const Shared *shared)
{
  g_autoptr (LsOutline) outline =
      ls_outline_new (shared->events, (LsTableSort){ "name" }, NULL, NULL);

  return ls_outline_dup_text (outline, LS_OUTPUT_CSV, 0, N_LINES, NULL);
}

static char *
summarize (const Shared *shared)
{
  LsPostSubject subject = { &shared->scope, "a", "/home/alice/a" };
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&shared->scope, NULL, NULL, NULL);
  g_autoptr (LsPost) post =
      ls_post_new_summary (&subject, inquiry, (LsPostStyle){ .anonymizes = TRUE });

  return g_strdup (post->text);
}

static char *
save_excerpt (const Shared *shared)
{
  g_autofree char *name = g_strdup_printf ("%p.lanes", (void *) shared);
  g_autofree char *path = ls_test_path (name);
  g_autoptr (GPtrArray) notes = ls_notes_new ();
  g_autoptr (LsCapture) saved = NULL;

  g_assert_true (ls_save (&(LsSaveOptions){ shared->scope, LS_SAVE_NATIVE, notes }, path, NULL));
  saved = ls_load_path (path, NULL, NULL);
  return ls_test_dump_lanes (saved);
}

static Shared
make_shared (const Case *c)
{
  LsCapture *capture = c->load ();
  g_autoptr (LsFilter) filter =
      ls_filter_parse ("dur>20us or arg.correlation>100 or /pa.nt/", NULL, NULL);
  LsScope scope = { capture, LS_RANGE_ALL, NULL, ls_matcher_new (capture, filter) };
  LsScope whole = ls_scope_of_range (capture, LS_RANGE_ALL);

  return (Shared){ scope, ls_event_table_new (&whole, NULL) };
}

static void
clear_shared (Shared *self)
{
  ls_table_unref (self->events);
  ls_scope_clear (&self->scope);
}

static gpointer
run_job (gpointer data)
{
  Job *job = data;
  char *account = job->work (&job->shared);

  clear_shared (&job->shared);
  return account;
}

/* The threads come first, so that it is they who fill whatever is filled on first use. */
static void
test_sharing (gconstpointer data)
{
  const Case *c = data;
  Shared shared = make_shared (c);
  Job jobs[N_THREADS];
  GThread *threads[N_THREADS];
  char *accounts[N_THREADS];
  g_autofree char *expected = NULL;

  for (int i = 0; i < N_THREADS; i++)
    jobs[i] = (Job){ { ls_scope_copy (&shared.scope), ls_table_ref (shared.events) }, c->work };
  clear_shared (&shared);
  for (int i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new ("job", run_job, &jobs[i]);
  for (int i = 0; i < N_THREADS; i++)
    accounts[i] = g_thread_join (threads[i]);
  g_assert_cmpuint (ls_cache_get_size (), ==, 0);

  expected = run_job (&(Job){ make_shared (c), c->work });
  for (int i = 0; i < N_THREADS; i++)
    {
      g_assert_cmpstr (accounts[i], ==, expected);
      g_free (accounts[i]);
    }
}

#ifdef __SANITIZE_THREAD__
static int planted_count;

static gpointer
count_under (gpointer lock)
{
  g_mutex_lock (lock);
  planted_count++;
  g_mutex_unlock (lock);
  return NULL;
}

/* Two threads count, under one lock or under two. The second is a race. */
static void
test_planted (gconstpointer is_race)
{
  static GMutex locks[2];

  if (g_test_subprocess ())
    {
      GThread *other = g_thread_new ("other", count_under, &locks[is_race != NULL]);

      count_under (&locks[0]);
      g_thread_join (other);
      return;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  if (is_race)
    g_test_trap_assert_stderr ("*data race*count_under*");
  g_assert_cmpint (g_test_trap_has_passed (), ==, is_race == NULL);
}
#endif

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "/threads/import", import, load_game },
    { "/threads/cache", read_blocks, load_game },
    { "/threads/matcher", match, load_game },
    { "/threads/matcher-of-samples", match, load_samples },
    { "/threads/frames", judge_frames, load_frames },
    { "/threads/summary-of-frames", summarize, load_frames },
    { "/threads/events", list_events, load_game },
    { "/threads/summary", summarize, load_game },
    { "/threads/summary-of-samples", summarize, load_samples },
    { "/threads/excerpt", save_excerpt, load_game },
  };

  ls_test_init (&argc, &argv);
  ls_cache_set_budget (SMALL_CACHE_BYTES);
  LS_TEST_ADD_CASES (cases, test_sharing);
#ifdef __SANITIZE_THREAD__
  g_test_add_data_func ("/threads/planted-lock", NULL, test_planted);
  g_test_add_data_func ("/threads/planted-race", "race", test_planted);
#endif
  return g_test_run ();
}
