/* Text written to trace_marker. Android's atrace gives it a form, "B|pid|name", which other
 * programs follow; any other text is an instant. */
#include "model/import/kernel/kernel-private.h"

#include "model/base/decimal.h"

#include <string.h>
#include <xxhash.h>

#define CATEGORY "marker"

typedef struct
{
  const LsKernelEvent *event;
  char phase;
  gint64 pid;
  char *rest; /* what follows the pid; names may hold bars themselves */
} Marker;

static char *
take_first (Marker *marker)
{
  char *first = marker->rest;
  char *bar = strchr (first, '|');

  marker->rest = bar ? bar + 1 : first + strlen (first);
  if (bar != NULL)
    *bar = '\0';
  return first;
}

/* NULL if only one part is left. */
static char *
take_last (Marker *marker)
{
  char *bar = strrchr (marker->rest, '|');

  if (bar == NULL)
    return NULL;
  *bar = '\0';
  return bar + 1;
}

/* @name may be NULL. */
static LsOccurrence
make_occurrence (LsKernel *self, const LsKernelEvent *event, const char *name)
{
  return (LsOccurrence){
    .time_ns = event->time_ns,
    .label = name ? ls_builder_intern_label (self->builder, name, CATEGORY, LS_LABEL_SLICE) : 0,
    .offset = event->offset
  };
}

static LsTrack *
get_process_track (LsKernel *self, const Marker *marker, LsLaneKind kind, const char *name)
{
  return ls_processes_get_named (self->processes,
                                 ls_processes_get_group (self->processes, marker->pid), kind, name);
}

/* The marker's pid only stands in for an unknown one: in a container it is not the kernel's. */
static LsTrack *
get_thread (LsKernel *self, const Marker *marker)
{
  static const LsNumberedTracks markers = { LS_LANE_THREAD, "CPU", "markers" };
  const LsKernelEvent *event = marker->event;

  if (event->tid <= 0)
    return ls_kernel_get_numbered_track (self, &markers, event->cpu);
  return ls_kernel_get_thread (self, event->pid > 0 ? event->pid : marker->pid, event->tid, NULL);
}

static gboolean
parse_value (const char *text, double *value)
{
  char *end = NULL;

  *value = text ? g_ascii_strtod (text, &end) : 0;
  return end != text && *end == '\0';
}

static gboolean
add_counter (LsKernel *self, Marker *marker)
{
  LsOccurrence point = make_occurrence (self, marker->event, NULL);
  double value;
  gboolean ends_with_value = parse_value (take_last (marker), &value);

  /* Chrome puts a category after the value. */
  if (!ends_with_value && !parse_value (take_last (marker), &value))
    return FALSE;
  ls_builder_add_value (self->builder,
                        get_process_track (self, marker, LS_LANE_COUNTER, marker->rest), &point,
                        value);
  return TRUE;
}

/* "S|pid|name|cookie" ends with an F of the same form, and "G|pid|track|name|cookie" with
 * "H|pid|track|cookie", which may repeat the name. */
static gboolean
add_async (LsKernel *self, Marker *marker)
{
  gboolean has_track = marker->phase == 'G' || marker->phase == 'H';
  gboolean is_begin = marker->phase == 'S' || marker->phase == 'G';
  const char *cookie = take_last (marker);
  const char *track = has_track ? take_first (marker) : marker->rest;
  LsOccurrence edge;
  guint64 key;

  if (cookie == NULL)
    return FALSE;
  key = XXH3_64bits_withSeed (track, strlen (track), (guint64) marker->pid);
  key = XXH3_64bits_withSeed (cookie, strlen (cookie), key + (guint64) has_track);
  edge = make_occurrence (self, marker->event, is_begin ? marker->rest : NULL);
  if (is_begin)
    ls_builder_begin_async (self->builder, get_process_track (self, marker, LS_LANE_ASYNC, track),
                            key, &edge);
  else
    ls_builder_end_async (self->builder, key, &edge);
  return TRUE;
}

static gboolean
add_on_track (LsKernel *self, Marker *marker)
{
  LsTrack *track = marker->phase == 'N'
                       ? get_process_track (self, marker, LS_LANE_MARKS, take_first (marker))
                       : get_thread (self, marker);
  LsOccurrence occurrence =
      make_occurrence (self, marker->event, marker->phase == 'E' ? NULL : marker->rest);

  if (marker->phase == 'B')
    ls_builder_begin_slice (self->builder, track, &occurrence);
  else if (marker->phase == 'E')
    ls_builder_end_slice (self->builder, track, &occurrence);
  else
    ls_builder_add_instant (self->builder, track, &occurrence);
  return TRUE;
}

/* Takes @text apart, even when it then returns FALSE. */
static gboolean
add_atrace (LsKernel *self, const LsKernelEvent *event, char *text)
{
  Marker marker = { event, text[0], LS_UNKNOWN_ID, text };

  if (strlen (take_first (&marker)) != 1)
    return FALSE;
  if (!ls_kernel_parse_number (take_first (&marker), &marker.pid) && marker.phase != 'E')
    return FALSE;
  if (marker.pid <= 0 || marker.phase == 'E')
    marker.pid = LS_UNKNOWN_ID;
  if (marker.phase == 'C')
    return add_counter (self, &marker);
  if (strchr ("SFGH", marker.phase) != NULL)
    return add_async (self, &marker);
  return strchr ("BEIN", marker.phase) != NULL && add_on_track (self, &marker);
}

static char *
copy_trimmed (LsKernel *self, const char *text)
{
  return g_strchomp (g_string_assign (self->text, text)->str);
}

/* atrace notes what other clocks read. That is no event, and old versions date it at zero. */
static gboolean
note_clock (LsKernel *self, const LsKernelEvent *event, const char *text)
{
  static const struct
  {
    const char *prefix;
    LsClock clock;
    int scale;
  } notes[] = {
    { "trace_event_clock_sync: parent_ts=", LS_CLOCK_MONOTONIC, 9 },
    { "trace_event_clock_sync: realtime_ts=", LS_CLOCK_REALTIME, 6 },
  };

  if (*text != 't' || !g_str_has_prefix (text, "trace_event_clock_sync:"))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (notes) && event->time_ns > 0; i++)
    {
      const char *number =
          g_str_has_prefix (text, notes[i].prefix) ? text + strlen (notes[i].prefix) : "";
      LsDecimal reading;

      if (ls_decimal_parse (number, strspn (number, "0123456789."), notes[i].scale, &reading))
        ls_builder_add_clock_reading (self->builder, notes[i].clock, event->time_ns, reading.whole);
    }
  return TRUE;
}

static gboolean
add_marker (LsKernel *self, const LsKernelEvent *event)
{
  const char *text = ls_kernel_event_get_text (event, "buf");
  LsOccurrence instant;

  if (text == NULL)
    return FALSE;
  if (note_clock (self, event, text) || add_atrace (self, event, copy_trimmed (self, text)))
    return TRUE;
  instant = make_occurrence (self, event, copy_trimmed (self, text));
  ls_builder_add_instant (self->builder, ls_kernel_get_track (self, event), &instant);
  return TRUE;
}

const LsKernelRule ls_kernel_marker_rules[] = {
  { "print", add_marker },
  { NULL, NULL },
};
