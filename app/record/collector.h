/* Runs a program under the watchers, from its start until the recording is over. */
#pragma once

#include "app/record/session.h"

/* It is over when the program and all that it started have ended, the duration has passed, the disk
 * is full, or SIGINT, SIGTERM or SIGHUP has come. Fails only if it never began. */
gboolean ls_collect (LsSession *session, GError **error);
