#include "model/analysis/gpu/judging.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/findings/finding.h"
#include "model/analysis/frames/frame-set.h"
#include "model/base/text.h"
#include "model/base/units.h"

#define CAPPED_SHARE 0.4
#define PACING_SHARE 0.25 /* of the late time */
#define SLEEP_SHARE 0.05  /* of the span */
#define MAX_GPU_NAME_CHARACTERS 60
#define MS_NS G_GINT64_CONSTANT (1000000)

static gboolean
are_capped (const LsFrameFigures *figures)
{
  return figures->total_ns > 0
         && ls_reaches_share (figures->times_ns[LS_BOUND_CAPPED], CAPPED_SHARE, figures->total_ns);
}

/* A display holds a program back whichever slices the user takes for its frames. */
static gboolean
are_likeliest_frames_capped (LsInquiry *inquiry)
{
  g_autoptr (LsFrameSet) set =
      ls_frame_set_acquire (inquiry->scope.capture, NULL, inquiry->cancellable);
  guint first;
  LsFrameFigures figures;

  if (set == NULL || !ls_frame_set_has_frames (set)
      || !ls_scope_has_lane (&inquiry->scope, set->stream->lane))
    return FALSE;
  first = ls_frames_count_before (set->frames, inquiry->scope.range.start_ns);
  /* The range may lie within one frame. */
  first -=
      first > 0 && ls_frames_get (set->frames, first - 1)->end_ns > inquiry->scope.range.start_ns;
  figures =
      ls_frames_sum_up (ls_frames_get (set->frames, first),
                        ls_frames_count_before (set->frames, inquiry->scope.range.end_ns) - first);
  return are_capped (&figures);
}

gboolean
ls_gpu_frames_are_capped (LsInquiry *inquiry)
{
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);

  if (frames != NULL && (are_capped (&frames->figures) || !frames->set->is_chosen))
    return are_capped (&frames->figures);
  return are_likeliest_frames_capped (inquiry);
}

gboolean
ls_gpu_jobs_are_of_log (LsInquiry *inquiry)
{
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);

  return frames != NULL ? frames->set->makers.is_log
                        : g_str_equal (inquiry->scope.capture->format, "presentmon");
}

gboolean
ls_gpu_device_is_paced (const LsGpuDevice *device, LsInquiry *inquiry)
{
  gint64 pacing_ns = 0;

  for (guint i = 0; i < device->feeders->len; i++)
    pacing_ns += g_array_index (device->feeders, LsGpuFeeder, i).pacing_ns;
  return ls_reaches_share (pacing_ns, PACING_SHARE, device->late_ns)
         || (device->feeders->len > 0
             && ls_reaches_share (g_array_index (device->feeders, LsGpuFeeder, 0).sleep_ns,
                                  SLEEP_SHARE, ls_range_length (device->span)))
         || ls_gpu_frames_are_capped (inquiry);
}

LsWords *
ls_words_new (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

const char *
ls_words_keep (LsWords *self, char *text)
{
  g_ptr_array_add (self, text);
  return text;
}

const char *
ls_words_time (LsWords *self, gint64 duration_ns)
{
  /* In a sentence, a fourth digit is only noise. */
  if (duration_ns >= 100 * MS_NS && duration_ns < 999 * MS_NS)
    return ls_words_keep (self, ls_format_time ((duration_ns + MS_NS / 2) / MS_NS * MS_NS, MS_NS));
  return ls_words_keep (self, ls_format_duration (duration_ns));
}

const char *
ls_words_share (LsWords *self, gint64 part, gint64 whole)
{
  return ls_words_keep (self, ls_format_share ((double) part / (double) MAX (whole, 1)));
}

const char *
ls_words_count (LsWords *self, guint64 count)
{
  return ls_words_keep (self, ls_format_count (count));
}

const char *
ls_words_name (LsWords *self, const char *name)
{
  return ls_words_keep (self, ls_finding_dup_name (name));
}

const char *
ls_words_thread (LsWords *self, const LsLane *thread)
{
  g_autofree char *title = ls_lane_dup_title (thread);
  const char *name = ls_words_name (self, title);

  return g_ascii_strncasecmp (title, "thread", strlen ("thread")) == 0
             ? name
             : ls_words_keep (self, g_strdup_printf (_ ("thread %s"), name));
}

const char *
ls_words_span (LsWords *self, const LsGpuDevice *device)
{
  const char *time = ls_words_time (self, ls_range_length (device->span));

  return device->is_first_to_last
             ? ls_words_keep (self, g_strdup_printf (_ ("%s (first job to last)"), time))
             : time;
}

const char *
ls_words_gpu (LsWords *self, const LsGpuReport *report, const LsGpuDevice *device)
{
  return report->devices->len > 1
             ? ls_words_keep (self, ls_text_dup_line (device->name, MAX_GPU_NAME_CHARACTERS))
             : _ ("The GPU");
}

void
ls_list_append (GString *list, const char *format, ...)
{
  va_list arguments;

  if (list->len > 0)
    g_string_append (list, ", ");
  va_start (arguments, format);
  g_string_append_vprintf (list, format, arguments);
  va_end (arguments);
}
