/* The charges of an LsDrivers, grouped a level at a time. */
#pragma once

#include "model/analysis/drivers/drivers.h"

typedef enum
{
  LS_LEVEL_MODULE,
  LS_LEVEL_CALL,
  LS_LEVEL_CALLER,
  LS_N_DRIVER_LEVELS,
} LsDriverLevel;

/* At the levels of calls and callers, all workers are one group. */
typedef struct
{
  const char *name; /* belongs to the capture; NULL where it is not known, and for workers */
  const LsCharge *largest;
  guint first; /* its charges are adjacent from here */
  guint n_charges;
  gboolean is_workers;
  guint64 count;
  guint64 amount; /* for the basis of calls, less the next */
  guint64 waiting;
  guint64 named;
} LsChargeGroup;

/* Reorders @charges, pointers to LsCharge. An array of LsChargeGroup, the largest first. */
GArray *ls_charges_group (GPtrArray *charges, LsDriverBasis basis, LsDriverLevel level);
