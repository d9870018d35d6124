/* A question about where time goes, which hotspots, callers and call trees answer in their own
 * ways, for slices and samples alike. */
#pragma once

#include "model/query/scope.h"

typedef enum
{
  LS_SOURCE_CPU, /* every slice on a thread, API calls included */
  LS_SOURCE_API,
  LS_SOURCE_GPU,
  LS_SOURCE_SAMPLES,
  LS_N_SOURCES,
} LsHotspotSource;

typedef enum
{
  LS_BY_FUNCTION,
  LS_BY_MODULE,
  LS_BY_THREAD,
  LS_BY_CATEGORY,
  LS_N_GROUPINGS,
} LsGrouping;

/* Among slices, API calls and GPU jobs are the libraries, and the rest is the user's own code. */
typedef enum
{
  LS_STACKS_ALL,
  LS_STACKS_MINE,          /* a library's time goes to the own function that called it */
  LS_STACKS_MINE_PLUS_ONE, /* or to the first library function that that one called */
  LS_N_STACK_MODES,
} LsStackMode;

typedef struct
{
  LsHotspotSource source;
  LsGrouping grouping;
  LsStackMode stack_mode;
  guint32 event;            /* the label of the sampled event */
  GStrv own_modules;        /* may be NULL */
  gboolean merges_numbered; /* so that "Step#1" and "Step#2" are "Step#N" */
} LsProfileOptions;

static inline gboolean
ls_profile_options_own (const LsProfileOptions *self, const char *module)
{
  return self->own_modules != NULL
         && g_strv_contains ((const char *const *) self->own_modules, module);
}

typedef struct
{
  LsScope scope;
  LsProfileOptions options;
} LsProfile;

/* Copies both. A profile is immutable, so any thread may read it. */
LsProfile *ls_profile_new (const LsScope *scope, const LsProfileOptions *options);
LsProfile *ls_profile_ref (LsProfile *self);
void ls_profile_unref (LsProfile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsProfile, ls_profile_unref)
