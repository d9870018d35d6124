/* The system calls that threads commonly block in, and what their arguments say about the wait. */
#pragma once

#include "model/import/symbols/snapshot.h"

/* What the first arguments are. */
typedef enum
{
  LS_OBJECT_NONE,
  LS_OBJECT_FILE,
  LS_OBJECT_POLLED_FILES,
  LS_OBJECT_SELECTED_FILES,
  LS_OBJECT_PATH,
  LS_OBJECT_PATH_IN_FOLDER,
  LS_OBJECT_FUTEX,
  LS_OBJECT_PROCESS,
} LsObjectKind;

typedef enum
{
  LS_TIMEOUT_NONE,
  LS_TIMEOUT_MILLISECONDS,
  LS_TIMEOUT_TIMEVAL,
  LS_TIMEOUT_TIMESPEC,
  /* Other arguments tell whether these are deadlines, and on which clock. */
  LS_TIMEOUT_ON_CLOCK,
  LS_TIMEOUT_OF_FUTEX,
  LS_TIMEOUT_OF_FUTEXES,
} LsTimeoutKind;

typedef struct
{
  const char *name;
  int numbers[LS_MACHINE_ARM64]; /* for each LsMachine after the first; -1 if it has none */
  LsObjectKind object;
  LsTimeoutKind timeout;
  guint timeout_index; /* among the arguments */
} LsSystemCallType;

/* NULL if it is none of them. */
const LsSystemCallType *ls_system_call_type_find (LsMachine machine, gint64 number);
