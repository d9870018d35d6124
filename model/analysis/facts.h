/* A capture's main figures as worded, translated pairs, so that the window and the command line
 * say the same. */
#pragma once

#include "model/analysis/counts.h"

/* An array of LsProperty for the part of @capture in @range, which @counts belongs to. */
GArray *ls_facts_new (const LsCapture *capture, const char *format_title, LsRange range,
                      const LsCounts *counts);
