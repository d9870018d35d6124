/* Driver time as a tree of tables. */
#pragma once

#include "model/analysis/drivers/drivers.h"
#include "model/export/table.h"

typedef enum
{
  LS_DRIVERS_BY_MODULE,   /* then by call, then by own function */
  LS_DRIVERS_BY_FUNCTION, /* then by call, then by module */
} LsDriverOrder;

LsTable *ls_driver_table_new (LsDrivers *drivers, LsDriverOrder order);

/* The largest of the charges that a row stands for. */
const LsCharge *ls_driver_table_get_charge (const LsTable *table, guint64 index);

/* What the row is, in a translated line; may be empty. */
const char *ls_driver_table_get_note (const LsTable *table, guint64 index);

/* A filter expression for the row's name; NULL where it has none. */
char *ls_driver_table_dup_term (const LsTable *table, guint64 index);

/* A translated sentence or two on what the figures rest on. */
char *ls_drivers_dup_caption (const LsDrivers *drivers);

/* Why there are no charges, and what would give some; NULL if the scope is the reason. */
const char *ls_drivers_explain_absence (const LsDrivers *drivers);
