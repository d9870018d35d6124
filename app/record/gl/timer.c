#include "app/record/gl/timer.h"

#include <stdio.h>
#include <stdlib.h>

#define GL_TIMESTAMP 0x8e28

#define N_MARKS 1024
#define MAX_DEPTH 32
/* What has begun always has room to end. */
#define RESERVED_MARKS (MAX_DEPTH + 4)
#define READING_INTERVAL_NS 100000000
#define FINE_DEVIATION_NS 50000
#define MAX_READING_TRIES 3

typedef enum
{
  JOB_BEGIN,
  JOB_END,
  GROUP_BEGIN,
  GROUP_END,
} MarkKind;

typedef struct
{
  union
  {
    struct
    {
      uint64_t correlation;
      /* These two only on a software driver. */
      uint64_t flushed_ticks;
      int64_t flushed_ns;
      uint32_t function;
    } job;                       /* of JOB_END */
    char name[LS_GL_NAME_BYTES]; /* of GROUP_BEGIN */
  };
  uint8_t kind;
  bool has_query;
} Mark;

typedef struct
{
  uint64_t start_ticks; /* 0 until it is known */
  char name[LS_GL_NAME_BYTES];
} Group;

struct _LsGlTimer
{
  const LsGlDriver *driver;
  uint64_t key; /* of its queue and its clock */
  int64_t reading_ns;

  /* As the program makes its calls. */
  bool is_job_open;
  bool is_job_timed;
  int64_t flushed_ns; /* when the open job was first flushed, or 0 */
  uint64_t flushed_ticks;
  uint32_t depth;
  bool is_group_timed[MAX_DEPTH];
  char labels[MAX_DEPTH][LS_GL_NAME_BYTES];

  uint32_t n_added;
  uint32_t n_collected;
  Mark marks[N_MARKS];
  uint32_t queries[N_MARKS];

  /* As the marks are collected. */
  uint64_t job_start_ticks;
  uint64_t last_ticks;
  uint32_t n_groups;
  Group groups[MAX_DEPTH];
};

static uint64_t
read_ticks (const LsGlTimer *self)
{
  uint64_t ticks = 0;

  self->driver->get_integer64 (GL_TIMESTAMP, &ticks);
  return ticks;
}

/* One that was interrupted would shift every job near it, and so is taken again. */
static void
record_reading (LsGlTimer *self)
{
  uint64_t fields[LS_N_GPU_CLOCK_FIELDS] = { self->key };
  int64_t deviation_ns = INT64_MAX;

  for (int i = 0; i < MAX_READING_TRIES && deviation_ns > FINE_DEVIATION_NS; i++)
    {
      int64_t before_ns = ls_inject_now ();

      fields[LS_GPU_CLOCK_FIELD_TICKS] = read_ticks (self);
      deviation_ns = (ls_inject_now () - before_ns) / 2;
      self->reading_ns = before_ns + deviation_ns;
    }
  fields[LS_GPU_CLOCK_FIELD_DEVIATION] = (uint64_t) deviation_ns;
  if (fields[LS_GPU_CLOCK_FIELD_TICKS] != 0)
    ls_inject_write (LS_ENTRY_GPU_CLOCK, self->reading_ns, fields, LS_N_GPU_CLOCK_FIELDS, NULL, 0);
}

static void
record_queue (const LsGlTimer *self, uint32_t number)
{
  char name[LS_GL_NAME_BYTES];
  int length = snprintf (name, sizeof name, "OpenGL context %u", number);
  const uint64_t fields[LS_N_QUEUE_FIELDS] = { self->key, self->driver->gpu_key, self->key,
                                               (uint64_t) self->driver->timestamp_bits,
                                               ls_inject_double (1) };

  ls_inject_write (LS_ENTRY_QUEUE, ls_inject_now (), fields, LS_N_QUEUE_FIELDS, name,
                   (size_t) length);
}

