#include "model/base/error.h"
#include "tests/dat-writer.h"
#include "tests/support.h"

#include <string.h>

#define N_MUTATIONS 250
#define FUNCTION_ADDRESS 0xc0001000
#define FORMAT_ADDRESS 0xc0800000
#define LONG_PAUSE_NS (1 << 27)
#define LOSS_FLAGS (3U << 30)

enum
{
  ID_PRINT = 5,
  ID_PRINTK,
  ID_SWITCH,
  ID_SAMPLE,
  ID_UNLISTED
};
enum
{
  TYPE_LONG = 0,
  TYPE_PADDING = 29,
  TYPE_EXTEND = 30,
  TYPE_STAMP = 31
};

#define FIELD(declaration, offset, size, is_signed)                                                \
  "\tfield:" declaration ";\toffset:" #offset ";\tsize:" #size ";\tsigned:" #is_signed ";\n"
#define FORMAT(name, id, fields)                                                                   \
  "name: " name "\nID: " #id "\nformat:\n" FIELD ("unsigned short common_type", 0, 2, 0)           \
      FIELD ("int common_pid", 4, 4, 1) "\n" fields "\nprint fmt: \"%d\", 1 / 0\n"
#define PRINT_FORMAT FORMAT ("print", 5, FIELD ("char buf[]", 8, 0, 1))
#define PRINTK_FORMAT(size)                                                                        \
  FORMAT ("bprint", 6,                                                                             \
          FIELD ("unsigned long ip", 8, size, 0) FIELD ("const char * fmt", 16, size, 0)           \
              FIELD ("u32 buf", 24, 0, 0))
#define SWITCH_FORMAT                                                                              \
  FORMAT ("sched_switch", 7,                                                                       \
          FIELD ("pid_t prev_pid", 8, 4, 1) FIELD ("int prev_state", 12, 4, 1)                     \
              FIELD ("pid_t next_pid", 16, 4, 1))
#define SAMPLE_FORMAT                                                                              \
  FORMAT ("sample", 8,                                                                             \
          FIELD ("short delta", 8, 2, 1) FIELD ("u16 pair[2]", 10, 4, 0)                           \
              FIELD ("void (*hook)(int)", 14, 2, 0) FIELD ("__data_loc char[] near", 16, 4, 1)     \
                  FIELD ("__rel_loc char[] far", 20, 4, 1) FIELD ("int absent", 900, 4, 1))

static const struct Case
{
  const char *path;
  LsDatDialect dialect;
} cases[] = {
  { "/trace-cmd/6/little-64", { 6, FALSE, 8, "none" } },
  { "/trace-cmd/6/big-32", { 6, TRUE, 4, "none" } },
  { "/trace-cmd/7/plain-little-32", { 7, FALSE, 4, "none" } },
  { "/trace-cmd/7/zstd-little-64", { 7, FALSE, 8, "zstd" } },
  { "/trace-cmd/7/zlib-big-64", { 7, TRUE, 8, "zlib" } },
};

static const char expected_lanes[] =
    "Core 0: game (10)[0,134217831) [134217831,134217831); "
    "game: running[0,134217831) blocked[134217831,134217831) / draw[10,20); "
    "render thread: sample@31 bprint@52; depth: 60=4";

typedef struct
{
  const LsDatDialect *dialect;
  GByteArray *records; /* of the page being written */
  GByteArray *event;
} Pages;

static void
put (Pages *self, guint64 number, guint size)
{
  ls_dat_put_number (self->dialect, self->event, number, size);
}

static void
put_header (Pages *self, guint type, guint32 delta)
{
  ls_dat_put_number (self->dialect, self->records,
                     self->dialect->is_big_endian ? type << 27 | delta : delta << 5 | type, 4);
}

static void
put_special (Pages *self, guint type, guint32 delta, guint32 word)
{
  put_header (self, type, delta);
  ls_dat_put_number (self->dialect, self->records, word, 4);
}

static void
begin_event (Pages *self, guint id, int tid)
{
  g_byte_array_set_size (self->event, 0);
  put (self, id, 2);
  put (self, 0, 2);
  put (self, tid, 4);
}

/* Events of over 32 bytes take the long form, which the kernel uses from 116 on. */
static void
end_event (Pages *self, guint32 delta_ns)
{
  ls_dat_pad (self->event, 4);
  if (self->event->len > 32)
    put_special (self, TYPE_LONG, delta_ns, self->event->len + 4);
  else
    put_header (self, self->event->len / 4, delta_ns);
  g_byte_array_append (self->records, self->event->data, self->event->len);
}

static void
add_marker (Pages *self, guint32 delta_ns, int tid, const char *text)
{
  begin_event (self, ID_PRINT, tid);
  ls_dat_put_name (self->event, text);
  end_event (self, delta_ns);
}

static void
add_switch (Pages *self, guint32 delta_ns, int previous_tid, int next_tid)
{
  begin_event (self, ID_SWITCH, previous_tid);
  put (self, previous_tid, 4);
  put (self, 1, 4);
  put (self, next_tid, 4);
  end_event (self, delta_ns);
}

