/* The post: what it says, how it shortens names, and that names stay text in each markup. */
#include <string.h>

#include "model/base/short-name.h"
#include "model/base/text.h"
#include "model/post/post.h"
#include "tests/awkward-names.h"

#define POST_ELEMENTS "table thead tbody tr th td p h3 strong ul ol li br details summary"
#define FSI "\xe2\x81\xa8" /* NOLINT(misc-misleading-bidirectional) */
#define PDI "\xe2\x81\xa9"

static const struct NameCase
{
  const char *path;
  const char *name;
  gsize room;
  const char *expected;
} name_cases[] = {
  { "/post/short/fits", "void a::b(int)", 20, "void a::b(int)" },
  { "/post/short/parameters", "void ns::draw(std::function<void (int)>, float) const", 20,
    "ns::draw" },
  { "/post/short/arguments", "void at::kernel<4, at::native::Add<float> >(int)", 30,
    "at::kernel<4, Add<float> >" },
  { "/post/short/namespaces", "a::(anonymous namespace)::bb::Scene::draw(int)", 12, "Scene::draw" },
  { "/post/short/nesting", "ns::run<Outer<Inner<long, long, long>>, 2>", 24,
    "ns::run<Outer<…>, 2>" },
  { "/post/short/method", "std::vector<Particle, std::allocator<Particle> >::push_back(T&&)", 28,
    "std::vector<…>::push_back" },
  { "/post/short/operator", "std::ostream::operator<<(some::very::long_type)", 26,
    "std::ostream::operator<<" },
  { "/post/short/call-operator", "ns::Functor<long, long, long>::operator()(int)", 28,
    "ns::Functor<…>::operator()" },
  { "/post/short/unbalanced", "a::b>>>)))<<<<<<<<<<<<", 12, "a::b>>>)))<…" },
  { "/post/short/path", "torch/nn/modules/module.py(17): call", 30,
    "…/modules/module.py(17): call" },
  { "/post/short/java", "org/mozilla/Runtime:.set(Ljava/lang/String;)", 20,
    "…/Runtime:.set(Ljava…" },
  { "/post/short/kernel", "sendRecv(ArgsStorage<(unsigned long)4096>)", 20, "sendRecv" },
  { "/post/short/words", "描画パスの準備をする", 4, "描画パス…" },
};

static void
test_short_name (gconstpointer data)
{
  const struct NameCase *c = data;
  g_autofree char *name = ls_name_dup_short_path (c->name, c->room);

  g_assert_cmpstr (name, ==, c->expected);
}

static void
test_any_name_fits (void)
{
  static const char *const pieces[] = { "a",
                                        "::",
                                        "<",
                                        ">",
                                        "(",
                                        ")",
                                        "operator",
                                        " ",
                                        "/",
                                        "é",
                                        "\xff",
                                        "void ",
                                        "(anonymous namespace)::" };
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (int i = 0; i < 5000; i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      g_autofree char *cut = NULL;
      g_autofree char *unlike = NULL;

      for (int n = g_rand_int_range (random, 0, 40); n > 0; n--)
        g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      cut = ls_name_dup_short_path (name->str, 12);
      unlike = ls_name_dup_short_unlike (name->str, "a::è", 12);
      ls_assert_printable (cut);
      ls_assert_printable (unlike);
      g_assert_cmpint (g_utf8_strlen (cut, -1), <=, 13);
      g_assert_cmpint (g_utf8_strlen (unlike, -1), <=, 13);
    }
}

static const LsPartColumn columns[] = { { "N" }, { "Name", LS_CELLS_NAMES }, { "Size" } };

static void
add_row (LsDocument *document, const char *name)
{
  ls_document_take_row (document, (char *[]){ g_strdup ("10"), g_strdup (name), g_strdup ("2") });
}

static const struct MarkupCase
{
  const char *path;
  LsMarkup markup;
  const char *expected;
} markup_cases[] = {
  { "/post/markup/text", LS_MARKUP_TEXT,
    "Slow “a|b”.\n\nTop\n   GPU: @x [b]\n    N  Name  Size\n   10  描画     2\n   10  " FSI "של" PDI
    "       2\n"
    "1. T\n   Why\n   How\n\nMore\n   - y\n" },
  { "/post/markup/markdown", LS_MARKUP_MARKDOWN,
    "**Slow `a|b`.**\n\n### Top\n\n- **GPU:** `@x` \\[b\\]\n\n|  N | Name   | Size "
    "|\n|---:|--------|-----:|\n| 10 | `描画` |    2 |\n"
    "| 10 | `" FSI "של" PDI "`   |    2 |\n\n1. **T**  \n   Why  \n   "
    "How\n\n<details><summary>Rest</summary>\n\n**More**\n\n- \\- y\n\n</details>\n" },
  { "/post/markup/bbcode", LS_MARKUP_BBCODE,
    "[b]Slow “a|b”.[/b]\n\n[b][u]Top[/u][/b]\n[b]GPU:[/b] [i]@[/i]x ⟦b⟧\n[code]N   Name  Size\n10  "
    "描画     2\n10  " FSI "של" PDI "       2[/code]\n"
    "[b]1. T[/b]\nWhy\nHow\n\n[quote][b][u]More[/u][/b]\n• - y\n[/quote]\n" },
};

