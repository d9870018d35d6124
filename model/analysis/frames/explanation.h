/* What took longer in one frame than in its neighbours, and the cause that this points to. */
#pragma once

#include "model/analysis/frames/frame-set.h"
#include "model/export/table.h"

typedef enum
{
  LS_PART_SLICE, /* these two by self time */
  LS_PART_CALL,
  LS_PART_JOB,
  LS_PART_SAMPLES, /* of a function, each as long as the usual time between two */
  LS_PART_BLOCKED,
  LS_PART_RUNNABLE,
  LS_PART_COLUMN, /* of a frame log */
  LS_N_PART_KINDS,
} LsFramePartKind;

typedef struct
{
  LsFramePartKind kind;
  const char *name;   /* without a running number */
  char *place;        /* the title of its lane */
  const LsLane *lane; /* NULL for a column, and for jobs, which count over all queues */
  guint32 label;      /* of its events in the frame; 0 if it has none */
  gint64 time_ns;
  gint64 usual_ns; /* the median of the neighbours */
} LsFramePart;

/* Its name, which is translated unless it is from the capture. */
const char *ls_frame_part_get_title (const LsFramePart *self);

typedef struct
{
  LsFrameSet *set;
  guint index;
  GArray *parts; /* LsFramePart: those that took longer, by how much */
  /* The innermost slice of the frame's thread whose total time grew by most of the frame's excess,
   * for work that is spread over many callees. Without a name if there is none. */
  LsFramePart enclosing;
  LsInterner *names;
} LsFrameExplanation;

/* Reads the events of a window of frames. NULL if cancelled. */
LsFrameExplanation *ls_frame_explain (LsFrameSet *set, guint index, GCancellable *cancellable);
void ls_frame_explanation_free (LsFrameExplanation *self);

static inline gint64
ls_frame_part_get_excess (const LsFramePart *self)
{
  return self->time_ns - self->usual_ns;
}

typedef enum
{
  LS_CAUSE_UNKNOWN,
  LS_CAUSE_COMPILE,
  LS_CAUSE_UPLOAD,
  LS_CAUSE_IO,
  LS_CAUSE_GPU_WAIT,
  LS_CAUSE_WAIT,
  LS_CAUSE_NO_CORE,
  LS_CAUSE_GPU,
  LS_CAUSE_CODE,            /* a named slice, call or function */
  LS_CAUSE_OUTSIDE_PRESENT, /* all that a log can tell */
  LS_N_CAUSES,
} LsFrameCauseKind;

typedef struct
{
  LsFrameCauseKind kind;
  const LsFramePart *part; /* the largest that points to it; NULL where it is unknown */
  gboolean has_event;      /* the longest of that part in the frame */
  LsEventId event;
  const char *parent; /* the name of the slice around that; may be NULL */
} LsCause;

LsCause ls_frame_explanation_find_cause (const LsFrameExplanation *self);
/* The name of the kind in machine output. */
const char *ls_cause_get_id (LsFrameCauseKind kind);
/* A phrase such as "waiting for the GPU in “vkWaitForFences”". */
char *ls_cause_dup_phrase (const LsCause *self);

/* Sentences on the frame's time, its verdict and, for a stutter, its cause. */
char *ls_frame_explanation_dup_headline (const LsFrameExplanation *self);

/* A row for each part. Takes over @self, which ls_table_get_data() gives back. */
LsTable *ls_frame_explanation_to_table (LsFrameExplanation *self);

/* The names of a log's parts, not yet translated. */
#define LS_COLUMN_OUTSIDE_PRESENT N_ ("Outside Present")
#define LS_COLUMN_IN_PRESENT N_ ("In Present")
#define LS_COLUMN_GPU_BUSY N_ ("GPU busy")
#define LS_COLUMN_COMPILE N_ ("Compiling pipelines")

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsFrameExplanation, ls_frame_explanation_free)
