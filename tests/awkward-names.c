#include "tests/awkward-names.h"

#include <string.h>

#define N_FRAMES 24
#define FRAME_US 10000
#define N_SAMPLES 200

const char *const ls_awkward_names[] = {
  "<b>&amp;</b>",
  "]]><!--",
  "a|b\\|c",
  "[img]http://x.example/a.png[/img]",
  "[/code][url=x]y[/url]",
  "`a``b`",
  "``` x",
  "@name",
  "me@x.example",
  "www.x.example",
  "![a](b)",
  "# one",
  "- two",
  "=1+2",
  "+x",
  "1. three",
  "#12 GH-3",
  ":smile: :D",
  "**a** _b_ ~~c~~ $d$",
  "\x1b[31mred\a\r\x1b]0;t",
  "a\nb\tc",
  "\302\2332J",
  "\xe2\x80\xaegnp.exe", /* NOLINT(misc-misleading-bidirectional) */
  "שלום 12",
  "描画パス",
  "a”b“c",
  "\\",
  "</details>",
  "%s%n_x",
  NULL,
};

const char *
ls_awkward_get_blend (void)
{
  /* NOLINTNEXTLINE(misc-misleading-bidirectional) */
  return "=<i>&|[img]`@me\x1b[2J\xe2\x80\xae_www.x.example";
}

static char *
write_text (const char *file_name, GString *text)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);

  return ls_test_write_file (file_name, bytes);
}

/* @pattern is JSON with ' for ", and ? for the name. */
static char *
write_json (const char *file_name, GString *pattern, const char *name)
{
  g_autoptr (GString) escaped = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at++)
    if ((guchar) *at < ' ' || *at == '"' || *at == '\\')
      g_string_append_printf (escaped, "\\u%04x", *at);
    else
      g_string_append_c (escaped, *at);
  g_strdelimit (pattern->str, "'", '"');
  g_string_replace (pattern, "?", escaped->str, 0);
  return write_text (file_name, pattern);
}

char *
ls_awkward_write_trace (const char *file_name, const char *name, int stretch)
{
  GString *text = g_string_new (
      "{'deviceProperties':[{'id':0,'name':'?'}],'metadata':{'cpu-brand':'?','gpu-driver':'?'},"
      "'traceEvents':[{'ph':'M','name':'process_name','pid':9,'args':{'name':'?'}},"
      "{'ph':'M','name':'thread_name','pid':9,'tid':9,'args':{'name':'?'}}");

  g_string_insert (text, 1, stretch > 1 ? "'?':'?b'," : "'?':'?a',");
  for (int i = 0, start_us = 0; i < N_FRAMES; i++)
    {
      int work_us = FRAME_US * stretch * (i == N_FRAMES / 2 ? 4 : 1);

      g_string_append_printf (
          text,
          ",{'ph':'X','name':'ProfilerStep#%d','pid':9,'tid':9,'ts':%d,'dur':%d}"
          ",{'ph':'X','name':'?','cat':'?','pid':9,'tid':9,'ts':%d,'dur':%d,'args':{'?':'?'}}"
          ",{'ph':'X','name':'cudaLaunchKernel','pid':9,'tid':9,'ts':%d,'dur':5,'args':{'"
          "correlation':%d}}"
          ",{'ph':'X','name':'cudaStreamSynchronize','pid':9,'tid':9,'ts':%d,'dur':200}"
          ",{'ph':'X','name':'?','cat':'kernel','pid':0,'tid':7,'ts':%d,'dur':150,'args':{'"
          "correlation':%d,'device':0}}"
          ",{'ph':'C','name':'?','pid':9,'ts':%d,'args':{'bytes':%d}}",
          i, start_us, work_us + 20, start_us + 1, work_us, start_us + 10, i + 1, start_us + 20,
          start_us + 30, i + 1, start_us, i);
      start_us += work_us + 20;
    }
  return write_json (file_name, g_string_append (text, "]}"), name);
}

char *
ls_awkward_write_samples (const char *file_name, const char *name)
{
  GString *text = g_string_new (NULL);
  /* With one in a heading, the file would not be taken for text. */
  g_autofree char *word = g_strdelimit (g_strdup (name), "\x1b", '~');

  for (int i = 0; i < N_SAMPLES; i++)
    g_string_append_printf (
        text,
        "%s 9/9 [000] 1.%06d: 1000000 %s%s:\n\t10 %s+0x1 (/lib/%s.so)\n\t20 main+0x1 (/bin/%s)\n\n",
        word, i * 1000, i % 3 ? "cycles:" : "cache-misses:", word, name, name, name);
  return write_text (file_name, text);
}

char *
ls_awkward_write_frame_log (const char *file_name, const char *name)
{
  GString *text = g_string_new ("Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,"
                                "PresentFlags,Dropped,TimeInSeconds,"
                                "msInPresentAPI,msBetweenPresents\n");

  for (int i = 1; i <= N_FRAMES; i++)
    g_string_append_printf (text, "%s,9,0x1,%s,0,0,0,0.%03d,0.1,10\n", name, name, i * 10);
  return write_text (file_name, text);
}

void
ls_assert_printable (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if ((g_unichar_iscntrl (character) && character != '\n')
          || (character >= 0x2028 && character <= 0x202e))
        g_error ("U+%04X is not spelled out in: %s", character, g_strescape (text, NULL));
    }
}

char *
ls_test_render_markdown (const char *markdown)
{
  g_autofree char *program = g_find_program_in_path ("cmark-gfm");
  g_autofree char *path = write_text ("rendered.md", g_string_new (markdown));
  char *html = NULL;

  if (program != NULL)
    g_assert_cmpint (ls_test_run ((const char *[]){ program, "--unsafe", "-e", "table", "-e",
                                                    "autolink", "-e", "strikethrough", "-e",
                                                    "tasklist", "-e", "footnotes", path, NULL },
                                  &html, NULL),
                     ==, 0);
  return html;
}

void
ls_assert_only_elements (const char *html, const char *allowed)
{
  g_auto (GStrv) names = g_strsplit (allowed, " ", 0);
  g_autoptr (GRegex) code = g_regex_new ("<code>[^<]*</code>", 0, 0, NULL);
  g_autofree char *prose = g_regex_replace_literal (code, html, -1, 0, " ", 0, NULL);

  for (const char *at = strchr (prose, '<'); at != NULL; at = strchr (at + 1, '<'))
    {
      const char *start = at + 1 + (at[1] == '/');
      g_autofree char *name = g_strndup (start, strcspn (start, " >"));

      if (!g_strv_contains ((const char *const *) names, name))
        g_error ("<%s> in: %s", name, html);
    }
  if (g_regex_match_simple ("@\\w|#\\d|://|www\\.|:\\w+:|\\$", prose, 0, 0))
    g_error ("A site would act on: %s", prose);
}
