/* GPUs, their use and sensors, on a made-up /sys and /proc. */
#include <sys/inotify.h>
#include <unistd.h>

#include "app/record/system/drm-usage.h"
#include "model/analysis/knowledge/counter-notes.h"
#include "tests/record/memory/checks.h"

#define INTEL "sys/bus/pci/devices/0000:00:02.0"
#define CARD "sys/bus/pci/devices/0000:03:00.0"

/* A slow machine reads one file of a sensor in each poll. */
#define N_POLLS 24

static void
put_in (const char *folder, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  put_file (path, "%s\n", text);
}

/* @node may be NULL. */
static void
put_gpu (const char *folder, const char *vendor, const char *driver, const char *node)
{
  g_autofree char *driver_link = g_build_filename (folder, "driver", NULL);
  g_autofree char *node_link = g_build_filename ("sys/class/drm", node, "device", NULL);
  g_autofree char *whole = ls_test_path (folder);

  put_in (folder, "class", "0x030000");
  put_in (folder, "vendor", vendor);
  put_in (folder, "device", "0x1234");
  put_in (folder, "power/control", "auto");
  put_in (folder, "power/runtime_status", "active");
  put_link (driver_link, driver);
  if (node != NULL)
    put_link (node_link, whole);
}

static const struct UsageCase
{
  const char *path, *before, *after; /* a second apart */
  double load_percent, media_percent, local_bytes, system_bytes;
} usage_cases[] = {
  { "/usage/amdgpu", "drm-engine-gfx: 5 ns\ndrm-engine-dec: 0 ns",
    "drm-engine-gfx:\t250000005 ns\ndrm-engine-dec:\t100000000 ns\ndrm-memory-vram:\t4 "
    "KiB\ndrm-resident-vram: 4 KiB\ndrm-total-vram: 9 KiB\ndrm-memory-gtt: 1 MiB\ndrm-memory-cpu: "
    "7",
    25, 10, 4096, 0x100007 },
  { "/usage/i915-capacity",
    "drm-engine-render: 0 ns\ndrm-engine-copy: 0 ns\ndrm-engine-video: 0 ns",
    "drm-engine-render: 500000000 ns\ndrm-engine-copy: 100000000 ns\ndrm-engine-video: 800000000 "
    "ns\ndrm-engine-capacity-video: 2\ndrm-total-system0: 8 KiB\ndrm-shared-system0: 8 KiB",
    50, 40, NAN, 8192 },
  { "/usage/xe-cycles", "drm-cycles-ccs: 100\ndrm-total-cycles-ccs: 1000",
    "drm-cycles-ccs: 700\ndrm-total-cycles-ccs: 2000\ndrm-engine-capacity-ccs: "
    "4\ndrm-resident-vram0: 0",
    15, NAN, 0, NAN },
  { "/usage/cycles-by-clock", "drm-cycles-gpu: 0",
    "drm-cycles-gpu: 200000000\ndrm-maxfreq-gpu: 800 MHz", 25, NAN, NAN, NAN },
  { "/usage/time-before-cycles", "drm-engine-gpu: 0 ns\ndrm-cycles-gpu: 0",
    "drm-engine-gpu: 750000000 ns\ndrm-cycles-gpu: 1\ndrm-maxfreq-gpu: 2 Hz", 75, NAN, NAN, NAN },
  { "/usage/step-back", "drm-engine-gfx: 900 ns", "drm-engine-gfx: 100 ns", 0, NAN, NAN, NAN },
  { "/usage/first-sight", "", "drm-engine-gfx: 900000000 ns", NAN, NAN, NAN, NAN },
  { "/usage/nonsense", "drm-engine-gfx: 0\ndrm-cycles-x: 0",
    "drm-engine-gfx: 99999999999999999999999\ndrm-engine-capacity-gfx: 0\ndrm-cycles-x: "
    "1\ndrm-maxfreq-x: 0\ndrm-memory-vram: -1\n:\ndrm-total-",
    100, NAN, NAN, NAN },
};

static void
assert_figure (double figure, double expected)
{
  if (isnan (expected))
    g_assert_true (isnan (figure));
  else
    g_assert_cmpfloat_with_epsilon (figure, expected, 1e-6);
}

