/* Names from a capture stay text in every command's text, CSV and Markdown. */
#include <string.h>

#include "tests/awkward-names.h"

#define ELEMENTS "table thead tbody tr th td p"
#define POST_ELEMENTS ELEMENTS " h3 strong ul ol li br details summary"

static const struct Case
{
  const char *path;
  const char *words; /* after the file */
} cases[] = {
  { "/names/summary", "summary" },
  { "/names/findings", "findings" },
  { "/names/compare", "compare" },
  { "/names/info", "info" },
  { "/names/events", "events" },
  { "/names/hotspots", "hotspots" },
  { "/names/hotspots-threads", "hotspots --group thread" },
  { "/names/tree", "tree" },
  { "/names/lines", "lines" },
  { "/names/drivers", "drivers" },
  { "/names/memory", "memory" },
  { "/names/frames", "frames" },
  { "/names/frames-each", "frames --each" },
  { "/names/frames-explain", "frames --explain 13" },
  { "/names/gpu", "gpu" },
  { "/names/gpu-gaps", "gpu --gaps" },
  { "/names/gpu-idle", "gpu --idle" },
  { "/names/waits", "waits" },
  { "/names/waits-threads", "waits --threads" },
  { "/names/counters", "counters" },
};

/* Also where a semicolon parts the fields, as it does in some locales. */
static void
assert_no_formula (const char *csv)
{
  gboolean is_quoted = FALSE;
  gboolean is_start = TRUE;

  for (const char *at = csv; *at != '\0'; at++)
    {
      if (is_start && (strchr ("=+@", *at) != NULL || (*at == '-' && !g_ascii_isdigit (at[1]))))
        g_error ("A formula at “%.20s” in: %s", at, csv);
      is_quoted ^= *at == '"';
      is_start = *at == '"' ? is_start : !is_quoted && strchr (",;\n", *at) != NULL;
    }
}

static void
check_format (const char *words, const char *path, const char *other_path, const char *format)
{
  gboolean is_pair = g_str_equal (words, "compare");
  g_autofree char *script =
      g_strconcat ("\"$CLI\" ", words, " \"$0\" ", is_pair ? "\"$1\" " : "", format, NULL);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  g_autofree char *html = NULL;
  int status =
      ls_test_run ((const char *[]){ "sh", "-c", script, path, other_path, NULL }, &out, &err);

  /* Samples have no frame to explain. */
  g_assert_true (status == 0 || (status == 2 && strstr (words, "--explain") != NULL));
  ls_assert_printable (out);
  ls_assert_printable (err);
  if (g_str_equal (format, "--csv"))
    assert_no_formula (out);
  html = g_str_equal (format, "--markdown") ? ls_test_render_markdown (out) : NULL;
  if (html != NULL)
    ls_assert_only_elements (html,
                             is_pair || g_str_equal (words, "summary") ? POST_ELEMENTS : ELEMENTS);
}

static void
test_command (gconstpointer data)
{
  static const char *const formats[] = { "", "--csv", "--markdown" };
  const char *name = ls_awkward_get_blend ();
  g_autofree char *trace = ls_awkward_write_trace (name, name, 1);
  g_autofree char *slower = ls_awkward_write_trace ("slower", name, 2);
  g_autofree char *samples = ls_awkward_write_samples ("samples", name);
  g_autofree char *log = ls_awkward_write_frame_log ("log", name);
  const char *const paths[] = { trace, samples, log };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (formats); j++)
      check_format (((const struct Case *) data)->words, paths[i], slower, formats[j]);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_command);
  return g_test_run ();
}
