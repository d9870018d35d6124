/* Traces are written as field numbers: 8:100 is a varint, 47x5 a fixed64, 44d1.5 a double, 23'a' a
 * string, 1[2 3] packed varints, 11{...} a message, and 50z{...} or 133Z{...} one that deflate or
 * zstd has compressed. */
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "model/analysis/modules.h"
#include "model/base/varint.h"
#include "model/import/importer.h"
#include "model/import/perfetto/wire.h"
#include "tests/support.h"

#define MUTATION_SEED 20240607
#define MUTATIONS_PER_CASE 120

#define MAIN_THREAD "1{10:1 13:1 59{11{11:1}} 60{1:1 4{1:10 2:11 5'Main'}}}"
#define ONE_SLICE "1{10:1 8:100 11{9:1 23'a'}} 1{10:1 8:110 11{9:2}}"
#define STACKS                                                                                     \
  "12{17{1:1 2'lib'} 17{1:2 2'libgame.so'} 19{1:1 7:1 7:2} 5{1:1 2'main'} 5{1:2 "                  \
  "2'_ZN4Game4drawEv'} 6{1:1 2:1 3:1} 6{1:2 2:2 3:1} 6{1:3 3:1 4:4096} 7{1:1 2:1 2:2} 7{1:2 2[1 "  \
  "3]}}"