/* Each client is behind two descriptors. */
static void
test_usage (gconstpointer data)
{
  const struct UsageCase *c = data;
  LsDrmUsage *usage = ls_drm_usage_new ();
  LsDrmFigures figures;

  for (int round = 0; round < 2; round++)
    {
      g_autoptr (GHashTable) counted =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_autofree char *fdinfo =
          g_strconcat ("pos:\t0\ndrm-client-id:\t3\n", round == 0 ? c->before : c->after, NULL);

      ls_drm_usage_add (usage, fdinfo, counted);
      ls_drm_usage_add (usage, fdinfo, counted);
      figures = ls_drm_usage_sum (usage, 1000 * LS_MILLISECOND_NS);
    }
  assert_figure (figures.load_percent, c->load_percent);
  assert_figure (figures.media_percent, c->media_percent);
  assert_figure (figures.local_bytes, c->local_bytes);
  assert_figure (figures.system_bytes, c->system_bytes);
  ls_drm_usage_free (usage);
}

static void
put_laptop (void)
{
  put_gpu (INTEL, "0x8086", "../i915", "renderD128");
  put_in (INTEL, "drm/card0/gt_act_freq_mhz", "1300");
  put_gpu (CARD, "0x1002", "../amdgpu", "renderD129");
  put_in (CARD, "mem_busy_percent", "12");
  put_in (CARD, "hwmon/hwmon3/freq1_input", "2100000000");
  put_in (CARD, "hwmon/hwmon3/power1_average", "95000000");
  put_in (CARD, "hwmon/hwmon3/power1_input", "1");
  put_in (CARD, "hwmon/hwmon3/temp1_input", "61000");
  put_in ("sys/bus/pci/devices/0000:04:00.0", "class", "0x020000");
  put_in ("sys/devices/system/cpu/cpufreq", "policy0/scaling_cur_freq", "800000");
  put_in ("sys/devices/system/cpu/cpufreq", "policy1/scaling_cur_freq", "4200000");
  put_in ("sys/class/hwmon", "hwmon0/name", "nvme");
  put_in ("sys/class/hwmon", "hwmon0/temp1_input", "99000");
  put_in ("sys/class/hwmon", "hwmon1/name", "k10temp");
  put_in ("sys/class/hwmon", "hwmon1/temp1_input", "55000");
  put_in ("sys/class/powercap", "intel-rapl:0/name", "package-0");
  put_in ("sys/class/powercap", "intel-rapl:0/energy_uj", "0");
  put_in ("sys/class/powercap", "intel-rapl:0:0/name", "core");
  put_in ("sys/class/powercap", "intel-rapl:0:0/energy_uj", "5");
  put_link ("proc/7/fd/3", "/dev/dri/renderD128");
  put_link ("proc/7/fd/4", "/dev/dri/renderD129");
  put_link ("proc/7/fd/5", "/dev/dri/renderD129");
  put_link ("proc/7/fd/6", "/dev/null");
}

/* Descriptors @first_fd to @last_fd are clients that each keep their GPU busy for 20% of the time.
 */
static LsCapture *
record_laptop (int first_fd, int last_fd)
{
  Stage stage;
  gpointer watcher;

  stage_set_up (&stage);
  watcher = ls_device_watcher_new (&stage.session, stage.proc_folder, stage.sys_folder);
  for (int i = 0; i < N_POLLS; i++)
    {
      for (int fd = 3; fd <= 5; fd++)
        {
          g_autofree char *path = g_strdup_printf ("proc/7/fdinfo/%d", fd);

          put_file (path,
                    "drm-client-id: %d\ndrm-engine-gfx: %" G_GINT64_FORMAT
                    " ns\ndrm-memory-vram: 1 MiB\n",
                    fd, fd >= first_fd && fd <= last_fd ? stage.now_ns / 5 : 0);
        }

      /* 30 W, and it wraps around. */
      put_file ("sys/class/powercap/intel-rapl:0/energy_uj", "%" G_GINT64_FORMAT,
                i % (N_POLLS - 1) * STAGE_STEP_NS / 1000 * 30);
      stage_poll (&stage, &ls_watcher_devices, watcher);
    }
  return stage_finish (&stage, &ls_watcher_devices, watcher);
}

