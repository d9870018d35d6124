#include "app/record/gl/draws.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/record/gl/target.h"
#include "app/record/inject/steering.h"

#define GL_VERTICES_SUBMITTED 0x82ee
#define GL_PRIMITIVES_SUBMITTED 0x82ef
#define GL_FRAGMENT_SHADER_INVOCATIONS 0x82f4
#define GL_COMPUTE_SHADER_INVOCATIONS 0x82f5
#define GL_CURRENT_QUERY 0x8865
#define GL_TIMESTAMP 0x8e28

/* Together they take 1.6 MB of the program's address space. */
#define MAX_CONTEXTS 2
#define N_MARKS 8192
/* Queries are made for this many marks at a time. */
#define BATCH_MARKS 128
/* The end of a pass, the start of another, a label and a draw; and the end of that pass. */
#define RESERVED_MARKS 5
#define MAX_FUNCTION_BYTES 80
/* Not the name of any framebuffer. */
#define COMPUTE_PASS UINT64_MAX

/* The counts are in the order of their fields. */
typedef enum
{
  QUERY_VERTICES,
  QUERY_PRIMITIVES,
  QUERY_FRAGMENTS,
  QUERY_INVOCATIONS,
  QUERY_START,
  QUERY_END,
  N_QUERIES,
} Query;

static const uint32_t count_targets[QUERY_START] = { GL_VERTICES_SUBMITTED, GL_PRIMITIVES_SUBMITTED,
                                                     GL_FRAGMENT_SHADER_INVOCATIONS,
                                                     GL_COMPUTE_SHADER_INVOCATIONS };

typedef enum
{
  PASS_BEGIN,
  PASS_END,
  LABEL,
  DRAW,
} MarkKind;

typedef struct
{
  uint64_t correlation;
  int64_t submitted_ns;
  uint32_t function;
  uint32_t frame;
  uint32_t shader;
  LsGlSize size;
  char shader_space;
  bool is_dispatch;
} Draw;

typedef struct
{
  union
  {
    Draw draw;
    char name[LS_GL_NAME_BYTES]; /* of PASS_BEGIN and LABEL */
  };
  uint8_t kind;
  uint8_t used_queries; /* a bit for each */
} Mark;

struct _LsGlDraws
{
  const LsGlContext *context;

  /* As the program makes its calls. */
  bool is_in_draw;
  bool is_in_pass;
  uint64_t pass; /* its framebuffer, or COMPUTE_PASS */
  char added_label[LS_GL_NAME_BYTES];
  LsGlSize surface_size;
  uint32_t measured_frame; /* in which that was asked for */

  uint32_t n_added;
  uint32_t n_collected;
  uint32_t n_equipped; /* marks that have queries */
  Mark marks[N_MARKS];
  uint32_t queries[N_MARKS][N_QUERIES];

  /* As the marks are collected. */
  uint64_t pass_start_ticks;
  char pass_name[LS_GL_NAME_BYTES];
  char label[LS_GL_NAME_BYTES];
};

static _Atomic uint32_t n_contexts;

static void
report_lacks (const LsGlContext *context)
{
  ls_steering_report_gap (LS_DRAW_PART_SHADER_STATISTICS, LS_DRAW_GAP_API_LACKS);
  ls_steering_report_gap (LS_DRAW_PART_COUNTERS, LS_DRAW_GAP_API_LACKS);
  if (!context->tools.has_statistics)
    ls_steering_report_gap (LS_DRAW_PART_COUNTS, context->driver.is_es ? LS_DRAW_GAP_API_LACKS
                                                                       : LS_DRAW_GAP_DRIVER_LACKS);
}

static LsGlDraws *
ensure_draws (LsGlContext *context)
{
  if (context->draws != NULL || !ls_inject_wants (LS_WANTS_GPU))
    return context->draws;
  if (n_contexts++ < MAX_CONTEXTS && context->timer != NULL)
    context->draws = calloc (1, sizeof *context->draws);
  if (context->draws == NULL)
    {
      n_contexts--;
      ls_steering_report_gap (LS_DRAW_PART_DRAWS, context->driver.timestamp_bits > 0
                                                      ? LS_DRAW_GAP_TOO_MANY
                                                      : LS_DRAW_GAP_DRIVER_LACKS);
      return NULL;
    }
  context->draws->context = context;
  report_lacks (context);
  return context->draws;
}

void
ls_gl_draws_free (LsGlDraws *self)
{
  if (self != NULL)
    n_contexts--;
  free (self);
}

/* A context that is lost leaves its timestamps at 0. */
static void
record_pass (const LsGlDraws *self, uint64_t end_ticks)
{
  const uint64_t fields[LS_N_SPAN_FIELDS] = { LS_SPAN_PASS,
                                              ls_gl_timer_get_queue (self->context->timer),
                                              self->pass_start_ticks, end_ticks };

  if (self->pass_start_ticks != 0 && end_ticks != 0)
    ls_inject_write (LS_ENTRY_GPU_SPAN, ls_inject_now (), fields, LS_N_SPAN_FIELDS, self->pass_name,
                     strlen (self->pass_name));
}

