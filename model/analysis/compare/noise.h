/* Tells a change from noise, by batch means. Neighbouring frames are alike, so they are averaged in
 * a few long batches, whose scatter gives the error; what likeness remains between neighbouring
 * batches widens it. docs/compare.md gives the method and its limits. */
#pragma once

#include "model/analysis/frames.h"

#define LS_MAX_BATCHES 12
#define LS_MIN_BATCHES 3

/* The error of one side's figure. @variance is NaN where there is too little to tell. */
typedef struct
{
  double variance;
  double degrees_of_freedom;
} LsNoise;

/* Of the mean of @values. */
LsNoise ls_noise_of_mean (const double *values, guint count);
/* Of the mean time of @frames, which are in order. */
LsNoise ls_noise_of_frames (const LsFrame *frames, guint count);
/* Of the middle between two figures. */
LsNoise ls_noise_of_average (LsNoise a, LsNoise b);
/* Of the sum of many like batches, from what is left of each after its expected part. */
LsNoise ls_noise_of_sum (const double *residuals, guint count);
/* Of @amount, made of @n_samples that fall at random. */
LsNoise ls_noise_of_samples (double amount, guint64 n_samples);

/* Half of the 95% interval of the difference of two figures; NaN if it is not known. */
double ls_noise_find_margin (LsNoise a, LsNoise b);