static void
add_sample (Pages *self, guint32 delta_ns)
{
  begin_event (self, ID_SAMPLE, 11);
  put (self, (guint64) -3, 2);
  put (self, 7, 2);
  put (self, 65535, 2);
  put (self, 9, 2);
  put (self, 4 << 16 | 24, 4);
  put (self, 4 << 16 | 4, 4);
  ls_dat_put_name (self->event, "gfx");
  ls_dat_put_name (self->event, "dma");
  end_event (self, delta_ns);
}

static void
add_printk (Pages *self, guint32 delta_ns)
{
  begin_event (self, ID_PRINTK, 11);
  put (self, FUNCTION_ADDRESS + 20, self->dialect->long_size);
  ls_dat_pad (self->event, 8);
  put (self, FORMAT_ADDRESS, self->dialect->long_size);
  ls_dat_pad (self->event, 8);
  ls_dat_put_name (self->event, "ab");
  put (self, 'c', 1);
  put (self, (guint64) -5, 4);
  put (self, 255, self->dialect->long_size);
  put (self, G_GUINT64_CONSTANT (1) << 40, 8);
  put (self, FUNCTION_ADDRESS, self->dialect->long_size);
  end_event (self, delta_ns);
}

static void
end_page (Pages *self, GByteArray *buffer, guint64 stamp, guint n_lost)
{
  ls_dat_put_number (self->dialect, buffer, stamp, 8);
  ls_dat_put_number (self->dialect, buffer, self->records->len | (n_lost > 0 ? LOSS_FLAGS : 0),
                     self->dialect->long_size);
  g_byte_array_append (buffer, self->records->data, self->records->len);
  ls_dat_put_number (self->dialect, buffer, n_lost, self->dialect->long_size);
  ls_dat_pad (buffer, LS_DAT_TEST_PAGE_BYTES);
  g_byte_array_set_size (self->records, 0);
}

static void
write_pages (Pages *self, LsDatRecording *recording)
{
  add_switch (self, 0, 0, 10);
  add_marker (self, 10, 10, "B|10|draw\n");
  put_special (self, TYPE_PADDING, 5, 4);
  add_marker (self, 5, 10, "E|10\n");
  end_page (self, recording->cpus[0], 1000, 0);
  put_special (self, TYPE_EXTEND, 3, 1);
  add_switch (self, 0, 10, 0);
  end_page (self, recording->cpus[0], 1100, 0);

  add_sample (self, 1);
  put_special (self, TYPE_STAMP, 1050, 0);
  add_printk (self, 2);
  begin_event (self, ID_UNLISTED, 11);
  end_event (self, 1);
  put_header (self, TYPE_PADDING, 0);
  end_page (self, recording->cpus[1], 1030, 42);

  add_marker (self, 0, 11, "C|10|depth|4\n");
  end_page (self, recording->instance, 1060, 0);
}

static GBytes *
write_file (const LsDatDialect *dialect, guint option_id, const char *option, gsize option_size)
{
  g_autoptr (GByteArray) records = g_byte_array_new (), event = g_byte_array_new ();
  g_autoptr (GByteArray) first = g_byte_array_new (), second = g_byte_array_new ();
  g_autoptr (GByteArray) instance = g_byte_array_new (), content = g_byte_array_new ();
  const char *formats[] = { PRINT_FORMAT,
                            dialect->long_size == 4 ? PRINTK_FORMAT (4) : PRINTK_FORMAT (8),
                            SWITCH_FORMAT, SAMPLE_FORMAT, NULL };
  LsDatRecording recording = {
    .formats = formats,
    .symbols = "c0002000 T later\nc0001000 t wake_gpu\t[driver]\n",
    .strings = "0xc0800000 : \"%-3s|%c|%04d|%#lx|%llu|%ps|100%% %q\\n\"\n",
    .thread_names = "10 game\n11 render thread\n",
    .cpus = { first, second },
    .instance = instance,
    .option = { option_id, g_byte_array_append (content, (const guint8 *) option, option_size) },
  };

  write_pages (&(Pages){ dialect, records, event }, &recording);
  return ls_dat_write (dialect, &recording);
}

/* With the table of threads that gpuvis stores under the id of the processor count. */
static GBytes *
write_usual_file (const LsDatDialect *dialect)
{
  static const char groups[] = "10 10\n11 10\n";

  return write_file (dialect, 8, groups, sizeof groups);
}

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static char *
dump_arguments (const LsCapture *capture, const char *name)
{
  LsLocatedEvent event = ls_test_find_event (capture, name);
  g_autoptr (LsDetails) details = ls_details_new (capture, &event);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < details->arguments->len; i++)
    {
      const LsProperty *argument = &g_array_index (details->arguments, LsProperty, i);

      g_string_append_printf (out, "%s=%s;", argument->key, argument->value);
    }
  return g_string_free (out, FALSE);
}