LsGlTimer *
ls_gl_timer_new (const LsGlDriver *driver, uint32_t number)
{
  LsGlTimer *self = calloc (1, sizeof *self);

  if (self == NULL)
    return NULL;
  self->driver = driver;
  self->key = driver->gpu_key + number;
  ls_gl_driver_make_queries (driver, N_MARKS, self->queries);
  record_queue (self, number);
  record_reading (self);
  return self;
}

static bool
admit (const LsGlTimer *self)
{
  bool has_room = self->n_added - self->n_collected < N_MARKS - RESERVED_MARKS;

  if (!has_room)
    ls_inject_drop (1);
  return has_room;
}

static Mark *
add_mark (LsGlTimer *self, MarkKind kind, bool has_query)
{
  uint32_t index = self->n_added++ % N_MARKS;

  self->marks[index] = (Mark){ .kind = (uint8_t) kind, .has_query = has_query };
  if (has_query)
    self->driver->query_counter (self->queries[index], GL_TIMESTAMP);
  return &self->marks[index];
}

void
ls_gl_timer_begin_job (LsGlTimer *self)
{
  if (self->is_job_open)
    return;
  self->is_job_open = true;
  self->flushed_ns = 0;
  self->is_job_timed = admit (self);
  if (self->is_job_timed && !self->driver->is_software)
    add_mark (self, JOB_BEGIN, true);
}

void
ls_gl_timer_flush (LsGlTimer *self)
{
  if (!self->driver->is_software)
    return;
  if (self->flushed_ns == 0)
    {
      self->flushed_ns = ls_inject_now ();
      self->flushed_ticks = read_ticks (self);
    }
  self->driver->flush ();
}

uint64_t
ls_gl_timer_end_job (LsGlTimer *self, uint32_t function)
{
  bool is_timed = self->is_job_open && self->is_job_timed;
  Mark *mark;

  self->is_job_open = false;
  if (!is_timed)
    return 0;
  mark = add_mark (self, JOB_END, true);
  mark->job.correlation = ls_inject_new_correlation ();
  mark->job.function = function;
  ls_gl_timer_flush (self);
  mark->job.flushed_ns = self->flushed_ns;
  mark->job.flushed_ticks = self->flushed_ticks;
  return mark->job.correlation;
}

void
ls_gl_timer_push_group (LsGlTimer *self, bool may_query, const char *text, size_t text_bytes)
{
  uint32_t depth = self->depth++;
  bool has_query = may_query && !self->driver->is_software;

  if (depth >= MAX_DEPTH)
    return;
  if (text_bytes >= LS_GL_NAME_BYTES)
    {
      /* Between two characters of UTF-8. */
      text_bytes = LS_GL_NAME_BYTES - 1;
      while (text_bytes > 0 && (text[text_bytes] & 0xc0) == 0x80)
        text_bytes--;
    }
  *(char *) mempcpy (self->labels[depth], text, text_bytes) = '\0';
  self->is_group_timed[depth] = admit (self);
  if (self->is_group_timed[depth])
    memcpy (add_mark (self, GROUP_BEGIN, has_query)->name, self->labels[depth], LS_GL_NAME_BYTES);
}

const char *
ls_gl_timer_get_label (const LsGlTimer *self)
{
  return self->depth > 0 ? self->labels[(self->depth < MAX_DEPTH ? self->depth : MAX_DEPTH) - 1]
                         : "";
}

uint64_t
ls_gl_timer_get_queue (const LsGlTimer *self)
{
  return self->key;
}

void
ls_gl_timer_pop_group (LsGlTimer *self, bool may_query)
{
  if (self->depth > 0 && --self->depth < MAX_DEPTH && self->is_group_timed[self->depth])
    add_mark (self, GROUP_END, may_query && !self->driver->is_software);
}

