/* What the start of a file says about whether, and with which fields, "perf script" printed it. */
#pragma once

#include "model/import/importer.h"
#include "model/import/perf-script/syntax.h"

typedef struct
{
  LsProbe score;
  LsPerfAnchor anchor; /* the commonest among its headings; a line with a lesser one is damage */
} LsPerfSurvey;

/* @head is NUL-terminated. */
LsPerfSurvey ls_perf_survey (const char *head);
