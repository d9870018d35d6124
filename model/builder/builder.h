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

/* Past @budget_bytes of waiting events, or of finished blocks, they go to temporary files. */
LsBuilder *ls_builder_new (gsize budget_bytes, GCancellable *cancellable);
void ls_builder_free (LsBuilder *self);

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
void ls_track_set_sort_index (LsTrack *track, gint64 sort_index);
/* For formats whose flow points do not say whether they mean a thread or the GPU queue with the
 * same ids: the points of @thread may also join slices of @gpu. */
void ls_track_share_flows (LsTrack *thread, LsTrack *gpu);

/* Any bytes will do for @name and @category. A slice that names an API becomes an API call. Callers
 * remember the result, as each call makes a new label. */
guint32 ls_builder_add_label (LsBuilder *self, const GString *name, const GString *category,
                              LsLabelKind kind);
/* @json is an object of at most LS_ARGS_MAX_BYTES. */
guint32 ls_builder_add_args (LsBuilder *self, const char *json, gsize length);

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
void ls_builder_add_flow_point (LsBuilder *self, LsTrack *track, const LsFlowPoint *point);

void ls_builder_add_gpu (LsBuilder *self, const char *name, gboolean is_used);
void ls_builder_add_property (LsBuilder *self, const char *key, const char *value);
void ls_builder_add_problem (LsBuilder *self, const LsProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsBuilder, ls_builder_free)
