/* The only writer of a capture. An importer describes tracks and streams events into them in any
 * order; the builder pairs, sorts, nests, links and stores them, in bounded memory.
 *
 * Times are nanoseconds on the producer's clock, from LS_TIME_MIN to LS_TIME_MAX. Every @offset is
 * the event's place in the input, for problem reports. One thread at a time. */
#pragma once

#include "model/base/progress.h"
#include "model/store/capture.h"

#define LS_BUILDER_DEFAULT_BUDGET ((gsize) 32 << 20)

typedef struct _LsBuilder LsBuilder;

/* A source of events. It becomes a lane, and a thread that makes API calls becomes two; one that
 * gets no events is left out. */
typedef struct _LsTrack LsTrack;

/* What every kind of event has. */
typedef struct
{
  gint64 time_ns;
  guint32 label;
  guint32 args;
  /* Not 0: a GPU job is linked to the thread slice that has the same value. */
  guint64 correlation;
  guint64 offset;
} LsOccurrence;

typedef enum
{
  LS_FLOW_START,
  LS_FLOW_STEP,
  LS_FLOW_FINISH,
} LsFlowRole;

/* Points with one key are chained in time order, and each joins the slice around it. */
typedef struct
{
  guint64 key;
  LsFlowRole role;
  gint64 time_ns;
  gboolean joins_next; /* the next slice to start, instead */
  guint32 label;       /* not 0: only a slice with this label */
  guint64 offset;
} LsFlowPoint;

typedef enum
{
  LS_THREAD_RUNNING,
  LS_THREAD_RUNNABLE,
  LS_THREAD_BLOCKED,
  LS_THREAD_GONE,  /* it has exited, or nothing is known from here on */
  LS_THREAD_WOKEN, /* runnable, unless it is running or runnable already */
} LsThreadState;

typedef struct
{
  gint64 time_ns;
  guint32 event;  /* from ls_builder_intern_label(), as LS_LABEL_SAMPLED_EVENT */
  guint32 stack;  /* 0 if it has none */
  guint64 weight; /* the period; 1 if the format has none */
  gboolean is_idle;
  gboolean is_repeated; /* stands for @weight samples of weight 1, as in folded stacks */
} LsSample;

/* Past @budget_bytes of waiting events, or of finished blocks, they go to temporary files. */
LsBuilder *ls_builder_new (gsize budget_bytes, GCancellable *cancellable);
void ls_builder_free (LsBuilder *self);

/* For an importer that keeps every core busy: events are sorted by the thread that adds them, which
 * saves handing them over. Before the first event. */
void ls_builder_sort_in_place (LsBuilder *self);

/* FALSE once it is cancelled or out of disk space. Importers ask between reads, and stop; this
 * alone may be called while another thread adds events. */
gboolean ls_builder_check (LsBuilder *self, GError **error);

/* Fails if there were no events. @progress goes on from where it stands, up to 1. */
LsCapture *ls_builder_finish (LsBuilder *self, const char *format, LsProgress *progress,
                              GError **error);

/* The importer may set the group's name and detail, to valid UTF-8, until it finishes. Groups and
 * tracks with a lower sort index are shown first; the default is 0. */
LsGroup *ls_builder_add_group (LsBuilder *self, LsGroupKind kind, const char *id);
void ls_builder_sort_group (LsBuilder *self, const LsGroup *group, gint64 sort_index);

LsTrack *ls_builder_add_track (LsBuilder *self, LsLaneKind kind, const LsGroup *group,
                               const char *id);
void ls_track_set_name (LsTrack *track, const char *name);
const char *ls_track_get_name (const LsTrack *track);
void ls_track_set_group (LsTrack *track, const LsGroup *group);
void ls_track_set_sort_index (LsTrack *track, gint64 sort_index);
/* For formats whose flow points do not say whether they mean a thread or the GPU queue with the
 * same ids: the points of @thread may also join slices of @gpu. */
void ls_track_share_flows (LsTrack *thread, LsTrack *gpu);

/* Any bytes will do for @name and @category. A slice that names an API becomes an API call. Callers
 * remember the result, as each call makes a new label. */
guint32 ls_builder_add_label (LsBuilder *self, const GString *name, const GString *category,
                              LsLabelKind kind);
/* The same, but equal arguments give one label. Both are NUL-terminated. */
guint32 ls_builder_intern_label (LsBuilder *self, const char *name, const char *category,
                                 LsLabelKind kind);
/* The stack in which @caller, a stack or 0 for the root, calls @function. A function is a label of
 * kind LS_LABEL_FUNCTION, with its module as the category. Equal arguments give one stack. */
guint32 ls_builder_intern_stack (LsBuilder *self, guint32 caller, guint32 function);
/* The same, with @function at @line, which is 0 or from ls_builder_intern_line(). */
guint32 ls_builder_intern_stack_at (LsBuilder *self, guint32 caller, guint32 function,
                                    guint32 line);
