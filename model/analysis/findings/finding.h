/* A finding is what a rule has to say about an inquiry. docs/summary.md lists the rules. */
#pragma once

#include "model/analysis/inquiry.h"

#define LS_NO_STAKE (-1)

/* What the window shows when the user asks for the evidence. Any part may be absent. */
typedef struct
{
  LsRange range; /* to zoom to; empty for none */
  gboolean has_event;
  LsEventId event;  /* to select */
  char *highlight;  /* a filter expression */
  const char *pane; /* its name in the deck, such as "hotspots" or "capture" */
} LsPointer;

/* The texts are translated, plain, and may quote the capture through ls_finding_dup_name(). */
typedef struct
{
  const char *id;  /* its rule's */
  char *title;     /* a statement without a full stop */
  char *evidence;  /* sentences with the figures that the statement rests on */
  char *next_step; /* sentences on what to try */
  /* The most elapsed time that mending it could save in the range, which ranks the findings; never
   * a sum over threads that run side by side. LS_NO_STAKE where that was not measured. */
  gint64 stake_ns;
  LsPointer pointer;

  /* It threatens the program or overshadows every other finding, and so comes before them. */
  gboolean is_urgent;
  /* The id of an experiment that would test it, or "diagnose" for all in turn; NULL for none. */
  const char *experiment;
} LsFinding;

typedef struct
{
  const char *id;
  /* Appends any number of LsFinding, mostly none or one. The array owns their strings, and the
   * caller fills in their id. */
  void (*check) (LsInquiry *inquiry, GArray *findings);
  /* The others keep clear of experiments, lest they blame the program for what those did. */
  gboolean sees_experiments;
} LsRule;

/* An array of LsFinding, the urgent first and then by the time at stake; NULL if cancelled. */
GArray *ls_findings_list (LsInquiry *inquiry);
/* The same for one rule. */
GArray *ls_rule_list_findings (const LsRule *rule, LsInquiry *inquiry);

/* "Up to 3 ms at stake"; NULL without a stake. */
char *ls_finding_dup_stake (const LsFinding *self);

/* A name from the capture, in quotation marks and short enough for a sentence. */
char *ls_finding_dup_name (const char *name);
