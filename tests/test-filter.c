/* The filter language: what texts mean, and what is wrong with others. */
#include <string.h>

#include "model/query/filter.h"
#include "model/query/matches.h"
#include "tests/support.h"

static const char trace[] =
    "[{'ph':'M','pid':5,'name':'process_name','args':{'name':'game'}},"
    "{'ph':'M','pid':5,'tid':12,'name':'thread_name','args':{'name':'Main'}},"
    "{'ph':'B','pid':5,'tid':12,'ts':0,'name':'Game::tick','args':{'data':{'url':'http://A.b'}}},"
    "{'ph':'E','pid':5,'tid':12,'ts':2000,'args':{'External id':17}},"
    "{'ph':'X','pid':5,'tid':12,'ts':1,'dur':50,'name':'vkCmdDraw','args':{'n':7,'a.b':true}},"
    "{'ph':'X','pid':5,'tid':1234,'ts':0,'dur':1000,'name':'std::vector<int>::operator-'},"
    "{'ph':'X','pid':5,'tid':1234,'ts':1,'dur':10,'name':'ÄRGER or \\'x\\'\\\\','cat':'io'},"
    "{'ph':'X','pid':5,'tid':1234,'ts':20,'dur':10,'name':'thread::run(int)','args':{'n':70}},"
    "{'ph':'X','pid':0,'tid':7,'ts':60,'dur':5,'name':'aten::mm','cat':'kernel'},"
    "{'ph':'C','pid':5,'ts':0,'name':'Heap','args':{'value':1}}]";

/* Each event stands for itself by the first letter of its name; "H" is the counter's point. */
static const struct Meaning
{
  const char *text;
  const char *matches;
} meanings[] = {
  { "TICK", "G" },
  { "Game::tick", "G" },
  { "aten::mm", "a" },
  { "std::vector<int>", "s" },
  { "operator-", "s" },
  { "thread::run", "t" },
  { "(run(int))", "t" },
  { "ärger", "E" },
  { "/^ärg/", "E" },
  { "\"er or \\\"x\\\"\\\\\"", "E" },
  { "\"or\"", "Es" },
  { "/^(vk|aten)/", "av" },
  { "/\\/|tick/", "G" },
  { "-::", "EHv" },
  { "--tick", "G" },
  { ":: int", "st" },
  { ":: AND int", "st" },
  { "tick or :: run", "Gt" },
  { "(tick or run) int", "t" },
  { "tick or(mm)", "Ga" },
  { "-(:: or vk)", "EH" },
  { "lanes:gpu", "" },
  { "name:heap", "H" },
  { "name=Game::tick", "G" },
  { "name=game::tick", "" },
  { "name=Game", "" },
  { "name=/^game/", "" },
  { "lane:gpu", "a" },
  { "lane:api", "v" },
  { "lane:\"vulkan calls\"", "v" },
  { "lane:main", "Gv" },
  { "lane=Main", "G" },
  { "thread:12", "Gv" },
  { "thread:mai", "Gv" },
  { "thread:/^123/", "Est" },
  { "process:gam", "EGHstv" },
  { "process:0", "a" },
  { "module:vulkan", "v" },
  { "module=game", "EGHst" },
  { "cat:IO", "E" },
  { "dur>1ms", "G" },
  { "dur>=1ms", "Gs" },
  { "dur < 10us", "a" },
  { "dur<=0.01ms", "Eat" },
  { "dur=50µs", "v" },
  { "-dur>0", "H" },
  { "arg.n:7", "v" },
  { "arg.n>7", "t" },
  { "arg.n<=7", "v" },
  { "arg.n:/^7/", "tv" },
  { "arg.data.url:a.B", "G" },
  { "arg.data.url=a.B", "" },
  { "arg.\"External id\":17", "G" },
  { "arg.a.b:true", "v" },
  { "arg.url:http", "" },
};

static const struct Mistake
{
  const char *text;
  int column;
  const char *fault;
} mistakes[] = {
  { "a \"b c", 3, "\"b c" },
  { "é /b", 3, "/b" },
  { "a /[/", 3, "/[/" },
  { "/usr/lib", 6, "l" },
  { "\"a\"b", 4, "b" },
  { "\"a\\", 1, "\"a\\" },
  { "(a (b)", 1, "(" },
  { "a)", 2, ")" },
  { ")", 1, ")" },
  { "()", 1, "(" },
  { "a or", 3, "or" },
  { "or a", 1, "or" },
  { "a and or b", 7, "or" },
  { "a - b", 3, "-" },
  { "lane:", 1, "lane:" },
  { "lane: gpu", 1, "lane:" },
  { "dur>", 1, "dur>" },
  { "dur>5", 5, "5" },
  { "dur>-1ms", 5, "-1ms" },
  { "dur:1ms", 1, "dur:1ms" },
  { "arg.n", 1, "arg.n" },
  { "arg.:1", 1, "arg." },
  { "arg.n>x", 1, "arg.n>x" },
  { "a\xff", 2, "\xff" },
  { "/(*LIMIT_MATCH=999999999)a/", 1, "/(*LIMIT_MATCH=999999999)a/" },
};

static int
compare_letters (gconstpointer a, gconstpointer b)
{
  return *(const char *) a - *(const char *) b;
}

