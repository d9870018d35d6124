/* The program that a capture is most likely about. */
#pragma once

#include "model/query/scope.h"

/* Why it was chosen, the surest first. */
typedef enum
{
  LS_PROGRAM_ONLY_PROCESS, /* but for the kernel, the recorder and a wrapper script */
  LS_PROGRAM_HAS_FRAMES,   /* at least twice those of any other, compositors aside */
  LS_PROGRAM_HAS_GPU_WORK, /* likewise */
  LS_PROGRAM_IS_SELECTED,  /* by far the busiest process of the lanes in scope */
  LS_PROGRAM_NONE,
} LsProgramClue;

typedef struct
{
  LsProgramClue clue;
  /* The system's group where the capture does not tell processes; NULL for none. */
  const LsGroup *group;
  const LsLane *main_thread; /* NULL if it has no thread in the capture */
  gboolean is_main_guessed;  /* no id or name marks one, so this is the busiest */
} LsProgram;

/* Reads only the directory and a few links. */
LsProgram ls_program_choose (const LsCapture *capture);
/* The same, unless the lanes of @scope single another process out. */
LsProgram ls_program_choose_in (const LsScope *scope);

gboolean ls_program_has_thread (const LsProgram *self, const LsLane *thread);
/* Its process's name, or else its main thread's; may be NULL. */
const char *ls_program_get_name (const LsProgram *self);

/* By its id or its name. */
gboolean ls_thread_is_main (const LsLane *thread);
