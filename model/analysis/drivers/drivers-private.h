/* Between LsDrivers and the two scans that fill it. */
#pragma once

#include "model/analysis/drivers/drivers.h"
#include "model/base/id-table.h"

/* The charges of the thread that is being scanned. */
typedef struct
{
  LsDrivers *drivers;
  LsDriverThread thread;
  GHashTable *indexes;
} LsLedger;

LsLedger ls_ledger_open (LsDrivers *drivers, const LsLane *thread);

/* @module is a string, and the others are labels; any may be 0. The charge is valid until the next
 * call, and has a count of 0 if it is new. */
LsCharge *ls_ledger_find (LsLedger *self, guint32 module, guint32 call, guint32 caller,
                          gboolean is_gpu);
void ls_ledger_add (LsLedger *self, LsCharge *charge, LsStackSum sum);

/* Adds the thread to the drivers. */
void ls_ledger_close (LsLedger *self);

void ls_drivers_join_samples (LsDrivers *self, const LsScope *scope, const LsSampledKinds *kinds,
                              const char *const *own_modules, GCancellable *cancellable);
void ls_drivers_sum_calls (LsDrivers *self, const LsScope *scope, GCancellable *cancellable);