static const struct TraceCase
{
  const char *path, *trace, *lanes, *links, *problems;
} cases[] = {
  { "/perfetto/interning",
    MAIN_THREAD "1{10:1 13:2 8:100 12{2{1:1 2'outer'}} 11{9:1 10:1}} 1{10:2 13:1 8:102 12{2{1:1 "
                "2'other'}} 11{9:3 10:1 11:1}}"
                "1{10:1 13:2 8:103 11{9:1 10:1}} 1{10:1 8:105 11{9:2}} 1{10:1 8:110 11{9:2}} "
                "1{10:1 13:1 8:120 12{2{1:1 2'anew'}} 11{9:1 10:1 11:1}}",
    "Main: outer[0,10) anew[20,20? / outer[3,5) / other@2", "", "unclosed-slice:1" },
  { "/perfetto/redefined-names",
    MAIN_THREAD
    "1{10:1 8:0 11{9:3 10:1}} 1{10:1 8:1 12{2{1:1 2'a'}} 11{9:3 10:1}} 1{10:1 8:2 11{9:3 10:1}} "
    "1{10:1 8:3 12{2{2'b' 1:1}} 11{9:3 10:1}} 1{10:1 8:4 11{9:3 10:1}} 1{10:1 8:5 11{9:3 23'c'}}",
    "Main: @0 a@1 a@2 b@3 b@4 c@5", "", "" },
  { "/perfetto/lost-state",
    "1{10:1 13:2 8:1 42:1 11{9:3 23'early'}}" MAIN_THREAD ONE_SLICE
    "1{10:1 13:2 8:200 42:1 11{9:3 23'late'}}",
    "Main: a[0,10)", "", "lost-events:3" },
  { "/perfetto/incremental-clock",
    "1{6{1{1:6 2:5000} 1{1:3 2:1000}}} 1{10:1 13:1 59{58:64 11{11:1}} 6{1{1:3 2:2000} 1{1:64 2:7 "
    "3:1 4:10}}} 1{10:1 8:1 60{1:1 4{1:10 2:11 5'Main'}}}"
    "1{10:1 8:2 11{9:1 23'a'}} 1{10:1 8:3 11{9:2}} 1{10:1 58:6 8:6000 11{9:3 23'boot'}}",
    "Main: a[30,60) / boot@0", "", "" },
  { "/perfetto/suspend",
    "1{6{1{1:6 2:100} 1{1:3 2:100}}} 1{6{1{1:6 2:1200} 1{1:3 2:200}}}" MAIN_THREAD
    "1{10:1 58:3 8:150 11{9:1 23'a'}} 1{10:1 58:3 8:250 11{9:2}}",
    "Main: a[0,1100)", "", "" },
  { "/perfetto/bad-times",
    MAIN_THREAD ONE_SLICE "1{10:1 8:-5 11{9:3}} 1{10:1 11{9:3}} 1{10:1 58:64 8:1 11{9:3}} 1{10:1 "
                          "58:3 8:120 11{9:3 23'untied'}}",
    "Main: a[0,10) / untied@20", "", "invalid-event:3 estimated-times:1" },
  { "/perfetto/compressed",
    "1{50z{" MAIN_THREAD "1{10:1 8:100 11{9:1 23'a'}}}} 1{133Z{1{10:1 8:110 11{9:2}}}}",
    "Main: a[0,10)", "", "" },
  { "/perfetto/compressed-damage",
    MAIN_THREAD "1{50'junk'} 1{133'junk'} 1{50z{1{50z{}}}}" ONE_SLICE, "Main: a[0,10)", "",
    "damaged-text:3" },
  { "/perfetto/tracks",
    MAIN_THREAD "1{60{1:2 3{1:10 6'game'}}} 1{60{1:3 5:2 2'Loader'}} 1{60{1:4 5:3 2'Disk'}} "
                "1{60{1:5 5:6}} 1{60{1:6 5:5}} 1{60{1:7 4{1:20 2:11} 7{1:2}}}"
                "1{10:1 8:0 11{9:1 11:4 23'read'}} 1{10:1 8:1 11{9:1 11:5 22'net' 23'get'}} 1{10:1 "
                "8:2 11{9:2 11:4}} 1{10:1 8:3 11{9:2 11:5}}"
                "1{10:1 8:4 11{9:3 11:7 23'sandboxed'}} 1{10:1 8:5 11{9:3 23'own'}}",
    "Main: own@5; Loader / Disk: read[0,2); net: get[1,3); IO: sandboxed@4", "", "" },
  { "/perfetto/counters",
    "1{10:1 13:1 59{11{31:2 31:3}} 60{1:1 2'Load' 8{6'%'}}} 1{60{1:2 8{1:1}}} 1{60{1:3 2'Sent' "
    "8{3:3 4:10 5:1}}}"
    "1{10:1 8:0 11{9:4 11:1 44d1.5 12:9 12:1}} 1{10:1 8:5 11{9:4 11:1 30:-2 12[9 2]}}",
    "Sent (bytes): 0=10 5=30; Load (%): 0=1.5 5=-2", "", "" },
  { "/perfetto/flows",
    MAIN_THREAD "1{10:1 8:0 11{9:1 23'a' 47x7}} 1{10:1 8:1 11{9:2}} 1{10:1 8:2 11{9:1 23'b' 36:7}} "
                "1{10:1 8:3 11{9:2}} 1{10:1 8:4 11{9:1 23'c' 48x7}} 1{10:1 8:5 11{9:2}}",
    "Main: a[0,1) b[2,3) c[4,5)", "a->b b->c", "" },
  { "/perfetto/legacy",
    "1{10:1 41:1 12{2{1:1 2'x'}} 44{1:10 2:11 5'Main' 6:50}} 1{10:1 11{1:0 6{1:1 2:88 3:2 8:4 "
    "13:2}}} 1{10:1 11{1:3 23'y' 6{2:66 8:4 13:1}}} 1{10:1 11{1:1 6{2:69}}}"
    "1{10:1 11{16:51 22'io' 23'wait' 6{2:98 6:9}}} 1{10:1 11{1:1 22'io' 23'wait' 6{2:101 6:9}}} "
    "1{10:1 11{1:1 23'heap' 4{10'used' 4:7} 6{2:67}}} 1{10:1 11{1:1 6{2:33}}}",
    "Main: x[0,2000) y[3000,4000); io: wait[1000,5000); heap used: 6000=7", "x->y",
    "unknown-event:1" },
  { "/perfetto/vblank", "1{1{1:0 2{1:100 2:0 409{1:1 3:7}} 2{1:116 2:0 409{1:1 3:8}}}}",
    "Display 1 vsync: drm_vblank_event@0 drm_vblank_event@16", "", "" },
  { "/perfetto/scheduling",
    "1{1{1:0 2{1:100 2:0 4{1'idle' 2:0 4:0 5'A' 6:5}} 2{1:110 2:5 20{1'B' 2:6}} 2{1:120 2:5 4{1'A' "
    "2:5 4:1 5'B' 6:6}} 2{1:130 2:6 4{1'B' 2:6 4:0 5'idle' 6:0}}}}",
    "Core 0: A (5)[0,20) B (6)[20,30) [30,30); A: running[0,20) blocked[20,30); B: blocked[0,10) "
    "runnable[10,20) running[20,30) runnable[30,30)",
    "", "" },
  { "/perfetto/compact-scheduling",
    "1{1{1:0 4{5'A' 5'B' 1[100 20] 2[0 1] 3[5 6] 4[0 0] 6[0 1] 7[110] 8[6] 9[0] 10[0] 11[1]}}} "
    "1{1{1:0 4{5'idle' 1[130] 2[0] 3[0] 4[0] 6[0]}}}",
    "Core 0: A (5)[0,20) B (6)[20,30) [30,30); A: running[0,20) blocked[20,30); B: blocked[0,10) "
    "runnable[10,20) running[20,30) runnable[30,30)",
    "", "" },
  { "/perfetto/kernel-events",
    "1{2{1{1:10 3'game'} 2{1:11 2'Main' 3:10}}} 1{1{1:0 3:1 5:2 6:1000 7:100 11{1:70000 "
    "2{1'described' 2{1'x' 3:1}}} 2{1:1000 2:11 3{2'B|10|draw'}} 2{1:1001 2:11 348{1:10 4'flush' "
    "5:66}} 2{1:1002 2:11 348{1:10 5:69}}"
    "2{1:1003 2:11 3{2'E|10'}} 2{1:1004 2:11 327{1'custom' 2{1'n' 4:1}}} 2{1:1005 2:11 70000{1:1}} "
    "2{1:1006 2:11 9999{1:1}} 2{2:11}}}"
    "1{10:1 8:107 60{1:1 4{1:10 2:11}}} 1{10:1 8:107 11{9:3 11:1 23'boot'}}",
    "Main: draw[0,3) / flush[1,2) / custom@4 described@5 ftrace event 9999@6 boot@7", "",
    "invalid-event:1 lost-events:1" },
  { "/perfetto/render-stages",
    MAIN_THREAD
    "1{10:1 8:0 11{9:1 23'send' 3000{1:1}}} 1{10:1 8:1 11{9:2}} 1{8:2 65{2{1:1 2:10 3:11 6:42}}}"
    "1{10:2 13:1 8:10 12{24{1:1 2'Compute'} 24{1:2 2'blur'}} 53{1:1 2:5 13:1 14:2}} 1{10:3 "
    "53{7{2{1'Graphics'} 3{1'bin'} 3{1'render'}}}} 1{10:3 8:20 53{1:2 2:5 3:0 4:1 10:42 18:1}}"
    "1{10:1 8:30 11{9:1 23'wait' 3000{2:2}}} 1{10:1 8:31 11{9:2}}",
    "Compute: blur[10,15); Graphics: render[20,25); Main: send[0,1) wait[30,31); Vulkan calls: "
    "vkQueueSubmit[2,3)",
    "render->wait send=>blur vkQueueSubmit=>render blur->render", "" },
  { "/perfetto/gpu-counters",
    "1{8:0 52{1{1{1:1 2'Busy'} 1{1:2 2'Clock' 11:2}} 2{1:1 2:0} 2{1:2 2:5}}} 1{8:10 52{2{1:1 "
    "3d0.5} 2{1:2 2:6}}} 1{8:20 52{2{1:1 2:3}}}",
    "Busy: 0=0.5 10=3 20=3; Clock: 0=5 10=6", "", "" },
  { "/perfetto/frames",
    "1{8:100 76{3{1:1 4:10 5'Layer'}}} 1{8:116 76{5{1:1}}} 1{8:101 76{4{1:2 4:10 5'Layer' 6:2 "
    "9:192}}} 1{8:121 76{5{1:2}}} 1{8:130 76{2{1:3 3:20}}} 1{8:134 76{5{1:3}}} 1{8:140 76{5{1:9}}}",
    "Layer: Frame[1,21) / 1=2e-05; Expected frames: Layer[0,16); Display: Frame[30,34) / 30=4e-06",
    "", "stray-end:1" },
  { "/perfetto/samples",
    "1{10:1 13:1 59{12{1{1:1000 4:10}}} " STACKS
    "} 1{10:1 8:5 66{2:10 3:11 4:1}} 1{10:1 8:9 66{2:10 3:11 4:2}} 1{10:1 8:9 66{18:4}} 1{10:1 8:9 "
    "66{17:3}}",
    "Thread 11: Game::draw@0 libgame.so+0x1000@4", "", "lost-events:3" },
  { "/perfetto/streamed-samples",
    "1{10:1 13:1 44{1:10 2:11 5'Main' 6:50} " STACKS "} 1{10:1 54{1:1 1:2 2:1 2:2}}",
    "Main: Game::draw@0 libgame.so+0x1000@2000", "", "" },
  { "/perfetto/polled",
    "1{8:0 7{1{1:2 2:64} 11:0 11:800}} 1{8:1 9{1{1:10 3:32}}} 1{8:2 39{}} 1{8:3 98:7 9{1{1:10 "
    "3:99}}}",
    "Resident memory (KiB): 1=32; Free memory (KiB): 0=64; CPU 1 polled frequency (kHz): 0=800", "",
    "unread-part:2" },
};

