/* Something wrong with the input that was skipped or repaired. A capture keeps one problem per
 * kind, with a count and the place of the first. */
#pragma once

#include <glib.h>

/* Stored in .lanes files. */
typedef enum
{
  LS_PROBLEM_CUT_SHORT,
  LS_PROBLEM_READ_FAILED,
  LS_PROBLEM_DAMAGED_TEXT,
  LS_PROBLEM_INVALID_EVENT,
  LS_PROBLEM_DAMAGED_BLOCK,
  LS_PROBLEM_OTHER_CAPTURE,
  LS_PROBLEM_UNKNOWN_EVENT,
  LS_PROBLEM_UNREAD_PART,
  LS_PROBLEM_UNCLOSED_SLICE,
  LS_PROBLEM_STRAY_END,
  LS_PROBLEM_NEGATIVE_DURATION,
  LS_PROBLEM_OVERLAP,
  LS_PROBLEM_INVALID_VALUE,
  LS_PROBLEM_LOOSE_FLOW,
  LS_PROBLEM_LOST_EVENTS, /* the recorder says that it dropped them */
  LS_PROBLEM_ESTIMATED_TIMES,
  LS_PROBLEM_MISSING_SYMBOLS, /* counts modules */
  LS_PROBLEM_NO_COMMON_CLOCK,
  /* These are about one .lanes file, and are not stored in the next. */
  LS_PROBLEM_LOST_NOTES,
  LS_PROBLEM_LOST_VIEW,
  LS_N_PROBLEM_KINDS,
} LsProblemKind;

#define LS_N_STORED_PROBLEM_KINDS LS_PROBLEM_LOST_NOTES

#define LS_NO_OFFSET G_MAXUINT64

typedef struct
{
  LsProblemKind kind;
  guint64 count;
  guint64 offset; /* in bytes of the unpacked input, or LS_NO_OFFSET */
  guint64 line;   /* from 1; 0 if unknown */
  char *detail;   /* may be NULL */
} LsProblem;

/* An array of LsProblem, ordered by kind, which puts the gravest first. */
GArray *ls_problems_new (void);
/* Copies @problem, or adds its count to the one of its kind and keeps the earlier place. */
void ls_problems_add (GArray *problems, const LsProblem *problem);

/* The name of the kind in machine output. */
const char *ls_problem_get_id (const LsProblem *self);
/* Whether part of the file could not be read, as opposed to an oddity that sound traces have. */
gboolean ls_problem_is_loss (const LsProblem *self);
/* The gravest of those; NULL if there is none. */
const LsProblem *ls_problems_find_loss (const GArray *problems);

/* Whole sentences on one line, safe to print. */
char *ls_problem_dup_message (const LsProblem *self);