static void
test_counters (void)
{
  g_autoptr (LsCapture) capture = (put_laptop (), record_laptop (4, 5));

  assert_figure (measure_counter (capture, STAGE_PID, "GPU load (%) [AMD]").mean, 40);
  assert_figure (measure_counter (capture, STAGE_PID, "GPU memory used (bytes) [AMD]").last,
                 2.0 * MIB);
  assert_figure (measure_counter (capture, 0, "GPU clock (MHz) [AMD]").last, 2100);
  assert_figure (measure_counter (capture, 0, "GPU power (W) [AMD]").minimum, 95);
  assert_figure (measure_counter (capture, 0, "GPU temperature (°C) [AMD]").last, 61);
  assert_figure (measure_counter (capture, 0, "CPU clock (MHz)").minimum, 4200);
  assert_figure (measure_counter (capture, 0, "CPU temperature (°C)").maximum, 55);
  assert_figure (measure_counter (capture, 0, "CPU power (W)").mean, 30);
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      g_assert_nonnull (
          ls_counter_note_of_name (ls_capture_get_lane (capture, i)->name).definition);
      g_assert_null (strstr (ls_capture_get_lane (capture, i)->name, "Intel"));
    }
  ls_test_assert_silent (&ls_rule_wrong_gpu, capture);
  ls_test_assert_silent (&ls_rule_gpu_metrics_missing, capture);
}

/* No sensor of the card is opened, be it asleep or only idle. */
static void
test_card_is_left_alone (gconstpointer status)
{
  g_autofree char *sensors = ls_test_path (CARD "/hwmon/hwmon3/freq1_input");
  g_autoptr (LsCapture) capture = NULL;
  int fd = inotify_init1 (IN_NONBLOCK);
  char events[256];

  put_laptop ();
  put_in (CARD, "power/runtime_status", status);
  if (inotify_add_watch (fd, sensors, IN_OPEN) < 0)
    g_test_message ("Without inotify, only the lanes are checked");
  capture = record_laptop (3, g_str_equal (status, "active") ? 3 : 5);
  g_assert_cmpint (read (fd, events, sizeof events), <, 0);
  close (fd);

  g_assert_null (measure_counter (capture, 0, "GPU clock (MHz) [AMD]").lane);
  g_assert_null (measure_counter (capture, STAGE_PID, "GPU load (%) [AMD]").lane);
  assert_figure (measure_counter (capture, 0, "GPU clock (MHz) [Intel]").last, 1300);
  ls_test_assert_fires (&ls_rule_wrong_gpu, capture, "runs on the integrated GPU");
}

/* A card that never sleeps has its sensors read, although its driver names no user. */
static void
test_mute_driver (void)
{
  g_autoptr (LsCapture) capture = NULL;
  Stage stage;
  gpointer watcher;

  put_gpu (CARD, "0x10de", "../nouveau", "renderD128");
  put_in (CARD, "power/control", "on");
  put_in (CARD, "hwmon/hwmon0/temp1_input", "48000");
  put_link ("proc/7/fd/3", "/dev/dri/renderD128");
  put_link ("proc/7/fd/4", "/dev/nvidiactl");
  put_file ("proc/7/fdinfo/3", "pos:\t0\n");
  stage_set_up (&stage);
  watcher = ls_device_watcher_new (&stage.session, stage.proc_folder, stage.sys_folder);
  for (int i = 0; i < N_POLLS; i++)
    stage_poll (&stage, &ls_watcher_devices, watcher);
  capture = stage_finish (&stage, &ls_watcher_devices, watcher);

  assert_figure (measure_counter (capture, 0, "GPU temperature (°C)").last, 48);
  g_assert_cmpuint (capture->lanes->len, ==, 1);
  g_assert_nonnull (strstr (stage_get_news (), "“nouveau” does not report it"));
  g_assert_nonnull (strstr (stage_get_news (), "nvidia-smi"));
}

/* The machine has an Intel GPU and a card, or a chip's GPU, or none. The API reports one as used.
 */