static void encode_fields (GByteArray *out, char **text);

static void
compress_in_place (GByteArray *bytes, gboolean uses_zstd)
{
  uLongf size = ZSTD_compressBound (bytes->len);
  g_autofree guint8 *packed = g_malloc (size);

  if (uses_zstd)
    size = ZSTD_compress (packed, size, bytes->data, bytes->len, 1);
  else
    g_assert_cmpint (compress (packed, &size, bytes->data, bytes->len), ==, Z_OK);
  g_byte_array_append (g_byte_array_set_size (bytes, 0), packed, (guint) size);
}

static void
encode_record (GByteArray *out, char kind, char **text)
{
  g_autoptr (GByteArray) content = g_byte_array_sized_new (1);

  *text += g_ascii_isalpha (kind);
  if (kind == '\'')
    for (; **text != '\''; ++*text)
      g_byte_array_append (content, (const guint8 *) *text, 1);
  else if (kind == '[')
    while (**text != ']')
      ls_write_varint (content, g_ascii_strtoull (*text, text, 10));
  else
    encode_fields (content, text);
  ++*text;
  if (g_ascii_isalpha (kind))
    compress_in_place (content, kind == 'Z');
  ls_write_record (out, content->data, content->len);
}

static void
encode_fields (GByteArray *out, char **text)
{
  while (*(*text += strspn (*text, " ")) != '\0' && **text != '}')
    {
      guint64 tag = g_ascii_strtoull (*text, text, 10) << 3;
      char kind = *(*text)++;

      if (kind == ':')
        {
          ls_write_varint (out, tag | LS_WIRE_VARINT);
          ls_write_varint (out, (guint64) g_ascii_strtoll (*text, text, 10));
        }
      else if (kind == 'x' || kind == 'd')
        {
          guint64 bits = kind == 'x' ? g_ascii_strtoull (*text, text, 10)
                                     : ls_bits_of_double (g_ascii_strtod (*text, text));

          bits = GUINT64_TO_LE (bits);
          ls_write_varint (out, tag | LS_WIRE_FIXED64);
          g_byte_array_append (out, (const guint8 *) &bits, sizeof bits);
        }
      else
        {
          ls_write_varint (out, tag | LS_WIRE_BYTES);
          encode_record (out, kind, text);
        }
    }
}

