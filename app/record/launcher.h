/* Starts the program, and holds it before its exec until the recorder is ready. */
#pragma once

#include <signal.h>

#include "app/record/session.h"

typedef struct
{
  int pid;
  int gate_fd; /* a byte lets it go on; without one it exits */
  int failure_fd;
} LsLaunch;

/* The program gets @mask as its signal mask. */
gboolean ls_launch_prepare (LsLaunch *self, const LsSession *session, const sigset_t *mask,
                            GError **error);

/* Fails if the program could not be started; it is then gone. */
gboolean ls_launch_release (LsLaunch *self, const LsRecordOptions *options, GError **error);

/* For a status from waitpid(), a sentence for people and a value for the capture. */
char *ls_describe_ending (const char *program, int status);
char *ls_describe_exit_status (int status);
