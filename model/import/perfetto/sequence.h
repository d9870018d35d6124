/* What one writer's packets share: interned data and defaults. The writer clears them now and then,
 * so that a ring buffer can be read from the middle. */
#pragma once

#include "model/base/id-index.h"
#include "model/import/perfetto/ids.h"
#include "model/import/perfetto/wire.h"

/* Fields of InternedData. */
typedef enum
{
  LS_INTERNED_CATEGORY = 1,
  LS_INTERNED_EVENT_NAME = 2,
  LS_INTERNED_ANNOTATION_NAME = 3,
  LS_INTERNED_SOURCE_LOCATION = 4,
  LS_INTERNED_FUNCTION_NAME = 5,
  LS_INTERNED_FRAME = 6,
  LS_INTERNED_CALLSTACK = 7,
  LS_INTERNED_MAPPING_PATH = 17,
  LS_INTERNED_SOURCE_PATH = 18,
  LS_INTERNED_MAPPING = 19,
  LS_INTERNED_LOG_BODY = 20,
  LS_INTERNED_GRAPHICS_CONTEXT = 23,
  LS_INTERNED_GPU_SPECIFICATION = 24,
  LS_INTERNED_KERNEL_SYMBOL = 26,
  LS_INTERNED_ANNOTATION_TEXT = 29,
  LS_INTERNED_GPU_COUNTERS = 47,
} LsInternedKind;

typedef struct
{
  LsIdKey key;
  guint32 memo; /* what its reader has made of it, such as a stack; at first 0 */
  LsReader message;
  LsReader text; /* followed by a zero byte */
  guint8 bytes[];
} LsInterned;

typedef struct
{
  guint32 label;
  guint32 category_id;
} LsKnownLabel;

typedef struct
{
  LsIdKey key;
  gboolean is_known; /* an earlier packet was on it */
  gboolean is_valid; /* no packet is missing since it was cleared */
  LsIdIndex interned;
  GArray *labels;         /* LsKnownLabel by the id of an event's name; NULL while none are kept */
  gboolean has_redefined; /* an id, so that no labels are kept until it is cleared */

  guint32 default_clock;
  guint64 default_track;
  GBytes *event_defaults; /* TrackEventDefaults and PerfSampleDefaults; may be NULL */
  GBytes *sample_defaults;

  /* Old writers describe their thread, and count microseconds on from there. */
  gboolean has_thread;
  gint64 pid;
  gint64 tid;
  guint64 time_us;
} LsPerfettoSequence;

/* @sequences is a table that frees with ls_perfetto_sequence_free(). */
LsPerfettoSequence *ls_perfetto_sequence_get (LsIdIndex *sequences, guint64 machine, guint64 id);
void ls_perfetto_sequence_free (gpointer sequence);
void ls_perfetto_sequence_clear (LsPerfettoSequence *self);
void ls_perfetto_sequence_set_defaults (LsPerfettoSequence *self, LsReader defaults);
void ls_perfetto_sequence_intern (LsPerfettoSequence *self, LsReader interned_data);

/* NULL, or empty, for an id that is not known. A zero byte follows a text. */
LsInterned *ls_perfetto_sequence_find (const LsPerfettoSequence *self, LsInternedKind kind,
                                       guint64 id);
LsReader ls_perfetto_sequence_get_message (const LsPerfettoSequence *self, LsInternedKind kind,
                                           guint64 id);
LsReader ls_perfetto_sequence_get_text (const LsPerfettoSequence *self, LsInternedKind kind,
                                        guint64 id);

/* Remembers the label of an interned name and category, if their ids are as small as writers make
 * them. A @category_id of 0 means none. */
void ls_perfetto_sequence_keep_label (LsPerfettoSequence *self, guint64 name_id,
                                      guint64 category_id, guint32 label);

/* 0 if it is not known. */
static inline guint32
ls_perfetto_sequence_find_label (const LsPerfettoSequence *self, guint64 name_id,
                                 guint64 category_id)
{
  const LsKnownLabel *known = self->labels && name_id < self->labels->len
                                  ? &g_array_index (self->labels, LsKnownLabel, name_id)
                                  : NULL;

  return known && known->category_id == category_id ? known->label : 0;
}

/* A cursor over either of the defaults. */
LsReader ls_perfetto_read_defaults (GBytes *defaults);
