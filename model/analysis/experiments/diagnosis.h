/* What the experiments together say limits the frame rate. docs/experiments.md has the rules. */
#pragma once

#include "model/analysis/experiments/trials.h"

/* In place of an experiment's id: all of them in turn. */
#define LS_DIAGNOSE_ID "diagnose"

typedef struct
{
  GArray *trials; /* LsTrial; at least one */

  /* "cpu", "draw-calls", "pixels", "textures", "geometry", "draws", "capped", "no-baseline" or
   * "unknown" */
  const char *id;
  LsBound bound; /* unknown where it does not tell the side */

  /* As in an LsFinding. */
  const char *title;
  char *evidence;
  const char *next_step;
  const char *experiment;

  const LsTrial *decisive; /* may be NULL */
} LsDiagnosis;

/* NULL where no experiment ran, or if cancelled. */
LsDiagnosis *ls_diagnosis_new (LsInquiry *inquiry);
void ls_diagnosis_free (LsDiagnosis *self);

/* Gives an LsDiagnosis. */
extern const LsAnalysis ls_diagnosis_analysis;

/* Whether a program with those frames could be recorded under an experiment, and has not been. */
gboolean ls_experiments_are_untried (LsInquiry *inquiry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDiagnosis, ls_diagnosis_free)