static void
test_markup (gconstpointer data)
{
  const struct MarkupCase *c = data;
  g_autoptr (LsDocument) document = ls_document_new (NULL);
  g_autofree char *text = NULL;

  ls_document_add (document, LS_PART_LEAD, "Slow “a|b”.");
  ls_document_add (document, LS_PART_HEADING, "Top");
  ls_document_add_fact (document, "GPU", "@x [b]");
  ls_document_add_table (document, columns, G_N_ELEMENTS (columns));
  add_row (document, "描画");
  add_row (document, "של");
  ls_document_add_point (document, "T", "Why", "How");
  ls_document_add (document, LS_PART_FOLD, "Rest");
  ls_document_add (document, LS_PART_HEADING, "More");
  ls_document_add (document, LS_PART_ITEM, "- y");
  text = ls_document_write (document, c->markup);
  g_assert_cmpstr (text, ==, c->expected);
}

static void
test_names_stay_apart (void)
{
  g_autoptr (LsDocument) document = ls_document_new (NULL);
  g_autofree char *stem = g_strnfill (200, 'k');
  g_autofree char *one = g_strconcat (stem, "_tile64_end", NULL);
  g_autofree char *other = g_strconcat (stem, "_tile32_end", NULL);
  g_autofree char *text = NULL;

  ls_document_add_table (document, columns, G_N_ELEMENTS (columns));
  add_row (document, one);
  add_row (document, other);
  text = ls_document_write (document, LS_MARKUP_TEXT);
  g_assert_nonnull (strstr (text, "kkk…tile32_end"));
}

static char *
dup_without (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, "", 0, NULL);
}

/* Whatever starts a line or fills a cell, the reader must get just those characters. */
static void
test_markdown_is_faithful (void)
{
  for (const char *const *name = ls_awkward_names; *name != NULL; name++)
    {
      g_autoptr (LsDocument) document = ls_document_new (NULL);
      g_autofree char *line = ls_text_dup_line (*name, 0);
      g_autofree char *escaped = g_markup_escape_text (line, -1);
      g_autofree char *expected =
          g_strconcat (escaped, escaped, escaped, "NNameSize10", escaped, "2", NULL);
      g_autofree char *markdown = NULL;
      g_autofree char *html = NULL;
      g_autofree char *shown = NULL;

      ls_document_add (document, LS_PART_LEAD, *name);
      ls_document_add (document, LS_PART_PARAGRAPH, *name);
      ls_document_add (document, LS_PART_ITEM, *name);
      ls_document_add_table (document, columns, G_N_ELEMENTS (columns));
      add_row (document, *name);
      markdown = ls_document_write (document, LS_MARKUP_MARKDOWN);
      html = ls_test_render_markdown (markdown);
      if (html == NULL)
        {
          g_test_skip ("cmark-gfm is not installed");
          return;
        }
      ls_assert_only_elements (html, "table thead tbody tr th td p strong ul li");
      shown = dup_without (html, "<[^>]*>|\\n|\\p{Cf}");
      g_assert_cmpstr (shown, ==, expected);
    }
}

static LsPost *
summarize (const char *path, LsRange range, const char *filter_text, LsPostStyle style,
           GCancellable *cancellable)
{
  g_autoptr (LsCapture) capture = ls_load_path (path, &(LsLoadOptions){ 0 }, NULL);
  g_autoptr (LsFilter) filter = ls_filter_parse (filter_text, NULL, NULL);
  LsScope scope = { capture, range, NULL, filter ? ls_matcher_new (capture, filter) : NULL };
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&scope, NULL, NULL, cancellable);
  LsPost *post =
      ls_post_new_summary (&(LsPostSubject){ &scope, path, path, filter_text }, inquiry, style);

  g_clear_pointer (&scope.matcher, ls_matcher_unref);
  return post;
}

