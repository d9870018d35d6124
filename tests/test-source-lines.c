/* Source lines: how they are read, kept and counted. */
#include <string.h>

#include "model/analysis/samples.h"
#include "model/analysis/source/places.h"
#include "model/base/error.h"
#include "model/builder/merge.h"
#include "model/store/native-file.h"
#include "tests/support.h"

#define SEED 5
#define N_SAMPLES 9000
#define MAX_DEPTH 7
#define N_FUNCTIONS 4
#define N_FILES 3 /* the first stands for none */
#define N_NUMBERS 5
#define NS_PER_US 1000

#define SAMPLE "game 7 1.0: 10 cycles:\n"
#define FRAME(name, line) "\t10 " name " (/game)\n  " line "\n"
#define PROFILE                                                                                    \
  SAMPLE FRAME ("draw", "/a/draw.c:4")                                                             \
      FRAME ("main", "main.c:9") "\n" SAMPLE FRAME ("draw", "/a/draw.c:4")                         \
          FRAME ("main", "main.c:12")
#define PROFILE_LINES "draw /a/draw.c:4 2/2; main main.c:9 0/1; main main.c:12 0/1; "

static const struct TextCase
{
  const char *path, *profile, *lines;
} cases[] = {
  { "/lines/stacks", PROFILE, PROFILE_LINES },
  { "/lines/no-stack",
    "    game 7 1.0: 10 cycles:            4010f0 draw+0x1 (/game)\n  draw.c:4\n",
    "draw draw.c:4 1/1; " },
  { "/lines/inlined", SAMPLE "\t10 mix+0x6b\n  mix.h:4 (inlined)\n" FRAME ("draw", "draw.c:25"),
    "mix mix.h:4 1/1; draw draw.c:25 0/1; " },
  { "/lines/unknown",
    SAMPLE FRAME ("a", "[kernel.kallsyms][ffffffff81000cb2]") FRAME ("b", "??:0")
        FRAME ("c", "c.c:99999999999") FRAME ("d", "my dir/C:d.c:3"),
    "a :0 1/1; d my dir/C:d.c:3 0/1; c :0 0/1; b :0 0/1; " },
};

static void
assert_lines (const LsCapture *capture, const char *expected)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  g_autofree LsStackSum *sums = ls_stack_sums_scan (&scope, LS_ANY_SAMPLED_EVENT, NULL);
  g_autoptr (GArray) places =
      ls_places_count (capture, sums, LS_PLACE_FUNCTION | LS_PLACE_LINE, NULL);
  g_autoptr (GString) dump = g_string_new (NULL);

  for (guint i = 0; i < places->len; i++)
    {
      const LsPlace *place = &g_array_index (places, LsPlace, i);

      g_string_append_printf (dump, "%s %s:%u %u/%u; ",
                              ls_capture_get_name (capture, place->function),
                              ls_interner_get (capture->strings, place->file), place->number,
                              (guint) place->self.count, (guint) place->total.count);
    }
  g_assert_cmpstr (dump->str, ==, expected);
}

static void
test_text (gconstpointer data)
{
  const struct TextCase *c = data;
  g_autoptr (LsCapture) capture = ls_test_load (c->profile);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  g_assert_cmpuint (capture->problems->len, ==, 0);
  assert_lines (capture, c->lines);
  assert_lines (reopened, c->lines);
}

static void
test_merge (void)
{
  g_autoptr (LsCapture) base =
      ls_test_load (SAMPLE FRAME ("step", "step.c:1") FRAME ("main", "main.c:12"));
  g_autoptr (LsCapture) added = ls_test_load (PROFILE);
  g_autoptr (LsCapture) merged = NULL;
  g_autoptr (LsCapture) reopened = NULL;

  added->source_time_s = 77;
  g_array_append_val (
      added->program_modules,
      ls_capture_get_label (added, ls_capture_get_stack (added, 1)->function)->category);
  merged = ls_captures_merge (base, added, 0, NULL, NULL);
  reopened = ls_test_reopen (merged);
  assert_lines (reopened,
                "draw /a/draw.c:4 2/2; step step.c:1 1/1; main main.c:12 0/2; main main.c:9 0/1; ");
  g_assert_cmpint (reopened->source_time_s, ==, 77);
  g_assert_cmpstr (
      ls_interner_get (reopened->strings, g_array_index (reopened->program_modules, guint32, 0)),
      ==, "game");
}

/* Checksums pass, since the faults are written as such. */
static void
test_invalid_sections (void)
{
  for (guint fault = 0;; fault++)
    {
      g_autoptr (LsCapture) capture = ls_test_load (PROFILE);
      g_autofree char *path = ls_test_path ("faulty.lanes");
      g_autoptr (GError) error = NULL;
      LsSourceLine *line = &g_array_index (capture->source_lines, LsSourceLine, 1);
      guint32 n_strings = ls_interner_get_count (capture->strings);
      const struct
      {
        guint32 *field, value;
      } faults[] = {
        { &line->file, 0 },
        { &line->file, n_strings },
        { &line->number, 0 },
        { &line->number, G_MAXUINT32 },
        { &g_array_index (capture->stacks, LsStack, 1).line, capture->source_lines->len },
        { (guint32 *) g_array_set_size (capture->program_modules, 1)->data, n_strings },
      };

      if (fault == G_N_ELEMENTS (faults))
        return;
      *faults[fault].field = faults[fault].value;
      g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL));
      g_assert_null (ls_load_path (path, NULL, &error));
      g_assert_error (error, LS_ERROR, LS_ERROR_DAMAGED);
    }
}

typedef struct
{
  LsStackSum self;
  LsStackSum total;
  int last_sample;
} Truth;

typedef struct
{
  LsPlaceParts parts;
  LsRange range;
  Truth places[N_FUNCTIONS][N_FILES][N_NUMBERS];
} Plan;