static const struct ChoiceCase
{
  const char *path, *card_vendor, *card_file;
  const char *name;
  guint64 type, vendor, device;
  guint n_gpus;
  const char *words, *step; /* NULL for no finding */
} choice_cases[] = {
  { "/choice/nvidia-unused", "0x10de", "x", "Intel Xe", LS_GPU_INTEGRATED, 0x8086, 0x1234, 2,
    "It uses “Intel Xe”, while “NVIDIA", "__NV_PRIME_RENDER_OFFLOAD=1" },
  { "/choice/without-ids", "0x1002", "mem_busy_percent", "Mesa Intel(R) Xe", LS_GPU_UNKNOWN, 0, 0,
    2, "integrated GPU", "SELECT=1002:1234!" },
  { "/choice/nvidia-used", "0x10de", "x", "NVIDIA GeForce RTX 3060/PCIe/SSE2", LS_GPU_UNKNOWN, 0, 0,
    2 },
  { "/choice/apu", "0x1002", "hwmon/hwmon0/in1_input", "Intel Xe", LS_GPU_INTEGRATED, 0x8086,
    0x1234, 2 },
  { "/choice/software", "0x10de", "x", "llvmpipe", LS_GPU_SOFTWARE, 0x10005, 0, 3,
    "although the machine has a GPU", "LIBGL_ALWAYS_SOFTWARE" },
  { "/choice/chip", NULL, "panfrost", "Mali-G52", LS_GPU_INTEGRATED, 0x13b5, 0x72120000, 1 },
  { "/choice/only-software", NULL, NULL, "llvmpipe", LS_GPU_SOFTWARE, 0, 0, 1,
    "software driver, not on a GPU", "real GPU" },
};

static void
test_choice (gconstpointer data)
{
  const struct ChoiceCase *c = data;
  guint64 numbers[LS_N_GPU_FIELDS] = { [LS_GPU_FIELD_TYPE] = c->type,
                                       [LS_GPU_FIELD_VENDOR] = c->vendor,
                                       [LS_GPU_FIELD_DEVICE] = c->device,
                                       [LS_GPU_FIELD_IS_USED] = 1 };
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsInquiry) inquiry = NULL;
  g_autoptr (GArray) findings = NULL;
  MadeMap map = make_map (STAGE_PID, 0, 1, "");
  Stage stage;
  gpointer watcher;

  if (c->card_vendor != NULL)
    {
      put_gpu (INTEL, "0x8086", "../i915", "renderD128");
      put_gpu (CARD, c->card_vendor, "../any", NULL);
      put_in (CARD, c->card_file, "0");
    }
  else if (c->card_file != NULL)
    put_gpu ("sys/devices/platform/gpu", "", c->card_file, "renderD128");
  stage_set_up (&stage);
  watcher = ls_device_watcher_new (&stage.session, stage.proc_folder, stage.sys_folder);
  ls_journal_write (
      stage.session.journal,
      (LsEntry){ (guint32) strlen (c->name), LS_ENTRY_GPU, LS_N_GPU_FIELDS, STAGE_PID }, numbers,
      c->name);
  ls_journal_add (stage.session.journal, &map.header);
  capture = stage_finish (&stage, &ls_watcher_devices, watcher);
  inquiry = ls_inquiry_new (&(LsScope){ capture, LS_RANGE_ALL }, NULL, NULL, NULL);
  findings = ls_rule_list_findings (&ls_rule_wrong_gpu, inquiry);

  g_assert_cmpuint (capture->gpus->len, ==, c->n_gpus);
  g_assert_cmpuint (findings->len, ==, c->words != NULL);
  if (c->words == NULL)
    return;
  ls_test_assert_fires (&ls_rule_wrong_gpu, capture, c->words);
  g_assert_nonnull (strstr (g_array_index (findings, LsFinding, 0).next_step, c->step));
  g_assert_cmpint (g_array_index (findings, LsFinding, 0).is_urgent, ==, c->n_gpus > 1);
}

void
add_device_tests (void)
{
  LS_TEST_ADD_CASES (usage_cases, test_usage);
  LS_TEST_ADD_CASES (choice_cases, test_choice);
  g_test_add_func ("/devices/counters", test_counters);
  g_test_add_func ("/devices/mute-driver", test_mute_driver);
  g_test_add_data_func ("/devices/card-sleeps", "suspended", test_card_is_left_alone);
  g_test_add_data_func ("/devices/card-idles", "active", test_card_is_left_alone);
}
