/* The functions of an LsMemory as a table. People see only the columns that the capture can fill.
 */
#pragma once

#include "model/analysis/memory/memory.h"
#include "model/export/table.h"

LsTable *ls_memory_table_new (LsMemory *memory);
const LsMemory *ls_memory_table_get_memory (const LsTable *table);
const LsMemoryFunction *ls_memory_table_get_function (const LsTable *table, guint64 index);

/* Translated sentences on what the capture cannot tell, and how to record it. */
char *ls_memory_dup_caption (const LsMemory *memory);

/* A filter expression for the samples that have the function @label on their stack, or NULL. */
char *ls_function_dup_term (const LsCapture *capture, guint32 label);
