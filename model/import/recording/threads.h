/* The numbers of the records that tell what threads do. */
#pragma once

#include "model/import/recording/records.h"

typedef enum
{
  LS_SAMPLER_CLOCK,
  LS_SAMPLER_PAGE_FAULTS,
  LS_SAMPLER_CYCLES,
  LS_SAMPLER_INSTRUCTIONS,
  LS_SAMPLER_CACHE_MISSES,
  LS_SAMPLER_CACHE_REFERENCES,
  LS_N_SAMPLERS,
} LsSampler;

/* As perf calls them, which is how the analyses know them. */
#define LS_SAMPLER_NAMES                                                                           \
  "cpu-clock", "page-faults", "cycles", "instructions", "cache-misses", "cache-references"

typedef enum
{
  LS_SAMPLE_NEVER_IN_KERNEL, /* the kernel allows its sampler only the program's own time */
  LS_SAMPLE_IN_PROGRAM,
  LS_SAMPLE_IN_KERNEL, /* registers and stack are those with which the program entered it */
  LS_N_SAMPLE_MODES,
} LsSampleMode;

/* LS_ENTRY_SAMPLE. The registers follow these, and the bytes are those of stack-copy.h. */
enum
{
  LS_SAMPLE_FIELD_SAMPLER,
  LS_SAMPLE_FIELD_WEIGHT,
  LS_SAMPLE_FIELD_MODE,
  LS_SAMPLE_FIELD_PC,            /* counts only without registers */
  LS_SAMPLE_FIELD_MACHINE,       /* an LsMachine */
  LS_SAMPLE_FIELD_REGISTER_MASK, /* as for perf_event_open() */
  LS_SAMPLE_FIELD_KEPT_BLOCKS,
  LS_N_SAMPLE_FIELDS,
};

/* LS_ENTRY_WAIT. Its bytes are the texts, any of which may be empty, and then the stack. */
enum
{
  LS_WAIT_FIELD_MACHINE, /* LS_MACHINE_OTHER without a stack */
  LS_WAIT_FIELD_PC,
  LS_WAIT_FIELD_STACK_POINTER,
  LS_WAIT_FIELD_STACK_BYTES,
  LS_WAIT_FIELD_TIMEOUT, /* in nanoseconds; 0 for none */
  LS_WAIT_FIELD_IS_UNINTERRUPTIBLE,
  LS_N_WAIT_FIELDS,
};

enum
{
  LS_WAIT_TEXT_SYSTEM_CALL,
  LS_WAIT_TEXT_OBJECT,
  LS_WAIT_TEXT_REASON, /* the kernel's function */
  LS_N_WAIT_TEXTS,
};
