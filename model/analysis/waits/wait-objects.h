/* What waits are for, as the arguments of their blocked states tell. */
#pragma once

#include "model/store/capture.h"

/* Each text is NULL if it is unknown. Equal texts are one pointer. */
typedef struct
{
  const char *system_call;
  const char *name;  /* of a file, a futex or a process */
  gint64 timeout_ns; /* 0 for none */
} LsWaitObject;

typedef struct _LsWaitObjects LsWaitObjects;

/* Borrows @capture. */
LsWaitObjects *ls_wait_objects_new (const LsCapture *capture);
void ls_wait_objects_free (LsWaitObjects *self);

/* The texts live as long as @self. One thread at a time. */
LsWaitObject ls_wait_objects_read (LsWaitObjects *self, guint32 args);