static char *
dup_letters (LsCapture *capture, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LsFilter) filter = ls_filter_parse (text, NULL, &error);
  g_autoptr (LsMatcher) matcher = NULL;
  g_autoptr (LsMatches) matches = NULL;
  GString *letters = g_string_new (NULL);

  g_assert_no_error (error);
  matcher = ls_matcher_new (capture, filter);
  matches = ls_matches_find (capture, matcher, NULL);
  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);
      g_autoptr (GArray) events = ls_test_list_events (row);

      for (guint32 i = 0; i < events->len; i++)
        {
          const char *name =
              row->role == LS_ROW_VALUES
                  ? row->lane->name
                  : ls_capture_get_name (capture, g_array_index (events, LsEvent, i).label);

          if (ls_matches_has_event (matches, ls_event_id (row, i)))
            g_string_append_c (letters, g_ascii_isalpha (*name) ? *name : 'E');
        }
    }
  qsort (letters->str, letters->len, 1, compare_letters);
  return g_string_free (letters, FALSE);
}

static void
assert_matches (LsCapture *capture, const char *text, const char *expected)
{
  g_autofree char *letters = dup_letters (capture, text);

  g_test_message ("%s", text);
  g_assert_cmpstr (letters, ==, expected);
}

static void
test_meanings (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (trace);

  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    assert_matches (capture, meanings[i].text, meanings[i].matches);
}

static void
test_mistakes (void)
{
  for (const struct Mistake *mistake = mistakes; mistake < mistakes + G_N_ELEMENTS (mistakes);
       mistake++)
    {
      g_autofree char *column = g_strdup_printf ("column %d.", mistake->column);
      g_autofree char *underlined = NULL;
      g_autoptr (GError) error = NULL;
      LsTextSpan fault;

      g_assert_null (ls_filter_parse (mistake->text, &fault, &error));
      underlined = g_strndup (mistake->text + fault.start, fault.end - fault.start);
      g_assert_cmpstr (underlined, ==, mistake->fault);
      g_assert_nonnull (strstr (error->message, column));
    }
}

static gboolean
is_refused (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LsFilter) filter = ls_filter_parse (text, NULL, &error);

  return error != NULL;
}

static void
test_limits (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (
      "[{'ph':'X','ts':0,'dur':1,'name':'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!'}]");
  g_autoptr (LsFilter) runaway = ls_filter_parse ("/^(a+)+$/", NULL, NULL);
  g_autoptr (LsMatcher) matcher = ls_matcher_new (capture, runaway);
  g_autoptr (LsMatches) matches = ls_matches_find (capture, matcher, NULL);
  g_autofree char *deep = g_strnfill (100000, '(');
  g_autoptr (GString) wide = g_string_new (NULL);

  g_assert_false (ls_matcher_check (matcher, NULL));
  g_assert_false (is_refused (" \t"));
  g_assert_true (is_refused (deep));
  for (int i = 0; i < LS_FILTER_MAX_TERMS; i++)
    g_string_append (wide, "a ");
  g_assert_false (is_refused (wide->str));
  g_assert_true (is_refused (g_string_append (wide, "a")->str));
}

/* Any text is either a filter or has a fault that lies inside it. */
static void
test_any_text (void)
{
  static const char *const pieces[] = { " ", "(",   ")", "-", "\"", "/",   "\\",   "or",  "and",
                                        "é", "dur", ">", "=", ":",  "1ms", "arg.", "lane" };
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (int round = 0; round < 20000; round++)
    {
      g_autoptr (GString) pieced = g_string_new (NULL);
      g_autofree char *text = NULL;
      g_autoptr (LsFilter) filter = NULL;
      g_autoptr (GError) error = NULL;
      LsTextSpan fault;

      for (int i = g_rand_int_range (dice, 1, 9); i > 0; i--)
        g_string_append (pieced, pieces[g_rand_int_range (dice, 0, G_N_ELEMENTS (pieces))]);
      text = g_strdup (pieced->str);
      filter = ls_filter_parse (text, &fault, &error);
      g_assert_true (error ? fault.start < fault.end && fault.end <= pieced->len
                           : filter != NULL || *g_strstrip (text) == '\0');
    }
}

static void
test_written_terms (void)
{
  static const char *const narrowings[][4] = {
    { "", "a", "a", "-a" },
    { "a or b", "c d", "(a or b) c d", "(a or b) -(c d)" },
    { "a b", "c or d", "a b (c or d)", "a b -(c or d)" },
    { "(a or b)", "(c d)", "(a or b) (c d)", "(a or b) -(c d)" },
  };
  g_autoptr (LsCapture) capture = ls_test_load (trace);
  g_autofree char *awkward = ls_filter_dup_term ("name", "ÄRGER or \"x\"\\");
  g_autofree char *thread =
      ls_filter_dup_lane_term (ls_test_find_event (capture, "Game::tick").row->lane);
  g_autofree char *calls =
      ls_filter_dup_lane_term (ls_test_find_event (capture, "vkCmdDraw").row->lane);
  g_autofree char *stream =
      ls_filter_dup_lane_term (ls_test_find_event (capture, "aten::mm").row->lane);

  assert_matches (capture, awkward, "E");
  assert_matches (capture, thread, "Gv");
  assert_matches (capture, calls, "v");
  assert_matches (capture, stream, "a");
  for (gsize i = 0; i < G_N_ELEMENTS (narrowings); i++)
    for (int excludes = FALSE; excludes <= TRUE; excludes++)
      {
        g_autofree char *text =
            ls_filter_dup_narrowed (narrowings[i][0], narrowings[i][1], excludes);

        g_assert_cmpstr (text, ==, narrowings[i][2 + excludes]);
      }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/filter/meanings", test_meanings);
  g_test_add_func ("/filter/mistakes", test_mistakes);
  g_test_add_func ("/filter/limits", test_limits);
  g_test_add_func ("/filter/any-text", test_any_text);
  g_test_add_func ("/filter/written-terms", test_written_terms);
  return g_test_run ();
}
