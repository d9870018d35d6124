/* Seeded filters over seeded captures, against plain loops: which events match, which columns they
 * light, the order of a search, and excerpts. */
#include <math.h>
#include <string.h>

#include "model/analysis/counts.h"
#include "model/builder/builder.h"
#include "model/builder/excerpt.h"
#include "model/query/matches.h"
#include "tests/support.h"
#include "tests/trace-generator.h"

#define N_FUNCTIONS 12
#define N_SAMPLES 9000
#define WIDTH_PX 300

/* An event with all that a term may ask of it. */
typedef struct
{
  LsLocatedEvent own;
  char *names;    /* in lower case; a sample's whole stack, in lines */
  char *modules;  /* of a sample */
  gint64 objects; /* an argument; -1 without */
} Plain;

typedef struct
{
  LsCapture *capture;
  GArray *events; /* Plain, by id */
  GRand *dice;
} Fixture;

static int
below (Fixture *self, int limit)
{
  return g_rand_int_range (self->dice, 0, limit);
}

static void
clear_plain (gpointer plain)
{
  g_free (((Plain *) plain)->names);
  g_free (((Plain *) plain)->modules);
}

/* @objects remembers that argument by the number of the arguments, which are slow to read. */
static Plain
describe (const LsLocatedEvent *own, GHashTable *objects)
{
  const LsCapture *capture = own->row->capture;
  GString *names = g_string_new (own->row->role == LS_ROW_VALUES
                                     ? own->row->lane->name
                                     : ls_capture_get_name (capture, own->event.label));
  GString *modules = g_string_new (NULL);
  gpointer key = GUINT_TO_POINTER (own->event.args);

  for (guint32 id = own->event.stack; id != 0; id = ls_capture_get_stack (capture, id)->caller)
    {
      guint32 function = ls_capture_get_stack (capture, id)->function;

      g_string_append_printf (names, "\n%s", ls_capture_get_name (capture, function));
      g_string_append_printf (modules, "\n%s", ls_capture_get_category (capture, function));
    }
  if (!g_hash_table_contains (objects, key))
    {
      g_autofree char *args = ls_capture_dup_args (capture, own->event.args);

      g_hash_table_insert (objects, key,
                           GINT_TO_POINTER (args && g_str_has_prefix (args, "{\"objects\":")
                                                ? g_ascii_strtoll (strchr (args, ':') + 1, NULL, 10)
                                                : -1));
    }
  return (Plain){ *own, g_string_free (g_string_ascii_down (names), FALSE),
                  g_string_free (modules, FALSE),
                  GPOINTER_TO_INT (g_hash_table_lookup (objects, key)) };
}

static GArray *
list_events (const LsCapture *capture)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Plain));
  g_autoptr (GHashTable) objects = g_hash_table_new (NULL, NULL);

  g_array_set_clear_func (list, clear_plain);
  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);
      g_autoptr (GArray) events = ls_test_list_events (row);

      for (guint32 i = 0; i < events->len; i++)
        {
          Plain plain = describe (
              &(LsLocatedEvent){ ls_event_id (row, i), row, g_array_index (events, LsEvent, i) },
              objects);

          g_array_append_val (list, plain);
        }
    }
  return list;
}

static void
set_up_slices (Fixture *self, gconstpointer data)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) bytes = ls_generate_trace_bytes (&(LsTraceShape){ 120000, 2, 40, 7 }, &truth);

  self->capture = ls_test_load_bytes (bytes);
  self->events = list_events (self->capture);
  self->dice = g_rand_new_with_seed (3);
}

static void
set_up_samples (Fixture *self, gconstpointer data)
{
  g_autoptr (LsBuilder) builder = ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL);
  LsTrack *thread = ls_builder_add_track (
      builder, LS_LANE_THREAD, ls_builder_add_group (builder, LS_GROUP_PROCESS, "1"), "3100");
  LsSample sample = { .event =
                          ls_builder_intern_label (builder, "cycles", "", LS_LABEL_SAMPLED_EVENT),
                      .weight = 1 };

  self->dice = g_rand_new_with_seed (4);
  for (int i = 0; i < N_SAMPLES; i++)
    {
      sample.time_ns += (gint64) below (self, 3) << below (self, 18);
      sample.stack = 0;
      for (int depth = below (self, 6); depth > 0; depth--)
        {
          int function = below (self, N_FUNCTIONS);
          g_autofree char *name = g_strdup_printf ("Step%d", function);

          sample.stack = ls_builder_intern_stack (
              builder, sample.stack,
              ls_builder_intern_label (builder, name, function % 3 ? "app" : "libvulkan",
                                       LS_LABEL_FUNCTION));
        }
      ls_builder_add_sample (builder, thread, &sample);
    }
  self->capture = ls_builder_finish (builder, "test", NULL, NULL);
  self->events = list_events (self->capture);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_array_unref (self->events);
  ls_capture_unref (self->capture);
  g_rand_free (self->dice);
}

typedef enum
{
  WORD,
  MODULE,
  THREAD,
  LONGER,
  OBJECTS,
  FEW_OBJECTS,
  N_TESTS
} Test;