static GByteArray *
encode (const char *trace)
{
  GByteArray *out = g_byte_array_new ();
  char *text = (char *) trace;

  encode_fields (out, &text);
  g_assert_cmpstr (text, ==, "");
  return out;
}

/* NULL if it is refused, which must come with a reason. */
static LsCapture *
try_to_load (const GByteArray *trace, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (trace->data, size);
  g_autoptr (GError) error = NULL;
  LsCapture *capture = ls_load_bytes (bytes, NULL, &error);

  g_assert_true ((capture == NULL) == (error != NULL));
  return capture;
}

static LsCapture *
load (const char *text)
{
  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (encode (text));

  return ls_test_load_bytes (bytes);
}

static void
assert_dumps (const LsCapture *capture, const char *lanes, const char *links, const char *problems)
{
  g_assert_nonnull (capture);

  g_autofree char *own_lanes = ls_test_dump_lanes (capture);
  g_autofree char *own_links = ls_test_dump_links (capture);
  g_autofree char *own_problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (capture->format, ==, "perfetto");
  g_assert_cmpstr (own_lanes, ==, lanes);
  g_assert_cmpstr (own_links, ==, links);
  g_assert_cmpstr (own_problems, ==, problems);
}

static void
test_trace (gconstpointer data)
{
  const struct TraceCase *c = data;
  g_autoptr (LsCapture) capture = load (c->trace);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  assert_dumps (capture, c->lanes, c->links, c->problems);
  assert_dumps (reopened, c->lanes, c->links, c->problems);
}