static LsPost *
compare (const char *a_path, const char *b_path, LsPostStyle style)
{
  g_autoptr (LsCapture) a = ls_load_path (a_path, &(LsLoadOptions){ 0 }, NULL);
  g_autoptr (LsCapture) b = ls_load_path (b_path, &(LsLoadOptions){ 0 }, NULL);
  LsPairWish wish = { { { a, LS_RANGE_ALL }, { b, LS_RANGE_ALL } },
                      .source = LS_N_COMPARE_SOURCES,
                      .norm = LS_N_NORMS };
  const LsPostSubject subjects[] = { { &wish.scopes[0], a_path, a_path },
                                     { &wish.scopes[1], b_path, b_path } };
  g_autoptr (LsPair) pair = ls_pair_new (&wish, NULL);
  g_autoptr (LsDifferences) differences = ls_differences_new (pair, NULL);
  g_autoptr (LsPairVerdict) verdict = ls_pair_verdict_new (pair, differences, NULL);

  return ls_post_new_comparison (subjects, pair, differences, verdict, LS_POST_DIFFERENCES, style);
}

/* Takes the tags in turn, as a forum would: all must be ours, and close in order. */
static void
assert_safe_bbcode (const char *text)
{
  g_autofree char *prose = dup_without (text, "\\[code\\][^[]*\\[/code\\]");
  g_autofree char *rest = g_strdup (prose);

  for (int depth = 0; depth < 3; depth++)
    {
      g_autofree char *outer = rest;

      rest = dup_without (outer, "\\[(b|i|u|quote)\\][^][]*\\[/\\1\\]");
    }
  g_assert_null (strpbrk (rest, "[]"));
  g_assert_false (g_regex_match_simple ("@\\w|://|www\\.|:[A-Za-z()|]", prose, 0, 0));
}

static void
assert_safe (const LsPost *post, LsMarkup markup)
{
  g_autofree char *html =
      markup == LS_MARKUP_MARKDOWN ? ls_test_render_markdown (post->text) : NULL;

  ls_assert_printable (post->text);
  if (html != NULL)
    ls_assert_only_elements (html, POST_ELEMENTS);
  if (markup == LS_MARKUP_BBCODE)
    assert_safe_bbcode (post->text);
}

static void
test_awkward_names (void)
{
  for (const char *const *name = ls_awkward_names; *name != NULL; name++)
    for (LsMarkup markup = 0; markup < LS_N_MARKUPS; markup++)
      {
        g_autofree char *a = ls_awkward_write_trace (ls_awkward_get_blend (), *name, 1);
        g_autofree char *b = ls_awkward_write_trace ("b", *name, 2);
        g_autofree char *term = ls_filter_dup_term ("name", *name);
        g_autoptr (LsPost) summary =
            summarize (a, LS_RANGE_ALL, term, (LsPostStyle){ markup }, NULL);
        g_autoptr (LsPost) comparison = compare (a, b, (LsPostStyle){ markup });

        assert_safe (summary, markup);
        assert_safe (comparison, markup);
      }
}

static void
assert_says (const LsPost *post, const char *const *phrases)
{
  g_autoptr (GRegex) spaces = g_regex_new ("\\s+", 0, 0, NULL);
  g_autofree char *text = g_regex_replace_literal (spaces, post->text, -1, 0, " ", 0, NULL);

  for (const char *at = text; *phrases != NULL; phrases++)
    if ((at = strstr (at, *phrases)) == NULL)
      g_error ("“%s” is not in its place in: %s", *phrases, post->text);
}

static void
test_summary (void)
{
  g_autofree char *path = ls_awkward_write_trace ("game.json", "Zen", 1);
  g_autoptr (LsPost) whole = summarize (path, LS_RANGE_ALL, "", (LsPostStyle){ 0 }, NULL);
  g_autoptr (LsPost) part =
      summarize (path, (LsRange){ 0, 20040000 }, "sync", (LsPostStyle){ 0 }, NULL);

  assert_says (
      whole, (const char *[]){ "CPU-bound",
                               "Capture: “game.json” (Chrome trace JSON, 270.5 ms)",
                               "Range: the whole capture",
                               "CPU: Zen",
                               "GPU at work: Zen",
                               "GPU driver: Zen",
                               "Lanescope: ",
                               "Findings 1. ",
                               "Next: ",
                               "Stutters 24 88.7 25.0 11.27 ms 10.02 ms 40.02 ms 1",
                               "On the CPU: not measured",
                               "Hotspots on the CPU Self Total Count Name 265.1 ms 270.0 ms 24 Zen",
                               "24 ProfilerStep#N",
                               "Hotspots on the GPU",
                               "3.60 ms 3.60 ms 24 Zen",
                               "Waits",
                               "4.80 ms 24 200.0 µs Zen",
                               "cudaStreamSynchronize Zen",
                               "It cannot answer",
                               NULL });
  assert_says (part,
               (const char *[]){
                   "Range: 0 ms to 20.04 ms (20.04 ms)", "Filter: “sync”", "Stutters 2 ",
                   "Name 400.0 µs 400.0 µs 2 cudaStreamSynchronize Hotspots on the GPU None match",
                   NULL });
}

