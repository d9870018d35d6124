/* The machine's GPUs. Each process and each API reports them anew, and they are listed once. */
#pragma once

#include "model/import/recording/replay.h"

typedef struct _LsGpuList LsGpuList;

LsGpuList *ls_gpu_list_new (LsBuilder *builder);
/* Adds the GPUs and their properties to the capture, and frees the list. */
void ls_gpu_list_finish (LsGpuList *self);

/* For an LS_ENTRY_GPU. FALSE if there are more than any machine has. */
gboolean ls_gpu_list_add (LsGpuList *self, const LsEntry *entry);

/* The group for the queues of the GPU that @pid knows by @key, which thereby counts as used. */
const LsGroup *ls_gpu_list_use (LsGpuList *self, gint32 pid, guint64 key);
