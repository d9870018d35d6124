/* The self amounts by name of one side of a pair over some range, whatever the source. */
#pragma once

#include "model/analysis/compare/pair.h"

/* Its texts live as long as the visit. */
typedef struct
{
  const char *name;     /* the same in both captures; see names.h */
  const char *own_name; /* as this capture spells it */
  double amount;
  guint64 count;
} LsGathered;

typedef void (*LsGatherFunc) (const LsGathered *gathered, gpointer data);

/* May visit one name several times. */
void ls_pair_gather (const LsPair *pair, LsSide index, LsRange range, LsGatherFunc visit,
                     gpointer data, GCancellable *cancellable);
