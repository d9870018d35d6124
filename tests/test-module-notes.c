/* What names tell of modules, drivers' threads and sampled events. */
#include <string.h>

#include "model/analysis/knowledge/module-notes.h"
#include "model/analysis/knowledge/sampled-events.h"
#include "tests/support.h"

static void
test_modules (void)
{
  static const struct
  {
    const char *name;
    LsModuleKind kind;
    const char *words;
  } cases[] = {
    { "nvd3dum.dll", LS_MODULE_GPU_DRIVER, "NVIDIA’s Direct3D 9" },
    { "C:\\Windows\\System32\\NVWGF2UMX.DLL", LS_MODULE_GPU_DRIVER, "11" },
    { "/usr/lib/libnvidia-glcore.so.550.54.14", LS_MODULE_GPU_DRIVER, "OpenGL" },
    { "libcuda.so.1 (deleted)", LS_MODULE_GPU_DRIVER, "CUDA" },
    { "libcudart.so.12", LS_MODULE_API_RUNTIME, "CUDA" },
    { "libgallium-24.2.8-1.so", LS_MODULE_GPU_DRIVER, "Mesa" },
    { "swrast_dri.so", LS_MODULE_SOFTWARE_RENDERER, "llvmpipe" },
    { "libvulkan_radeon.so", LS_MODULE_GPU_DRIVER, "RADV" },
    { "libGLESv2_adreno.so", LS_MODULE_GPU_DRIVER, "Adreno" },
    { "libvulkan.so.1.3.239", LS_MODULE_API_RUNTIME, "loader" },
    { "[amdgpu]", LS_MODULE_GPU_KERNEL_DRIVER, "AMD" },
    { "nvidia-uvm.ko.zst", LS_MODULE_GPU_KERNEL_DRIVER, "NVIDIA" },
    { "d3d10warp.dll", LS_MODULE_SOFTWARE_RENDERER, "WARP" },
    { "libc-2.31.so", LS_MODULE_SYSTEM, "C library" },
    { "[kernel.kallsyms]", LS_MODULE_KERNEL, "Linux" },
    { "[ext4]", LS_MODULE_KERNEL },
    { "amdgpu" },
    { "libcrypto.so.3" },
    { "libgsl.so.27" },
    { "libmalice.so" },
    { "libglib-2.0.so.0" },
    { "[unknown]" },
    { "[" },
    { "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      LsModuleNote note = ls_module_note_find (cases[i].name);

      if (note.kind != cases[i].kind || (note.explanation == NULL) != (cases[i].words == NULL)
          || (note.explanation != NULL && strstr (note.explanation, cases[i].words) == NULL))
        g_error ("%s is %s", cases[i].name, ls_module_kind_get_id (note.kind));
    }
}

static void
test_threads (void)
{
  g_assert_cmpint (ls_driver_thread_classify ("llvmpipe-3"), ==, LS_MODULE_SOFTWARE_RENDERER);
  g_assert_cmpint (ls_driver_thread_classify ("game:gdrv0"), ==, LS_MODULE_GPU_DRIVER);
  g_assert_cmpint (ls_driver_thread_classify ("game:sh12"), ==, LS_MODULE_SHADER_COMPILER);
  g_assert_cmpint (ls_driver_thread_classify ("game:shadows"), ==, LS_MODULE_OTHER);
  g_assert_cmpint (ls_driver_thread_classify ("GLThread 412"), ==, LS_MODULE_OTHER);
  g_assert_cmpint (ls_driver_thread_classify (NULL), ==, LS_MODULE_OTHER);
}

static void
test_events (void)
{
  static const struct
  {
    const char *name;
    LsSampledKind kind;
  } cases[] = {
    { "cycles:uppp", LS_SAMPLED_CYCLES },
    { "cpu_atom/cycles/P", LS_SAMPLED_CYCLES },
    { "cpu_core/cycles:Pu/", LS_SAMPLED_CYCLES },
    { "cpu/instructions,period=1000/u", LS_SAMPLED_INSTRUCTIONS },
    { "cache-misses/period=100/", LS_SAMPLED_CACHE_MISSES },
    { "armv8_pmuv3_0/cpu_cycles/", LS_SAMPLED_CYCLES },
    { "MEM_LOAD_RETIRED.L3_MISS:pp", LS_SAMPLED_LAST_LEVEL_LOAD_MISSES },
    { "L1-dcache-load-misses", LS_SAMPLED_FIRST_LEVEL_LOAD_MISSES },
    { "faults:u", LS_SAMPLED_PAGE_FAULTS },
    { "task-clock:ppp", LS_SAMPLED_CLOCK },
    { "", LS_SAMPLED_TICKS },
    { "cpu/event=0x3c/" },
    { "branch-misses" },
    { "sched:sched_switch" },
    { "stalled-cycles-backend" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    if (ls_sampled_kind_of_name (cases[i].name) != cases[i].kind)
      g_error ("%s is %d", cases[i].name, ls_sampled_kind_of_name (cases[i].name));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/module-notes/modules", test_modules);
  g_test_add_func ("/module-notes/threads", test_threads);
  g_test_add_func ("/module-notes/events", test_events);
  return g_test_run ();
}
