#include <string.h>

#include "model/import/etl/lz77.h"
#include "tests/support.h"

#define BUFFER_BYTES 4096
#define BUFFER_HEADER_BYTES 72
#define N_MUTATIONS 300

/* A script has events parted by semicolons: "TIME PROVIDER ID VERSION PID TID FIELDS...". A field
 * is a type and a value: b, w and q for 1, 4 and 8 bytes, p for a pointer, z for that many zeros, a
 * for ASCII and u for UTF-16. "core N" starts a buffer. The clock counts nanoseconds. */
#define GAME "900 kernel 0x304 4 0 0 p0 w10 z12 p0 w0 w0 agame.exe;"
#define THREADS                                                                                    \
  "900 kernel 0x504 3 0 0 w10 w11 p0 p0 p0 p0 p0 p0 p0 z8 uRender;"                                \
  "900 kernel 0x504 3 0 0 w10 w12 p0 p0 p0 p0 p0 p0 p0 z8 uWorker;"
#define MODULES                                                                                    \
  "900 kernel 0x1404 2 0 0 p0x1000 p0x1000 w10 z28 p0 uC:\\game.exe;"                              \
  "900 kernel 0x1404 2 0 0 p0xffffffff80000000 p0x1000 w0 z28 p0 u\\nt.sys;"
#define RUNDOWN                                                                                    \
  "900 dxgkrnl 32 0 0 0 p5 w0 z28 p1; 900 dxgkrnl 32 0 0 0 p5 w0 z28 p2;"                          \
  "900 dxgkrnl 29 1 0 0 p10 p7 w0 p5; 900 dxgkrnl 250 0 0 0 p7 w0 w1 u;"
#define QUEUE(time, context, sequence) #time " dxgkrnl 178 1 10 11 p" #context " w0 w" #sequence ";"
#define DONE(time, context, sequence) #time " dxgkrnl 180 1 0 0 p" #context " w0 w" #sequence " w0;"
#define DMA(ns, context, id, seq) #ns " dxgkrnl 175 1 4 8 p" #context " p0 w0 q" #id " w" #seq ";"
#define IRQ(ns, context, id, why) #ns " dxgkrnl 177 1 0 0 p" #context " w0 q" #id " w0 w" #why ";"

#define GPU_WORK                                                                                   \
  "core 1;" IRQ (30, 1, 100, 1) IRQ (50, 2, 101, 1) "core 0;" QUEUE (0, 1, 1) DMA (10, 1, 100, 1)  \
      QUEUE (15, 2, 1) DMA (20, 2, 101, 1)
#define SWITCHES                                                                                   \
  "0 perfinfo 0x524 2 0 0 w11 w0 z6 b2; 10 perfinfo 0x524 2 0 0 w12 w11 z6 b5;"                    \
  "20 perfinfo 0x532 2 0 0 w11 z4; 30 perfinfo 0x524 2 0 0 w11 w12 z6 b1;"                         \
  "40 perfinfo 0x524 2 0 0 w0 w11 z6 b4;"
/* Idle leaves at 0 and at 12, then thread 11 blocks at 20 and thread 12 is preempted at 50. */
#define BATCH "60 perfinfo 0x525 2 0 0 q0 w11 w12 z72 z2 w49 w0x40c02 w123 w0x281;"
#define STACKS                                                                                     \
  "0 perfinfo 0xf2e 2 0 0 p0xffffffff80000010 w11 w1;"                                             \
  "1 perfinfo 0x1820 2 0 0 q0 w10 w11 p0xffffffff80000010;"                                        \
  "10 perfinfo 0xf2e 2 0 0 p0xffffffff80000020 w11 w1;"                                            \
  "11 perfinfo 0x1820 2 0 0 q10 w10 w11 p0xffffffff80000020;"                                      \
  "12 perfinfo 0x1826 2 0 0 q10 w10 w11 p77; 15 perfinfo 0x1823 2 0 0 p77 p0x1020 p0x1010;"        \
  "20 perfinfo 0xf2e 2 0 0 p0x1030 w11 w1; 21 perfinfo 0x1826 2 0 0 q20 w10 w11 p77;"              \
  "30 perfinfo 0xf2e 2 0 0 p0x9000 w11 w1; 800 perfinfo 0x1824 2 0 0 p77 p0x1030;"
