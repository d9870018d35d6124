/* Builds captures of samples, slices and counters in a few words. */
#pragma once

#include "model/builder/builder.h"
#include "tests/support.h"

#define LS_MS G_GINT64_CONSTANT (1000000)

typedef struct
{
  LsBuilder *builder;
  LsGroup *process;
  LsTrack *track; /* that events go to */
  guint n_tracks;
} LsSketch;

/* Events go to the new track. The first is the main thread of its process. */
static inline void
ls_sketch_add_track (LsSketch *self, LsLaneKind kind, const char *name)
{
  g_autofree char *id = g_strdup_printf ("%u", ++self->n_tracks);
  const LsGroup *group =
      kind == LS_LANE_GPU ? ls_builder_add_group (self->builder, LS_GROUP_GPU, id) : self->process;

  self->track = ls_builder_add_track (self->builder, kind, group, id);
  ls_track_set_name (self->track, name);
}

static inline LsSketch
ls_sketch_start (void)
{
  LsSketch self = { ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL) };

  self.process = ls_builder_add_group (self.builder, LS_GROUP_PROCESS, "1");
  ls_sketch_add_track (&self, LS_LANE_THREAD, "Main");
  return self;
}

/* One sample a millisecond. @frames is "module!function;...", the outermost first. */
static inline void
ls_sketch_sample (LsSketch *self, const char *event, guint64 weight, gint64 start_ms, guint count,
                  const char *frames)
{
  g_auto (GStrv) words = g_strsplit_set (frames, "!;", -1);
  LsSample sample = { .event = ls_builder_intern_label (self->builder, event, "",
                                                        LS_LABEL_SAMPLED_EVENT),
                      .weight = weight };

  for (char **word = words; *word != NULL; word += 2)
    sample.stack = ls_builder_intern_stack (
        self->builder, sample.stack,
        ls_builder_intern_label (self->builder, word[1], word[0], LS_LABEL_FUNCTION));
  for (guint i = 0; i < count; i++)
    {
      sample.time_ns = (start_ms + i) * LS_MS;
      ls_builder_add_sample (self->builder, self->track, &sample);
    }
}

/* Samples of CPU time. */
static inline void
ls_sketch_run (LsSketch *self, gint64 start_ms, guint count, const char *frames)
{
  ls_sketch_sample (self, "cpu-clock", LS_MS, start_ms, count, frames);
}

static inline void
ls_sketch_slice (LsSketch *self, const char *name, gint64 start_ms, gint64 length_ms)
{
  LsOccurrence start = { start_ms * LS_MS,
                         ls_builder_intern_label (self->builder, name, "", LS_LABEL_SLICE) };

  ls_builder_add_slice (self->builder, self->track, &start, (start_ms + length_ms) * LS_MS);
}

/* Keeps a new GPU busy. */
static inline void
ls_sketch_job (LsSketch *self, gint64 start_ms, gint64 length_ms)
{
  LsOccurrence start = { start_ms * LS_MS,
                         ls_builder_intern_label (self->builder, "job", "", LS_LABEL_GPU_JOB) };

  ls_sketch_add_track (self, LS_LANE_GPU, "Queue");
  ls_builder_add_job (self->builder, self->track, &start, LS_NO_TIME,
                      (start_ms + length_ms) * LS_MS);
}

static inline void
ls_sketch_value (LsSketch *self, gint64 time_ms, double value)
{
  ls_builder_add_value (self->builder, self->track, &(LsOccurrence){ time_ms * LS_MS }, value);
}

static inline LsCapture *
ls_sketch_finish (LsSketch *self)
{
  g_autoptr (LsBuilder) builder = g_steal_pointer (&self->builder);
  g_autoptr (GError) error = NULL;
  LsCapture *capture = ls_builder_finish (builder, "test", NULL, &error);

  g_assert_no_error (error);
  return capture;
}
