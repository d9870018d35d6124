/* Reading Chrome JSON on every core, with and without vector instructions, against reading it one
 * event at a time. The saved files must be equal to the byte. */
#include "model/base/crew.h"
#include "model/import/chrome/relay.h"
#include "model/store/native-file.h"
#include "tests/support.h"
#include "tests/trace-generator.h"

#define N_TASKS 2000

static GBytes *
convert (GBytes *text, LsRelayKind kind)
{
  g_autofree char *path = ls_test_path ("saved.lanes");
  g_autoptr (LsCapture) capture = NULL;

  ls_chrome_relay_choose (kind);
  capture = ls_test_load_bytes (text);
  g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL));
  return ls_test_read_file (path);
}

static void
check_kinds (GBytes *text)
{
  g_autoptr (GBytes) plain = convert (text, LS_RELAY_NONE);
  g_autoptr (GBytes) portable = convert (text, LS_RELAY_PORTABLE);
  g_autoptr (GBytes) fastest = convert (text, LS_RELAY_FASTEST);

  g_assert_true (g_bytes_equal (portable, plain));
  g_assert_true (g_bytes_equal (fastest, plain));
}

static void
test_generated (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) text = ls_generate_trace_bytes (&(LsTraceShape){ 60000, 2, 300, 1 }, &truth);

  check_kinds (text);
}

/* One of @choices, which are parted by bars; mostly the first or the second. */
static void
append_choice (GString *text, GRand *random, const char *choices)
{
  g_auto (GStrv) parts = g_strsplit (choices, "|", 0);
  int count = (int) g_strv_length (parts);

  g_string_append (text,
                   parts[g_rand_int_range (
                       random, 0, g_rand_int_range (random, 0, 4) == 0 ? count : MIN (count, 2))]);
}

static void
append_time (GString *text, GRand *random)
{
  g_string_append_printf (text, "%d", g_rand_int_range (random, 9000, 11000));
  append_choice (text, random,
                 ".125|.500||.5|.25|.0004|.0005|.|e1|.5e-1|000000.001|00000000000|000000000000|"
                 "0000000000000000000000000000000000|x|-");
}

static void
append_event (GString *text, GRand *random)
{
  static const char *const members[] = {
    "'name':'a'|'name':'Physics::Step'|'name':''|'name':'q\\'q'|'name':'Total "
    "Frontend'|'name':7|'name' : 'a'|'name':'a name that is longer than thirty-two "
    "bytes'|'name':'a name that is longer than thirty-two bytes too'|'name':{'ph':1}|'s':'t'",
    "'cat':'c'|'tts':3|'cat':'kernel'|'cat':'Runtime'|'cat':'Trace'|'cat':''|'cat':\n "
    "'cuda_sync'|'bind_id':4,'flow_out':true",
    "'pid':1,'tid':2|'pid':1,'tid':22|'pid':'1','tid':'2'|'pid':12,'tid':2|'tid':2|'pid':1.5,'tid':"
    "-2|'pid':1,'tid':'stream 7'|'pid':1 ,'tid':140737353971456|'pid':1,'tid':2,'tid':3",
    "'tdur':1|'args':{'n':1}|'args':{}|'args':null|'args':{'correlation':5}|'args':{ 'correlation' "
    ": 6, "
    "}|'args':{'correlation':null}|'args':{'list':[{'ph':'X'},{'ph':'X','ts':1}]}|'args':{'avg "
    "ms':2}",
  };

  append_choice (text, random, "{'ph':|{'ph':|{ 'ph': |{'tts':1,'ph':");
  append_choice (text, random, "'X'|'X'|'B'|'B'|'E'|'E'|'i'|'C'|'?'|'XX'|1");
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    append_choice (g_string_append_c (text, ','), random, members[i]);
  append_time (g_string_append (text, ",'ts':"), random);
  append_choice (text, random,
                 ",'dur':1.5|,'dur':12.125||,'dur':0|,'dur':-1|,'dur':null|,'dur':'2'|,'dur':"
                 "3999999999999999|,'dur':1,");
  append_choice (text, random, "},\n|},|}\n|} ,, ");
}

/* Each has several windows of text, and all but the first have damage. */
static void
test_awkward (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int n_faults = 0; n_faults < 30; n_faults = 3 * n_faults + 1)
    {
      g_autoptr (GString) text = g_string_new ("{'traceEvents':[");
      g_autoptr (GBytes) bytes = NULL;

      for (int i = 0; i < 12000; i++)
        {
          append_event (text, random);
          if (n_faults > 0 && i == 7000)
            g_string_append (text, "],'more':[{'ph':'X','ts':1},{'ph':'X','ts':2}]}\n[");
        }
      for (int i = 0; i < n_faults; i++)
        text->str[g_rand_int_range (random, 100, (int) text->len)] = "'{}[:"[i % 5];
      bytes =
          ls_test_quote (g_string_append (text, n_faults == 0 ? "]}" : "{'ph':'X','ts':1")->str);
      check_kinds (bytes);
    }
}

static void
square (gpointer owner, gpointer task, guint seat)
{
  g_assert_cmpuint (seat, <, LS_CREW_MAX_SEATS);
  *(int *) task *= *(int *) task;
}

static void
collect (gpointer results, gpointer task)
{
  g_array_append_vals (results, task, 1);
}

static void
test_crew_keeps_order (void)
{
  static const LsTaskClass class = { square, collect };
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (LsCrew) crew = ls_crew_new ();
  int tasks[N_TASKS];

  for (int i = 0; i < N_TASKS; i++)
    {
      tasks[i] = i;
      ls_crew_push (crew, &class, results, &tasks[i]);
    }
  ls_crew_wait (crew);
  g_assert_cmpuint (results->len, ==, N_TASKS);
  for (int i = 0; i < N_TASKS; i++)
    g_assert_cmpint (g_array_index (results, int, i), ==, (gint64) i * i);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/relay/generated", test_generated);
  g_test_add_func ("/relay/awkward", test_awkward);
  g_test_add_func ("/relay/crew-keeps-order", test_crew_keeps_order);
  return g_test_run ();
}
