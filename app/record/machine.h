#pragma once

#include "app/record/session.h"

/* Notes the machine, its clocks and the command in the capture. */
void ls_session_describe_machine (LsSession *session);
