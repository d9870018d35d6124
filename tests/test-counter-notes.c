/* Known counters, and the rules that read them. */
#include <string.h>

#include "model/analysis/knowledge/counter-names.h"
#include "tests/gpu-scene.h"
#include "tests/rule-checks.h"
#include "tests/support.h"

#define N_POINTS 5
#define MAX_COUNTERS 3

static void
test_names (void)
{
  static const struct
  {
    const char *name;
    LsCounterClass class;
    double scale;
  } known[] = {
    { "Sampler 0 Busy", LS_COUNTER_SAMPLER_BUSY },
    { "GPU Sampler Busy (%)", LS_COUNTER_SAMPLER_BUSY },
    { "% Texture Pipes Busy", LS_COUNTER_SAMPLER_BUSY },
    { "TexUnitBusy value", LS_COUNTER_SAMPLER_BUSY },
    { "% Texture L1 Miss", LS_COUNTER_TEXTURE_CACHE },
    { "EU Stall", LS_COUNTER_SHADER_STALL },
    { "GPU % Utilization", LS_COUNTER_GPU_LOAD },
    { "GPU 1 load (%)", LS_COUNTER_GPU_LOAD },
    { "GPU 0 frequency (MHz)", LS_COUNTER_GPU_SENSOR },
    { "Read Total (Bytes/sec)", LS_COUNTER_GPU_BANDWIDTH, 1 },
    { "Memory bandwidth GB/s", LS_COUNTER_BANDWIDTH, 1e9 },
    { "DRAM read (MiB/s)", LS_COUNTER_BANDWIDTH, 1 << 20 },
    { "Memory bandwidth (%)", LS_COUNTER_BANDWIDTH_SHARE },
    { "GPU memory bandwidth", LS_COUNTER_GPU_BANDWIDTH },
    { "CPU 3 idle depth", LS_COUNTER_OTHER },
  };
  static const char *const unknown[] = {
    NULL, "", "12", "gpu", "Texture", "hwui_Texture_count", "Audio sampler busy", "GPU completion",
    ")("
  };

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    {
      LsCounterNote note = ls_counter_note_of_name (known[i].name);

      g_assert_nonnull (note.definition);
      g_assert_cmpint (note.class, ==, known[i].class);
      g_assert_cmpfloat (note.scale, ==, known[i].scale);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (unknown); i++)
    g_assert_null (ls_counter_note_of_name (unknown[i]).definition);
}

static void
test_every_name_finds_its_entry (void)
{
  for (const LsCounterNames *entry = ls_counter_names; entry->names != NULL; entry++)
    {
      g_auto (GStrv) names = g_strsplit (entry->names + 1, " ", -1);

      for (guint i = 0; *names[i] != '\0'; i++)
        g_assert_cmpstr (ls_counter_note_of_name (names[i]).definition, ==, entry->definition);
    }
}

typedef struct
{
  const char *path;
  const LsRule *rule;
  const char *words; /* NULL if it must stay silent */
  struct
  {
    const char *name;
    double values[N_POINTS];
  } counters[MAX_COUNTERS];
  enum
  {
    ALONE,
    WORKS_TOO,
    OTHER_WORKS,
    NAMED_TWICE
  } setting;
} Case;

#define FULL                                                                                       \
  {                                                                                                \
    95, 96, 94, 97, 95                                                                             \
  }