static void
add_random_sample (Plan *plan, GString *text, GRand *dice, int index)
{
  gboolean is_idle = g_rand_int_range (dice, 0, 10) == 0;
  gboolean is_other_event = g_rand_int_range (dice, 0, 10) == 0;
  LsStackSum sum = { 1, (guint64) g_rand_int_range (dice, 1, 100) };
  gint64 time_ns = (gint64) index * NS_PER_US;
  gboolean counts = !is_idle && !is_other_event && time_ns >= plan->range.start_ns
                    && time_ns < plan->range.end_ns;

  g_string_append_printf (text, "\ngame %d 1.%06d: %u %s:\n", is_idle ? 0 : 7, index,
                          (guint) sum.weight, is_other_event ? "faults" : "cycles");
  for (int level = 0, depth = g_rand_int_range (dice, 1, MAX_DEPTH); level < depth; level++)
    {
      int function = g_rand_int_range (dice, 0, N_FUNCTIONS);
      int file = g_rand_int_range (dice, 0, N_FILES);
      int number = file > 0 ? g_rand_int_range (dice, 1, N_NUMBERS) : 0;
      Truth *truth = &plan->places[plan->parts & LS_PLACE_FUNCTION ? function : 0]
                                  [plan->parts & LS_PLACE_FILE ? file : 0]
                                  [plan->parts & LS_PLACE_NUMBER ? number : 0];

      g_string_append_printf (text, FRAME ("f%d", "s%d.c:%d"), function, file, number);
      if (counts && level == 0)
        ls_stack_sum_add (&truth->self, sum);
      if (counts && truth->last_sample != index + 1)
        ls_stack_sum_add (&truth->total, sum);
      truth->last_sample = index + 1;
    }
}

/* The digit in "f2" or "s2.c". */
static int
get_index (const char *name)
{
  return *name != '\0' ? name[1] - '0' : 0;
}

static void
check_counts (LsPlaceParts parts, GRand *dice)
{
  gint64 start_ns = g_rand_int_range (dice, 0, N_SAMPLES / 3 * NS_PER_US);
  Plan plan = { parts, { start_ns, start_ns + (gint64) N_SAMPLES / 2 * NS_PER_US } };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GArray) events = NULL;
  g_autoptr (GArray) places = NULL;
  g_autofree LsStackSum *sums = NULL;

  for (int i = 0; i < N_SAMPLES; i++)
    add_random_sample (&plan, text, dice, i);
  capture = ls_test_load (text->str);
  events = ls_sampled_events_list (capture);
  sums = ls_stack_sums_scan (&(LsScope){ capture, plan.range },
                             g_array_index (events, LsSampledEvent, 0).label, NULL);
  places = ls_places_count (capture, sums, parts, NULL);
  for (guint i = 0; i < places->len; i++)
    {
      const LsPlace *place = &g_array_index (places, LsPlace, i);
      Truth *truth =
          &plan.places[get_index (ls_capture_get_name (capture, place->function))]
                      [get_index (ls_interner_get (capture->strings, place->file))][place->number];

      g_assert_cmpmem (&place->self, sizeof place->self, &truth->self, sizeof truth->self);
      g_assert_cmpmem (&place->total, sizeof place->total, &truth->total, sizeof truth->total);
      g_assert_true (i == 0 || place[-1].self.weight >= place->self.weight);
      truth->total.count = 0;
    }
  for (int i = 0; i < N_FUNCTIONS * N_FILES * N_NUMBERS; i++)
    g_assert_cmpuint (
        plan.places[i / (N_FILES * N_NUMBERS)][i / N_NUMBERS % N_FILES][i % N_NUMBERS].total.count,
        ==, 0);
}

static void
test_counts (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);

  check_counts (LS_PLACE_LINE, dice);
  check_counts (LS_PLACE_FUNCTION | LS_PLACE_FILE, dice);
  check_counts (LS_PLACE_FUNCTION | LS_PLACE_LINE, dice);
}

static void
assert_report (const char *option, const char *value, int status, const char *rows)
{
  g_autoptr (GBytes) profile = ls_test_quote (PROFILE);
  g_autofree char *path = ls_test_write_file ("profile.txt", profile);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  g_assert_cmpint (ls_test_run ((const char *[]){ g_getenv ("CLI"), "lines", path, "--csv", option,
                                                  value, NULL },
                                &out, &err),
                   ==, status);
  g_assert_cmpstr (status == 0 ? strchr (out, '\n') + 1 : out, ==, rows);
}

static void
test_command (void)
{
  g_autoptr (GBytes) code = ls_test_quote ("\n\n\n  paint ();\n");
  g_autofree char *path = ls_test_write_file ("draw.c", code);
  g_autofree char *folder = g_path_get_dirname (path);

  assert_report ("--limit", "1", 0, "2,2,20,20,game,/a/draw.c,4,draw\n");
  assert_report ("--function", "main", 0,
                 "0,1,0,10,game,main.c,9,main\n0,1,0,10,game,main.c,12,main\n");
  assert_report ("--filter", "-draw", 0, "");
  assert_report ("--source-folder", folder, 0,
                 "2,2,20,20,game,/a/draw.c,4,draw,\"paint "
                 "();\"\n0,1,0,10,game,main.c,9,main,\n0,1,0,10,game,main.c,12,main,\n");
  assert_report ("--function", "absent", 2, "");
  assert_report ("--event", "absent", 2, "");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_text);
  g_test_add_func ("/lines/merge", test_merge);
  g_test_add_func ("/lines/invalid-sections", test_invalid_sections);
  g_test_add_func ("/lines/counts", test_counts);
  g_test_add_func ("/lines/command", test_command);
  return g_test_run ();
}
