/* One process's use of one GPU, from the "fdinfo" of its descriptors. The format is that of the
 * kernel's Documentation/gpu/drm-usage-stats.rst. */
#pragma once

#include <glib.h>

typedef struct _LsDrmUsage LsDrmUsage;

/* NaN for what the driver does not report. The loads are since the round before. */
typedef struct
{
  double load_percent; /* of the busiest engine that draws, computes or copies */
  double media_percent;
  double local_bytes; /* in the GPU's own memory */
  double system_bytes;
  gboolean has_engines;
  gboolean has_worked; /* ever */
} LsDrmFigures;

LsDrmUsage *ls_drm_usage_new (void);
void ls_drm_usage_free (LsDrmUsage *self);

/* Adds a descriptor to this round, unless its client is in @counted, a set of strings that it adds
 * the client to: descriptors that were duplicated or inherited share one. */
void ls_drm_usage_add (LsDrmUsage *self, const char *fdinfo, GHashTable *counted);

/* Ends the round, which took @elapsed_ns. */
LsDrmFigures ls_drm_usage_sum (LsDrmUsage *self, gint64 elapsed_ns);
