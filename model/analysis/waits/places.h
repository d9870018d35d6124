/* The places that threads wait in: stacks of names, be they of functions or of slices. Names that
 * differ only in a running number are one. Place 0 is empty, and means that nothing is known. */
#pragma once

#include "model/analysis/knowledge/call-kinds.h"
#include "model/store/capture.h"

typedef struct
{
  guint32 caller;
  const char *name;
  guint32 label; /* one of those that have the name */
  gboolean is_slice;

  guint32 call;    /* the place, this one or a caller, that names the blocking call */
  LsCallKind kind; /* of the outermost call that can block; else LS_CALL_OTHER */
  gboolean is_in_kernel;
  gboolean is_contended;     /* that call takes a lock, as opposed to waiting for a signal */
  gboolean is_in_event_loop; /* of a well-known library */
  gboolean says_wait;        /* its own name does */
  gboolean says_idle;        /* its name or a caller's does */
} LsPlace;

typedef struct _LsPlaces LsPlaces;

/* Borrows @capture. */
LsPlaces *ls_places_new (const LsCapture *capture);
void ls_places_free (LsPlaces *self);

/* These four learn, so one thread at a time. */
guint32 ls_places_add (LsPlaces *self, guint32 caller, guint32 label);
guint32 ls_places_add_stack (LsPlaces *self, guint32 stack);
/* For a stack that the recorder took during the API call @label, which a stripped driver's
 * functions do not tell. The call takes the place of the recorder's own functions, or else is
 * outermost. */
guint32 ls_places_add_stack_in_call (LsPlaces *self, guint32 stack, guint32 label);
LsCallKind ls_places_get_label_kind (LsPlaces *self, guint32 label);

/* Valid until the next is added. */
const LsPlace *ls_places_get (const LsPlaces *self, guint32 place);
/* NULL for place 0. */
const char *ls_places_get_call (const LsPlaces *self, guint32 place);
/* "inner ← outer", at most @max_names of them, from the blocking call's caller on. NULL for none.
 */
char *ls_places_dup_callers (const LsPlaces *self, guint32 place, guint max_names);

/* Whether a call of that kind does nothing but wait. */
gboolean ls_call_kind_is_wait (LsCallKind kind);
/* Whether it waits, if at all, for the GPU or the display. */
gboolean ls_call_kind_waits_for_gpu (LsCallKind kind);
