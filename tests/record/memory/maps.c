/* Maps from made-up journals: how they are stored, saved and reported. */
#include "model/saving/saving.h"
#include "tests/record/memory/checks.h"

#define MS LS_MILLISECOND_NS

static LsCapture *
load_growing (void)
{
  g_autoptr (GBytes) journal = make_growing_journal ();

  return ls_test_load_bytes (journal);
}

static void
test_ranges (void)
{
  g_autoptr (LsCapture) capture = load_growing ();
  g_autoptr (LsSpaceHistory) whole = dup_fullest_space (capture, LS_RANGE_ALL);
  g_autoptr (LsSpaceHistory) early = dup_fullest_space (capture, (LsRange){ 10 * MS, 200 * MS });
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (&(LsScope){ capture, LS_RANGE_ALL }, NULL, NULL, NULL);
  g_autoptr (GArray) findings = ls_findings_list (inquiry);

  g_assert_cmpuint (capture->rows->len, ==, 2);
  g_assert_cmpuint (whole->maps->len, ==, 3);
  g_assert_cmpint (whole->fullest->span.start_ns, ==, 200 * MS);
  g_assert_cmpuint (ls_address_use_find_free_block (&whole->fullest->use), ==, 100 * MIB);
  g_assert_cmpuint (find_region (whole, "level.pak")->size_bytes, ==, 900 * MIB);
  g_assert_cmpuint (find_region (early, "helper.pak")->size_bytes, ==, 300 * MIB);
  g_assert_cmpuint (findings->len, ==, 1);
  ls_test_assert_fires (&ls_rule_address_space_full, capture, "90 % of it is taken");
}

static void
test_harmless_peak (void)
{
  MadeMap maps[] = { make_map (7, 0, 100, "/a"), make_map (7, 1, 200, "/b"),
                     make_map (7, 2, 300, "/c") };
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsSpaceHistory) space = NULL;

  maps[1].numbers[LS_MAP_FIELD_PEAK] = maps[2].numbers[LS_MAP_FIELD_PEAK] = 800 * MIB;
  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    ls_journal_add (journal, &maps[i].header);
  capture = ls_test_journal_load (journal);
  space = dup_fullest_space (capture, LS_RANGE_ALL);
  g_assert_cmpuint (space->fullest->size_bytes, ==, 300 * MIB);
  ls_test_assert_silent (&ls_rule_address_space_full, capture);
}

/* From the middle of one map, and without the user's name. */
static void
test_saving (gconstpointer format)
{
  g_autoptr (LsCapture) capture = load_growing ();
  g_autoptr (LsAnonymizer) anonymizer = ls_anonymizer_new ();
  g_autofree char *path = ls_test_path ("saved");
  g_autoptr (LsCapture) saved = NULL;
  g_autoptr (LsSpaceHistory) space = NULL;

  g_assert_true (ls_save (&(LsSaveOptions){ { capture, { 250 * MS, 350 * MS } },
                                            GPOINTER_TO_INT (format),
                                            .anonymizer = anonymizer },
                          path, NULL));
  saved = ls_load_path (path, NULL, NULL);
  space = dup_fullest_space (saved, LS_RANGE_ALL);
  g_assert_cmpuint (space->maps->len, ==, 2);
  g_assert_cmpuint (space->fullest->size_bytes, ==, 900 * MIB);
  g_assert_cmpint (space->fullest->use.cause, ==, LS_CEILING_RLIMIT);
  g_assert_cmpstr (find_region (space, "level.pak")->name, ==, "~/level.pak");
}

static const struct CommandCase
{
  const char *path, *option, *other_option, *expected;
} command_cases[] = {
  { "/maps/text", "--limit=5", NULL,
    "900 MiB mapped of 1000 MiB (RLIMIT_AS). The largest free block is 100 MiB." },
  { "/maps/markdown", "--markdown", NULL, "| Files | 900 MiB | 100.0 % | +100 MiB |" },
  { "/maps/json", "--json", NULL, "\"/home/adalove/level.pak\"" },
  { "/maps/over-time", "--maps", "--csv",
    "\n200000000,0,0,0,943718400,0,0,0,0,943718400,104857600,4194304000,1048576000\n" },
  { "/maps/filtered", "--maps", "--filter=process:8", "300 MiB" },
};

