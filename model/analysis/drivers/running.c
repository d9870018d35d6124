#include "model/analysis/drivers/running.h"

#include "model/analysis/drivers/drivers.h"
#include "model/analysis/profile/durations.h"

#define MIN_RATES 50
/* Slower ones span a pause. The very fastest come from jitter in the timestamps. */
#define CLOCK_PERCENTILE 90
#define MIN_CLOCK_MHZ 800
#define MAX_CLOCK_MHZ 6500

typedef struct
{
  const guint8 *kinds;
  gint64 previous_ns;
  LsDurations rates_mhz;
} Clocking;

static void
note_rate (const LsScannedSample *sample, gpointer data)
{
  Clocking *self = data;

  if (self->kinds[sample->event] != LS_SAMPLED_CYCLES || sample->is_idle)
    return;
  if (self->previous_ns != LS_NO_TIME && sample->time_ns > self->previous_ns)
    ls_durations_add (&self->rates_mhz,
                      (gint64) MIN (1000 * (double) sample->weight
                                        / (double) (sample->time_ns - self->previous_ns),
                                    G_MAXINT32));
  self->previous_ns = sample->time_ns;
}

/* In cycles a nanosecond; 0 if no processor runs at the rate that the samples suggest. */
static double
find_clock (LsInquiry *inquiry)
{
  const LsCapture *capture = inquiry->scope.capture;
  g_autoptr (GArray) events = ls_sampled_events_list (capture);
  g_auto (LsSampledKinds) kinds = ls_sampled_kinds_sort_out (capture, events);
  LsScope everything = ls_scope_of_range (capture, LS_RANGE_ALL);
  Clocking clocking = { kinds.kinds };
  gint64 clock_mhz = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      clocking.previous_ns = LS_NO_TIME;
      ls_samples_scan_lane (&everything, ls_capture_get_lane (capture, i), note_rate, &clocking,
                            inquiry->cancellable);
    }
  if (ls_durations_count (&clocking.rates_mhz) >= MIN_RATES)
    clock_mhz = ls_durations_find_percentile (&clocking.rates_mhz, CLOCK_PERCENTILE);
  ls_durations_clear (&clocking.rates_mhz);
  return clock_mhz >= MIN_CLOCK_MHZ && clock_mhz <= MAX_CLOCK_MHZ ? (double) clock_mhz / 1000 : 0;
}

static gpointer
measure (LsInquiry *inquiry)
{
  const LsDrivers *drivers = ls_inquiry_get (inquiry, &ls_drivers_analysis);
  LsRunning self = { 0 };
  double weight_per_ns;

  if (drivers == NULL || drivers->n_samples == 0
      || !ls_capture_has_time_axis (inquiry->scope.capture))
    return NULL;
  self.is_estimated = drivers->cpu_time_ns == LS_NO_TIME;
  weight_per_ns = !self.is_estimated
                      ? 1
                      : (drivers->event_kind == LS_SAMPLED_CYCLES ? find_clock (inquiry) : 0);
  for (guint i = 0; weight_per_ns > 0 && i < drivers->threads->len; i++)
    {
      const LsDriverThread *thread = &g_array_index (drivers->threads, LsDriverThread, i);
      gint64 running_ns =
          (gint64) MIN ((double) thread->all.weight / weight_per_ns, (double) LS_DURATION_MAX);

      self.all_ns = ls_add_durations (self.all_ns, (guint64) running_ns);
      if (running_ns > self.busiest_ns)
        self = (LsRunning){ self.all_ns,       thread->lane,      running_ns,
                            thread->all.count, self.is_estimated, weight_per_ns };
    }
  return self.busiest ? g_memdup2 (&self, sizeof self) : NULL;
}

const LsAnalysis ls_running_analysis = { measure, g_free };
