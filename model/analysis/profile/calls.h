/* Replays a profile as nested calls, which is all that its analyses need to know of slices, GPU
 * jobs and samples. Memory does not grow with the number of slices, and one pass reads each once.
 *
 * A slice is a call. A GPU job is a call inside the slice that submitted it. Equal stacks of
 * samples are summed, and each function on one is a call. */
#pragma once

#include "model/analysis/profile/keys.h"

/* Unsigned, so that the sums of a damaged capture wrap around rather than overflow. */
typedef struct
{
  guint64 value;   /* nanoseconds within the range, or the weight of samples */
  guint64 samples; /* 0 for slices */
} LsAmount;

typedef struct
{
  guint32 key;
  guint32 group;
  guint depth; /* the number of keys on the stack, its own included */

  guint8 is_counted;  /* of the profile's source, and in its scope; if not, it is only a caller */
  guint8 is_folded;   /* by the stack mode, so it has the key, group and depth of its caller */
  guint8 is_instance; /* counted, and not a part of a counted caller that it is folded into */
  guint8 is_own;
  LsLabelKind kind;

  guint64 id;   /* an LsEventId, or the stack of samples */
  LsRange span; /* whole; empty for samples */
  LsAmount amount;

  /* Complete when it is left. */
  LsAmount in_callees;
  LsAmount covered; /* by the counted calls, from this one down */

  guint32 note; /* the visitor's own */
} LsCall;

/* @keys is the stack, outermost first. @caller is NULL for an outermost call. */
typedef struct
{
  /* Returns FALSE to end the walk. */
  gboolean (*enter) (LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data);
  void (*leave) (const LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data);
} LsCallVisitor;

/* FALSE if it was cancelled or the visitor ended it. */
gboolean ls_profile_walk (const LsProfile *profile, const LsCallVisitor *visitor, gpointer data,
                          GCancellable *cancellable);

static inline void
ls_amount_add (LsAmount *sum, LsAmount more)
{
  sum->value += more.value;
  sum->samples += more.samples;
}

/* Among overlapping slices of one name, one may be charged with the children of another, which can
 * leave it less than no self time. */
static inline gint64
ls_amount_to_figure (LsAmount amount)
{
  return MAX ((gint64) amount.value, 0);
}

static inline LsAmount
ls_call_get_self (const LsCall *call)
{
  return (LsAmount){ call->amount.value - call->in_callees.value,
                     call->amount.samples - call->in_callees.samples };
}

/* Names some of a profile's calls: those of a group, of a function, or of a function by its
 * callers. */
typedef struct
{
  guint32 group;        /* LS_NO_KEY for any */
  gboolean is_anchored; /* the last key is the outermost call */
  guint n_keys;
  guint32 keys[]; /* innermost first */
} LsCallPath;

/* Free these with g_free(). The keys of a new one are left to fill in. */
LsCallPath *ls_call_path_new (guint32 group, guint n_keys);
LsCallPath *ls_call_path_copy (const LsCallPath *self);
LsCallPath *ls_call_path_dup_with_caller (const LsCallPath *self, guint32 caller);

static inline gboolean
ls_call_path_matches (const LsCallPath *self, const LsCall *call, const guint32 *keys)
{
  if ((self->group != LS_NO_KEY && self->group != call->group) || call->depth < self->n_keys
      || (self->is_anchored && call->depth != self->n_keys))
    return FALSE;
  for (guint i = 0; i < self->n_keys; i++)
    if (self->keys[i] != keys[call->depth - 1 - i])
      return FALSE;
  return TRUE;
}

/* The caller beyond the path, of a call that it matches; LS_NO_KEY if there is none. */
static inline guint32
ls_call_path_find_caller (const LsCallPath *self, const LsCall *call, const guint32 *keys)
{
  guint n_known = MAX (self->n_keys, 1);

  return call->depth > n_known ? keys[call->depth - 1 - n_known] : LS_NO_KEY;
}