static void
test_command (gconstpointer data)
{
  const struct CommandCase *c = data;
  g_autoptr (GBytes) journal = make_growing_journal ();
  g_autofree char *path = ls_test_write_file ("journal", journal);
  g_autofree char *out = NULL;

  g_assert_cmpint (ls_test_run ((const char *const[]){ g_getenv ("CLI"), "memory", path, c->option,
                                                       c->other_option, NULL },
                                &out, NULL),
                   ==, 0);
  if (strstr (out, c->expected) == NULL)
    g_error ("“%s” is not in: %s", c->expected, out);
}

static void
assert_consistent (LsSpaceHistory *space)
{
  LsTable *tables[] = { ls_mapped_region_table_new (space), ls_region_kind_table_new (space),
                        ls_address_map_table_new (space) };
  g_autofree char *caption = ls_space_history_dup_caption (space);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  g_assert_true (g_utf8_validate (caption, -1, NULL));
  g_assert_cmpuint (space->lane->rows->len, ==, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      for (guint64 row = 0; row < ls_table_count_rows (tables[i]); row++)
        {
          ls_table_get_row (tables[i], row, cells);
          g_assert_true (cells[0].text == NULL || g_utf8_validate (cells[0].text, -1, NULL));
        }
      ls_table_unref (tables[i]);
    }
}

static void
test_nonsense (void)
{
  static const guint64 numbers[] = {
    0, 1, 3, G_MAXUINT32, LS_ADDRESS_SPACE_MAX_BYTES, G_MAXINT64, G_MAXUINT64
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (9);
  g_autoptr (GByteArray) journal = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GPtrArray) spaces = NULL;

  for (int i = 0; i < 2000; i++)
    {
      MadeMap map = make_map (i % 20, i + g_rand_int_range (random, 0, 100), 950, "/x\"\\\xff\n");
      guint64 number = numbers[g_rand_int_range (random, 0, G_N_ELEMENTS (numbers))];

      if (i % 7 == 0)
        memset (map.region.name, 0xfe, sizeof map.region.name);
      if (i % 11 == 0)
        map.header.n_numbers = (guint16) g_rand_int_range (random, 0, LS_N_MAP_FIELDS);
      if (i % 3 == 0)
        map.region = (LsRegionRecord){ number, number, 1, (guint32) number, (guint32) number };
      else
        map.numbers[g_rand_int_range (random, 0, LS_N_MAP_FIELDS)] = number;
      append_entry (journal, &map.header);
    }
  bytes = g_bytes_new (journal->data, journal->len);
  capture = ls_test_load_bytes (bytes);
  spaces = ls_space_histories_list (&(LsScope){ capture, LS_RANGE_ALL }, NULL);

  g_assert_cmpint (g_array_index (capture->problems, LsProblem, 0).kind, ==,
                   LS_PROBLEM_INVALID_EVENT);
  g_assert_cmpuint (spaces->len, ==, 19);
  for (guint i = 0; i < spaces->len; i++)
    assert_consistent (g_ptr_array_index (spaces, i));
  ls_test_assert_fires (&ls_rule_address_space_full, capture, "address space");
}

void
add_map_tests (void)
{
  g_test_add_func ("/maps/ranges", test_ranges);
  g_test_add_func ("/maps/harmless-peak", test_harmless_peak);
  g_test_add_data_func ("/maps/saved", GINT_TO_POINTER (LS_SAVE_NATIVE), test_saving);
  g_test_add_data_func ("/maps/saved-as-json", GINT_TO_POINTER (LS_SAVE_CHROME_JSON), test_saving);
  g_test_add_func ("/maps/nonsense", test_nonsense);
  LS_TEST_ADD_CASES (command_cases, test_command);
}
