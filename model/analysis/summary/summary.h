/* The answer to an inquiry, in words, so that the window and the command line say the same. */
#pragma once

#include "model/analysis/findings/finding.h"

typedef struct
{
  const char *id; /* "cpu-bound", "gpu-bound", "waiting", "capped", "mixed" or "unknown" */
  char *sentence;
  const char *pane;       /* that has its evidence; may be NULL */
  const char *experiment; /* as in an LsFinding */
} LsVerdict;

/* One way in which the elapsed time was spent. */
typedef struct
{
  const char *key;
  const char *title;
  gint64 time_ns; /* LS_NO_TIME if it was not measured */
  char *note;     /* whose time it is, or why it was not measured */
} LsTimeSpent;

enum
{
  LS_SPENT_ELAPSED,
  LS_SPENT_ON_CPU,
  LS_SPENT_WAITING,
  LS_SPENT_ON_GPU,
  LS_N_TIMES_SPENT,
};

typedef enum
{
  LS_CANNOT_ANSWER,
  LS_ANSWERS_IN_PART,
  LS_ANSWERS,
} LsAbility;

typedef struct
{
  const char *id;
  const char *text;
  LsAbility ability;
  const char *pane;   /* where the answer is */
  const char *advice; /* how to capture what is missing; NULL if nothing is */
} LsQuestion;

typedef struct
{
  LsVerdict verdict;
  GArray *findings; /* LsFinding */
  LsTimeSpent times[LS_N_TIMES_SPENT];
  GArray *system;         /* LsProperty */
  const char *scope_note; /* what a filter or lanes do to it; NULL without either */
  GArray *questions;      /* LsQuestion */
  char *program_failure;  /* its crash or failing exit status; NULL for none */
  char *experiment_note;  /* that its figures include altered frames; NULL if they do not */
  GPtrArray *notices;     /* the recorder's, on what it could not record */
} LsSummary;

/* NULL if cancelled. */
LsSummary *ls_summary_new (LsInquiry *inquiry);
void ls_summary_free (LsSummary *self);

/* Its time and its note. */
char *ls_time_spent_dup_words (const LsTimeSpent *self);
/* A heading for the questions that have @ability. */
const char *ls_ability_get_title (LsAbility ability);

/* Its parts. */
LsVerdict ls_verdict_make (LsInquiry *inquiry, const GArray *findings);
void ls_times_spent_measure (LsInquiry *inquiry, LsTimeSpent *times);
GArray *ls_system_describe (LsInquiry *inquiry);
GArray *ls_questions_list (LsInquiry *inquiry);

/* Whether ls_system_describe() tells what a recorder noted under @key. */
gboolean ls_system_describes_property (const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSummary, ls_summary_free)
