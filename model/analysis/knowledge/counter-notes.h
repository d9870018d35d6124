/* What well-known counters mean, as far as their names say. */
#pragma once

#include <glib.h>

typedef enum
{
  LS_COUNTER_OTHER,
  LS_COUNTER_GPU_LOAD,     /* a percentage */
  LS_COUNTER_GPU_SENSOR,   /* a GPU's clock, power, temperature or memory in use */
  LS_COUNTER_SAMPLER_BUSY, /* a percentage */
  LS_COUNTER_TEXTURE_CACHE,
  LS_COUNTER_TEXTURE_FILTERING,
  LS_COUNTER_SHADER_BUSY,
  LS_COUNTER_SHADER_STALL,
  LS_COUNTER_GPU_WORK, /* any other measure of a GPU's units */
  /* Traffic between a GPU and its memory. */
  LS_COUNTER_GPU_BANDWIDTH,       /* bytes a second; see @scale */
  LS_COUNTER_GPU_BANDWIDTH_SHARE, /* a percentage of what the memory can carry */
  /* Traffic of the main memory. */
  LS_COUNTER_BANDWIDTH,       /* bytes a second; see @scale */
  LS_COUNTER_BANDWIDTH_SHARE, /* a percentage of what the memory can carry */
} LsCounterClass;

typedef struct
{
  LsCounterClass class;
  const char *definition; /* a translated line; NULL for an unknown counter */
  /* For the two classes in bytes a second: how many a value of 1 stands for, such as 1e9 for a
   * name with "GB/s". 0 where the name does not tell. */
  double scale;
} LsCounterNote;

/* @name is that of a counter's lane, and may be NULL. */
LsCounterNote ls_counter_note_of_name (const char *name);

static inline gboolean
ls_counter_class_is_of_gpu (LsCounterClass class)
{
  return class >= LS_COUNTER_GPU_LOAD && class <= LS_COUNTER_GPU_BANDWIDTH_SHARE;
}