static const Case cases[] = {
  { "/sampler/full",
    &ls_rule_sampler_saturated,
    "“Sampler Cache Misses” 40, “EU Stall” 60",
    { { "Sampler Busy", FULL },
      { "Sampler Cache Misses", { 40, 40, 40, 40, 40 } },
      { "EU Stall", { 60, 60, 60, 60, 60 } } } },
  { "/sampler/alone",
    &ls_rule_sampler_saturated,
    "were not recorded",
    { { "% Texture Pipes Busy", FULL } } },
  { "/sampler/spike",
    &ls_rule_sampler_saturated,
    NULL,
    { { "Sampler Busy", { 20, 100, 20, 20, 20 } } } },
  { "/sampler/no-percentage",
    &ls_rule_sampler_saturated,
    NULL,
    { { "Sampler Busy", { 9000, 9000, 9000, 9000, 9000 } } } },
  { "/sampler/other-counter", &ls_rule_sampler_saturated, NULL, { { "% Linear Filtered", FULL } } },
  { "/sampler/idle-gpu",
    &ls_rule_sampler_saturated,
    NULL,
    { { "Sampler Busy", FULL }, { "GPU Busy", { 9, 9, 9, 9, 9 } } } },
  { "/missing/zero",
    &ls_rule_gpu_metrics_missing,
    "names “Integrated”, “Discrete”",
    { { "GPU Busy" }, { "GPU clock", FULL } },
    WORKS_TOO },
  { "/missing/other-gpu",
    &ls_rule_gpu_metrics_missing,
    "come from “GPU 0”, which ran no jobs",
    { { "GPU Busy", { 2, 2, 2, 2, 2 } } },
    OTHER_WORKS },
  { "/missing/one-gpu-under-two-names",
    &ls_rule_gpu_metrics_missing,
    NULL,
    { { "GPU Busy", FULL } },
    NAMED_TWICE },
  { "/missing/one-gpu", &ls_rule_gpu_metrics_missing, NULL, { { "GPU Busy" } } },
  { "/missing/measured",
    &ls_rule_gpu_metrics_missing,
    NULL,
    { { "GPU Busy", FULL }, { "Sampler Busy" } },
    WORKS_TOO },
  { "/missing/no-stalls", &ls_rule_gpu_metrics_missing, NULL, { { "EU Stall" } }, WORKS_TOO },
  { "/missing/never-asked-for", &ls_rule_gpu_metrics_missing, NULL, { { NULL } }, WORKS_TOO },
};

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  LsGpuScene scene = ls_gpu_scene_make ();
  g_autoptr (LsCapture) capture = NULL;

  for (guint i = 0; i < MAX_COUNTERS && self->counters[i].name != NULL; i++)
    ls_gpu_scene_counter (&scene, self->counters[i].name, self->counters[i].values, N_POINTS);
  if (self->setting >= OTHER_WORKS)
    ls_gpu_scene_add_gpu (&scene, self->setting == OTHER_WORKS ? "1" : "0000:04:00.0");
  if (self->setting != ALONE)
    {
      ls_builder_add_gpu (scene.builder, "Integrated", self->setting == WORKS_TOO);
      ls_builder_add_gpu (scene.builder, "Discrete", self->setting == OTHER_WORKS);
      ls_gpu_scene_job (&scene, "Pass", 0, 4000);
    }
  capture = ls_gpu_scene_finish (&scene);
  if (self->words == NULL)
    ls_test_assert_silent (self->rule, capture);
  else
    ls_test_assert_fires (self->rule, capture, self->words);
}

static void
test_log_of_zeros (void)
{
  g_autoptr (LsCapture) zeros =
      ls_test_load ("//GPU "
                    "#=2\nApplication,ProcessID,TimeInSeconds,MsBetweenPresents,"
                    "GPUUtilization\ngame.exe,1,0.01,10,0\ngame.exe,1,0.02,10,0\n");
  g_autoptr (LsCapture) read =
      ls_test_load ("//GPU "
                    "#=2\nApplication,ProcessID,TimeInSeconds,MsBetweenPresents,"
                    "GPUUtilization\ngame.exe,1,0.01,10,70\ngame.exe,1,0.02,10,70\n");

  ls_test_assert_fires (&ls_rule_gpu_metrics_missing, zeros, "The machine has 2 GPUs");
  ls_test_assert_silent (&ls_rule_gpu_metrics_missing, read);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/counters/names", test_names);
  g_test_add_func ("/counters/every-name-finds-its-entry", test_every_name_finds_its_entry);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/missing/log-of-zeros", test_log_of_zeros);
  return g_test_run ();
}
