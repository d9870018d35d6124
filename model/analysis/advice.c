#include "model/analysis/advice.h"

#include <glib/gi18n.h>

#define FOR_ANY_PROGRAM N_ ("On Linux, “lanescope-cli record” gets this for any program.")
#define FOR_GRAPHICS N_ ("On Linux, “lanescope-cli record” gets this for Vulkan and OpenGL.")

static const struct
{
  const char *offer;
  const char *for_recording;
} advice[] = {
  [LS_LACKS_SAMPLES] = { FOR_ANY_PROGRAM,
                         N_ ("Record again with CPU samples, while the program is busy. They need "
                             "the kernel’s perf events; if those are forbidden, the recorder’s "
                             "notice says how to allow them.") },
  [LS_LACKS_STACKS] = { FOR_ANY_PROGRAM,
                        N_ ("The recorder follows a stack only so far, and not through every kind "
                            "of generated code. If your code is a library, add it to My Code.") },
  [LS_LACKS_SOURCE_LINES] = { N_ ("On Linux, “lanescope-cli record” gets them for a program that "
                                  "is built with -g."),
                              N_ ("Build the program with -g, do not strip it, and record again "
                                  "with CPU samples.") },
  [LS_LACKS_CACHE_MISSES] = { N_ ("“lanescope-cli record” gets this where the CPU has hardware "
                                  "counters."),
                              N_ ("Cache misses come with CPU samples where the CPU has hardware "
                                  "counters, which most virtual machines hide.") },
  [LS_LACKS_WAITS] = { FOR_ANY_PROGRAM, N_ ("Record again, with waits among what is collected.") },
  [LS_LACKS_WAIT_STACKS] = { FOR_ANY_PROGRAM,
                             N_ ("The recorder finds the call of a wait only if that lasts some "
                                 "milliseconds, and if it may inspect the program. See what the "
                                 "thread does just before.") },
  [LS_LACKS_CALLS] = { FOR_GRAPHICS,
                       N_ ("No Vulkan or OpenGL calls were seen. If the program makes any, have "
                           "the recorder start it, with API calls among what is collected.") },
  [LS_LACKS_GPU_WORK] = { FOR_GRAPHICS,
                          N_ ("If the program uses Vulkan or OpenGL, have the recorder start it, "
                              "with API calls and GPU work among what is collected.") },
  [LS_LACKS_FRAMES] = { FOR_GRAPHICS, N_ ("Frames come from the presents of a Vulkan or OpenGL "
                                          "program that the recorder starts. Or right-click a "
                                          "slice and choose “Use as Frames”.") },
};

gboolean
ls_capture_is_recording (const LsCapture *capture)
{
  g_auto (GStrv) formats = g_strsplit (capture->format, "+", 0);

  return g_strv_contains ((const char *const *) formats, "recording");
}

const char *
ls_advise (const LsCapture *capture, LsLack lack, const char *with_other_tools)
{
  g_autofree char *both = NULL;

  if (ls_capture_is_recording (capture))
    return _ (advice[lack].for_recording);
  /* Translators: two pieces of advice on how to record, each a whole sentence. */
  both = g_strdup_printf (_ ("%1$s Otherwise: %2$s"), _ (advice[lack].offer), with_other_tools);
  return g_intern_string (both);
}

const char *
ls_advise_after (const char *absence, const LsCapture *capture, LsLack lack,
                 const char *with_other_tools)
{
  g_autofree char *text =
      g_strjoin (" ", absence, ls_advise (capture, lack, with_other_tools), NULL);

  return g_intern_string (text);
}