static void
assert_arguments (const char *trace, const char *name, const char *expected)
{
  g_autoptr (LsCapture) capture = load (trace);
  LsLocatedEvent event = ls_test_find_event (capture, name);
  g_autoptr (LsDetails) details = ls_details_new (capture, &event);
  g_autoptr (GString) dump = g_string_new (NULL);

  for (guint i = 0; i < details->arguments->len; i++)
    {
      const LsProperty *argument = &g_array_index (details->arguments, LsProperty, i);

      g_string_append_printf (dump, "%s%s=%s", i > 0 ? " " : "", argument->key, argument->value);
    }
  g_assert_cmpstr (dump->str, ==, expected);
}

static void
test_arguments (void)
{
  assert_arguments (
      MAIN_THREAD
      "1{10:1 8:0 12{3{1:1 2'n'} 29{1:1 2'text'} 4{1:1 2'a.c' 4:7}} 11{9:3 23'a' 34:1 4{1:1 4:-3} "
      "4{10'd' 11{10'list' 12{5d0.5} 12{17:1}}} 4{10'old' 8{2'k' 3{7:1}}} 4{10'p' 7:255}}}",
      "a", "n=-3 d.list[0]=0.5 d.list[1]=text old.k=true p=0xff source.file=a.c source.line=7");
  assert_arguments ("1{12{26{1:3 2'io_wait'}} 1{1:0 2{1:5 2:11 18{1:12 2:3 3:1}}}}",
                    "sched_blocked_reason", "pid=12 caller=io_wait io_wait=1");
  assert_arguments (
      "1{8:1 76{4{1:2 2:7 3:8 4:10 6:2 9:192}}} 1{8:9 76{5{1:2}}}", "Frame",
      "token=7 display_token=8 present=late jank=app deadline missed, buffer stuffing");
}

static void
test_function_names (void)
{
  g_autoptr (LsCapture) capture =
      load ("1{10:1 13:1 " STACKS "} 1{10:1 8:5 66{2:10 3:11 4:1}} 1{10:1 8:9 66{2:10 3:11 4:2}}");
  g_autoptr (GString) dump = g_string_new (NULL);

  for (guint32 i = 0; i < capture->labels->len; i++)
    if (ls_capture_get_label (capture, i)->kind == LS_LABEL_FUNCTION)
      g_string_append_printf (dump, "%s;", ls_capture_get_name (capture, i));
  g_assert_cmpstr (dump->str, ==, "main;Game::draw;libgame.so+0x1000;");
}

