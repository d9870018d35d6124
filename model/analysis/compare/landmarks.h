/* What two captures can be aligned by. The searches grow with the capture, so keep them off the
 * main thread. */
#pragma once

#include "model/analysis/frames/frame-set.h"
#include "model/query/details.h"
#include "model/query/scope.h"

/* The frame of the median length, or the shorter of the middle two, among those that start in
 * @range and were measured; the earliest of equals. FALSE without any. */
gboolean ls_frames_find_typical (const GArray *frames, LsRange range, guint *index);

typedef struct
{
  LsLocatedEvent event;
  guint64 number;        /* among those of its name, from 1; 0 if there is none */
  guint64 wanted_number; /* larger if the other capture has too few */
} LsCounterpart;

/* If @slice is the Nth of its name in @own_range, finds the Nth in @other_range of @other, or else
 * the last. Names are compared as by ls_compare_dup_name(). Only lanes named like that of @slice
 * count, if the other capture has the name on any such. */
LsCounterpart ls_find_counterpart (const LsLocatedEvent *slice, LsRange own_range,
                                   const LsCapture *other, LsRange other_range,
                                   GCancellable *cancellable);

/* The longest event of @scope, or the earliest of equals. Those whose name gives @name by
 * ls_compare_dup_name() come before all others. FALSE without any, or if cancelled. */
gboolean ls_find_longest (const LsScope *scope, const char *name, LsLocatedEvent *found,
                          GCancellable *cancellable);