static void
test_events (gconstpointer data)
{
  g_autoptr (GBytes) file = write_usual_file (&((const struct Case *) data)->dialect);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (file);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  g_assert_cmpstr (capture->format, ==, "trace-cmd");
  g_assert_cmpint (capture->origin_ns, ==, 1000);
  g_assert_cmpint (capture->duration_ns, >=, LONG_PAUSE_NS);
  assert_text (ls_test_dump_lanes (capture), expected_lanes);
  assert_text (ls_test_dump_lanes (reopened), expected_lanes);
  assert_text (ls_test_dump_problems (capture), "unknown-event:1 lost-events:42");
  assert_text (dump_arguments (capture, "sample"),
               "delta=-3;pair=7 65535;at_14=9;near=gfx;far=dma;");
  assert_text (dump_arguments (capture, "bprint"),
               "ip=wake_gpu;fmt=%-3s|%c|%04d|%#lx|%llu|%ps|100%% %q\n;"
               "buf=ab |c|-005|0xff|1099511627776|wake_gpu|100% %q;");
  g_assert_cmpstr (ls_test_find_event (capture, "sample").row->lane->group->name, ==, "game");
}

/* Whatever loads says that something is missing, and a cut near the end spares the first pages. */
static void
test_cut (gconstpointer data)
{
  g_autoptr (GBytes) file = write_usual_file (&((const struct Case *) data)->dialect);

  for (gsize size = 1; size < g_bytes_get_size (file); size += 13)
    {
      g_autoptr (GBytes) start = g_bytes_new_from_bytes (file, 0, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (LsCapture) capture = ls_load_bytes (start, NULL, &error);

      g_assert_true ((capture == NULL) == (error != NULL));
      if (capture != NULL)
        g_assert_true (ls_problem_is_loss (&g_array_index (capture->problems, LsProblem, 0)));
      if (size + (gsize) 2 * LS_DAT_TEST_PAGE_BYTES > g_bytes_get_size (file))
        {
          g_assert_no_error (error);
          g_assert_cmpint (ls_test_find_event (capture, "draw").event.end_ns, ==, 20);
        }
    }
}

static void
test_mutations (gconstpointer data)
{
  g_autoptr (GBytes) file = write_usual_file (&((const struct Case *) data)->dialect);
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  gsize size = g_bytes_get_size (file);
  guint n_loaded = 0;

  for (guint i = 0; i < N_MUTATIONS; i++)
    {
      guint8 *bytes = g_memdup2 (g_bytes_get_data (file, NULL), size);
      g_autoptr (GBytes) mutant = g_bytes_new_take (bytes, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (LsCapture) capture = NULL;

      for (guint j = 0; j <= i % 8; j++)
        bytes[g_rand_int_range (random, 0, (int) size)] =
            j % 2 ? bytes[g_rand_int_range (random, 0, (int) size)] : g_rand_int (random);
      capture = ls_load_bytes (mutant, NULL, &error);
      g_assert_true ((capture == NULL) == (error != NULL));
      n_loaded += capture != NULL;
    }
  g_assert_cmpuint (n_loaded, >, N_MUTATIONS / 2);
}

static const struct ClockCase
{
  const char *path;
  guint option_id;
  char option[16];
  int origin_ns;
  gboolean is_estimated;
} clock_cases[] = {
  { "/trace-cmd/clock/date", 1, "0x10", 17000, FALSE },
  { "/trace-cmd/clock/offset", 7, "-400", 600, FALSE },
  { "/trace-cmd/clock/scaled-ticks", 14, { 3, 0, 0, 0, 1 }, 1500, FALSE },
  { "/trace-cmd/clock/bare-ticks", 4, "local [counter]", 1000, TRUE },
  { "/trace-cmd/clock/unknown-option", 999, "[counter]", 1000, FALSE },
};

static void
test_clock (gconstpointer data)
{
  const struct ClockCase *c = data;
  g_autoptr (GBytes) file =
      write_file (&cases[0].dialect, c->option_id, c->option, sizeof c->option);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (file);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpint (capture->origin_ns, ==, c->origin_ns);
  g_assert_cmpint (strstr (problems, "estimated") != NULL, ==, c->is_estimated);
}

static void
test_unknown_compression (void)
{
  g_autoptr (GBytes) file = write_usual_file (&(LsDatDialect){ 7, FALSE, 8, "lz9" });
  g_autoptr (GError) error = NULL;

  g_assert_null (ls_load_bytes (file, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_TOO_NEW);
  g_assert_nonnull (strstr (error->message, "trace-cmd convert"));
}

static void
test_unpacking_is_limited (void)
{
  g_autoptr (GBytes) file = write_usual_file (&(LsDatDialect){ 7, FALSE, 8, "zstd" });

  ls_test_assert_unpacking_is_limited (file);
}

static void
add_test (const struct Case *c, const char *name, GTestDataFunc function)
{
  g_autofree char *path = g_strjoin ("/", c->path, name, NULL);

  g_test_add_data_func (path, c, function);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      add_test (&cases[i], "events", test_events);
      add_test (&cases[i], "cut", test_cut);
      add_test (&cases[i], "mutations", test_mutations);
    }
  LS_TEST_ADD_CASES (clock_cases, test_clock);
  g_test_add_func ("/trace-cmd/unknown-compression", test_unknown_compression);
  g_test_add_func ("/trace-cmd/unpacking-is-limited", test_unpacking_is_limited);
  return g_test_run ();
}
