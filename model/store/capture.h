/* A capture: a small directory in memory, and a backing that holds the events in chunks. Only the
 * builder and the .lanes reader write to one. Afterwards it is immutable, and any thread may read
 * its fields. All times count from its start. */
#pragma once

#include "model/base/interner.h"
#include "model/store/args.h"
#include "model/store/lane.h"
#include "model/store/links.h"
#include "model/store/notes.h"
#include "model/store/problem.h"

/* Stored in .lanes files. */
typedef enum
{
  LS_LABEL_SLICE,
  LS_LABEL_API_CALL,
  LS_LABEL_GPU_JOB,
  LS_LABEL_ANNOTATION,    /* a profiler's bookkeeping, or a span on a GPU lane that is not work */
  LS_LABEL_FUNCTION,      /* of a stack; its category is the module */
  LS_LABEL_SAMPLED_EVENT, /* what samples count, such as "cycles" */
  LS_LABEL_THREAD,        /* names a thread on a core, or as a waker */
  LS_LABEL_STATE,         /* named by an id from LS_STATE_IDS */
  LS_N_LABEL_KINDS,
} LsLabelKind;

/* What events share: each has the index of one label. Label 0 and string 0 are empty. */
typedef struct
{
  guint32 name; /* indexes into the strings */
  guint32 category;
  LsLabelKind kind;
} LsLabel;

/* In the order of LsThreadState. */
#define LS_STATE_IDS                                                                               \
  {                                                                                                \
    "running", "runnable", "blocked"                                                               \
  }

#define LS_SOURCE_LINE_MAX G_MAXINT32

/* Source line 0 is empty. After a merge, two may be equal. */
typedef struct
{
  guint32 file;   /* an index into the strings: its path when it was compiled */
  guint32 number; /* from 1 */
} LsSourceLine;

/* A call of @function, a label, from @caller, which is an earlier stack. Stack 0 is empty. Two
 * stacks may differ only in their lines. */
typedef struct
{
  guint32 caller;
  guint32 function;
  guint32 line; /* the source line that @function was at, or 0 */
} LsStack;

typedef struct
{
  char *name;
  gboolean is_used;
} LsGpu;

/* A fact about the whole recording, such as a driver version. */
typedef struct
{
  char *key;
  char *value;
} LsProperty;

/* The key of each thing that the recorder could not record, with what would allow it. */
#define LS_NOTICE_PROPERTY "Recorder’s notice"
#define LS_EXIT_STATUS_PROPERTY "Exit status"

/* An array of LsProperty that owns their strings. */
GArray *ls_properties_new (void);

/* Stored in .lanes files. A merge prefers the earlier. */
typedef enum
{
  LS_CLOCK_BOOTTIME,
  LS_CLOCK_MONOTONIC,
  LS_CLOCK_MONOTONIC_RAW,
  LS_CLOCK_REALTIME,
  LS_N_CLOCKS,
} LsClock;

typedef struct _LsDamage LsDamage;
typedef struct _LsSurroundings LsSurroundings;

struct _LsCapture
{
  char *format;         /* the id of the importer that first read it */
  gboolean is_native;   /* opened from a .lanes file */
  gboolean is_own_file; /* and that file lies on disk as it is: not compressed, archived or piped */
  gboolean is_own_json; /* opened from Chrome JSON that Lanescope wrote */
  gint64 origin_ns;     /* its start on the producer's clock */
  gint64 duration_ns;
  gint64 clock_origins_ns[LS_N_CLOCKS]; /* its start on each; LS_NO_TIME where unknown */

  LsInterner *strings; /* valid UTF-8 */
  GArray *labels;      /* LsLabel */
  GArray *stacks;      /* LsStack */
  GPtrArray *groups;   /* LsGroup */
  GPtrArray *lanes;    /* LsLane; those of a group are adjacent */
  GPtrArray *rows;     /* LsRow, by id */
  GArray *gpus;        /* LsGpu */
  GArray *properties;  /* LsProperty */
  GArray *problems;    /* LsProblem; see ls_capture_dup_problems() */

  GArray *source_lines;    /* LsSourceLine */
  gint64 source_time_s;    /* Unix time by which those had been compiled; 0 if it is unknown */
  GArray *program_modules; /* guint32, strings: those that the importer knew for a program's own */

  /* As they were saved. What the user does to them afterwards is not kept here. */
  GPtrArray *notes; /* LsNote; never NULL */
  GVariant *view;   /* a{sv}, or NULL. Its entries may have any type and value. */

  LsSurroundings *surroundings; /* NULL unless it is an excerpt of another */

  LsBacking *backing;
  GArray *args_pages;                       /* LsArgsPage */
  GArray *link_pages[LS_N_LINK_DIRECTIONS]; /* LsLinkPage */
  LsDamage *damage;
};

/* An empty capture that takes over @backing. */
LsCapture *ls_capture_new (LsBacking *backing);
LsCapture *ls_capture_ref (LsCapture *self);
void ls_capture_unref (LsCapture *self);

/* For its writers: its start is @shift_ns later than the clock origins say. */
void ls_capture_shift_clocks (LsCapture *self, gint64 shift_ns);

static inline const LsLane *
ls_capture_get_lane (const LsCapture *self, guint index)
{
  return g_ptr_array_index (self->lanes, index);
}

static inline const LsRow *
ls_capture_get_row (const LsCapture *self, guint32 id)
{
  return g_ptr_array_index (self->rows, id);
}

static inline const LsLabel *
ls_capture_get_label (const LsCapture *self, guint32 label)
{
  return &g_array_index (self->labels, LsLabel, label);
}

static inline const LsStack *
ls_capture_get_stack (const LsCapture *self, guint32 id)
{
  return &g_array_index (self->stacks, LsStack, id);
}

static inline const LsSourceLine *
ls_capture_get_source_line (const LsCapture *self, guint32 id)
{
  return &g_array_index (self->source_lines, LsSourceLine, id);
}

static inline gboolean
ls_capture_has_source_lines (const LsCapture *self)
{
  return self->source_lines->len > 1;
}

/* FALSE for stacks that come without times. */
static inline gboolean
ls_capture_has_time_axis (const LsCapture *self)
{
  return self->duration_ns > 0 || self->stacks->len == 1;
}

/* The lane of the API calls of @thread, or NULL. */
const LsLane *ls_capture_get_api_lane (const LsCapture *self, const LsLane *thread);

const char *ls_capture_get_name (const LsCapture *self, guint32 label);
const char *ls_capture_get_category (const LsCapture *self, guint32 label);

gboolean ls_capture_has_event (const LsCapture *self, LsEventId id);
/* FALSE if its block is damaged. Decompresses at most that block. */
gboolean ls_capture_get_event (const LsCapture *self, LsEventId id, LsEvent *event);

/* Chunks are checked when they are first read, so damage comes to light after opening. Readers
 * report it here and go on without the chunk. Any thread. */
void ls_capture_report_damage (const LsCapture *self, LsChunk chunk);
gboolean ls_capture_is_damaged (const LsCapture *self, LsChunk chunk);
guint ls_capture_count_damage (const LsCapture *self);
/* The problems of the input, and the damage found so far. */
GArray *ls_capture_dup_problems (const LsCapture *self);
/* Prints them as warnings about @path on standard error. */
void ls_capture_print_problems (const LsCapture *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsCapture, ls_capture_unref)
