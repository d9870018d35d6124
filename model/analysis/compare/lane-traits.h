/* What tells a group or a lane from its neighbours, once its numbers are set aside. */
#pragma once

#include "model/store/capture.h"

#define LS_SKETCH_WORDS 16

/* A set of names, as one bit for each. */
typedef struct
{
  guint64 words[LS_SKETCH_WORDS];
} LsSketch;

typedef struct _LsTraits LsTraits;

struct _LsTraits
{
  const LsGroup *group;
  const LsLane *lane;  /* NULL for a group */
  guint kind;          /* LsLaneKind or LsGroupKind */
  guint32 position;    /* among the lanes */
  char *name;          /* empty if it is named only by a number, or after its process */
  char *family;        /* the name without its numbers */
  gboolean is_main;    /* the program, its queue, or a process's main thread */
  gboolean needs_name; /* its load and contents say nothing */
  gboolean is_minor;   /* does little beside the busiest of its kind */
  guint fed_gpu;       /* of those it submits to, the first, counted from 1; 0 for none */
  double load;
  LsSketch *sketch; /* made on request */
  LsTraits *match;
};

typedef struct
{
  LsCapture *capture;
  LsTraits *groups; /* these two by index; a group without lanes is all zero */
  LsTraits *lanes;
  guint n_sketches;
} LsCaptureTraits;

void ls_capture_traits_init (LsCaptureTraits *self, const LsCapture *capture);
void ls_capture_traits_clear (LsCaptureTraits *self);
/* Of the first slices of a lane, or the lanes of a group. NULL once too many have been made. */
const LsSketch *ls_capture_traits_get_sketch (LsCaptureTraits *self, LsTraits *traits);

/* The share of their names that both have; 0 if either is NULL or empty. */
double ls_sketch_measure_likeness (const LsSketch *one, const LsSketch *other);