#define PRESENTS                                                                                   \
  "0 dxgi 42 0 10 11 p3 w0 w1; 2 dxgkrnl 184 1 10 11 w0 p9; 5 dxgi 43 0 10 11 w0;"                 \
  "8 dxgi 42 0 10 11 p3 w1 w0; 9 dxgi 43 0 10 11 w0;"                                              \
  "20 dxgi 42 0 10 11 p3 w0 w1; 25 dxgi 43 0 10 11 w0;"
#define EVERYTHING                                                                                 \
  GPU_WORK SWITCHES "core 2;" BATCH STACKS PRESENTS "core 3;" GAME THREADS MODULES RUNDOWN

typedef struct
{
  guint pointer_bytes;
  gboolean is_compressed;
  GByteArray *file;
  GByteArray *events;
  guint core;
} Writer;

static void
put (GByteArray *out, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_byte_array_append (out, &(guint8){ i < 8 ? (guint8) (value >> 8 * i) : 0 }, 1);
}

static void
put_field (const Writer *writer, GByteArray *out, const char *field)
{
  guint64 value = g_ascii_strtoull (field + 1, NULL, 0);

  if (*field == 'a' || *field == 'u')
    for (gsize i = 1; i <= strlen (field); i++)
      put (out, (guint8) field[i], *field == 'a' ? 1 : 2);
  else if (*field == 'z')
    put (out, 0, (guint) value);
  else
    put (out, value,
         *field == 'p'   ? writer->pointer_bytes
         : *field == 'q' ? 8
         : *field == 'w' ? 4
                         : 1);
}