/* A context that is lost leaves its timestamps at 0. */
static void
record_span (const uint64_t *fields, const char *name)
{
  if (fields[LS_SPAN_FIELD_START_TICKS] != 0 && fields[LS_SPAN_FIELD_END_TICKS] != 0)
    ls_inject_write (LS_ENTRY_GPU_SPAN, ls_inject_now (), fields, LS_N_SPAN_FIELDS, name,
                     strlen (name));
}

static void
start_groups (LsGlTimer *self, uint64_t ticks)
{
  for (uint32_t i = self->n_groups; i > 0 && self->groups[i - 1].start_ticks == 0; i--)
    self->groups[i - 1].start_ticks = ticks;
}

/* On a GPU the time of submission is left to the call, as the driver may have flushed earlier. */
static void
record_job (LsGlTimer *self, const Mark *mark, uint64_t end_ticks)
{
  const char *function = ls_gl_get_description (mark->job.function);
  uint64_t start_ticks = self->job_start_ticks;
  char name[LS_GL_NAME_BYTES];

  if (self->driver->is_software)
    {
      start_ticks =
          mark->job.flushed_ticks > self->last_ticks ? mark->job.flushed_ticks : self->last_ticks;
      end_ticks = end_ticks > start_ticks ? end_ticks : start_ticks;
      start_groups (self, start_ticks);
    }
  self->last_ticks = end_ticks;
  if (self->n_groups > 0 && strstr (function, "glPopDebugGroup") == function)
    snprintf (name, sizeof name, "Work in %.*s", (int) (sizeof name - sizeof "Work in "),
              self->groups[self->n_groups - 1].name);
  else
    snprintf (name, sizeof name, "Work up to %.*s", (int) strcspn (function, " "), function);
  record_span ((const uint64_t[LS_N_SPAN_FIELDS]){ LS_SPAN_JOB, self->key, start_ticks, end_ticks,
                                                   (uint64_t) mark->job.flushed_ns,
                                                   mark->job.correlation },
               name);
}

static void
take_mark (LsGlTimer *self, const Mark *mark, uint64_t ticks)
{
  const Group *group;

  if (mark->kind == JOB_END)
    {
      record_job (self, mark, ticks);
      return;
    }
  if (mark->kind == JOB_BEGIN)
    self->job_start_ticks = ticks;
  else if (mark->kind == GROUP_BEGIN)
    {
      self->groups[self->n_groups].start_ticks = 0;
      memcpy (self->groups[self->n_groups++].name, mark->name, LS_GL_NAME_BYTES);
    }
  if (mark->has_query)
    {
      self->last_ticks = ticks;
      start_groups (self, ticks);
    }
  if (mark->kind == GROUP_END)
    {
      group = &self->groups[--self->n_groups];
      record_span ((const uint64_t[LS_N_SPAN_FIELDS]){ LS_SPAN_LABEL, self->key, group->start_ticks,
                                                       self->last_ticks },
                   group->name);
    }
}

static void
take_ready_marks (LsGlTimer *self)
{
  for (; self->n_collected != self->n_added; self->n_collected++)
    {
      uint32_t index = self->n_collected % N_MARKS;
      uint64_t ticks = 0;

      if (self->marks[index].has_query
          && !ls_gl_driver_read_query (self->driver, self->queries[index], &ticks))
        return;
      take_mark (self, &self->marks[index], ticks);
    }
}

void
ls_gl_timer_collect (LsGlTimer *self, bool is_flushed)
{
  const LsGlDriver *driver = self->driver;
  uint32_t n_waiting = self->n_added - self->n_collected;
  uint32_t buffer;

  if (n_waiting == 0 || (!is_flushed && !driver->is_software && n_waiting < N_MARKS / 2))
    return;
  if (ls_inject_now () - self->reading_ns >= READING_INTERVAL_NS)
    record_reading (self);
  buffer = ls_gl_driver_begin_reading (driver);
  take_ready_marks (self);
  ls_gl_driver_end_reading (driver, buffer);
}