static void
test_source_lines (void)
{
  g_autoptr (LsCapture) imported = load (
      "1{10:1 13:1 12{17{1:1 2'data'} 17{1:2 2'app'} 17{1:3 2'libgame.so'} 19{1:1 7:1 7:2 7:3} "
      "18{1:1 2'game.cc'} 5{1:1 2'draw'} 6{1:1 2:1 3:1 5:1 6:42} 6{1:2 2:1 3:1 5:9 6:7} 7{1:1 2:1 "
      "2:2}}} 1{10:1 8:5 66{2:10 3:11 4:1}}");
  g_autoptr (LsCapture) capture = ls_test_reopen (imported);
  g_autoptr (GArray) modules = ls_modules_list (capture);
  const LsSourceLine *line =
      ls_capture_get_source_line (capture, ls_capture_get_stack (capture, 1)->line);

  g_assert_cmpstr (ls_interner_get (capture->strings, line->file), ==, "game.cc");
  g_assert_cmpuint (line->number, ==, 42);
  g_assert_cmpuint (ls_capture_get_stack (capture, 2)->line, ==, 0);
  g_assert_cmpstr (g_array_index (modules, LsModule, 0).name, ==, "libgame.so");
  g_assert_true (g_array_index (modules, LsModule, 0).is_program);
}

static void
test_cut (void)
{
  g_autoptr (GByteArray) whole = encode (MAIN_THREAD ONE_SLICE);
  g_autoptr (GByteArray) longer = encode (MAIN_THREAD ONE_SLICE "1{10:1 8:500 11{9:3 23'lost'}}");

  for (gsize size = whole->len + 1; size < longer->len; size++)
    {
      g_autoptr (LsCapture) capture = try_to_load (longer, size);

      assert_dumps (capture, "Main: a[0,10)", "", "cut-short:1");
    }
}

static void
test_recovery (void)
{
  static const char *const damages[] = { "\xff\xfe junk", "\x0a\x7f", "\x0a\x02\x07\x07",
                                         "\x0a\xff\xff\xff\xff\x7f" };
  g_autoptr (GByteArray) rest = encode (ONE_SLICE);

  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      g_autoptr (GByteArray) trace = encode (MAIN_THREAD);
      g_autoptr (LsCapture) capture = NULL;
      guint offset = trace->len;

      g_byte_array_append (trace, (const guint8 *) damages[i], (guint) strlen (damages[i]));
      g_byte_array_append (trace, rest->data, rest->len);
      capture = try_to_load (trace, trace->len);
      assert_dumps (capture, "Main: a[0,10)", "", "damaged-text:1");
      g_assert_cmpuint (g_array_index (capture->problems, LsProblem, 0).offset, ==, offset);
    }
}

/* It is larger than what the probe sees, and than one read. */
static void
test_large_first_packet (void)
{
  g_autofree char *padding = g_strnfill (600000, 'x');
  g_autofree char *trace = g_strconcat ("1{33{1'", padding, "'}}" MAIN_THREAD ONE_SLICE, NULL);
  g_autoptr (LsCapture) capture = load (trace);

  assert_dumps (capture, "Main: a[0,10)", "", "");
}

static void
test_probe (void)
{
  static const char *const texts[] = { "", "\n", "\n\nP1P2P3P4P5", "\n{\"traceEvents\":[]}",
                                       "\n# tracer: nop\n" };
  g_autoptr (GByteArray) pprof = encode ("1{1:1 2:2} 1{1:3 2:4} 2{1:1 2:5}");
  g_autoptr (GByteArray) trace = encode (MAIN_THREAD ONE_SLICE);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_cmpint (ls_importer_perfetto.probe (texts[i], strlen (texts[i])), ==, LS_PROBE_NO);
  g_assert_cmpint (ls_importer_perfetto.probe ((const char *) pprof->data, pprof->len), ==,
                   LS_PROBE_NO);
  g_assert_cmpint (ls_importer_perfetto.probe ((const char *) trace->data, trace->len), ==,
                   LS_PROBE_YES);
}