/* Any bytes will do for @path. 0 if it is NULL or empty, or if no line can have @number. */
guint32 ls_builder_intern_line (LsBuilder *self, const char *path, guint64 number);
/* For a module that is a program's own although its name does not show it. */
void ls_builder_add_program_module (LsBuilder *self, const char *name);
/* @json is an object of at most LS_ARGS_MAX_BYTES. */
guint32 ls_builder_add_args (LsBuilder *self, const char *json, gsize length);
/* For one that has hashed them already. */
LsArgsWriter *ls_builder_get_args_writer (LsBuilder *self);

void ls_builder_add_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *start,
                           gint64 end_ns);
void ls_builder_add_unclosed_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *start);
/* An end closes the latest open begin of its track. */
void ls_builder_begin_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *start);
void ls_builder_end_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *end);
/* An end closes the latest open begin with its @key and, if it has one, its name. */
void ls_builder_begin_async (LsBuilder *self, LsTrack *track, guint64 key,
                             const LsOccurrence *start);
void ls_builder_end_async (LsBuilder *self, guint64 key, const LsOccurrence *end);
void ls_builder_add_instant (LsBuilder *self, LsTrack *track, const LsOccurrence *instant);
/* A value that is not finite is a gap. */
void ls_builder_add_value (LsBuilder *self, LsTrack *counter, const LsOccurrence *point,
                           double value);

/* A gap that is meant, and so no problem of the input. */
void ls_builder_add_gap (LsBuilder *self, LsTrack *counter, gint64 time_ns);
void ls_builder_add_flow_point (LsBuilder *self, LsTrack *track, const LsFlowPoint *point);

/* A GPU job that starts at @start, on a GPU track. From @submitted_ns on it is drawn waiting above
 * the running jobs. Either time may be LS_NO_TIME; without an end, the job is unclosed. Its
 * submitter, found by correlation, may be an instant. */
void ls_builder_add_job (LsBuilder *self, LsTrack *queue, const LsOccurrence *start,
                         gint64 submitted_ns, gint64 end_ns);
/* A packet that waits in @queue and is no job itself, or one whose start was not recorded. */
void ls_builder_add_waiting (LsBuilder *self, LsTrack *queue, const LsOccurrence *start,
                             gint64 end_ns);

/* A state lasts until the thread's next. @waker, for LS_THREAD_WOKEN, may be NULL. */
void ls_builder_set_thread_state (LsBuilder *self, LsTrack *thread, gint64 time_ns,
                                  LsThreadState state, const LsTrack *waker);
/* LS_THREAD_WOKEN for a thread that is not new, as recorded by @core. If nothing earlier is known
 * of the thread, it has been blocked since that core's data began. */
void ls_builder_add_wakeup (LsBuilder *self, LsTrack *thread, gint64 time_ns, const LsTrack *waker,
                            LsTrack *core);
/* Describes the wait that @thread is in, or has left without running yet, or is about to begin.
 * @stack may be 0. A sample of a context switch does this by itself. */
void ls_builder_describe_wait (LsBuilder *self, LsTrack *thread, gint64 time_ns, LsWaitFlags flags,
                               guint32 stack);
/* The same with arguments, which tell what it waits for by the keys of LS_WAIT_KEY_.... */
void ls_builder_describe_wait_with_args (LsBuilder *self, LsTrack *thread, gint64 time_ns,
                                         LsWaitFlags flags, guint32 stack, guint32 args);

/* One context switch: from here on @core runs @next, or idles for NULL. Sets no thread's state. */
void ls_builder_add_switch (LsBuilder *self, LsTrack *core, gint64 time_ns, const LsTrack *next);

/* On a thread's track. A format without times gives every sample the time 0. */
void ls_builder_add_sample (LsBuilder *self, LsTrack *thread, const LsSample *sample);

/* On a track of kind LS_LANE_FRAMES: one for each swap chain, in its process's group. A frame is
 * drawn up to the next one's start at most, but its time stays @frame_ns. That is LS_NO_TIME for a
 * frame whose time was not measured, which counts as a frame and in no other statistic. */
void ls_builder_add_frame (LsBuilder *self, LsTrack *stream, const LsOccurrence *start,
                           gint64 frame_ns);
/* On a track of kind LS_LANE_MARKS, one for each display. */
void ls_builder_add_vsync (LsBuilder *self, LsTrack *display, const LsOccurrence *vsync);

/* At @time_ns, @clock read @reading_ns; both are equal for the producer's own clock. The first
 * reading of each clock counts, and lets other captures be merged with this one. */
void ls_builder_add_clock_reading (LsBuilder *self, LsClock clock, gint64 time_ns,
                                   gint64 reading_ns);

void ls_builder_add_gpu (LsBuilder *self, const char *name, gboolean is_used);
void ls_builder_add_property (LsBuilder *self, const char *key, const char *value);
void ls_builder_add_problem (LsBuilder *self, const LsProblem *problem);
const GArray *ls_builder_get_problems (const LsBuilder *self);
/* The labels and stacks so far. */
const LsCapture *ls_builder_peek (const LsBuilder *self);
gboolean ls_builder_has_events (const LsBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsBuilder, ls_builder_free)
