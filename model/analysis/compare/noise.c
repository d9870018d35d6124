#include "model/analysis/compare/noise.h"

#include <math.h>

#define MAX_CORRELATION 0.8
#define MANY_DEGREES 1000
#define NORMAL_QUANTILE 2.576

LsNoise
ls_noise_of_mean (const double *values, guint count)
{
  double mean = 0;
  double squares = 0;
  double products = 0;
  double correlation;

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
  return (LsNoise){ squares / (count - 1) / count * (1 + correlation) / (1 - correlation),
                    count - 1 };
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

/* Student's t at 99.5%, rounded towards fewer degrees of freedom. */
static double
find_quantile (double degrees)
{
  static const double quantiles[] = { 63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355,
                                      3.250,  3.169, 3.106, 3.055, 3.012, 2.977, 2.947, 2.921,
                                      2.898,  2.878, 2.861, 2.845, 2.831, 2.819 };
  gsize index = (gsize) MAX (degrees + 1e-9, 1) - 1;

  return degrees >= MANY_DEGREES - 1 ? NORMAL_QUANTILE
                                     : quantiles[MIN (index, G_N_ELEMENTS (quantiles) - 1)];
}

/* By Welch and Satterthwaite. */
double
ls_noise_find_margin (LsNoise a, LsNoise b)
{
  double variance = a.variance + b.variance;

  if (!(variance > 0))
    return variance;
  return sqrt (variance)
         * find_quantile (variance * variance
                          / (a.variance * a.variance / MAX (a.degrees_of_freedom, 1)
                             + b.variance * b.variance / MAX (b.degrees_of_freedom, 1)));
}
