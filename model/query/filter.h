/* The filter language, which docs/filters.md describes. A filter knows no capture; see matcher.h.
 * It is immutable, so any thread may read it. */
#pragma once

#include "model/store/capture.h"

#define LS_FILTER_MAX_TERMS 256
#define LS_FILTER_MAX_DEPTH 32 /* of parentheses and minus signs */

typedef struct _LsFilter LsFilter;

/* Where a syntax error is, in bytes of the text. */
typedef struct
{
  gsize start;
  gsize end;
} LsTextSpan;

/* Fails with LS_ERROR_SYNTAX and a message that names the column. Blank text gives NULL without an
 * error. @fault may be NULL. */
LsFilter *ls_filter_parse (const char *text, LsTextSpan *fault, GError **error);
LsFilter *ls_filter_ref (LsFilter *self);
void ls_filter_unref (LsFilter *self);

/* A term that matches exactly @value, whatever it holds. @field is "name", "module" or "cat". */
char *ls_filter_dup_term (const char *field, const char *value);
/* A term that matches the events of @lane; for a thread, its API calls too. */
char *ls_filter_dup_lane_term (const LsLane *lane);
/* The filter @text, which may be empty, and also @term or its opposite. */
char *ls_filter_dup_narrowed (const char *text, const char *term, gboolean excludes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsFilter, ls_filter_unref)
