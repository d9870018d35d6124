#include <string.h>

#include "model/base/error.h"
#include "model/import/frame-logs/cells.h"
#include "model/import/importer.h"
#include "tests/support.h"

#define N_MUTATIONS 150
#define N_LONG_ROWS 1200

#define V2_HEADER                                                                                  \
  "Application,ProcessID,SwapChainAddress,CPUStartTime,FrameTime,CPUBusy,CPUWait,GPULatency,"      \
  "GPUTime,GPUBusy,DisplayedTime,GPUPower,GPUTemperature\n"
#define V2_LOG                                                                                     \
  V2_HEADER "game.exe,7,0xA0,1000.5,10.5,8,2.5,1,9,6,10,120.5,0\n"                                 \
            "game.exe,7,0xA0,1011,20,19,1,2,12,12,NA,130,0\n"
#define V2_LANES                                                                                   \
  "game.exe (7): GPU busy[4,10) GPU busy[12.5,24.5); GPU power (W): 0=120.5 10.5=130; "            \
  "Frames: Frame[0,10.5) Dropped frame[10.5,30.5) / 0=10.5 10.5=20; CPU: CPU busy[0,8) CPU "       \
  "wait[8,10.5) CPU "                                                                              \
  "busy[10.5,29.5) CPU wait[29.5,30.5)"
#define SHORT_HEADER(time) "Application,ProcessID,SwapChainAddress," time ",MsBetweenPresents\n"
#define SHORT_LANES "Frames: Frame[0,10) Frame[10,30) / 0=10 10=20"
#define MANGO_FACTS                                                                                \
  "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nLinux,Chip,Maker, Inc. Card,1024,6.1,Mesa,\n"
#define MANGO_HEADER "fps,frametime,cpu_load,gpu_load,elapsed\n"
#define MANGO_LOG MANGO_FACTS MANGO_HEADER "100,10,35,0,10000000\n50,20,35,0,30000000\n"
#define MANGO_LANES SHORT_LANES "; CPU load (%): 10=35 30=35"

typedef struct
{
  const char *path, *text, *lanes, *problems;
} Case;

