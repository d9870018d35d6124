/* A program that runs on a lesser GPU than the machine has. This is about the recording, so it
 * looks at the whole capture whatever is selected. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/judging.h"
#include "model/analysis/knowledge/gpu-types.h"

#define NVIDIA_VENDOR 0x10de

static LsNotedGpu
find_real_gpu (const LsCapture *capture)
{
  static const char *const types[] = { "discrete", "integrated", "unknown" };
  LsNotedGpu gpu = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (types) && gpu.name == NULL; i++)
    gpu = ls_capture_find_noted_gpu (capture, "unused", types[i]);
  return gpu;
}

static void
describe_software (LsFinding *finding, const LsCapture *capture, LsNotedGpu software,
                   LsWords *words)
{
  LsNotedGpu real = find_real_gpu (capture);
  const char *name = ls_words_name (words, software.name);

  finding->is_urgent = real.name != NULL;
  if (real.name == NULL)
    {
      finding->title = g_strdup (_ ("The program runs on a software driver, not on a GPU"));
      finding->evidence =
          g_strdup_printf (_ ("%s draws with the CPU, and the recorder found no real GPU to use "
                              "instead. The GPU lanes show that driver’s work."),
                           name);
      finding->next_step = g_strdup (_ ("Trust the program’s own calls and waits, but record on a "
                                        "real GPU before you judge the cost of drawing."));
      return;
    }
  finding->title =
      g_strdup (_ ("The program runs on a software driver although the machine has a GPU"));
  finding->evidence = g_strdup_printf (_ ("%s draws with the CPU, while %s goes unused."), name,
                                       ls_words_name (words, real.name));
  finding->next_step =
      g_strdup (_ ("Install that GPU’s Vulkan and OpenGL drivers, for a 32-bit program also their "
                   "32-bit packages. Unset LIBGL_ALWAYS_SOFTWARE, VK_DRIVER_FILES and "
                   "VK_ICD_FILENAMES, and check that you may open /dev/dri/renderD*. “vulkaninfo "
                   "--summary” and “glxinfo -B” show what is found."));
}

static void
describe_integrated (LsFinding *finding, LsNotedGpu integrated, LsNotedGpu discrete, LsWords *words)
{
  GString *step = g_string_new (
      discrete.vendor == NVIDIA_VENDOR
          ? _ ("Start it with __NV_PRIME_RENDER_OFFLOAD=1 and __GLX_VENDOR_LIBRARY_NAME=nvidia (as "
               "“prime-run” does), or with DRI_PRIME=1 on the nouveau driver.")
          : _ ("Start it with DRI_PRIME=1."));

  if (discrete.device != 0)
    g_string_append_printf (
        g_string_append_c (step, ' '),
        _ ("For Vulkan, MESA_VK_DEVICE_SELECT=%04x:%04x! hides the other GPUs."), discrete.vendor,
        discrete.device);
  g_string_append_printf (step, " %s",
                          _ ("Or choose the GPU in the program’s settings. If it is not offered "
                             "there, install its driver."));
  finding->is_urgent = TRUE;
  finding->title = g_strdup (
      _ ("The program runs on the integrated GPU although the machine has a discrete one"));
  finding->evidence = g_strdup_printf (
      _ ("It uses %s, while %s, which is likely to be much faster, goes unused."),
      ls_words_name (words, integrated.name), ls_words_name (words, discrete.name));
  finding->next_step = g_string_free (step, FALSE);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsCapture *capture = inquiry->scope.capture;
  g_autoptr (LsWords) words = ls_words_new ();
  LsNotedGpu software = ls_capture_find_software_gpu (capture);
  LsNotedGpu integrated = ls_capture_find_noted_gpu (capture, "used", "integrated");
  LsNotedGpu discrete = ls_capture_find_noted_gpu (capture, "unused", "discrete");
  LsFinding finding = { .stake_ns = LS_NO_STAKE, .pointer.pane = "capture" };

  if (software.name != NULL)
    describe_software (&finding, capture, software, words);
  else if (integrated.name != NULL && discrete.name != NULL
           && ls_capture_find_noted_gpu (capture, "used", "discrete").name == NULL)
    describe_integrated (&finding, integrated, discrete, words);
  else
    return;
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_wrong_gpu = { "wrong-gpu", check };
