/* What each stack tells by itself about whose time it is. One pass, as callers come first. */
#pragma once

#include "model/analysis/knowledge/module-notes.h"
#include "model/store/capture.h"

/* Functions are labels, and 0 where there is none. */
typedef struct
{
  guint32 own; /* the innermost own function */
  /* Among the frames that @own calls: */
  guint32 first_call; /* the first, if it has a name */
  guint32 api_call;   /* the outermost entry point of an API */
  guint32 driver;     /* the innermost in a GPU's driver, or else in an API's runtime */
  guint8 driver_kind; /* an LsModuleKind */
  guint is_own : 1;   /* these three are about the innermost frame */
  guint is_kernel : 1;
  guint is_named : 1;
  guint has_client : 1; /* something that is no part of a driver or of the system calls it */
  guint has_user_frame : 1;
  guint is_rooted : 1; /* it leads back to the system library that starts threads */
  guint is_in_page_fault : 1;
} LsStackFacts;

/* One for each stack, to be freed with g_free(); NULL if cancelled. */
LsStackFacts *ls_stack_facts_list (const LsCapture *capture, const char *const *own_modules,
                                   GCancellable *cancellable);