static const Case cases[] = {
  { "/presentmon/v2", V2_LOG, V2_LANES, "" },
  { "/presentmon/v1",
    "Application,ProcessID,SwapChainAddress,Dropped,TimeInSeconds,msInPresentAPI,msBetweenPresents,"
    "msUntilRenderComplete,msGPUActive\n"
    "a,1,0x01,0,1.010,1,10,2,5\na,1,0x1,Error,1.030,2,20,3,0\n",
    "a (1): Not yet rendered[30,33) / GPU busy[7,12); " SHORT_LANES
    "; CPU: CPU wait[10,11) CPU busy[11,30) CPU wait[30,32)",
    "" },
  { "/presentmon/generated",
    "Application,ProcessID,SwapChainAddress,FrameType,TimeInMs,MsBetweenPresents,MsInPresentAPI\n"
    "a,1,0x1,Intel XeSS-FG,10,10,1\na,1,0x1,Application,30,20,1\n",
    "Frames: Generated frame[0,10) Frame[10,30) / 0=10 10=20; CPU: CPU wait[30,31)", "" },
  { "/presentmon/compositor-last",
    SHORT_HEADER ("TimeInMs") "dwm.exe,1,0x1,10,10\ndwm.exe,1,0x1,30,20\ngame.exe,2,0x2,5,5\ngame."
                              "exe,2,0x3,6,6\n",
    "Frames 0x2: Frame[0,5) / 0=5; Frames 0x3: Frame[0,6) / 0=6; " SHORT_LANES, "" },
  { "/presentmon/ticks",
    SHORT_HEADER ("TimeInQPC") "a,1,0x1,2466961600000,10\na,1,0x1,2466961800000,20\n", SHORT_LANES,
    "" },
  { "/presentmon/slow-ticks", SHORT_HEADER ("TimeInQPC") "a,1,0x1,1000000,10\na,1,0x1,1050000,20\n",
    SHORT_LANES, "estimated-times:2" },
  { "/presentmon/misnamed-unit", SHORT_HEADER ("TimeInSeconds") "a,1,0x1,110,10\na,1,0x1,130,20\n",
    SHORT_LANES, "" },
  { "/presentmon/dates",
    SHORT_HEADER ("TimeInDateTime") "a,1,0x1,2024-3-9 7:05:59.990000000,10\na,1,0x1,2024-3-9 "
                                    "7:06:00.010000000,20\n",
    SHORT_LANES, "" },
  { "/presentmon/no-times", SHORT_HEADER ("Other") "a,1,0x1,x,10\na,1,0x1,x,20\n", SHORT_LANES,
    "estimated-times:2" },
  { "/presentmon/totals",
    SHORT_HEADER ("TimeInMs") "a,1,0x1,10,10\na,1,0x1,30,20\nTotal,2,,40,30\n", SHORT_LANES,
    "invalid-event:1" },
  { "/presentmon/two-decimal-marks",
    "Application;TimeInSeconds;MsBetweenPresents\na;0.010;10,0\na;0.030;20,000\n", SHORT_LANES,
    "" },
  { "/presentmon/broken-cell", V2_LOG "game.exe,7,\"0x\nA0\",1,2,3,4,5\n", V2_LANES,
    "damaged-text:2" },
  { "/presentmon/cut", V2_LOG "game.exe,7,0xA0,1031,2", V2_LANES, "cut-short:1" },
  { "/presentmon/frameview",
    "Application,GPU,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents,GPU0Util(%),"
    "GPU1Util(%),CPUCoreUtil%[ 3]\n"
    "a,Card,1,0x1,0.01,10,90,NA,5\na,Card,1,0x1,0.03,20,0,NA,oops\n",
    "GPU 0 load (%): 10=90 30=0; " SHORT_LANES "; CPU core 3 load (%): 10=5", "invalid-value:1" },
  { "/presentmon/fused-names",
    "application,process_id,time_in_seconds,ms_between_presents,GpuCurrentLimitedGpuVoltageLimited,"
    "GpuPower,,\na,1,0.01,10,0,0,50\n",
    "GPU power (W): 10=50; Frames: Frame[0,10) / 0=10", "" },
  { "/presentmon/spreadsheet",
    "\xef\xbb\xbfMy run;;\r\n\r\nAPPLICATION;Process "
    "ID;\"SwapChainAddress\";CPUStartTime;frametime "
    ";CPUBusy;CPUWait;GPULatency;GPUTime;GPUBusy;DisplayedTime;GPUPower;GPUTemperature;\r\n"
    "\"game.exe\"; "
    "7;0xA0;1.000,5;10,5;8;2,5;1;9;6;10;120,5;0;\r\n;;;\r\ngame.exe;7,0;0xa0;1\u00a0011;2E+01;19;1;"
    "2;12;12;;130;0;",
    V2_LANES, "" },
  { "/mangohud/milliseconds", MANGO_LOG, MANGO_LANES, "" },
  { "/mangohud/microseconds", MANGO_HEADER "100,10000,35,0,10000000\n50,20000,35,0,30000000\n",
    MANGO_LANES, "" },
  { "/mangohud/early-version", MANGO_HEADER "100,10000,35,0,10000\n50,20000,35,0,30000\n",
    MANGO_LANES, "" },
  { "/mangohud/tabs",
    "FPS\tFrametime\tCPU load\tElapsed\n100\t10,000\t35\t10,000,000\n50\t20,000\t35\t30,000,000\n",
    MANGO_LANES, "" },
  { "/mangohud/cut", MANGO_LOG "50,20,35,0,500", MANGO_LANES, "cut-short:1" },
  { "/mangohud/samples",
    MANGO_HEADER "0.0005,2000000,0,0,0\n100,10,0,0,100000000\n200,5,0,0,200000000\n",
    "Sampled frames: Sampled frame[0,0? Sampled frame[90,100) Sampled frame[195,200) / 0=gap 90=10 "
    "195=5; Sampled "
    "frame rate (FPS): 90=100 195=200",
    "estimated-times:3" },
};

