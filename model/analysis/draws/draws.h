/* The draws and dispatches of a scope, and their sums by pass, shader or label. A draw that the
 * range cuts counts whole, as its counts cannot be cut. Immutable, and any thread may read it. */
#pragma once

#include "model/query/scope.h"

typedef enum
{
  LS_DRAWS_BY_DRAW,
  LS_DRAWS_BY_PASS,
  LS_DRAWS_BY_SHADER,
  LS_DRAWS_BY_LABEL,
  LS_N_DRAW_GROUPINGS,
} LsDrawGrouping;

typedef enum
{
  LS_DRAW_VERTICES,
  LS_DRAW_PRIMITIVES,
  LS_DRAW_FRAGMENTS,
  LS_DRAW_INVOCATIONS,
  LS_N_DRAW_COUNTS,
} LsDrawCount;

/* A hardware counter's value, or a shader's statistic. */
typedef struct
{
  const char *name; /* equal names are one pointer */
  double value;
} LsDrawReading;

/* One draw, or the sum of several. What was not measured for all of them that can have it, or what
 * they do not agree on, is negative, NaN or NULL. Equal texts are one pointer. */
typedef struct _LsDraw LsDraw;
struct _LsDraw
{
  const char *names[LS_N_DRAW_GROUPINGS]; /* the first is that of the command */
  gint64 frame;
  gint64 number; /* within the frame */
  gint64 width_px;
  gint64 height_px;

  gint64 time_ns;
  guint n_draws; /* dispatches too */
  guint n_dispatches;
  gint64 counts[LS_N_DRAW_COUNTS];
  double overdraw;    /* fragments for each pixel of the target; of a sum, in a frame */
  GArray *counters;   /* LsDrawReading; rates and percentages are weighted by time */
  GArray *statistics; /* LsDrawReading */

  LsEventId event; /* these two are those of the longest */
  LsRange span;
  GPtrArray *members; /* of a sum: its LsDraw, the longest first */
};

typedef struct
{
  LsCapture *capture;
  GPtrArray *draws; /* LsDraw, the longest first */
  gint64 time_ns;   /* their sum */
  guint n_frames;   /* that have draws in the range, whether those match the filter or not */
  GPtrArray *counter_names;
  GHashTable *descriptions; /* the driver's, by the name of a reading */

  GStringChunk *texts;
  GHashTable *statistics; /* by their stored text */
} LsDraws;

/* Looks at each label. */
gboolean ls_capture_has_draws (const LsCapture *capture);

/* NULL if cancelled. */
LsDraws *ls_draws_new (const LsScope *scope, GCancellable *cancellable);
LsDraws *ls_draws_ref (LsDraws *self);
void ls_draws_unref (LsDraws *self);

/* LsDraw, the longest first, which are valid as long as @self is. */
GPtrArray *ls_draws_dup_groups (const LsDraws *self, LsDrawGrouping grouping);

/* Whether any of its draws can have that count. */
static inline gboolean
ls_draw_can_have (const LsDraw *self, LsDrawCount count)
{
  return count == LS_DRAW_INVOCATIONS ? self->n_dispatches > 0 : self->n_draws > self->n_dispatches;
}

/* What to zoom to: its span, and half as much on each side. */
static inline LsRange
ls_draw_get_surroundings (const LsDraw *self)
{
  gint64 margin_ns = ls_range_length (self->span) / 2 + 1;

  return (LsRange){ MAX (self->span.start_ns - margin_ns, 0), self->span.end_ns + margin_ns };
}

/* NaN if @readings, which may be NULL, lack it. */
double ls_draw_readings_find (const GArray *readings, const char *name);

/* "draw", "pass", "shader" or "label". */
const char *ls_draw_grouping_get_id (LsDrawGrouping grouping);
/* A filter expression for a draw, or for a group of that kind. */
char *ls_draw_dup_term (const LsDraw *self, LsDrawGrouping grouping);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDraws, ls_draws_unref)
