/* The CPU waits until the GPU has run dry, and the GPU then waits for the CPU: the two take turns
 * where they could work side by side. */
#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/api-calls.h"
#include "model/analysis/gpu/judging.h"
#include "model/analysis/knowledge/call-kinds.h"

/* Without jobs, the wait itself is all there is to go by. */
#define MIN_BLIND_SHARE 0.1
#define MIN_BLIND_CALLS 3

static const char *
get_advice (const char *call)
{
  LsCallKind kind = ls_call_kind_of_name (call);

  if (kind == LS_CALL_GPU_WAIT)
    return _ ("Wait later or not at all: queue the next work first, and wait for the frame or step "
              "before this one.");
  if (strstr (call, "Memcpy") != NULL)
    return _ ("Keep the copy from blocking: use page-locked host memory and an asynchronous copy, "
              "and use the result only after queueing more work.");
  return _ ("Do not touch data that the GPU still uses: rotate between two or three buffers, "
            "discard the old contents when writing, and read results a frame later.");
}

static void
describe (LsFinding *finding, const LsGpuReport *report, const LsGpuSync *sync)
{
  g_autoptr (LsWords) words = ls_words_new ();
  const char *name = ls_capture_get_name (report->capture, sync->call);
  const char *call = ls_words_name (words, name);
  const char *thread = ls_words_thread (words, sync->thread);
  const char *wait = ls_words_time (words, sync->wait_ns);
  g_autofree char *site =
      sync->caller == 0
          ? g_strdup (call)
          : g_strdup_printf (
              _ ("%s, called by %s"), call,
              ls_words_name (words, ls_capture_get_name (report->capture, sync->caller)));
  g_autofree char *calls = g_strdup_printf (ngettext ("%s call", "%s calls", sync->count),
                                            ls_words_count (words, sync->count));

  if (sync->device != NULL)
    {
      finding->title = g_strdup_printf (_ ("The CPU waits for the GPU in %s"), site);
      finding->evidence = g_strdup_printf (
          _ ("On %s it blocks for %s in %s, until the GPU has run out of work. The GPU then idles "
             "for %s, which work queued during the wait could have filled."),
          thread, wait, calls, ls_words_time (words, sync->cost_ns));
    }
  else
    {
      finding->title = g_strdup_printf (_ ("The CPU probably waits for the GPU in %s"), site);
      finding->evidence = g_strdup_printf (
          _ ("On %s it spends %s in %s of a millisecond or more. Such a call blocks while the GPU "
             "uses the data, but the GPU’s work was not recorded."),
          thread, wait, calls);
    }
  finding->next_step = g_strdup (get_advice (name));
  finding->pointer =
      (LsPointer){ sync->example_span, TRUE, sync->example, ls_filter_dup_term ("name", name),
                   sync->device ? "gpu" : "hotspots" };
}

/* Waiting outright for a saturated GPU is how a program keeps from running away from it. */
static gboolean
is_harmless (LsInquiry *inquiry, const LsGpuSync *sync)
{
  if (sync->device == NULL)
    return sync->count < MIN_BLIND_CALLS || ls_gpu_frames_are_capped (inquiry);
  return (ls_gpu_device_get_share (sync->device, sync->device->busy_ns) >= LS_GPU_SATURATED
          && ls_call_kind_of_name (ls_capture_get_name (inquiry->scope.capture, sync->call))
                 == LS_CALL_GPU_WAIT)
         || ls_gpu_device_is_paced (sync->device, inquiry);
}

static gboolean
is_same_site (const LsCapture *capture, const LsGpuSync *a, const LsGpuSync *b)
{
  return ls_capture_get_label (capture, a->call)->name
             == ls_capture_get_label (capture, b->call)->name
         && ls_capture_get_label (capture, a->caller)->name
                == ls_capture_get_label (capture, b->caller)->name;
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsGpuApiCalls *calls = ls_inquiry_get (inquiry, &ls_gpu_api_calls_analysis);
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);
  const LsGpuSync *told = NULL;

  for (guint i = 0; calls != NULL && report != NULL && i < calls->syncs->len; i++)
    {
      const LsGpuSync *sync = &g_array_index (calls->syncs, LsGpuSync, i);
      LsFinding finding = { .stake_ns = MIN (sync->device ? sync->cost_ns : sync->wait_ns,
                                             ls_range_length (report->range)) };

      if (!ls_reaches_share (finding.stake_ns, sync->device ? LS_GPU_MIN_STAKE : MIN_BLIND_SHARE,
                             ls_range_length (report->range)))
        return;
      if (is_harmless (inquiry, sync)
          || (told != NULL && is_same_site (report->capture, told, sync)))
        continue;
      describe (&finding, report, sync);
      g_array_append_val (findings, finding);
      /* Two are enough to begin with. */
      if (told != NULL)
        return;
      told = sync;
    }
}

const LsRule ls_rule_gpu_sync = { "gpu-sync", check };
