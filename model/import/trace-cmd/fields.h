/* Turns one record of the kernel's ring buffer into named values. */
#pragma once

#include "model/import/kernel/kernel.h"
#include "model/import/trace-cmd/container.h"

typedef struct _LsDatFields LsDatFields;

LsDatFields *ls_dat_fields_new (LsDatContainer *container);
void ls_dat_fields_free (LsDatFields *self);

/* Sets the name, the thread id and the fields of @event, which hold until the next call. FALSE if
 * the record's format is unknown. Fields that lie outside the record are left out. */
gboolean ls_dat_fields_decode (LsDatFields *self, const LsDatCursor *record, LsKernelEvent *event);