static gboolean
holds (const Plain *plain, Test test, int number, const char *word)
{
  const LsLane *lane = plain->own.row->lane;

  switch (test)
    {
    case WORD:
      return strstr (plain->names, word) != NULL;
    case MODULE:
      return lane->kind == LS_LANE_API || strstr (plain->modules, "vulkan") != NULL;
    case THREAD:
      return lane->kind <= LS_LANE_API && g_str_equal (lane->id, "3100");
    case LONGER:
      return ls_row_role_has_slices (plain->own.row->role)
             && plain->own.event.end_ns - plain->own.event.start_ns
                    > (gint64) number * number * 1000;
    case OBJECTS:
      return plain->objects > (gint64) number * 300;
    default:
      return plain->objects == number;
    }
}

/* Appends a random expression to @text, and returns a byte for each event that says if it holds. */
static guint8 *
invent (Fixture *self, GString *text, int depth)
{
  int choice = below (self, depth > 0 ? 2 * N_TESTS : N_TESTS);
  int number = below (self, N_FUNCTIONS);
  g_autofree char *word = g_strdup_printf ("step%d", number);
  g_autofree guint8 *other = NULL;
  guint n_events = self->events->len;
  guint8 *truth;

  if (choice < N_TESTS)
    {
      static const char *const starts[N_TESTS] = { "STEP", "module:vulkan", "thread:3100",
                                                   "dur>", "arg.objects>",  "arg.objects:" };

      g_string_append (text, starts[choice]);
      if (choice != MODULE && choice != THREAD)
        g_string_append_printf (text, "%d%s",
                                number
                                    * (choice == LONGER    ? number
                                       : choice == OBJECTS ? 300
                                                           : 1),
                                choice == LONGER ? "us" : "");
      truth = g_malloc0 (n_events);
      for (guint i = 0; i < n_events; i++)
        truth[i] =
            (guint8) holds (&g_array_index (self->events, Plain, i), (Test) choice, number, word);
      return truth;
    }
  g_string_append (text, choice % 3 == 0 ? "-(" : "(");
  truth = invent (self, text, depth - 1);
  g_string_append (text, choice % 2 ? " or " : " ");
  other = invent (self, text, depth - 1);
  g_string_append (text, ")");
  for (guint i = 0; i < n_events; i++)
    truth[i] = (choice % 2 ? truth[i] | other[i] : truth[i] & other[i]) ^ (choice % 3 == 0);
  return truth;
}

static LsMatcher *
invent_matcher (Fixture *self, LsMatcher *outer, guint8 **truth)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (LsFilter) filter = NULL;

  *truth = invent (self, text, 3);
  g_test_message ("%s", text->str);
  filter = ls_filter_parse (text->str, NULL, NULL);
  return ls_matcher_new_within (self->capture, filter, outer);
}

static LsRange
invent_range (Fixture *self)
{
  gint64 length_ns = self->capture->duration_ns >> below (self, 14);
  gint64 start_ns =
      (gint64) (g_rand_double (self->dice) * (double) (self->capture->duration_ns - length_ns));

  return (LsRange){ start_ns, start_ns + length_ns };
}

static void
check_columns (Fixture *self, const LsMatches *matches, const guint8 *truth, LsRange range)
{
  LsViewport view = ls_viewport_make (self->capture->duration_ns, WIDTH_PX);
  g_autofree guint8 *lit = g_malloc0_n (self->capture->rows->len, WIDTH_PX);
  guint32 columns[WIDTH_PX];

  ls_viewport_fit (&view, range, 0);
  for (guint i = 0; i < self->events->len; i++)
    {
      const LsLocatedEvent *own = &g_array_index (self->events, Plain, i).own;
      double left_px = ls_viewport_to_x (&view, own->event.start_ns);
      double right_px = ls_viewport_to_x (&view, MAX (own->event.end_ns, own->event.start_ns + 1));

      if (own->event.start_ns == view.duration_ns && left_px <= WIDTH_PX)
        left_px = MIN (left_px, WIDTH_PX - 1);
      for (int x = (int) CLAMP (left_px, 0, WIDTH_PX); truth[i] && x < MIN (right_px, WIDTH_PX);
           x++)
        lit[own->row->id * WIDTH_PX + x] = TRUE;
    }
  for (guint32 id = 0; id < self->capture->rows->len; id++)
    {
      ls_matches_light_columns (matches, ls_capture_get_row (self->capture, id), &view, TRUE,
                                columns);
      for (guint x = 0; x < WIDTH_PX; x++)
        g_assert_cmpint (columns[x] != 0, ==, lit[id * WIDTH_PX + x]);
    }
}

static gboolean
is_before (const LsLocatedEvent *own, LsMatchPlace place)
{
  return own->event.start_ns < place.start_ns
         || (own->event.start_ns == place.start_ns && own->id < place.id);
}

static guint64
count_before (Fixture *self, const guint8 *truth, LsMatchPlace place)
{
  guint64 count = 0;

  for (guint i = 0; i < self->events->len; i++)
    count += truth[i] && is_before (&g_array_index (self->events, Plain, i).own, place);
  return count;
}