static void
record_draw (const LsGlDraws *self, const Draw *draw, const uint64_t *results)
{
  const char *function = ls_gl_get_description (draw->function);
  bool has_size = draw->size.width_px > 0 && draw->size.height_px > 0;
  char texts[MAX_FUNCTION_BYTES + 2 * LS_GL_NAME_BYTES];
  int length = snprintf (texts, sizeof texts, "%.*s%c%s%c%s", (int) strcspn (function, " "),
                         function, '\0', self->pass_name, '\0', self->label);
  uint64_t fields[LS_N_DRAW_FIELDS] = {
    [LS_DRAW_FIELD_QUEUE] = ls_gl_timer_get_queue (self->context->timer),
    [LS_DRAW_FIELD_START_TICKS] = results[QUERY_START],
    [LS_DRAW_FIELD_END_TICKS] = results[QUERY_END],
    [LS_DRAW_FIELD_SUBMITTED] = (uint64_t) draw->submitted_ns,
    [LS_DRAW_FIELD_CORRELATION] = draw->correlation,
    [LS_DRAW_FIELD_FRAME] = draw->frame,
    [LS_DRAW_FIELD_IS_DISPATCH] = draw->is_dispatch,
    [LS_DRAW_FIELD_SHADER] = draw->shader,
    [LS_DRAW_FIELD_SHADER_SPACE] = (uint64_t) draw->shader_space,
    [LS_DRAW_FIELD_TARGET_WIDTH] = has_size ? (uint64_t) draw->size.width_px : LS_DRAW_NOT_MEASURED,
    [LS_DRAW_FIELD_TARGET_HEIGHT] =
        has_size ? (uint64_t) draw->size.height_px : LS_DRAW_NOT_MEASURED,
    [LS_DRAW_FIELD_VERTICES] = results[QUERY_VERTICES],
    [LS_DRAW_FIELD_PRIMITIVES] = results[QUERY_PRIMITIVES],
    [LS_DRAW_FIELD_FRAGMENTS] = results[QUERY_FRAGMENTS],
    [LS_DRAW_FIELD_INVOCATIONS] = results[QUERY_INVOCATIONS],
  };

  if (results[QUERY_START] != 0 && results[QUERY_END] != 0)
    ls_inject_write (LS_ENTRY_DRAW, ls_inject_now (), fields, LS_N_DRAW_FIELDS, texts,
                     (size_t) length);
}

/* False if its results are not there yet. */
static bool
take_mark (LsGlDraws *self, uint32_t index)
{
  const Mark *mark = &self->marks[index];
  uint64_t results[N_QUERIES];

  for (uint32_t i = 0; i < N_QUERIES; i++)
    {
      results[i] = LS_DRAW_NOT_MEASURED;
      if ((mark->used_queries >> i & 1)
          && !ls_gl_driver_read_query (&self->context->driver, self->queries[index][i],
                                       &results[i]))
        return false;
    }
  if (mark->kind == DRAW)
    record_draw (self, &mark->draw, results);
  else if (mark->kind == PASS_END)
    record_pass (self, results[QUERY_END]);
  else
    memcpy (mark->kind == LABEL ? self->label : self->pass_name, mark->name, LS_GL_NAME_BYTES);
  if (mark->kind == PASS_BEGIN)
    self->pass_start_ticks = results[QUERY_START];
  return true;
}

static void
take_ready_marks (LsGlDraws *self)
{
  uint32_t buffer = ls_gl_driver_begin_reading (&self->context->driver);

  while (self->n_collected != self->n_added && take_mark (self, self->n_collected % N_MARKS))
    self->n_collected++;
  ls_gl_driver_end_reading (&self->context->driver, buffer);
  /* Each query that is ever used costs the driver memory. */
  if (self->n_collected == self->n_added)
    self->n_collected = self->n_added = 0;
}

void
ls_gl_draws_collect (LsGlContext *context, bool is_flushed)
{
  LsGlDraws *self = context->draws;

  if (!is_flushed && !context->driver.is_software)
    return;
  take_ready_marks (self);
  if (self->n_added > 0 || self->is_in_pass || ls_steering_is_detailed ())
    return;
  context->driver.delete_queries ((int32_t) (self->n_equipped * N_QUERIES), self->queries[0]);
  ls_gl_draws_free (self);
  context->draws = NULL;
}

static bool
has_room (const LsGlDraws *self)
{
  return self->n_added - self->n_collected <= N_MARKS - RESERVED_MARKS;
}

static uint32_t
get_last_index (const LsGlDraws *self)
{
  return (self->n_added - 1) % N_MARKS;
}

static Mark *
add_mark (LsGlDraws *self, MarkKind kind)
{
  uint32_t index = self->n_added++ % N_MARKS;

  if (index == self->n_equipped)
    {
      ls_gl_driver_make_queries (&self->context->driver, BATCH_MARKS * N_QUERIES,
                                 self->queries[index]);
      self->n_equipped += BATCH_MARKS;
    }
  self->marks[index] = (Mark){ .kind = (uint8_t) kind };
  return &self->marks[index];
}

