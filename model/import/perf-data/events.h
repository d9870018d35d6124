/* The events that were recorded. Each has its own layout of samples, and the kernel's records name
 * theirs by one of its ids. */
#pragma once

#include "model/import/perf-data/cursor.h"

typedef struct
{
  guint32 type;
  guint64 config;
  guint64 fixed_period; /* 0 if the kernel adjusts it */
  guint64 sample_type;
  guint64 read_format;
  guint64 branch_sample_type;
  guint64 user_register_mask;
  gboolean marks_all_records; /* with thread, time and id, and not only its samples */
  gboolean records_switches;
  gint32 clock_id; /* as for clock_gettime(); -1 for perf's own clock */
  char *name;
  guint32 label; /* 0, for the user to fill in */
} LsPerfEvent;

typedef struct _LsPerfEvents LsPerfEvents;

LsPerfEvents *ls_perf_events_new (void);
void ls_perf_events_free (LsPerfEvents *self);

/* From a struct perf_event_attr of any version and an array of ids. FALSE if it is not one. */
gboolean ls_perf_events_add (LsPerfEvents *self, LsPerfCursor attributes, LsPerfCursor ids);
/* These return NULL if there is none. */
LsPerfEvent *ls_perf_events_get (const LsPerfEvents *self, guint index);
LsPerfEvent *ls_perf_events_find (const LsPerfEvents *self, guint64 id);
LsPerfEvent *ls_perf_events_find_for_record (const LsPerfEvents *self, LsPerfCursor body,
                                             gboolean is_sample);

/* Ignores a NULL @self and an empty @name. */
void ls_perf_event_set_name (LsPerfEvent *self, const char *name);
/* How many of @fields, PERF_SAMPLE bits, its samples have. */
guint ls_perf_event_count_fields (const LsPerfEvent *self, guint64 fields);