static void
check_step (Fixture *self, const LsMatches *matches, const guint8 *truth, LsMatchPlace place,
            gboolean is_forward)
{
  guint64 count = ls_matches_count (matches);
  LsLocatedEvent found;
  guint64 number = ls_matches_step (matches, place, is_forward, NULL, &found);

  g_assert_cmpuint (number, ==,
                    count ? (count_before (self, truth, place) + count - !is_forward) % count + 1
                          : 0);
  if (count == 0)
    return;
  g_assert_true (ls_matches_has_event (matches, found.id));
  g_assert_cmpuint (count_before (self, truth, (LsMatchPlace){ found.event.start_ns, found.id }),
                    ==, number - 1);
}

static void
test_matches (Fixture *self, gconstpointer data)
{
  for (int round = 0; round < 40; round++)
    {
      g_autofree guint8 *truth = NULL;
      g_autofree guint8 *outer_truth = NULL;
      g_autoptr (LsMatcher) outer =
          round % 4 == 0 ? invent_matcher (self, NULL, &outer_truth) : NULL;
      g_autoptr (LsMatcher) matcher = invent_matcher (self, outer, &truth);
      g_autoptr (LsMatches) matches = ls_matches_find (self->capture, matcher, NULL);
      const LsLocatedEvent *any =
          &g_array_index (self->events, Plain, below (self, (int) self->events->len)).own;
      guint64 count = 0;

      for (guint i = 0; i < self->events->len; i++)
        {
          count += truth[i] &= outer_truth == NULL || outer_truth[i];
          g_assert_cmpint (
              ls_matches_has_event (matches, g_array_index (self->events, Plain, i).own.id), ==,
              truth[i]);
        }
      g_assert_cmpuint (ls_matches_count (matches), ==, count);
      check_columns (self, matches, truth, (LsRange){ 0, self->capture->duration_ns });
      check_columns (self, matches, truth, invent_range (self));
      check_columns (self, matches, truth, invent_range (self));
      check_step (self, matches, truth, (LsMatchPlace){ any->event.start_ns, any->id }, round % 2);
      check_step (self, matches, truth, (LsMatchPlace){ round % 2 ? G_MAXINT64 : 0 }, round % 2);
    }
}

static void
test_cancel (Fixture *self, gconstpointer data)
{
  g_autofree guint8 *truth = NULL;
  g_autoptr (LsMatcher) matcher = invent_matcher (self, NULL, &truth);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_assert_null (ls_matches_find (self->capture, matcher, cancellable));
}

/* Does not depend on the order of the events. */
static guint64
digest (const GArray *events, const guint8 *truth, LsRange range)
{
  guint64 sum = 0;

  for (guint i = 0; i < events->len; i++)
    {
      const Plain *plain = &g_array_index (events, Plain, i);
      const LsEvent *event = &plain->own.event;

      if ((truth == NULL || truth[i]) && event->start_ns < range.end_ns
          && !ls_span_is_before (event->start_ns, event->end_ns, range.start_ns))
        sum += (g_str_hash (plain->names) + (guint64) plain->objects)
               * (guint64) (1 + MAX (event->start_ns - range.start_ns, 0)
                            + 3 * ls_range_overlap (range, event->start_ns, event->end_ns));
    }
  return sum;
}

static void
test_excerpts (Fixture *self, gconstpointer data)
{
  for (int round = 0; round < 12; round++)
    {
      g_autofree guint8 *truth = NULL;
      g_autoptr (LsMatcher) matcher = invent_matcher (self, NULL, &truth);
      LsScope scope = { self->capture, invent_range (self), NULL, matcher };
      g_autoptr (LsCapture) excerpt = ls_capture_new_excerpt (&(LsExcerptOptions){ scope }, NULL);
      g_autoptr (LsCapture) reopened = excerpt ? ls_test_reopen (excerpt) : NULL;
      g_autoptr (GArray) events = excerpt ? list_events (reopened) : NULL;
      LsCounts expected = ls_counts_compute_in (&scope);
      LsCounts counts = excerpt ? ls_counts_compute (reopened, LS_RANGE_ALL) : (LsCounts){ 0 };

      g_assert_cmpuint (events ? digest (events, NULL, LS_RANGE_ALL) : 0, ==,
                        digest (self->events, truth, scope.range));
      g_assert_cmpuint (counts.slices, ==, expected.slices);
      g_assert_cmpuint (counts.api_calls, ==, expected.api_calls);
      g_assert_cmpuint (counts.samples, ==, expected.samples);
      g_assert_cmpint (counts.gpu_time_ns, ==, expected.gpu_time_ns);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add ("/matches/slices", Fixture, NULL, set_up_slices, test_matches, tear_down);
  g_test_add ("/matches/samples", Fixture, NULL, set_up_samples, test_matches, tear_down);
  g_test_add ("/matches/cancel", Fixture, NULL, set_up_samples, test_cancel, tear_down);
  g_test_add ("/excerpt/slices", Fixture, NULL, set_up_slices, test_excerpts, tear_down);
  g_test_add ("/excerpt/samples", Fixture, NULL, set_up_samples, test_excerpts, tear_down);
  return g_test_run ();
}
