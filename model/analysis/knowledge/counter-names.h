/* The table of known counters. */
#pragma once

#include "model/analysis/knowledge/counter-notes.h"

typedef struct
{
  LsCounterClass class;
  /* Each between spaces. A name is folded to its letters in lower case, without what stands in
   * brackets and without a unit of bytes a second. */
  const char *names;
  const char *definition; /* not yet translated */
} LsCounterNames;

/* Ends with an entry without names. */
extern const LsCounterNames ls_counter_names[];
