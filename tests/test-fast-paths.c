/* The importers' fast paths, each against the plain way. */
#include "model/base/id-index.h"
#include "model/import/arguments.h"
#include "model/import/kernel/fields.h"
#include "model/import/read-ahead.h"

#define SEED 7

static void
test_id_index (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  g_autoptr (GHashTable) plain = ls_id_table_new (NULL);
  LsIdIndex index = ls_id_index_make (g_free);

  for (guint step = 0; step < 50000; step++)
    {
      LsIdKey key = { g_rand_int_range (dice, 0, 3) };
      int action = g_rand_int_range (dice, 0, 10000);

      key.id = (guint64) g_rand_int_range (dice, -500, 500) << (step % 2 * 40);
      g_assert_true (ls_id_index_find (&index, key.scope, key.id)
                     == g_hash_table_lookup (plain, &key));
      if (action == 0)
        {
          g_hash_table_remove_all (plain);
          ls_id_index_remove_all (&index);
        }
      else if (action % 3 == 0)
        g_hash_table_add (plain, ls_id_index_ensure (&index, key.scope, key.id, sizeof key));
      else if (action % 3 == 1)
        {
          LsIdKey *record = g_memdup2 (&key, sizeof key);
          gboolean is_new = g_hash_table_add (plain, record);

          g_assert_cmpint (ls_id_index_add (&index, record), ==, is_new);
        }
    }
  ls_id_index_clear (&index);
}

static void
test_read_ahead (void)
{
  static const gsize sizes[] = { 0, 5, LS_READ_AHEAD_BYTES, 2 * LS_READ_AHEAD_BYTES,
                                 3 * LS_READ_AHEAD_BYTES + 5 };
  const gsize room = 4 * LS_READ_AHEAD_BYTES;
  g_autofree guint32 *words = g_malloc (room);
  g_autofree guint8 *copy = g_malloc (room);

  for (guint32 i = 0; i < room / sizeof *words; i++)
    words[i] = i;
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (words, sizes[i]);
      g_autoptr (LsSource) inner = ls_source_new_for_bytes (bytes);
      g_autoptr (LsSource) ahead = ls_source_new_read_ahead (inner);
      gsize size = 0;

      for (gsize count = 1; count > 0; size += count)
        count = ls_source_read (ahead, copy + size, 300001);
      g_assert_cmpmem (copy, size, words, sizes[i]);
    }
}

static void
test_numbers (void)
{
  static const gint64 numbers[] = {
    0, 7, -1, 10, 999999999999999999, 1000000000000000000, G_MAXINT64, G_MININT64
  };
  gint64 parsed = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_autoptr (LsArguments) arguments = ls_arguments_new ();
      g_autofree char *decimal = g_strdup_printf ("%" G_GINT64_FORMAT, numbers[i]);
      g_autofree char *json = g_strdup_printf (
          "{\"a\":%s,\"\\\"\\u000a\":\"0x%" G_GINT64_MODIFIER "x\"", decimal, (guint64) numbers[i]);

      ls_arguments_add_integer (arguments, "a", numbers[i]);
      ls_arguments_add_hex (arguments, "\"\n", (guint64) numbers[i]);
      g_assert_cmpstr (arguments->str, ==, json);
      g_assert_true (ls_kernel_parse_number (decimal, &parsed));
      g_assert_cmpint (parsed, ==, numbers[i]);
    }
  g_assert_false (ls_kernel_parse_number ("", &parsed));
  g_assert_false (ls_kernel_parse_number ("1x", &parsed));
  g_assert_false (ls_kernel_parse_number ("9223372036854775808", &parsed));
}

static void
test_field_codes (void)
{
  static const char *const names[] = {
    "",    "_",    "__", "_pid",         "pid",           "pid_",
    "Pid", "pid2", "z",  "common_flags", "common_flags_", "ommon_flags"
  };
  LsKernelField fields[G_N_ELEMENTS (names)];
  LsKernelEvent event = { .fields = fields, .n_fields = G_N_ELEMENTS (names) };

  for (guint i = 0; i < event.n_fields; i++)
    fields[i] = ls_kernel_number_field (names[i], i);
  for (guint i = 0; i < event.n_fields; i++)
    g_assert_true (ls_kernel_event_find_field (&event, names[i]) == &fields[i]);
  g_assert_null (ls_kernel_event_find_field (&event, "pi"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/id-index", test_id_index);
  g_test_add_func ("/import/read-ahead", test_read_ahead);
  g_test_add_func ("/import/numbers", test_numbers);
  g_test_add_func ("/import/field-codes", test_field_codes);
  return g_test_run ();
}
