/* Pairs the stamps of a queue's finished jobs, and records them and the draws between them. */
#pragma once

#include "app/record/vulkan/timer.h"

#define LS_VK_MAX_LABEL_DEPTH 32

typedef struct
{
  LsVkStamp stamp; /* holds its name */
  int64_t submitted_ns;
} LsVkOpenSpan;

typedef struct
{
  uint64_t queue_key;
  uint64_t mask; /* the valid bits of ticks */
  bool has_described_counters;

  /* The job at hand. */
  uint64_t start_ticks;
  uint64_t end_ticks;
  int64_t submitted_ns;
  int64_t over_ns;

  LsVkOpenSpan pass;
  LsVkOpenSpan labels[LS_VK_MAX_LABEL_DEPTH]; /* they may stay open from job to job */
  uint32_t n_labels;
} LsVkSpans;

/* Records a job. The name is that of @start. */
void ls_vk_spans_add_job (LsVkSpans *self, const LsVkStamp *start, const LsVkStamp *end,
                          int64_t submitted_ns, uint64_t correlation);
/* For each of the stamps between those, in order. */
void ls_vk_spans_add_stamp (LsVkSpans *self, const LsVkStamp *stamp);
/* Gives up what is open, since some stamps are missing. */
void ls_vk_spans_forget (LsVkSpans *self);
