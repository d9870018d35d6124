#include "model/analysis/compare/noise.h"

#include <math.h>

#define MAX_CORRELATION 0.8
#define MANY_DEGREES 1000
/* More than 95% asks for with many batches, as some likeness between them always goes unseen. */
#define MIN_STANDARD_ERRORS 3

LsNoise
ls_noise_of_mean (const double *values, guint count)
{
  double mean = 0;
  double squares = 0;
  double products = 0;
  double correlation;
  double widening;

  if (count < LS_MIN_BATCHES)
    return (LsNoise){ NAN };
  for (guint i = 0; i < count; i++)
    mean += values[i] / count;
  for (guint i = 0; i < count; i++)
    {
      squares += (values[i] - mean) * (values[i] - mean);
      products += i > 0 ? (values[i] - mean) * (values[i - 1] - mean) : 0;
    }
  /* So few batches understate it by about this much. */
  correlation = squares > 0 ? products / squares + 1.0 / count : 0;
  correlation = CLAMP (correlation, 0, MAX_CORRELATION);
  widening = (1 + correlation) / (1 - correlation);
  /* Batches that are alike are worth fewer, for the error and for how well that is known. */
  return (LsNoise){ squares / (count - 1) / count * widening, (count - 1) / widening };
}

LsNoise
ls_noise_of_frames (const LsFrame *frames, guint count)
{
  double sums_ns[LS_MAX_BATCHES] = { 0 };
  guint counts[LS_MAX_BATCHES] = { 0 };
  guint n_batches = 0;

  for (guint i = 0; i < count; i++)
    {
      guint64 batch = (guint64) i * LS_MAX_BATCHES / count;

      sums_ns[batch] += (double) MAX (frames[i].frame_ns, 0);
      counts[batch] += frames[i].frame_ns >= 0;
    }
  for (guint i = 0; i < LS_MAX_BATCHES; i++)
    if (counts[i] > 0)
      sums_ns[n_batches++] = sums_ns[i] / counts[i];
  return ls_noise_of_mean (sums_ns, n_batches);
}

/* By Welch and Satterthwaite. */
static LsNoise
add_noises (LsNoise a, LsNoise b)
{
  double variance = a.variance + b.variance;

  if (!(variance > 0))
    return (LsNoise){ variance };
  return (LsNoise){ variance, variance * variance
                                  / (a.variance * a.variance / MAX (a.degrees_of_freedom, 1)
                                     + b.variance * b.variance / MAX (b.degrees_of_freedom, 1)) };
}

LsNoise
ls_noise_of_average (LsNoise a, LsNoise b)
{
  LsNoise sum = add_noises (a, b);

  return (LsNoise){ sum.variance / 4, sum.degrees_of_freedom };
}

LsNoise
ls_noise_of_sum (const double *residuals, guint count)
{
  LsNoise noise = ls_noise_of_mean (residuals, count);

  noise.variance *= (double) count * count;
  return noise;
}

LsNoise
ls_noise_of_samples (double amount, guint64 n_samples)
{
  return (LsNoise){ n_samples > 0 ? amount * amount / (double) n_samples : 0, MANY_DEGREES };
}

/* Student's t at 97.5%, rounded towards fewer degrees of freedom, as far as it is above the least.
 */
static double
find_quantile (double degrees)
{
  static const double quantiles[] = { 12.706, 4.303, 3.182 };
  gsize index = (gsize) MAX (degrees + 1e-9, 1) - 1;

  return index < G_N_ELEMENTS (quantiles) ? quantiles[index] : MIN_STANDARD_ERRORS;
}

double
ls_noise_find_margin (LsNoise a, LsNoise b)
{
  LsNoise sum = add_noises (a, b);

  return sum.variance > 0 ? sqrt (sum.variance) * find_quantile (sum.degrees_of_freedom)
                          : sum.variance;
}