static const char *
find_guid (const char *provider)
{
  static const char *const guids[][2] = {
    { "dxgkrnl", "\x5a\xc4\x2e\x80\x99\x1e\x83\x4b\x99\x20\x87\xc9\x82\x77\xba\x9d" },
    { "dxgi", "\x36\xc0\x11\xca\x02\x01\x2d\x4a\xa6\xad\xf0\x3c\xfe\xd5\xd3\xc9" },
    { "d3d9", "\x0a\xca\x3a\x78\x0e\x79\x7f\x4d\x84\x51\xaa\x85\x05\x11\xc6\xb9" },
    { "process", "\xd6\x2c\xfb\x22\x7b\x0e\x2b\x42\xa0\xc7\x2f\xad\x1f\xd0\xe7\x16" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (guids); i++)
    if (g_str_equal (guids[i][0], provider))
      return guids[i][1];
  return NULL;
}

static void
put_event (Writer *writer, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  g_autoptr (GByteArray) fields = g_byte_array_new ();
  const char *guid = find_guid (words[1]);
  gboolean is_perfinfo = g_str_equal (words[1], "perfinfo");
  guint64 id = g_ascii_strtoull (words[2], NULL, 0), version = g_ascii_strtoull (words[3], NULL, 0);
  GByteArray *out = writer->events;

  for (guint i = 6; words[i] != NULL; i++)
    put_field (writer, fields, words[i]);
  put (out, guid ? 80 + fields->len : version, 2);
  put (out, 0xc000 + (guid ? 18 : is_perfinfo ? 16 : 1) + (writer->pointer_bytes == 8), 2);
  put (out, guid ? 0 : id << 16 | ((is_perfinfo ? 16 : 32) + fields->len), 4);
  for (guint i = 5; !is_perfinfo && i >= 4; i--)
    put (out, g_ascii_strtoull (words[i], NULL, 0), 4);
  put (out, g_ascii_strtoull (words[0], NULL, 0), 8);
  if (guid != NULL)
    put (g_byte_array_append (out, (const guint8 *) guid, 16), version << 16 | id, 40);
  else if (!is_perfinfo)
    put (out, 0, 8);
  put (g_byte_array_append (out, fields->data, fields->len), 0, -fields->len % 8);
}

static void
end_buffer (Writer *writer)
{
  g_autoptr (GByteArray) body = g_byte_array_new ();
  gboolean is_compressed = writer->is_compressed && writer->file->len > 0;
  guint filled = BUFFER_HEADER_BYTES + writer->events->len;

  for (guint i = 0; i < writer->events->len; i++)
    {
      put (body, 0, is_compressed && i % 32 == 0 ? 4 : 0); /* 32 literals follow */
      put (body, writer->events->data[i], 1);
    }
  while (!is_compressed && body->len < BUFFER_BYTES - BUFFER_HEADER_BYTES)
    put (body, 0xff, 1);
  put (writer->file, BUFFER_HEADER_BYTES + body->len, 4);
  put (writer->file, filled, 36);
  put (writer->file, writer->core, 8);
  put (writer->file, filled, 4);
  put (writer->file, is_compressed ? 0x60 : 0x20, 20);
  g_byte_array_append (writer->file, body->data, body->len);
  g_byte_array_set_size (writer->events, 0);
}

static GBytes *
write_trace (const char *script, guint pointer_bytes, gboolean is_compressed)
{
  g_autoptr (GByteArray) events = g_byte_array_new ();
  g_auto (GStrv) lines = g_strsplit (script, ";", -1);
  g_auto (GStrv) parts = g_strsplit (script, "core", -1);
  g_autofree char *header =
      g_strdup_printf ("0 kernel 0 2 0 0 w%d z32 w%u w1 w%u z8 p0 p0 z184 q1000000000 q0 w1 w0",
                       BUFFER_BYTES, g_strv_length (parts) + 1, pointer_bytes);
  Writer writer = { pointer_bytes, is_compressed, g_byte_array_new (), events, 0 };

  put_event (&writer, header);
  end_buffer (&writer);
  for (guint i = 0; lines[i] != NULL; i++)
    if (g_str_has_prefix (g_strstrip (lines[i]), "core"))
      {
        end_buffer (&writer);
        writer.core = (guint) g_ascii_strtoull (lines[i] + strlen ("core"), NULL, 0);
      }
    else if (*lines[i] != '\0')
      put_event (&writer, lines[i]);
  end_buffer (&writer);
  return g_byte_array_free_to_bytes (writer.file);
}

static const struct TraceCase
{
  const char *path, *script, *lanes, *links, *problems;
} trace_cases[] = {
  { "/etl/gpu/node", GPU_WORK GAME RUNDOWN,
    "3D (node 0): game.exe[0,10) game.exe[15,30) / game.exe[10,30) game.exe[30,50); "
    "Thread 11: Render packet@0 Render packet@15",
    "Render packet=>game.exe Render packet=>game.exe", "" },
  { "/etl/gpu/no-rundown", GPU_WORK,
    "Context 2: Process (10): Process (10)[15,20) / Process (10)[20,50); "
    "Context 1: Process (10): Process (10)[0,10) / Process (10)[10,30); "
    "Thread 11: Render packet@0 Render packet@15",
    "Render packet=>Process (10) Render packet=>Process (10)", "" },
  { "/etl/gpu/preempted",
    QUEUE (0, 1, 1) DMA (5, 1, 100, 1) IRQ (10, 1, 100, 2) DMA (20, 1, 101, 1) IRQ (30, 1, 101, 1)
        DONE (31, 1, 1) GAME RUNDOWN,
    "3D (node 0): game.exe[0,5) game.exe[10,20) / game.exe[5,10) game.exe[20,30); "
    "Thread 11: Render packet@0",
    "Render packet=>game.exe Render packet=>game.exe", "" },
  { "/etl/gpu/edges",
    IRQ (0, 1, 99, 1) DMA (0, 1, 100, 1)
        QUEUE (5, 1, 2) "9 dxgkrnl 17 0 0 0 p7 z12 w1;" GAME RUNDOWN,
    "3D (node 0): game.exe[5,9) / game.exe[0,9?; "
    "Vsync of display 1: Vsync@9; "
    "Thread 11: Render packet@5",
    "", "unclosed-slice:1 stray-end:1" },
  { "/etl/gpu/hardware-queue",
    QUEUE (0, 6, 1) QUEUE (5, 6, 2) DONE (10, 6, 1)
        DONE (30, 6, 2) "900 dxgkrnl 424 0 0 0 p1 p0 p6;" GAME RUNDOWN,
    "3D (node 0), queue 1: game.exe: game.exe[5,10) / game.exe[0,10) game.exe[10,30); "
    "Thread 11: Render packet@0 Render packet@5",
    "Render packet=>game.exe Render packet=>game.exe", "" },
  { "/etl/switches", SWITCHES GAME THREADS,
    "Core 0: Render (11)[0,10) Worker (12)[10,30) Render (11)[30,40) [40,40); "
    "Render: running[0,10) blocked[10,20) runnable[20,30) running[30,40); "
    "Worker: running[10,30) runnable[30,40)",
    "", "" },
  { "/etl/switch-batch", BATCH GAME THREADS,
    "Core 0: [0,0) Render (11)[12,20) Worker (12)[20,50) [50,50); "
    "Render: running[12,20) blocked[20,50); "
    "Worker: running[20,50) runnable[50,50)",
    "", "" },
  { "/etl/presents/dxgi", PRESENTS,
    "Frames of swap chain 0x3: Frame[0,20) Frame[20,20? / 0=2e-05 20=gap; "
    "Thread 11: Present@2; "
    "Direct3D calls: IDXGISwapChain::Present[0,5) IDXGISwapChain::Present[8,9) "
    "IDXGISwapChain::Present[20,25)",
    "", "" },
  { "/etl/presents/d3d9", "0 d3d9 1 0 10 11 p3 w0; 5 d3d9 2 0 10 11 w0; 9 d3d9 1 0 10 11 p3 w0;",
    "Frames of swap chain 0x3: Frame[0,9) Frame[9,9? / 0=9e-06 9=gap; "
    "Thread 11:; "
    "Direct3D calls: IDirect3DSwapChain9::Present[0,5) IDirect3DSwapChain9::Present[9,9?",
    "", "unclosed-slice:1" },
  { "/etl/presents/kernel",
    "0 dxgkrnl 184 1 10 11 w0 p9; 7 dxgkrnl 184 1 10 11 w0 p9; 3 dxgkrnl 252 0 20 21 w1 w0;",
    "Frames of window 0x9: Frame[0,7) Frame[7,7? / 0=7e-06 7=gap; "
    "Thread 11: Present@0 Present@7; "
    "Frames of display 1: Frame[3,3? / 3=gap; "
    "Thread 21: Flip@3",
    "", "" },
  { "/etl/reused-ids",
    "0 process 15 0 0 0 w10 z20 u\\old.exe;" QUEUE (0, 1, 1)
        DONE (5, 1, 1) "10 process 1 0 0 0 w10 z16 u\\new.exe; 11 kernel 0x501 3 0 0 w10 w11; 12 "
                       "kernel 0x548 2 0 0 w10 w11 uNew;" QUEUE (20, 1, 2) DONE (25, 1, 2),
    "Context 1: old.exe: old.exe[0,5) new.exe[20,25); "
    "Thread 11: Render packet@0; "
    "New: Render packet@20",
    "", "" },
  { "/etl/bad-events",
    "0 dxgkrnl 184 1 10 11 w0 p9; 1 dxgkrnl 178 1 10 11 p1; 2 dxgkrnl 999 0 0 0;"
    "0x7fffffffffffffff dxgkrnl 17 0 0 0 z32; 3 perfinfo 0x1825 2 0 0 q0 w10 w11 p1;",
    "Frames of window 0x9: Frame[0,0? / 0=gap; "
    "Thread 11: Present@0",
    "", "invalid-event:2 unknown-event:1 unread-part:1" },
};

static void
check_capture (const LsCapture *capture, const struct TraceCase *expected)
{
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *links = ls_test_dump_links (capture);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (lanes, ==, expected->lanes);
  g_assert_cmpstr (links, ==, expected->links);
  g_assert_cmpstr (problems, ==, expected->problems);
}

static void
test_trace (gconstpointer data)
{
  const struct TraceCase *expected = data;

  for (guint form = 0; form < 4; form++)
    {
      g_autoptr (GBytes) bytes = write_trace (expected->script, form & 1 ? 4 : 8, form >= 2);
      g_autoptr (LsCapture) capture = ls_test_load_bytes (bytes);
      g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

      check_capture (capture, expected);
      check_capture (reopened, expected);
    }
}

static void
test_stacks (void)
{
  static const char *const expected[] = {
    "nt.sys+0x10 game.exe+0x20 game.exe+0x10 ", /* shares the next one's user half */
    "nt.sys+0x20 game.exe+0x20 game.exe+0x10 ",
    "game.exe+0x30 ", /* the same key, defined anew */
    "0x9000 ",
  };

  for (guint pointer_bytes = 4; pointer_bytes <= 8; pointer_bytes += 4)
    {
      g_autoptr (GBytes) bytes = write_trace (STACKS GAME THREADS MODULES, pointer_bytes, FALSE);
      g_autoptr (LsCapture) capture = ls_test_load_bytes (bytes);
      g_autoptr (GArray) samples =
          ls_test_list_events (ls_lane_get_row (ls_capture_get_lane (capture, 0), 0));

      g_assert_cmpuint (samples->len, ==, G_N_ELEMENTS (expected));
      for (guint i = 0; i < samples->len; i++)
        {
          g_autoptr (GString) names = g_string_new (NULL);

          for (guint32 id = g_array_index (samples, LsEvent, i).stack; id != 0;
               id = ls_capture_get_stack (capture, id)->caller)
            g_string_append_printf (
                names, "%s ",
                ls_capture_get_name (capture, ls_capture_get_stack (capture, id)->function));
          g_assert_cmpstr (names->str, ==, expected[i]);
        }
    }
}

/* The stack comes with the switch that ends the wait. */
static void
test_switch_stack (void)
{
  g_autoptr (GBytes) bytes =
      write_trace (SWITCHES "31 perfinfo 0x1820 2 0 0 q30 w10 w11 p0xffffffff80000010;"
                            "32 perfinfo 0x1820 2 0 0 q30 w10 w11 p0x1020;" GAME THREADS MODULES,
                   8, FALSE);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (bytes);
  const LsStack *stack =
      ls_capture_get_stack (capture, ls_test_find_event (capture, "blocked").event.stack);

  g_assert_cmpstr (ls_capture_get_name (capture, stack->function), ==, "nt.sys+0x10");
  g_assert_cmpstr (
      ls_capture_get_name (capture, ls_capture_get_stack (capture, stack->caller)->function), ==,
      "game.exe+0x20");
}

static void
test_two_adapters (void)
{
  g_autoptr (GBytes) bytes = write_trace (
      GPU_WORK RUNDOWN "800 dxgkrnl 32 0 0 0 p6 w0 z28 p2; 800 dxgkrnl 29 1 0 0 p10 p8 w0 p6;"
                       "800 dxgkrnl 110 1 0 0 p8 w3 z19 w0x10de w0x1b80;",
      8, FALSE);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (bytes);
  const LsGroup *first = ls_capture_get_lane (capture, 0)->group;
  const LsGroup *second = ls_capture_get_lane (capture, 1)->group;

  g_assert_cmpint (first->kind, ==, LS_GROUP_GPU);
  g_assert_null (first->detail);
  g_assert_cmpstr (second->detail, ==, "NVIDIA 10de:1b80");
}

static void
test_unpacking_is_limited (void)
{
  g_autoptr (GBytes) trace = write_trace (PRESENTS "core 1;" SWITCHES, 8, TRUE);

  ls_test_assert_unpacking_is_limited (trace);
}

static void
test_unpack (void)
{
  /* "abc", then matches at distance 3 with each of the four widths of length. */
  static const guint8 input[] = { 0,    0, 0, 0x1f, 'a', 'b',  'c',  0x10, 0,    0x17, 0,   0xf2,
                                  0x17, 0, 5, 0x17, 0,   0x0f, 0xff, 0x29, 0x01, 0xf8, 0xff };
  const gsize size = 3 + 3 + 12 + 30 + 300; /* the last match points before the start */
  guint8 output[400];

  g_assert_cmpuint (ls_etl_unpack (input, sizeof input, output, sizeof output), ==, size);
  for (gsize i = 0; i < size; i++)
    g_assert_cmpuint (output[i], ==, 'a' + i % 3);
  g_assert_cmpuint (ls_etl_unpack (input, sizeof input, output, 10), ==, 10);
  g_assert_cmpuint (ls_etl_unpack (input, 11, output, sizeof output), ==, 6);
}

/* NULL if it does not load, which must come with a reason. */
static char *
load_problems (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (LsCapture) capture = ls_load_bytes (bytes, NULL, &error);

  g_assert_true ((capture == NULL) == (error != NULL));
  return capture ? ls_test_dump_problems (capture) : NULL;
}

static void
test_cut (void)
{
  for (int is_compressed = 0; is_compressed < 2; is_compressed++)
    {
      g_autoptr (GBytes) bytes =
          write_trace (SWITCHES "core 1;" BATCH GAME THREADS, 8, is_compressed);

      /* From the second switch on, and also at the end of a plain buffer. */
      for (gsize size = BUFFER_BYTES + 192; size < g_bytes_get_size (bytes); size += 64)
        {
          g_autofree char *problems = load_problems (g_bytes_get_data (bytes, NULL), size);

          g_assert_cmpstr (problems, ==, "cut-short:1");
        }
    }
}

static void
test_damaged_buffer (void)
{
  for (int is_compressed = 0; is_compressed < 2; is_compressed++)
    {
      g_autoptr (GByteArray) file =
          g_bytes_unref_to_array (write_trace (PRESENTS "core 1;" SWITCHES, 8, is_compressed));
      g_autofree char *problems = NULL;

      file->data[BUFFER_BYTES + 3] = 0xff;
      problems = load_problems (file->data, file->len);
      g_assert_cmpstr (problems, ==, "damaged-text:1");
    }
}

static void
test_mutations (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_loaded = 0;

  for (guint i = 0; i < N_MUTATIONS; i++)
    {
      g_autoptr (GByteArray) file =
          g_bytes_unref_to_array (write_trace (EVERYTHING, i & 1 ? 4 : 8, i % 4 > 0));
      g_autofree char *problems = NULL;

      for (guint j = 0; j < 12; j++)
        file->data[g_rand_int_range (random, 0, (gint32) file->len)] = (guint8) g_rand_int (random);
      problems = load_problems (file->data, file->len);
      n_loaded += problems != NULL;
    }
  g_assert_cmpuint (n_loaded, >, N_MUTATIONS / 2);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (trace_cases, test_trace);
  g_test_add_func ("/etl/stacks", test_stacks);
  g_test_add_func ("/etl/switch-stack", test_switch_stack);
  g_test_add_func ("/etl/gpu/two-adapters", test_two_adapters);
  g_test_add_func ("/etl/unpack", test_unpack);
  g_test_add_func ("/etl/unpacking-is-limited", test_unpacking_is_limited);
  g_test_add_func ("/etl/cut", test_cut);
  g_test_add_func ("/etl/damaged-buffer", test_damaged_buffer);
  g_test_add_func ("/etl/mutations", test_mutations);
  return g_test_run ();
}
