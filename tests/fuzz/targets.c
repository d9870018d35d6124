#include "tests/fuzz/targets.h"

#include <string.h>

#include "model/import/archive.h"
#include "model/import/chrome/relay.h"
#include "model/import/decoders.h"
#include "model/import/importer.h"
#include "model/import/load.h"
#include "model/query/matches.h"
#include "tests/fuzz/loose-native.h"
#include "tests/fuzz/reading.h"
#include "tests/fuzz/ring-target.h"

/* Low enough for a small input to reach the sorter's runs and the temporary files. */
#define TIGHT_BUDGET_BYTES 1024
#define TIGHT_BUDGET_ODDS 16
/* Of these, two also check a fast reader of Chrome JSON against the plain one. */
#define N_JSON_WAYS 5

/* Between them, they have every field of a filter. */
static const char *const filtered_texts[] = {
  "[{'ph':'M','pid':5,'name':'process_name','args':{'name':'game'}},"
  "{'ph':'M','pid':5,'tid':12,'name':'thread_name','args':{'name':'Main'}},"
  "{'ph':'B','pid':5,'tid':12,'ts':0,'name':'Game::tick','args':{'data':{'url':'http://A.b'}}},"
  "{'ph':'E','pid':5,'tid':12,'ts':2000,'args':{'External id':17}},"
  "{'ph':'X','pid':5,'tid':12,'ts':1,'dur':50,'name':'vkCmdDraw','args':{'n':7,'a.b':true}},"
  "{'ph':'X','pid':5,'tid':13,'ts':1,'dur':10,'name':'\xc3\x84RGER','cat':'io'},"
  "{'ph':'X','pid':0,'tid':7,'ts':60,'dur':5,'name':'aten::mm','cat':'kernel'},"
  "{'ph':'C','pid':5,'ts':0,'name':'Heap','args':{'value':1}}]",
  "game 5/12 1.000000: 100 cycles:\n\t10 draw+0x1 (/lib/libc.so)\n\t20 main+0x1 (/bin/game)\n\n",
};

const char *
ls_fuzz_find_target (GBytes *file)
{
  g_autoptr (LsSource) source = ls_source_new_for_bytes (file);
  gsize size;
  const guint8 *head = ls_source_peek (source, &size);
  g_autoptr (LsSource) decoded = ls_source_new_decoder (source);
  g_autoptr (LsArchive) archive = decoded ? NULL : ls_archive_new (source);
  LsProbe score;
  const LsImporter *importer =
      decoded || archive ? NULL : ls_importer_find ((const char *) head, size, &score);

  return importer ? importer->id : LS_FUZZ_UNPACK;
}

static gboolean
load (GBytes *file, guint choice, gboolean is_thorough)
{
  LsLoadOptions options = { .budget_bytes =
                                choice % TIGHT_BUDGET_ODDS == 0 ? TIGHT_BUDGET_BYTES : 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (LsCapture) capture = ls_load_bytes (file, &options, &error);

  g_assert_true ((capture == NULL) != (error == NULL));
  if (capture == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return FALSE;
    }
  ls_fuzz_read (capture);
  for (guint i = 0; i < (is_thorough ? ls_fuzz_n_analyses : 1); i++)
    ls_fuzz_analyse (capture, (choice / TIGHT_BUDGET_ODDS + i) % ls_fuzz_n_analyses);
  /* Whatever an importer was fed, the store must accept what it wrote. */
  g_assert_true (capture->is_native || ls_capture_count_damage (capture) == 0);
  return TRUE;
}

/* All that is stored, or the reason for the refusal. */
static GBytes *
convert_json (GBytes *file, LsRelayKind kind)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LsCapture) capture = NULL;
  GBytes *loose;

  ls_chrome_relay_choose (kind);
  capture = ls_load_bytes (file, NULL, &error);
  ls_chrome_relay_choose (LS_RELAY_FASTEST);
  if (capture == NULL)
    return g_bytes_new (error->message, strlen (error->message));
  loose = ls_loose_native_make (capture);
  return loose ? loose : g_bytes_new (NULL, 0);
}

static void
compare_with_plain_reader (GBytes *file, LsRelayKind kind)
{
  g_autoptr (GBytes) plain = convert_json (file, LS_RELAY_NONE);
  g_autoptr (GBytes) fast = convert_json (file, kind);

  g_assert_true (g_bytes_equal (fast, plain));
}

static gboolean
run_json (GBytes *file, guint choice, gboolean is_thorough)
{
  guint way = choice / TIGHT_BUDGET_ODDS % N_JSON_WAYS;

  if (is_thorough || way == 0)
    compare_with_plain_reader (file, LS_RELAY_FASTEST);
  if (is_thorough || way == 1)
    compare_with_plain_reader (file, LS_RELAY_PORTABLE);
  return load (file, choice, is_thorough);
}

static void
apply_filter (LsFilter *filter)
{
  static LsCapture *captures[G_N_ELEMENTS (filtered_texts)];

  for (gsize i = 0; i < G_N_ELEMENTS (captures); i++)
    {
      g_autoptr (LsMatcher) matcher = NULL;

      if (captures[i] == NULL)
        {
          char *text = g_strdelimit (g_strdup (filtered_texts[i]), "'", '"');
          g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

          captures[i] = ls_load_bytes (bytes, NULL, NULL);
          g_assert_nonnull (captures[i]);
        }
      matcher = ls_matcher_new (captures[i], filter);
      ls_matches_unref (ls_matches_find (captures[i], matcher, NULL));
      ls_matcher_check (matcher, NULL);
    }
}

static gboolean
parse_filter (const char *text)
{
  g_autoptr (GError) error = NULL;
  LsTextSpan fault = { 0 };
  g_autoptr (LsFilter) filter = ls_filter_parse (text, &fault, &error);

  g_assert_true (filter == NULL || error == NULL);
  g_assert_true (fault.start <= fault.end && fault.end <= strlen (text));
  g_assert_true (error == NULL || g_utf8_validate (error->message, -1, NULL));
  if (filter != NULL)
    apply_filter (filter);
  return filter != NULL;
}

static gboolean
run_filter (GBytes *input)
{
  gsize size;
  const char *bytes = g_bytes_get_data (input, &size);
  g_autofree char *text = g_strndup (size > 0 ? bytes : "", size);

  /* The window makes terms of a capture's names, and adds them to what was typed. */
  if (*text != '\0' && g_utf8_validate (text, -1, NULL))
    {
      g_autofree char *term = ls_filter_dup_term ("name", text);
      g_autofree char *narrowed = ls_filter_dup_narrowed (text, term, TRUE);

      g_assert_true (parse_filter (term));
      parse_filter (narrowed);
    }
  return parse_filter (text);
}

gboolean
ls_fuzz_run (const char *target, GBytes *input, gboolean is_thorough)
{
  g_autoptr (GBytes) file = NULL;

  if (g_str_equal (target, LS_FUZZ_FILTER))
    return run_filter (input);
  if (g_str_equal (target, LS_FUZZ_RING))
    {
      file = ls_fuzz_drain_ring (input);
      return load (file, g_bytes_hash (input), is_thorough);
    }
  if (!g_str_equal (target, LS_FUZZ_NATIVE) && !g_str_equal (target, ls_fuzz_find_target (input)))
    return FALSE;
  if (g_str_equal (target, "chrome-json"))
    return run_json (input, g_bytes_hash (input), is_thorough);
  file = g_str_equal (target, LS_FUZZ_NATIVE) ? ls_loose_native_pack (input) : g_bytes_ref (input);
  return load (file, g_bytes_hash (input), is_thorough);
}
