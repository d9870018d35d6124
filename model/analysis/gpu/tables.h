/* A report on the GPUs as tables, and in a sentence. */
#pragma once

#include "model/analysis/findings/finding.h"
#include "model/analysis/gpu/report.h"
#include "model/export/table.h"

typedef enum
{
  LS_GPU_TABLE_ENGINES, /* each GPU, followed by its engines */
  LS_GPU_TABLE_CAUSES,
  LS_GPU_TABLE_GAPS, /* a gap's children are its causes */
  LS_N_GPU_TABLES,
} LsGpuTableKind;

LsTable *ls_gpu_table_new (const LsGpuReport *report, LsGpuTableKind kind);
/* What a row stands for in the timeline. The caller frees its highlight. */
LsPointer ls_gpu_table_dup_pointer (const LsTable *table, guint64 index);

/* The idle time of the device at @index, and whose doing that is. */
char *ls_gpu_report_dup_sentence (const LsGpuReport *report, guint index);
