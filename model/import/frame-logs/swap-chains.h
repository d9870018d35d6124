/* The swap chains of a PresentMon log, and what each present adds to their lanes. */
#pragma once

#include "model/import/frame-logs/present.h"

typedef struct _LsSwapChains LsSwapChains;
typedef struct _LsPresenter LsPresenter;

typedef struct
{
  /* For the importer. */
  double survey_time;
  double survey_frame_ms;
  gint64 laid_ns;

  /* Private. */
  LsPresenter *process;
  char *address;
  LsTrack *frames, *cpu, *gpu;
  guint64 n_frames;
  gint64 present_ns, cpu_end_ns, gpu_end_ns; /* of the previous row */
} LsSwapChain;

/* Where a row lies; either is LS_NO_TIME if it cannot be told. */
typedef struct
{
  gint64 cpu_start_ns;
  gint64 present_ns;
} LsPresentTimes;

LsSwapChains *ls_swap_chains_new (LsBuilder *builder, const LsGroup *gpu_group);
void ls_swap_chains_free (LsSwapChains *self);

/* @pid is negative if it is unknown. NULL if there are too many swap chains. */
LsSwapChain *ls_swap_chains_get (LsSwapChains *self, const char *application, gint64 pid,
                                 const char *address);
/* @frame has the frame's start, arguments and offset. */
void ls_swap_chains_add (LsSwapChains *self, LsSwapChain *chain, const LsPresent *present,
                         LsPresentTimes times, LsOccurrence frame);
/* Names the lanes, and puts the busiest program first and the compositor last. */
void ls_swap_chains_finish (LsSwapChains *self);

/* The time @distance_ms after @time_ns; LS_NO_TIME if either is unknown or it is out of range. */
gint64 ls_time_add_ms (gint64 time_ns, double distance_ms);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSwapChains, ls_swap_chains_free)