/* Of the last mark. */
static uint32_t
use_query (LsGlDraws *self, Query query)
{
  self->marks[get_last_index (self)].used_queries |= (uint8_t) (1 << query);
  return self->queries[get_last_index (self)][query];
}

static void
stamp (LsGlDraws *self, Query query)
{
  self->context->driver.query_counter (use_query (self, query), GL_TIMESTAMP);
  ls_gl_timer_flush (self->context->timer);
}

void
ls_gl_draws_end_pass (LsGlDraws *self)
{
  if (!self->is_in_pass)
    return;
  self->is_in_pass = false;
  add_mark (self, PASS_END);
  stamp (self, QUERY_END);
}

/* NULL if what comes next cannot be measured. */
static LsGlDraws *
enter_pass (LsGlContext *context, bool is_dispatch)
{
  LsGlDraws *self = ensure_draws (context);
  uint64_t pass;
  Mark *mark;

  if (self != NULL && !has_room (self))
    take_ready_marks (self);
  if (self != NULL && !has_room (self))
    ls_steering_report_gap (LS_DRAW_PART_DRAWS, LS_DRAW_GAP_TOO_MANY);
  if (self == NULL || !has_room (self))
    return NULL;
  pass = is_dispatch ? COMPUTE_PASS : ls_gl_target_get_framebuffer (context);
  if (self->is_in_pass && self->pass == pass)
    return self;
  ls_gl_draws_end_pass (self);
  self->is_in_pass = true;
  self->pass = pass;
  mark = add_mark (self, PASS_BEGIN);
  if (is_dispatch)
    snprintf (mark->name, sizeof mark->name, "Compute");
  else
    ls_gl_target_name (context, (uint32_t) pass, mark->name);
  stamp (self, QUERY_START);
  return self;
}

void
ls_gl_draws_add_fill (LsGlContext *context)
{
  enter_pass (context, false);
}

static void
follow_label (LsGlDraws *self)
{
  const char *label = ls_gl_timer_get_label (self->context->timer);

  if (strcmp (label, self->added_label) == 0)
    return;
  snprintf (self->added_label, sizeof self->added_label, "%s", label);
  memcpy (add_mark (self, LABEL)->name, self->added_label, LS_GL_NAME_BYTES);
}

static LsGlSize
measure_target (LsGlDraws *self)
{
  if (self->pass != 0)
    return self->pass != COMPUTE_PASS ? ls_gl_target_measure_object (self->context)
                                      : (LsGlSize){ 0 };
  if (self->measured_frame != ls_steering_get_frame ())
    self->surface_size = ls_gl_target_measure_surface (self->context);
  self->measured_frame = ls_steering_get_frame ();
  return self->surface_size;
}

/* Only one query of a kind can be active, and the program's own comes first. */
static void
begin_counts (LsGlDraws *self, LsGlRole role)
{
  for (Query i = 0; self->context->tools.has_statistics && i < QUERY_START; i++)
    {
      int32_t active = role == LS_GL_CALL_LIST && (ls_gl_listed_state & LS_GL_QUERIES);

      if ((i == QUERY_INVOCATIONS) != (role == LS_GL_DISPATCH))
        continue;
      if (active == 0)
        self->context->driver.get_query (count_targets[i], GL_CURRENT_QUERY, &active);
      if (active != 0)
        ls_steering_report_gap (LS_DRAW_PART_COUNTS, LS_DRAW_GAP_PROGRAM_USES);
      else
        self->context->tools.begin_query (count_targets[i], use_query (self, i));
    }
}

uint64_t
ls_gl_draws_begin (LsGlContext *context, const LsGlCall *call)
{
  Draw draw = { .function = call->index,
                .frame = ls_steering_get_frame (),
                .is_dispatch = call->role == LS_GL_DISPATCH };
  LsGlDraws *self;

  if (call->role == LS_GL_CALL_LIST && (ls_gl_listed_state & LS_GL_OPEN_PRIMITIVE))
    {
      ls_steering_report_gap (LS_DRAW_PART_DRAWS, LS_DRAW_GAP_NOT_ALLOWED);
      return 0;
    }
  self = enter_pass (context, draw.is_dispatch);
  if (self == NULL)
    return 0;
  follow_label (self);
  draw.correlation = call->start_ns != 0 ? ls_inject_new_correlation () : 0;
  draw.shader = ls_gl_target_get_shader (context, &draw.shader_space);
  draw.size = measure_target (self);
  draw.submitted_ns = ls_inject_now ();
  add_mark (self, DRAW)->draw = draw;
  stamp (self, QUERY_START);
  begin_counts (self, call->role);
  self->is_in_draw = true;
  return draw.correlation;
}

void
ls_gl_draws_end (LsGlDraws *self)
{
  if (!self->is_in_draw)
    return;
  self->is_in_draw = false;
  for (Query i = 0; i < QUERY_START; i++)
    if (self->marks[get_last_index (self)].used_queries >> i & 1)
      self->context->tools.end_query (count_targets[i]);
  stamp (self, QUERY_END);
}
