/* Turns the printed text of an event back into its name and fields. */
#pragma once

#include "model/import/kernel/kernel.h"

typedef struct
{
  const char *name;
  GArray *fields; /* LsKernelField */
  GString *text;  /* a copy, which the name and the fields point into */
  GString *loose_words;
} LsFtraceBody;

void ls_ftrace_body_init (LsFtraceBody *self);
/* Reads "name: key=value key=value". Words that belong to no key make up the field "text". */
void ls_ftrace_body_parse (LsFtraceBody *self, const char *text);
void ls_ftrace_body_clear (LsFtraceBody *self);
