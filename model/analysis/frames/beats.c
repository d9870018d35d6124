#include "model/analysis/frames/beats.h"

#include <math.h>

#define NS_PER_S 1e9

/* A rate is steady if that many frames of a window are that close to its median. */
#define STEADY_SHARE 0.6
#define STEADY_TOLERANCE 0.03
#define RATE_TOLERANCE 0.007
/* Of the steady frames; fewer pass through a display's rate by chance. */
#define MIN_RATE_SHARE 0.2
/* Of all frames: the windows that average one rate, for a rate that jitters around its beat. */
#define MIN_LOCKED_SHARE 0.5
#define LOCK_REACH 30 /* frames on either side */
#define MAX_LOCKED_CPU_SHARE 0.85
/* A beat carries on through windows whose median is this close to its own. */
#define CARRY_TOLERANCE 0.1

/* The fastest first. 64 Hz is the timer that a sleep on Windows is rounded to. */
static const double rates_hz[LS_N_RATES] = { 360, 240, 165, 144, 120, 90, 75, 72, 64, 60, 45, 30 };

static guint8
find_rate (double period_ns)
{
  guint8 rate = 0;

  while (rate < LS_N_RATES && fabs (period_ns * rates_hz[rate] / NS_PER_S - 1) > RATE_TOLERANCE)
    rate++;
  return rate;
}

gboolean
ls_is_refresh_period (gint64 period_ns)
{
  return find_rate ((double) period_ns) < LS_N_RATES;
}

static guint8
find_beat (const GArray *frames, guint index)
{
  const LsFrame *window = ls_frames_get (frames, ls_frames_find_window (index, frames->len));
  double median_ns = (double) ls_frames_get (frames, index)->median_ns;
  guint count = MIN (frames->len, LS_FRAME_WINDOW);
  guint n_close = 0;
  double sum_ns = 0;

  for (guint i = 0; i < count; i++)
    if (fabs ((double) window[i].frame_ns - median_ns) <= STEADY_TOLERANCE * median_ns)
      {
        n_close++;
        sum_ns += (double) window[i].frame_ns;
      }
  return count >= LS_MIN_STEADY_FRAMES && n_close >= STEADY_SHARE * count
             ? find_rate (sum_ns / n_close)
             : LS_BEAT_UNSTEADY;
}

static gboolean
is_usual (const LsFrame *frame)
{ /* The frames that catch up after a stutter are left out with it. */
  return frame->frame_ns > frame->median_ns / 2 && !frame->is_stutter;
}

/* Fills in the refresh rate that the mean around each frame matches, stutters aside. */
static void
find_mean_rates (const GArray *frames, guint8 *rates)
{
  double sum_ns = 0;
  guint count = 0;
  guint first = 0;
  guint end = 0;

  for (guint i = 0; i < frames->len; i++)
    {
      for (; end < MIN (frames->len, i + LOCK_REACH); end++)
        if (is_usual (ls_frames_get (frames, end)))
          {
            sum_ns += (double) ls_frames_get (frames, end)->frame_ns;
            count++;
          }
      for (; first + LOCK_REACH < i; first++)
        if (is_usual (ls_frames_get (frames, first)))
          {
            sum_ns -= (double) ls_frames_get (frames, first)->frame_ns;
            count--;
          }
      rates[i] = count >= LS_FRAME_WINDOW ? find_rate (sum_ns / count) : LS_N_RATES;
    }
}

/* Under a cap, a late frame is followed by an early one, so the mean holds where single frames do
 * not. That is weak evidence, and does not count for a frame whose CPU side has no slack. */
static void
find_locked_beats (const GArray *frames, guint8 *beats)
{
  g_autofree guint8 *rates = g_new (guint8, frames->len + 1);
  guint counts[LS_N_RATES + 1] = { 0 };

  find_mean_rates (frames, rates);
  for (guint i = 0; i < frames->len; i++)
    counts[rates[i]]++;
  for (guint i = 0; i < frames->len; i++)
    if (rates[i] < LS_N_RATES && counts[rates[i]] >= MIN_LOCKED_SHARE * frames->len
        && (double) ls_frames_get (frames, i)->cpu_ns
               <= MAX_LOCKED_CPU_SHARE * (double) ls_frames_get (frames, i)->frame_ns)
      beats[i] = rates[i];
}

/* In a stream that is mostly steady, a little more jitter does not end the beat. */
static void
carry_beats (const GArray *frames, guint8 *beats)
{
  for (guint pass = 0; pass < 2; pass++)
    {
      guint8 beat = LS_BEAT_UNSTEADY;
      double beat_ns = 0;

      for (guint step = 0; step < frames->len; step++)
        {
          guint i = pass == 0 ? step : frames->len - 1 - step;
          double median_ns = (double) ls_frames_get (frames, i)->median_ns;
          double tolerance = beats[i] == LS_BEAT_UNSTEADY ? CARRY_TOLERANCE : STEADY_TOLERANCE;

          if (beats[i] >= LS_BEAT_STEADY && beat < beats[i]
              && fabs (median_ns - beat_ns) <= tolerance * beat_ns)
            beats[i] = beat;
          else
            {
              beat = beats[i];
              beat_ns = median_ns;
            }
        }
    }
}

double
ls_frames_find_beats (const GArray *frames, guint8 *beats)
{
  guint counts[LS_BEAT_UNSTEADY + 1] = { 0 };
  double fastest_hz = 0;
  guint n_steady;

  for (guint i = 0; i < frames->len; i++)
    beats[i] = find_beat (frames, i);
  find_locked_beats (frames, beats);
  for (guint i = 0; i < frames->len; i++)
    counts[beats[i]]++;
  n_steady = frames->len - counts[LS_BEAT_UNSTEADY];
  for (guint i = 0; i < frames->len; i++)
    if (beats[i] < LS_N_RATES && counts[beats[i]] < MIN_RATE_SHARE * n_steady)
      beats[i] = LS_BEAT_STEADY;
    else if (beats[i] < LS_N_RATES)
      fastest_hz = MAX (fastest_hz, rates_hz[beats[i]]);
  if (n_steady >= MIN_LOCKED_SHARE * frames->len)
    carry_beats (frames, beats);
  return fastest_hz > 0 ? NS_PER_S / fastest_hz : 0;
}
