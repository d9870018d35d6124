/* What a frame log tells about the machine: its parts as properties, and its sensors as counters.
 */
#pragma once

#include "model/import/frame-logs/table.h"

typedef struct _LsMachine LsMachine;

/* Takes the columns of facts and sensors; the importer takes its own first. */
LsMachine *ls_machine_new (LsTable *table);
void ls_machine_free (LsMachine *self);

const LsGroup *ls_machine_get_gpu_group (const LsMachine *self);
/* Keeps the first value of each key that is not missing. */
void ls_machine_add_fact (LsMachine *self, const char *key, const char *value);
/* Reads the table's present row, which was logged at @time_ns. */
void ls_machine_read_row (LsMachine *self, gint64 time_ns);
void ls_machine_finish (LsMachine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsMachine, ls_machine_free)
