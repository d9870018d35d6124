/* What an excerpt remembers of the capture that it was cut from. Some figures of a range depend on
 * what lies outside it: a stutter on the frames around it, a GPU's last gap on the job that ends
 * it, a wait on its waker. The analyses take these facts from here, and so find what they found
 * there.
 *
 * Every field is a gint64, so that one loop stores and checks them all. Times count from the
 * excerpt's start. A lane or group is given as its index plus one, and 0 is none. */
#pragma once

#include "model/store/sections.h"

typedef struct
{
  gint64 program_clue; /* LsProgramClue */
  gint64 program_group;
  gint64 main_thread;
  gint64 is_main_guessed;
  gint64 has_scheduling;
  gint64 scheduling_start_ns;
  gint64 n_cores;
} LsWholeFacts;

typedef enum
{
  LS_LANE_HAS_STATES = 1 << 0,
  LS_LANE_HAS_GAPLESS_STATES = 1 << 1,
  LS_LANE_HAS_SLICES = 1 << 2,
  LS_LANE_HAS_NEXT_STATE = 1 << 3, /* after its last one here */
  LS_LANE_HAS_WAKEUP = 1 << 4,     /* as that state */
  LS_LANE_HAS_GPU_SPAN = 1 << 5,
  LS_LANE_HAS_ALL_JOBS = 1 << 6,
  LS_LANE_HAS_NEXT_JOB = 1 << 7,
} LsLaneTraits;

/* What is said of a GPU is the same for all of its lanes. */
typedef struct
{
  gint64 traits; /* LsLaneTraits */
  gint64 life_ns;
  gint64 waker;        /* a label */
  gint64 gpu_start_ns; /* these two: the part of the excerpt between the GPU's first job and last */
  gint64 gpu_end_ns;
  gint64 next_submitted_ns; /* within the excerpt; -1 if it is unknown */
  gint64 next_submitter;
} LsLaneFacts;

typedef struct
{
  gint64 lane;
  gint64 source; /* LsFrameSource */
  gint64 name;   /* a string */
  gint64 is_on_demand;
} LsStreamFacts;

/* An LsFrame as it was judged. Those of a stream are adjacent and in order. */
typedef struct
{
  gint64 stream; /* its index */
  gint64 start_ns;
  gint64 length_ns;
  gint64 frame_ns;
  gint64 median_ns;
  gint64 cpu_ns;
  gint64 driver_ns;
  gint64 gpu_ns;
  gint64 wait_ns;
  gint64 pace_ns;
  gint64 gpu_share_bits; /* of a float */
  gint64 is_stutter;
  gint64 signs;
  gint64 bound;
  gint64 doubt;
} LsFrameFacts;

typedef enum
{
  LS_FACTS_OF_WHOLE,   /* one LsWholeFacts */
  LS_FACTS_OF_LANES,   /* LsLaneFacts, by lane */
  LS_FACTS_OF_STREAMS, /* LsStreamFacts, the likeliest first */
  LS_FACTS_OF_FRAMES,  /* LsFrameFacts */
  LS_N_FACT_KINDS,
} LsFactKind;

struct _LsSurroundings
{
  GArray *facts[LS_N_FACT_KINDS];
  /* Only until they are handed to an excerpt: the name of each stream, or NULL. */
  GPtrArray *stream_names;
};

LsSurroundings *ls_surroundings_new (void);
void ls_surroundings_free (LsSurroundings *self);

/* These two return NULL unless @capture is an excerpt. */
const LsWholeFacts *ls_capture_get_whole_facts (const LsCapture *capture);
const LsLaneFacts *ls_capture_get_lane_facts (const LsCapture *capture, const LsLane *lane);

/* The lane that a field names, or NULL. */
const LsLane *ls_capture_get_named_lane (const LsCapture *capture, gint64 field);

extern const LsSection ls_section_surroundings;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSurroundings, ls_surroundings_free)
