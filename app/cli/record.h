#pragma once

#include "app/cli/command.h"

#define LS_RECORD_SUMMARY                                                                          \
  N_ ("Record a program’s CPU time, waits, Vulkan and OpenGL calls and GPU work")

/* Unlike the other commands, it opens no capture. @arguments starts with the command's name. */
LsExit ls_run_record (char **arguments);