static void
test_not_measured (void)
{
  g_autofree char *log_path = ls_awkward_write_frame_log ("log.csv", "game.exe");
  g_autofree char *samples_path = ls_awkward_write_samples ("samples", "u");
  g_autoptr (LsPost) log = summarize (log_path, LS_RANGE_ALL, "", (LsPostStyle){ 0 }, NULL);
  g_autoptr (LsPost) samples = summarize (samples_path, LS_RANGE_ALL, "", (LsPostStyle){ 0 }, NULL);

  assert_says (log, (const char *[]){ "GPU: not recorded", "100.0", "Hotspots were not measured",
                                      "Waits were not measured", NULL });
  assert_says (samples,
               (const char *[]){ "Hotspots in samples of “cycles:u”", "100.0 % 100.0 % 133 u.so u",
                                 "Frames were not measured", NULL });
}

static void
test_comparison (void)
{
  g_autofree char *a = ls_awkward_write_trace ("a.json", "Zen", 1);
  g_autofree char *b = ls_awkward_write_trace ("b.json", "Zen", 2);
  g_autofree char *other = ls_awkward_write_trace ("c.json", "Arc", 1);
  g_autoptr (LsPost) slower = compare (a, b, (LsPostStyle){ 0 });
  g_autoptr (LsPost) moved = compare (a, other, (LsPostStyle){ 0 });

  assert_says (
      slower, (const char *[]){ "slower per frame", "Figures are per frame.", "A: “a.json”",
                                "B: “b.json”", "GPU: Zen", "Lanescope: ", "Zen: “Zena” → “Zenb”",
                                "Mean 11.27 ms 22.52 ms +11.25 ms", "Largest changes in CPU slices",
                                "+11.25 ms +101.9", "1 Zen", NULL });
  assert_says (moved, (const char *[]){ "GPU: “Zen” → “Arc”", "gone 1 → 0 Zen", NULL });
}

/* The home is so long a way from the name's end that shortening first would leave the user bare. */
static void
test_anonymity (void)
{
  g_autofree char *a = ls_awkward_write_trace (
      "jdoe42.json", "/home/jdoe42/projects/renderer/src/passes/shadows/cascade.py: run", 1);
  g_autofree char *b = ls_awkward_write_trace ("b.json", "C:\\Users\\mrossi7\\game.exe", 2);
  g_autoptr (LsPost) open = summarize (a, LS_RANGE_ALL, "", (LsPostStyle){ 0 }, NULL);

  g_assert_nonnull (strstr (open->text, "/home/jdoe42"));
  g_assert_null (open->removed);
  for (LsMarkup markup = 0; markup < LS_N_MARKUPS; markup++)
    {
      g_autoptr (LsPost) summary =
          summarize (a, LS_RANGE_ALL, "jdoe42", (LsPostStyle){ markup, TRUE }, NULL);
      g_autoptr (LsPost) comparison = compare (a, b, (LsPostStyle){ markup, TRUE });

      g_assert_null (strstr (summary->text, "jdoe"));
      g_assert_null (strstr (comparison->text, "jdoe"));
      g_assert_null (strstr (comparison->text, "mrossi"));
      g_assert_nonnull (strstr (summary->text, "cascade.py"));
      g_assert_nonnull (strstr (summary->removed, "jdoe42"));
      g_assert_nonnull (comparison->removed);
    }
}

static void
test_cancelled (void)
{
  g_autofree char *path = ls_awkward_write_trace ("a.json", "Zen", 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_assert_null (
      summarize (path, LS_RANGE_ALL, "Zen", (LsPostStyle){ LS_MARKUP_TEXT, TRUE }, cancellable));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (name_cases, test_short_name);
  LS_TEST_ADD_CASES (markup_cases, test_markup);
  g_test_add_func ("/post/any-name-fits", test_any_name_fits);
  g_test_add_func ("/post/names-stay-apart", test_names_stay_apart);
  g_test_add_func ("/post/markdown-is-faithful", test_markdown_is_faithful);
  g_test_add_func ("/post/awkward-names", test_awkward_names);
  g_test_add_func ("/post/summary", test_summary);
  g_test_add_func ("/post/not-measured", test_not_measured);
  g_test_add_func ("/post/comparison", test_comparison);
  g_test_add_func ("/post/anonymity", test_anonymity);
  g_test_add_func ("/post/cancelled", test_cancelled);
  return g_test_run ();
}
