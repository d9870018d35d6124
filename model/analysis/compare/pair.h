/* Two captures, or two parts of one, to be compared. A change is always B less A. */
#pragma once

#include "model/analysis/frames/frame-set.h"
#include "model/analysis/profile/profile.h"

typedef enum
{
  LS_SIDE_A,
  LS_SIDE_B,
  LS_N_SIDES,
} LsSide;

/* The first four are the sources of hotspots, in their order. */
typedef enum
{
  LS_COMPARE_CPU,
  LS_COMPARE_API,
  LS_COMPARE_GPU,
  LS_COMPARE_SAMPLES,
  LS_COMPARE_WAITS,
  LS_N_COMPARE_SOURCES, /* as a wish: the first that both sides have */
} LsCompareSource;

typedef enum
{
  LS_PER_CAPTURE,
  LS_PER_FRAME,
  LS_PER_SECOND,
  LS_N_NORMS, /* as a wish: per frame where both sides have frames, else totals */
} LsNorm;

/* What the user asks for. */
typedef struct
{
  LsScope scopes[LS_N_SIDES];
  const char *frame_choices[LS_N_SIDES]; /* each may be NULL */
  LsCompareSource source;
  LsNorm norm;
} LsPairWish;

typedef struct
{
  LsInquiry *inquiry; /* of its range and the processes of its lanes, without the filter */
  LsScope scope;      /* with the filter; its range lies within the capture */
  const LsFramesInRange *frames; /* NULL without any */
  gboolean has_source;

  /* A normalised value is the amount within @measured divided by @divisor: the frames' extent and
   * their number, or the range and its seconds or 1. */
  LsRange measured;
  double divisor;

  guint32 event;        /* for samples: the label of the event that is compared */
  double weight_per_ns; /* 1 unless they are samples; 0 if their weights cannot be told in time */
} LsPairSide;

/* A wish with everything in it settled. Its inquiries learn, so one thread at a time. */
typedef struct
{
  LsPairSide sides[LS_N_SIDES];
  LsCompareSource source;
  LsNorm norm;
  gboolean is_time;           /* if not, amounts are weights of one sampled event */
  gboolean has_unlike_events; /* so that B is taken to lack the source */
} LsPair;

void ls_pair_wish_free (LsPairWish *self);

/* Finds both sides' frames, so keep it off the main thread. NULL if cancelled. */
LsPair *ls_pair_new (const LsPairWish *wish, GCancellable *cancellable);
void ls_pair_free (LsPair *self);

/* For a source other than waits: the side's profile over its measured range. */
LsProfile *ls_pair_new_profile (const LsPair *self, LsSide index);
/* A profile's amount as a normalised value, in nanoseconds if the pair is of time. */
double ls_pair_normalize (const LsPair *self, LsSide index, double amount);
/* Translated sentences on a source that a side lacks; NULL if both have it. */
char *ls_pair_dup_absence (const LsPair *self);

/* Translated: "in total", "per frame" or "per second". */
const char *ls_norm_get_phrase (LsNorm norm);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPairWish, ls_pair_wish_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPair, ls_pair_free)