static LsCapture *
load (const char *text, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);

  return ls_load_bytes (bytes, NULL, error);
}

static gboolean
append_milliseconds (const GMatchInfo *match, GString *out, gpointer data)
{
  g_autofree char *digits = g_match_info_fetch (match, 0);

  g_string_append_printf (out, "%.10g", g_ascii_strtod (digits, NULL) / 1e6);
  return FALSE;
}

/* The dump has its times in milliseconds. */
static void
assert_capture (const LsCapture *capture, const Case *expected)
{
  g_autoptr (GRegex) times = g_regex_new ("\\d{6,}", 0, 0, NULL);
  g_autofree char *dump = ls_test_dump_lanes (capture);
  g_autofree char *lanes =
      g_regex_replace_eval (times, dump, -1, 0, 0, append_milliseconds, NULL, NULL);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_true (g_str_has_prefix (expected->path + 1, capture->format));
  g_assert_cmpstr (lanes, ==, expected->lanes);
  g_assert_cmpstr (problems, ==, expected->problems);
}

static void
test_case (gconstpointer data)
{
  const Case *expected = data;
  g_autoptr (LsCapture) capture = ls_test_load (expected->text);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  assert_capture (capture, expected);
  assert_capture (reopened, expected);
}

static void
assert_properties (const GArray *properties, const char *expected)
{
  g_autoptr (GString) dump = g_string_new (NULL);

  for (guint i = 0; i < properties->len; i++)
    g_string_append_printf (dump, "%s=%s;", g_array_index (properties, LsProperty, i).key,
                            g_array_index (properties, LsProperty, i).value);
  g_assert_cmpstr (dump->str, ==, expected);
}

static void
assert_machine (const char *text, const char *gpu, const char *properties)
{
  g_autoptr (LsCapture) capture = ls_test_load (text);

  g_assert_cmpuint (capture->gpus->len, ==, 1);
  g_assert_cmpstr (g_array_index (capture->gpus, LsGpu, 0).name, ==, gpu);
  assert_properties (capture->properties, properties);
}

static void
test_machine (void)
{
  assert_machine ("v1\n0.8.1\n---SYSTEM INFO---\n" MANGO_LOG, "Maker, Inc. Card",
                  "MangoHud=0.8.1;OS=Linux;CPU=Chip;RAM (KiB)=1024;Kernel=6.1;Driver=Mesa;");
  assert_machine ("//GPU #=1\n//GPU=Card\n//Comment=a, b=c\n" V2_LOG, "Card",
                  "GPU count=1;Comment=a, b=c;");
  assert_machine ("Application,TimeInSeconds,MsBetweenPresents,Processor,GPU #,GPU,GPU Core Clock "
                  "(MHz)\na,1,10,'Chip, ''fast''',1,Card,900\na,1.01,10\n",
                  "Card", "CPU=Chip, \"fast\";GPU count=1;GPU clock (MHz)=900;");
}

static void
test_details (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (V2_LOG);
  LsLocatedEvent frame = ls_test_find_event (capture, "Dropped frame");
  g_autoptr (LsDetails) details = ls_details_new (capture, &frame);
  g_autofree char *links = ls_test_dump_links (capture);

  assert_properties (
      details->arguments,
      "MsBetweenAppStart=20;MsCPUBusy=19;MsCPUWait=1;MsGPULatency=2;MsGPUTime=12;MsGPUBusy=12;");
  g_assert_cmpstr (links, ==, "CPU busy=>GPU busy CPU busy=>GPU busy");
}

