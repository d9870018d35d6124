/* Converts a GPU's ticks to the CPU's clock.
 *
 * Ticks are first unwrapped onto a line of nominal nanoseconds, with the help of a time on the CPU
 * that is known to be near. A chain of straight pieces maps that line to the CPU's clock, which
 * corrects drift. Its knots are the readings of both clocks; without any, they are estimated from
 * the fact that work starts after it is submitted and ends before it is seen to be over. The chain
 * only grows at its end, so equal ticks always get equal times and order is kept. */
#pragma once

#include "model/base/range.h"

typedef struct _LsGpuClock LsGpuClock;

/* Work on the GPU, or with no length a reading, and the CPU's times between which it lies. */
typedef struct
{
  guint64 start_ticks;
  guint64 end_ticks;
  gint64 earliest_ns; /* LS_NO_TIME if unknown */
  gint64 latest_ns;
} LsTickSpan;

/* @span is in the CPU's nanoseconds. */
typedef void (*LsGpuClockFunc) (LsRange span, gconstpointer item, gpointer data);

/* Each span comes with an item of @item_bytes, which is handed to @deliver with its times. */
LsGpuClock *ls_gpu_clock_new (gsize item_bytes, LsGpuClockFunc deliver, gpointer data);
/* Flushes it first. */
void ls_gpu_clock_free (LsGpuClock *self);

/* Before anything is added. FALSE if no clock can be like that. */
gboolean ls_gpu_clock_describe (LsGpuClock *self, guint64 valid_bits, double period_ns);

void ls_gpu_clock_add_reading (LsGpuClock *self, guint64 ticks, gint64 time_ns,
                               guint64 deviation_ns);
/* The span waits for the readings that follow it. FALSE if it does not fit between its bounds. */
gboolean ls_gpu_clock_add_span (LsGpuClock *self, const LsTickSpan *span, gconstpointer item);
/* Delivers the spans that wait. */
void ls_gpu_clock_flush (LsGpuClock *self);
