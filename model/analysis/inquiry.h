/* One look at what limits a range of a capture. Rules and the verdict need the same analyses, so an
 * inquiry runs each once, when it is first asked for. One thread at a time.
 *
 * A verdict on filtered events would be wrong: a GPU whose kernels are filtered out is not idle. So
 * the filter and the selected lanes only choose the processes and GPUs to judge, and every event
 * stays evidence. */
#pragma once

#include "model/query/scope.h"

typedef struct
{
  LsScope scope;      /* its range lies within the capture, and it has no matcher */
  char *frame_choice; /* the id of the stream of frames to judge; NULL for the likeliest */
  GStrv own_modules;
  GCancellable *cancellable; /* may be NULL */
  GHashTable *results;
  gboolean is_empty; /* nothing matches the filter */
} LsInquiry;

typedef struct
{
  /* May return NULL where there is nothing to say, and must if cancelled. */
  gpointer (*compute) (LsInquiry *inquiry);
  GDestroyNotify free_result;
} LsAnalysis;

/* Scans the capture if @scope has a filter. Without @own_modules, those are the programs. */
LsInquiry *ls_inquiry_new (const LsScope *scope, const char *frame_choice,
                           const char *const *own_modules, GCancellable *cancellable);
void ls_inquiry_free (LsInquiry *self);

/* The result belongs to the inquiry. */
gconstpointer ls_inquiry_get (LsInquiry *self, const LsAnalysis *analysis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsInquiry, ls_inquiry_free)