/* Longer than what is read ahead, and with the times that a spreadsheet leaves of ticks. */
static void
test_rounded_ticks (void)
{
  g_autoptr (GString) text = g_string_new (SHORT_HEADER ("TimeInQPC"));
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *problems = NULL;

  for (int i = 0; i < N_LONG_ROWS; i++)
    g_string_append (text, "a,1,0x1,2.46696E+12,1\n");
  capture = ls_test_load (text->str);
  problems = ls_test_dump_problems (capture);
  g_assert_cmpint (capture->duration_ns, ==, N_LONG_ROWS * G_GINT64_CONSTANT (1000000));
  g_assert_cmpstr (problems, ==, "estimated-times:" G_STRINGIFY (N_LONG_ROWS));
}

static void
test_decimal_marks (void)
{
  g_assert_cmpint (ls_cell_find_decimal_mark ("1,234"), ==, 0);
  g_assert_cmpint (ls_cell_find_decimal_mark ("0,234"), ==, ',');
  g_assert_cmpint (ls_cell_find_decimal_mark ("-1,5E+3"), ==, ',');
  g_assert_cmpint (ls_cell_find_decimal_mark ("1,234.567"), ==, '.');
  g_assert_cmpint (ls_cell_find_decimal_mark ("1.234.567"), ==, ',');
  g_assert_cmpint (ls_cell_find_decimal_mark ("3.exe"), ==, 0);
}

static void
test_refusals (void)
{
  static const char *const refusals[][2] = {
    { "0.1% Min FPS,1% Min FPS,Average FPS\n1,2,3\n", "_summary" },
    { "fps,cpu_load,elapsed\n1,2,3\n", "frametime" },
    { "Application,ProcessID,SwapChainAddress\na,1,0x1\n", "MsBetweenPresents" },
    { "Application,Log Name,Avg FPS\na,b,60\n", "FrameView summary" },
    { V2_HEADER, "no events" },
  };
  static const char *const others[] = { "[\n\"fps\",\"frametime\",\"elapsed\"]",
                                        "Function,CPU Time,Module\nf,1,m\n",
                                        "main;fps;frametime 12\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (load (refusals[i][0], strlen (refusals[i][0]), &error));
      g_assert_nonnull (strstr (error->message, refusals[i][1]));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_assert_cmpint (ls_importer_presentmon.probe (others[i], strlen (others[i])), ==,
                       LS_PROBE_NO);
      g_assert_cmpint (ls_importer_mangohud.probe (others[i], strlen (others[i])), ==, LS_PROBE_NO);
    }
}

static void
assert_loads_or_explains (const char *text, gsize length)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LsCapture) capture = load (text, length, &error);

  g_assert_true (capture != NULL ? capture->lanes->len > 0 : error->domain == LS_ERROR);
}

static void
test_every_cut (void)
{
  for (gsize length = 0; length < strlen (V2_LOG); length++)
    assert_loads_or_explains (V2_LOG, length);
  for (gsize length = 0; length < strlen (MANGO_LOG); length++)
    assert_loads_or_explains (MANGO_LOG, length);
}

static void
test_mutations (void)
{
  static const char *const pieces[] = { ",",     "\"",  "\n",           "-", ".", "e300",
                                        "e-300", "e12", "999999999999", "NA" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (cases) * N_MUTATIONS; i++)
    {
      g_autoptr (GString) text = g_string_new (cases[i % G_N_ELEMENTS (cases)].text);

      for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
        {
          int at = g_rand_int_range (random, 0, (int) text->len);

          if (g_rand_boolean (random))
            text->str[at] = (char) g_rand_int (random);
          else
            g_string_insert (text, at, pieces[g_rand_int (random) % G_N_ELEMENTS (pieces)]);
        }
      assert_loads_or_explains (text->str, text->len);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/frame-logs/machine", test_machine);
  g_test_add_func ("/frame-logs/details", test_details);
  g_test_add_func ("/frame-logs/rounded-ticks", test_rounded_ticks);
  g_test_add_func ("/frame-logs/decimal-marks", test_decimal_marks);
  g_test_add_func ("/frame-logs/refusals", test_refusals);
  g_test_add_func ("/frame-logs/every-cut", test_every_cut);
  g_test_add_func ("/frame-logs/mutations", test_mutations);
  return g_test_run ();
}