static void
test_mutations (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MUTATION_SEED);
  guint n_loaded = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (cases) * MUTATIONS_PER_CASE; i++)
    {
      g_autoptr (GByteArray) trace = encode (cases[i % G_N_ELEMENTS (cases)].trace);
      g_autoptr (LsCapture) capture = NULL;

      for (gint32 n = g_rand_int_range (random, 1, 4); n > 0; n--)
        {
          gint32 at = g_rand_int_range (random, 0, (gint32) trace->len);

          trace->data[at] = (guint8) g_rand_int (random);
        }
      capture = try_to_load (trace, trace->len);
      n_loaded += capture != NULL;
    }
  g_assert_cmpuint (n_loaded, >, G_N_ELEMENTS (cases) * MUTATIONS_PER_CASE / 2);
}

/* Bytes that change at random seldom make a large number, so each number gets its turn. */
static void
test_extreme_numbers (void)
{
  static const char *const extremes[] = { "-1", "4000000000000000000", "-9223372036854775808" };
  guint n_loaded = 0;
  guint n_tried = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (const char *colon = strchr (cases[i].trace, ':'); colon != NULL;
         colon = strchr (colon + 1, ':'))
      for (gsize j = 0; j < G_N_ELEMENTS (extremes); j++, n_tried++)
        {
          g_autofree char *text =
              g_strdup_printf ("%.*s:%s%s", (int) (colon - cases[i].trace), cases[i].trace,
                               extremes[j], colon + strspn (colon, ":-0123456789"));
          g_autoptr (GByteArray) trace = encode (text);
          g_autoptr (LsCapture) capture = try_to_load (trace, trace->len);

          n_loaded += capture != NULL;
        }
  g_assert_cmpuint (n_loaded, >, n_tried / 2);
}

static void
test_clock_readings (void)
{
  g_autoptr (LsCapture) capture = load ("1{6{1{1:6 2:90} 1{1:3 2:40}}}" MAIN_THREAD ONE_SLICE);

  g_assert_cmpint (capture->clock_origins_ns[LS_CLOCK_BOOTTIME], ==, 100);
  g_assert_cmpint (capture->clock_origins_ns[LS_CLOCK_MONOTONIC], ==, 50);
  g_assert_cmpint (capture->clock_origins_ns[LS_CLOCK_REALTIME], ==, LS_NO_TIME);
}

static void
test_unpacking_is_limited (void)
{
  g_autoptr (GBytes) deflated =
      g_byte_array_free_to_bytes (encode (MAIN_THREAD "1{50z{" ONE_SLICE "}}"));
  g_autoptr (GBytes) zstd =
      g_byte_array_free_to_bytes (encode (MAIN_THREAD "1{133Z{" ONE_SLICE "}}"));

  ls_test_assert_unpacking_is_limited (deflated);
  ls_test_assert_unpacking_is_limited (zstd);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_trace);
  g_test_add_func ("/perfetto/arguments", test_arguments);
  g_test_add_func ("/perfetto/function-names", test_function_names);
  g_test_add_func ("/perfetto/source-lines", test_source_lines);
  g_test_add_func ("/perfetto/cut", test_cut);
  g_test_add_func ("/perfetto/recovery", test_recovery);
  g_test_add_func ("/perfetto/large-first-packet", test_large_first_packet);
  g_test_add_func ("/perfetto/probe", test_probe);
  g_test_add_func ("/perfetto/unpacking-is-limited", test_unpacking_is_limited);
  g_test_add_func ("/perfetto/mutations", test_mutations);
  g_test_add_func ("/perfetto/extreme-numbers", test_extreme_numbers);
  g_test_add_func ("/perfetto/clock-readings", test_clock_readings);
  return g_test_run ();
}
